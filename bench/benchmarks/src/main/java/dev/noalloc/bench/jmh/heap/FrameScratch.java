package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_NATIVE;
import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_UNSAFE;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.MemoryManager;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** A frame takes zeroed scratch blocks, writes the first word of each, and gives them all up. The time is for one block. */
@Row(group = "frame", title = "Allocate 64 zeroed bytes of scratch, 256 a frame, reset included")
@OperationsPerInvocation(FrameScratch.BLOCKS)
public class FrameScratch {
    static final int BLOCKS = 256;

    private static final int BYTES = 64;
    private static final int ALIGNMENT = 8;

    /** A manager with its default heaps. */
    public static class Noalloc extends Polluted {
        MemoryManager memory;

        @Setup
        public void open() {
            memory = MemoryManager.create();
        }

        @TearDown
        public void close() {
            memory.close();
        }
    }

    /** For a peer that keeps nothing between frames. */
    public static class Stateless extends Polluted {}

    @Benchmark
    @Ours("FrameHeap")
    public void frameHeap(Noalloc state, Blackhole sink) {
        FrameHeap temp = state.memory.temp();
        for (int i = 0; i < BLOCKS; i++) {
            long block = temp.allocate(BYTES, ALIGNMENT);
            temp.putLong(block, 0, i);
            sink.consume(block);
        }
        state.memory.endFrame();
    }

    @Benchmark
    @Peer("LWJGL MemoryStack")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE, "-Dorg.lwjgl.util.NoChecks=true"})
    public void memoryStack(Stateless state, Blackhole sink) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            for (int i = 0; i < BLOCKS; i++) {
                long block = stack.ncalloc(ALIGNMENT, 1, BYTES);
                MemoryUtil.memPutLong(block, i);
                sink.consume(block);
            }
        }
    }
}
