package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_NATIVE;
import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_UNSAFE;
import static dev.noalloc.bench.jmh.heap.Allocators.CUSTOM_THREADS;
import static dev.noalloc.bench.jmh.heap.Allocators.NETTY_NO_LEAK_DETECTION;
import static dev.noalloc.bench.jmh.heap.Allocators.NETTY_THREADS;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import io.netty.buffer.ByteBuf;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.lwjgl.system.MemoryUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Frees a random block of a {@link Churn} and allocates its replacement, filled with zeros. */
@Row(group = "heap", title = "Free and allocate, 4,096 live, 16 B to 4 KiB log-uniform, zeroed")
public class FreeAndAllocateZeroed {
    @Benchmark
    @Ours("GeneralHeap")
    public long generalHeap(Allocators.Noalloc state) {
        int victim = state.churn.victim();
        state.heap.free(state.blocks[victim]);
        state.blocks[victim] = state.heap.allocate(state.churn.nextSize(), Churn.ALIGNMENT);
        return state.blocks[victim];
    }

    @Benchmark
    @Peer("LWJGL calloc")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE})
    public long lwjgl(Allocators.Lwjgl state) {
        int victim = state.churn.victim();
        MemoryUtil.nmemFree(state.blocks[victim]);
        state.blocks[victim] = MemoryUtil.nmemCalloc(1, state.churn.nextSize());
        return state.blocks[victim];
    }

    @Benchmark
    @Peer("Netty adaptive")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE, NETTY_NO_LEAK_DETECTION, CUSTOM_THREADS, NETTY_THREADS})
    public ByteBuf netty(Allocators.Netty state) {
        int victim = state.churn.victim();
        state.blocks[victim].release();
        int size = state.churn.nextSize();
        state.blocks[victim] = state.allocator.directBuffer(size).setZero(0, size);
        return state.blocks[victim];
    }

    @Benchmark
    @Peer("confined Arena")
    @SuppressWarnings("MustBeClosedChecker") // Closed when it is the victim, or at the end.
    public MemorySegment arena(Allocators.Arenas state) {
        int victim = state.churn.victim();
        state.blocks[victim].close();
        state.blocks[victim] = Arena.ofConfined();
        return state.blocks[victim].allocate(state.churn.nextSize(), Churn.ALIGNMENT);
    }
}
