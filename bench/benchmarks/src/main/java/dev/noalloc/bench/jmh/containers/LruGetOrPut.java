package dev.noalloc.bench.jmh.containers;

import dev.noalloc.bench.examples.LruCache;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Caches of 10,000 entries, of which four lookups in five hit. */
@Row(group = "examples", title = "LRU cache: get a random key, and put it on a miss")
public class LruGetOrPut extends PollutedObjects {
    private static final int CAPACITY = 10_000;
    private static final int KEYS = 12_500;
    private static final String VALUE = "value";

    @Benchmark
    @Ours("LruCache")
    public boolean intrusive(Caches state) {
        long key = state.anyKey();
        boolean miss = state.intrusive.get(key) == null;
        if (miss) {
            state.intrusive.put(key, VALUE);
        }
        return miss;
    }

    @Benchmark
    @Peer("fastutil Long2ObjectLinkedOpenHashMap")
    public boolean fastutil(Caches state) {
        long key = state.anyKey();
        boolean miss = state.fastutil.getAndMoveToLast(key) == null;
        if (miss) {
            if (state.fastutil.size() == CAPACITY) {
                state.fastutil.removeFirst();
            }
            state.fastutil.put(key, VALUE);
        }
        return miss;
    }

    @State(Scope.Thread)
    public static class Caches extends Workload {
        final LruCache<String> intrusive = new LruCache<>(CAPACITY);
        final Long2ObjectLinkedOpenHashMap<String> fastutil =
                new Long2ObjectLinkedOpenHashMap<>(LruCache.TABLE_ROOM * CAPACITY);
        private final long[] keys = random.longs(KEYS).toArray();

        @Setup
        public void fill() {
            for (int i = 0; i < CAPACITY; i++) {
                intrusive.put(keys[i], VALUE);
                fastutil.put(keys[i], VALUE);
            }
            age();
        }

        final long anyKey() {
            return keys[random.nextInt(KEYS)];
        }
    }
}
