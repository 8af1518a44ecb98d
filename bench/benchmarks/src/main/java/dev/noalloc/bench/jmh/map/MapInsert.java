package dev.noalloc.bench.jmh.map;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Insertions into a presized map. */
@Row(group = "map", title = "Put a new key, from empty to full")
@OperationsPerInvocation(MapWork.BATCH)
public class MapInsert {
    @Benchmark
    @Ours("NativeIntIntMap")
    public int noalloc(Maps.Noalloc work) {
        return work.insert();
    }

    @Benchmark
    @Peer(Maps.HPPC)
    public int hppc(Maps.Hppc work) {
        return work.insert();
    }
}
