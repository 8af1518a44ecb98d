package dev.noalloc.bench.jmh.containers;

import static java.util.Objects.requireNonNull;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;

/** Maps whose items keep changing their keys. Ours removes by key, as the peers must. */
@Row(group = "hash", title = "Remove a random item and put it under a new key")
public class HashRemoveAndPut extends PollutedObjects {
    @Benchmark
    @Ours("IntrusiveLongMap")
    public void byKey(HashStates.Intrusive state) {
        int index = state.anyIndex();
        HashStates.Linked item = requireNonNull(state.map.removeKey(state.keys[index]));
        state.map.put(state.rekey(index), item);
    }

    @Benchmark
    @Peer("fastutil Long2ObjectOpenHashMap")
    public void fastutil(HashStates.Fastutil state) {
        int index = state.anyIndex();
        HashStates.Plain item = requireNonNull(state.map.remove(state.keys[index]));
        state.map.put(state.rekey(index), item);
    }

    @Benchmark
    @Peer("HashMap")
    public void hashMap(HashStates.JavaUtil state) {
        int index = state.anyIndex();
        HashStates.Plain item = requireNonNull(state.map.remove(state.keys[index]));
        state.map.put(state.rekey(index), item);
    }
}
