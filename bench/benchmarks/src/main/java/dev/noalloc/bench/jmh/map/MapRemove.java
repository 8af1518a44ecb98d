package dev.noalloc.bench.jmh.map;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Removals, in another order than the keys were put. */
@Row(group = "map", title = "Remove a random key, from full to empty")
@OperationsPerInvocation(MapWork.BATCH)
public class MapRemove {
    @Benchmark
    @Ours("NativeIntIntMap")
    public int noalloc(Maps.Noalloc work) {
        return work.removeBatch();
    }

    @Benchmark
    @Peer(Maps.FASTUTIL)
    public int fastutil(Maps.Fastutil work) {
        return work.removeBatch();
    }
}
