package dev.noalloc.bench.jmh.containers;

import static java.util.Objects.requireNonNull;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;

/** Searches that hit. */
@Row(group = "hash", title = "Get a random item by key and read a field")
public class HashGet extends PollutedObjects {
    @Benchmark
    @Ours("IntrusiveLongMap")
    public int intrusive(HashStates.Intrusive state) {
        return requireNonNull(state.map.get(state.keys[state.anyIndex()])).payload;
    }

    @Benchmark
    @Peer("fastutil Long2ObjectOpenHashMap")
    public int fastutil(HashStates.Fastutil state) {
        return requireNonNull(state.map.get(state.keys[state.anyIndex()])).payload;
    }
}
