package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Row;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;

/** Hashes a state in which the visit to each collection weighs most against its bytes. */
@Row(group = "snapshot", title = "Checksum " + Worlds.SMALL_SIZE)
public class ChecksumSmall {
    @Benchmark
    @Ours("MemoryManager.checksum")
    public long checksum(Worlds.Small world) {
        return world.memory.checksum();
    }

    @Benchmark
    @Limit("one plain copy")
    public MemorySegment plainCopy(Worlds.SmallFlat flat) {
        return flat.copy();
    }
}
