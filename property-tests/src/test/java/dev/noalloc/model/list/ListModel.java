package dev.noalloc.model.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.intrusive.IndexLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.LinkTable;
import dev.noalloc.intrusive.ListLink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two lists three times over: linked by reference, linked by index, and as {@code ArrayList}s. */
final class ListModel {
    static final int ITEMS = 10;

    private static final class Item extends IndexLink {
        final ListLink<Item> link = ListLink.of(this);
        final int id;

        Item(int id) {
            this.id = id;
        }

        @Override
        public String toString() {
            return "#" + id;
        }
    }

    /** An open loop, and what it has yet to visit. */
    private record Loop(Deque<Item> due) {}

    private final List<Item> items =
            IntStream.range(0, ITEMS).mapToObj(Item::new).toList();
    private final List<IntrusiveList<Item>> linked = List.of(new IntrusiveList<>(), new IntrusiveList<>());
    private final LinkTable<Item> table = new LinkTable<>(2, 0);
    private final List<List<Item>> expected = List.of(new ArrayList<>(), new ArrayList<>());
    private final Deque<Loop> loops = new ArrayDeque<>();

    ListModel() {
        items.forEach(table::register);
    }

    void addBeside(int list, int anchorId, int id, boolean after) {
        Item anchor = items.get(anchorId);
        Item item = items.get(id);
        int at = expected.get(list).indexOf(anchor);
        Runnable byReference = after
                ? () -> linked.get(list).addAfter(anchor.link, item.link)
                : () -> linked.get(list).addBefore(anchor.link, item.link);
        Runnable byIndex = after ? () -> table.addAfter(anchor, item) : () -> table.addBefore(anchor, item);
        if (at < 0) {
            assertThatIllegalStateException().isThrownBy(byReference::run);
        } else if (both(!isLinked(item), byReference, byIndex)) {
            expected.get(list).add(after ? at + 1 : at, item);
        }
    }

    void moveToEnd(int list, int id, boolean back) {
        Item item = items.get(id);
        forget(item);
        if (back) {
            linked.get(list).moveLast(item.link);
            table.moveLast(list, item);
            expected.get(list).addLast(item);
        } else {
            linked.get(list).moveFirst(item.link);
            table.moveFirst(list, item);
            expected.get(list).addFirst(item);
        }
    }

    void remove(int list, int id) {
        Item item = items.get(id);
        boolean member = expected.get(list).contains(item);
        if (both(member, () -> linked.get(list).remove(item.link), () -> table.remove(list, item))) {
            forget(item);
        }
    }

    void poll(int list, boolean back) {
        List<Item> model = expected.get(list);
        Item end = model.isEmpty() ? null : back ? model.getLast() : model.getFirst();
        assertThat(back ? linked.get(list).pollLast() : linked.get(list).pollFirst())
                .isSameAs(end);
        assertThat(back ? table.pollLast(list) : table.pollFirst(list)).isSameAs(end);
        if (end != null) {
            forget(end);
        }
    }

    void spliceLast(int list, int source, int firstPick, int lastPick) {
        List<Item> from = expected.get(source);
        if (from.isEmpty()) {
            return;
        }
        int first = firstPick % from.size();
        int last = lastPick % from.size();
        Runnable splice = () -> linked.get(list).spliceLast(from.get(first).link, from.get(last).link);
        if (last < first) {
            assertThatIllegalArgumentException().isThrownBy(splice::run);
            return;
        }
        splice.run();
        if (list != source || last != from.size() - 1) {
            for (Item item : List.copyOf(from.subList(first, last + 1))) {
                forget(item);
                expected.get(list).add(item);
                table.moveLast(list, item);
            }
        }
    }

    void reorder(int list, int keys) {
        if (!loops.isEmpty()) {
            return;
        }
        if (keys == 0) {
            linked.get(list).reverse();
            Collections.reverse(expected.get(list));
        } else {
            Comparator<Item> order = Comparator.comparingInt(item -> item.id % keys);
            linked.get(list).sort(order);
            expected.get(list).sort(order);
        }
        expected.get(list).forEach(item -> table.moveLast(list, item));
    }

    /** Makes the next of {@code changes} at each visit, and expects each survivor once and no newcomer. */
    void loop(int list, boolean byIndex, List<Consumer<ListModel>> changes) {
        Loop loop = new Loop(new ArrayDeque<>(expected.get(list)));
        Deque<Consumer<ListModel>> left = new ArrayDeque<>(changes);
        Consumer<Item> visit = item -> {
            assertThat(item).isSameAs(loop.due().poll());
            if (!left.isEmpty()) {
                left.remove().accept(this);
                verify();
            }
        };
        loops.push(loop);
        if (byIndex) {
            table.forEach(list, visit);
        } else {
            linked.get(list).forEach(visit);
        }
        assertThat(loops.pop().due()).isEmpty();
    }

    void verify() {
        table.verify();
        for (int list = 0; list < 2; list++) {
            linked.get(list).verify();
            assertThat(linked.get(list).stream().toList()).isEqualTo(expected.get(list));
            assertThat(Stream.iterate(table.first(list), Objects::nonNull, table::after)
                            .toList())
                    .isEqualTo(expected.get(list));
        }
    }

    private boolean isLinked(Item item) {
        return expected.stream().anyMatch(list -> list.contains(item));
    }

    private void forget(Item item) {
        expected.forEach(list -> list.remove(item));
        loops.forEach(loop -> loop.due().remove(item));
    }

    private static boolean both(boolean legal, Runnable byReference, Runnable byIndex) {
        for (Runnable call : List.of(byReference, byIndex)) {
            if (legal) {
                call.run();
            } else {
                assertThatIllegalStateException().isThrownBy(call::run);
            }
        }
        return legal;
    }

    @Override
    public String toString() {
        return expected.toString();
    }
}
