package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.memory.Snapshot;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;

/** Overwrites a snapshot of a state in which the allocator's tables weigh most against the bytes. */
@Row(group = "snapshot", title = "Snapshot " + Worlds.SMALL_SIZE)
public class SaveSmall {
    @Benchmark
    @Ours("MemoryManager.snapshot")
    public Snapshot snapshot(Worlds.Small world) {
        return world.memory.snapshot(world.snapshot);
    }

    @Benchmark
    @Limit("one plain copy")
    public MemorySegment plainCopy(Worlds.SmallFlat flat) {
        return flat.copy();
    }
}
