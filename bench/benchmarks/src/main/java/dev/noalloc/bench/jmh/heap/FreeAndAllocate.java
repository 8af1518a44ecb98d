package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_NATIVE;
import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_UNSAFE;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.jemalloc.JEmalloc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/**
 * Frees a random block of a {@link Churn}, allocates its replacement, whose bytes may be anything, and writes its first
 * word. Without the write, an allocator that keeps its tables apart from the blocks would never pay for reaching one.
 */
@Row(group = "heap", title = "Free and allocate, 4,096 live, 16 B to 4 KiB log-uniform, uninitialised")
public class FreeAndAllocate {
    @Benchmark
    @Ours("GeneralHeap")
    public long generalHeap(Allocators.Noalloc state) {
        int victim = state.churn.victim();
        state.heap.free(state.blocks[victim]);
        long block = state.heap.allocateUninitialized(state.churn.nextSize(), Churn.ALIGNMENT);
        state.heap.putLong(block, 0, victim);
        state.blocks[victim] = block;
        return block;
    }

    @Benchmark
    @Peer("jemalloc")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE})
    public long jemalloc(Allocators.Jemalloc state) {
        int victim = state.churn.victim();
        JEmalloc.nje_free(state.blocks[victim]);
        long block = JEmalloc.nje_malloc(state.churn.nextSize());
        MemoryUtil.memPutLong(block, victim);
        state.blocks[victim] = block;
        return block;
    }
}
