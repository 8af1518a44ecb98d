package dev.noalloc.bench.jmh.map;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Loops over a full map. */
@Row(group = "map", title = "Visit one entry in a loop over all")
@OperationsPerInvocation(MapWork.SEQUENCE)
public class MapIterate {
    @Benchmark
    @Ours("NativeIntIntMap")
    public long noalloc(Maps.Noalloc work) {
        return work.iterate();
    }

    @Benchmark
    @Peer(Maps.FASTUTIL)
    public long fastutil(Maps.Fastutil work) {
        return work.iterate();
    }
}
