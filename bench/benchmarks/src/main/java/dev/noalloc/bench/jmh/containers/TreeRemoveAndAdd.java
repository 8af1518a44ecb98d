package dev.noalloc.bench.jmh.containers;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.intrusive.IntrusiveLongTree;
import dev.noalloc.intrusive.TreeLink;
import it.unimi.dsi.fastutil.longs.Long2ObjectRBTreeMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Ordered trees whose items keep changing their keys. */
@Row(group = "tree", title = "Remove a random item and add it under a new key")
public class TreeRemoveAndAdd extends PollutedObjects {
    @Benchmark
    @Ours("IntrusiveLongTree")
    public void longTree(LongTreeState state) {
        state.step();
    }

    @Benchmark
    @Peer("TreeMap")
    public void treeMap(TreeMapState state) {
        state.step();
    }

    @Benchmark
    @Peer("fastutil Long2ObjectRBTreeMap")
    public void fastutilRedBlack(FastutilState state) {
        state.step();
    }

    @State(Scope.Thread)
    public abstract static class Base<T> extends Workload {
        @Param({"1000", "1000000"})
        int size;

        private final List<T> items = new ArrayList<>();

        abstract T create();

        abstract void add(long key, T item);

        abstract void remove(T item);

        @Setup
        public void fill() {
            for (int i = 0; i < size; i++) {
                items.add(create());
                add(freshKey(i), items.get(i));
            }
            age();
        }

        final void step() {
            int index = random.nextInt(size);
            T item = items.get(index);
            remove(item);
            add(freshKey(index), item);
        }
    }

    static final class Linked extends TreeLink<Linked> {}

    /** Keeps its boxed key, so that removal need not box it again. */
    static final class Plain {
        Long key = 0L;
    }

    static final class Unboxed {
        long key;
    }

    public static class LongTreeState extends Base<Linked> {
        private final IntrusiveLongTree<Linked> tree = new IntrusiveLongTree<>();

        @Override
        Linked create() {
            return new Linked();
        }

        @Override
        void add(long key, Linked item) {
            tree.add(key, item);
        }

        @Override
        void remove(Linked item) {
            tree.remove(item);
        }
    }

    public static class TreeMapState extends Base<Plain> {
        private final Map<Long, Plain> tree = new TreeMap<>();

        @Override
        Plain create() {
            return new Plain();
        }

        @Override
        void add(long key, Plain item) {
            item.key = key;
            tree.put(item.key, item);
        }

        @Override
        void remove(Plain item) {
            tree.remove(item.key);
        }
    }

    public static class FastutilState extends Base<Unboxed> {
        private final Long2ObjectRBTreeMap<Unboxed> tree = new Long2ObjectRBTreeMap<>();

        @Override
        Unboxed create() {
            return new Unboxed();
        }

        @Override
        void add(long key, Unboxed item) {
            item.key = key;
            tree.put(key, item);
        }

        @Override
        void remove(Unboxed item) {
            tree.remove(item.key);
        }
    }
}
