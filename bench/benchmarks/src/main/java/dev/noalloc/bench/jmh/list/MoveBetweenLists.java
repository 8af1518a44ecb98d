package dev.noalloc.bench.jmh.list;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Population;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.intrusive.IndexLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.LinkTable;
import dev.noalloc.intrusive.ListLink;
import java.util.LinkedHashSet;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Each contender finds out which of two lists holds a random node, and moves it to the back of the other. */
@Row(group = "list", title = "Move a random one of 10,000 nodes between two lists")
public class MoveBetweenLists extends PollutedObjects {
    private static final int SIZE = 10_000;

    static final class Node extends ListLink<Node> {}

    static final class TableRow extends IndexLink {}

    public abstract static class Nodes extends Population {
        @Override
        protected final int size() {
            return SIZE;
        }
    }

    public static class References extends Nodes {
        final IntrusiveList<Node> left = new IntrusiveList<>();
        final IntrusiveList<Node> right = new IntrusiveList<>();
        Node[] nodes;

        @Setup
        public void fill() {
            nodes = scattered(SIZE, Node::new).toArray(Node[]::new);
            for (int i = 0; i < SIZE; i++) {
                (i % 2 == 0 ? left : right).addLast(nodes[i]);
            }
            tenure();
        }

        Object step() {
            Node node = nodes[pick()];
            (left.contains(node) ? right : left).moveLast(node);
            return node;
        }
    }

    public static class Indexes extends Nodes {
        LinkTable<TableRow> table;
        TableRow[] rows;

        @Setup
        public void fill() {
            table = new LinkTable<>(2, SIZE);
            rows = scattered(SIZE, TableRow::new).toArray(TableRow[]::new);
            for (int i = 0; i < SIZE; i++) {
                table.register(rows[i]);
                table.addLast(i % 2, rows[i]);
            }
            tenure();
        }

        Object step() {
            TableRow row = rows[pick()];
            table.moveLast(1 - table.listOf(row), row);
            return row;
        }
    }

    public static class Sets extends Nodes {
        LinkedHashSet<Member> left;
        LinkedHashSet<Member> right;
        Member[] members;

        /** Remembers its side, as a link does, which spares the sets a failed lookup. */
        static final class Member {
            boolean onLeft;
        }

        @Setup
        public void fill() {
            left = LinkedHashSet.newLinkedHashSet(SIZE);
            right = LinkedHashSet.newLinkedHashSet(SIZE);
            members = scattered(SIZE, Member::new).toArray(Member[]::new);
            for (int i = 0; i < SIZE; i++) {
                members[i].onLeft = i % 2 == 0;
                (members[i].onLeft ? left : right).add(members[i]);
            }
            tenure();
        }

        Object step() {
            Member member = members[pick()];
            (member.onLeft ? left : right).remove(member);
            (member.onLeft ? right : left).add(member);
            member.onLeft = !member.onLeft;
            return member;
        }
    }

    @Benchmark
    @Ours("IntrusiveList")
    public Object intrusiveList(References state) {
        return state.step();
    }

    @Benchmark
    @Ours(value = "LinkTable", variant = true)
    public Object linkTable(Indexes state) {
        return state.step();
    }

    @Benchmark
    @Peer("two LinkedHashSets")
    public Object linkedHashSets(Sets state) {
        return state.step();
    }
}
