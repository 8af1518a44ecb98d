package dev.noalloc.bench.jmh.map;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Searches that hit. */
@Row(group = "map", title = "Get the value of a random key that is present")
@OperationsPerInvocation(MapWork.BATCH)
public class MapHit {
    @Benchmark
    @Ours("NativeIntIntMap")
    public int noalloc(Maps.Noalloc work) {
        return work.hit();
    }

    @Benchmark
    @Peer(Maps.FASTUTIL)
    public int fastutil(Maps.Fastutil work) {
        return work.hit();
    }
}
