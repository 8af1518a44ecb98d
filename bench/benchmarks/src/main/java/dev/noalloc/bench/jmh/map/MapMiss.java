package dev.noalloc.bench.jmh.map;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Searches that miss. */
@Row(group = "map", title = "Look up a key that is absent")
@OperationsPerInvocation(MapWork.BATCH)
public class MapMiss {
    @Benchmark
    @Ours("NativeIntIntMap")
    public int noalloc(Maps.Noalloc work) {
        return work.miss();
    }

    @Benchmark
    @Peer(Maps.HPPC)
    public int hppc(Maps.Hppc work) {
        return work.miss();
    }
}
