package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Row;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;

/** Restores a state in which the allocator's tables weigh most against the bytes. */
@Row(group = "snapshot", title = "Restore " + Worlds.SMALL_SIZE)
public class RestoreSmall {
    @Benchmark
    @Ours("MemoryManager.restore")
    public void restore(Worlds.Small world) {
        world.memory.restore(world.snapshot);
    }

    @Benchmark
    @Limit("one plain copy")
    public MemorySegment plainCopy(Worlds.SmallFlat flat) {
        return flat.copy();
    }
}
