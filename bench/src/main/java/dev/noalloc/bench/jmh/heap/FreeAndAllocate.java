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
import org.lwjgl.system.MemoryUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Frees a random block of a {@link Churn} and allocates its replacement, whose bytes may be anything. */
@Row(group = "heap", title = "Free and allocate, 4,096 live, 16 B to 4 KiB log-uniform, uninitialised")
public class FreeAndAllocate {
    @Benchmark
    @Ours("GeneralHeap")
    public long generalHeap(Allocators.Noalloc state) {
        int victim = state.churn.victim();
        state.heap.free(state.blocks[victim]);
        state.blocks[victim] = state.heap.allocateUninitialized(state.churn.nextSize(), Churn.ALIGNMENT);
        return state.blocks[victim];
    }

    @Benchmark
    @Peer("LWJGL malloc")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE})
    public long lwjgl(Allocators.Lwjgl state) {
        int victim = state.churn.victim();
        MemoryUtil.nmemFree(state.blocks[victim]);
        state.blocks[victim] = MemoryUtil.nmemAlloc(state.churn.nextSize());
        return state.blocks[victim];
    }

    @Benchmark
    @Peer("Netty adaptive")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE, NETTY_NO_LEAK_DETECTION, CUSTOM_THREADS, NETTY_THREADS})
    public ByteBuf netty(Allocators.Netty state) {
        int victim = state.churn.victim();
        state.blocks[victim].release();
        state.blocks[victim] = state.allocator.directBuffer(state.churn.nextSize());
        return state.blocks[victim];
    }
}
