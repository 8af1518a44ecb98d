package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_NATIVE;
import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_UNSAFE;
import static dev.noalloc.bench.jmh.heap.Churn.ALIGNMENT;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.jemalloc.JEmalloc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The step of {@link FreeAndAllocate} with more live blocks than the cache holds. */
@Row(group = "scaling", title = "Free and allocate, 1,000,000 live, 16 B to 4 KiB log-uniform, uninitialised")
public class Scaling {
    private static final int LIVE_BLOCKS = 1_000_000;

    /** The sizes of a {@link Churn}. Victims are drawn as it runs: a list of them would have to dwarf the blocks. */
    public abstract static class Population extends Polluted {
        final Churn churn = new Churn();
        long[] blocks = {};

        private final SplittableRandom random = new SplittableRandom(1);

        final int victim() {
            return (int) ((Integer.toUnsignedLong(random.nextInt()) * LIVE_BLOCKS) >>> 32);
        }

        /** Also writes the first word of the block. */
        abstract long allocate();

        abstract void free(long block);

        /** Also replaces most blocks, since a heap that was only filled is tidier than one in use. */
        final void populate() {
            blocks = new long[LIVE_BLOCKS];
            Arrays.setAll(blocks, i -> allocate());
            for (int i = 0; i < 3 * LIVE_BLOCKS; i++) {
                step();
            }
        }

        final long step() {
            int victim = victim();
            free(blocks[victim]);
            blocks[victim] = allocate();
            return blocks[victim];
        }
    }

    /** A general heap, with every check on. */
    public static class Noalloc extends Population {
        MemoryManager memory;
        GeneralHeap heap;

        @Setup
        public void fill() {
            memory = MemoryManager.create();
            heap = memory.persistent();
            populate();
        }

        @Override
        long allocate() {
            long block = heap.allocateUninitialized(churn.nextSize(), ALIGNMENT);
            heap.putLong(block, 0, 1);
            return block;
        }

        @Override
        void free(long block) {
            heap.free(block);
        }

        @TearDown
        public void close() {
            Arrays.stream(blocks).forEach(heap::free);
            memory.close();
        }
    }

    /** The jemalloc that LWJGL ships. */
    public static class Jemalloc extends Population {
        @Setup
        public void fill() {
            populate();
        }

        @Override
        long allocate() {
            long block = JEmalloc.nje_malloc(churn.nextSize());
            MemoryUtil.memPutLong(block, 1);
            return block;
        }

        @Override
        void free(long block) {
            JEmalloc.nje_free(block);
        }

        @TearDown
        public void close() {
            Arrays.stream(blocks).forEach(JEmalloc::nje_free);
        }
    }

    @Benchmark
    @Ours("GeneralHeap")
    public long generalHeap(Noalloc state) {
        return state.step();
    }

    @Benchmark
    @Peer("jemalloc")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE})
    public long jemalloc(Jemalloc state) {
        return state.step();
    }
}
