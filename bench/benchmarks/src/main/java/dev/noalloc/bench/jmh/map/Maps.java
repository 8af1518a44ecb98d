package dev.noalloc.bench.jmh.map;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.procedures.IntIntProcedure;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.TearDown;

/** Each library's map at its default load factor, sized so that it never grows. */
@SuppressWarnings("NullAway.Init") // MapWork's set-up calls create
public final class Maps {
    static final String FASTUTIL = "fastutil Int2IntOpenHashMap";
    static final String HPPC = "HPPC IntIntHashMap";

    private Maps() {}

    public static class Noalloc extends MapWork {
        private final MemoryManager memory = MemoryManager.create();
        private NativeIntIntMap map;

        @Override
        void create() {
            map = NativeIntIntMap.allocate(memory.persistent(), size);
        }

        @Override
        void put(int key, int value) {
            map.put(key, value);
        }

        @Override
        int get(int key) {
            return map.getOrDefault(key, -1);
        }

        @Override
        void remove(int key) {
            map.remove(key);
        }

        @Override
        void clear() {
            map.clear();
        }

        @Override
        int count() {
            return map.size();
        }

        @Override
        long sum() {
            int total = 0;
            for (int i = 0, count = map.size(); i < count; i++) {
                total += map.keyAt(i) + map.valueAt(i);
            }
            return total;
        }

        @Override
        long nativeBytes() {
            return memory.persistent().stats().liveBytes();
        }

        @Override
        void dispose() {
            map.close();
        }

        @TearDown
        public void close() {
            dispose();
            memory.close();
        }
    }

    public static class Fastutil extends MapWork {
        private Int2IntOpenHashMap map;

        @Override
        void create() {
            map = new Int2IntOpenHashMap(size);
        }

        @Override
        void put(int key, int value) {
            map.put(key, value);
        }

        @Override
        int get(int key) {
            return map.getOrDefault(key, -1);
        }

        @Override
        void remove(int key) {
            map.remove(key);
        }

        @Override
        void clear() {
            map.clear();
        }

        @Override
        int count() {
            return map.size();
        }

        @Override
        long sum() {
            Sum sum = new Sum();
            map.int2IntEntrySet().fastForEach(sum);
            return sum.total;
        }
    }

    public static class Hppc extends MapWork {
        private IntIntHashMap map;

        @Override
        void create() {
            map = new IntIntHashMap(size);
        }

        @Override
        void put(int key, int value) {
            map.put(key, value);
        }

        @Override
        int get(int key) {
            return map.getOrDefault(key, -1);
        }

        @Override
        void remove(int key) {
            map.remove(key);
        }

        @Override
        void clear() {
            map.clear();
        }

        @Override
        int count() {
            return map.size();
        }

        @Override
        long sum() {
            return map.forEach(new Sum()).total;
        }
    }

    /** A local of each loop, so that the JIT compiler can keep the total in a register. */
    private static final class Sum implements Consumer<Int2IntMap.Entry>, IntIntProcedure {
        int total;

        @Override
        public void accept(Int2IntMap.Entry entry) {
            total += entry.getIntKey() + entry.getIntValue();
        }

        @Override
        public void apply(int key, int value) {
            total += key + value;
        }
    }
}
