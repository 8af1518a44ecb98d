package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_NATIVE;
import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_UNSAFE;
import static dev.noalloc.bench.jmh.heap.Churn.ALIGNMENT;

import dev.noalloc.bench.jmh.Limit;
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
import org.lwjgl.system.libc.LibCStdlib;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The step of {@link FreeAndAllocate} with few live blocks and with many. With few victims among many blocks, the heap's
 * structures are as large but the step stays in the cache, so what it loses there is not the price of cache misses.
 */
@Row(group = "scaling", title = "Free and allocate, 16 B to 4 KiB log-uniform, uninitialised")
public class Scaling {
    /** Each victim has cache lines and pages of its own in several tables, so thousands would not stay in the cache. */
    private static final int FEW = 100;

    /** The sizes of a {@link Churn}. Victims are drawn as it runs: a list of them would have to dwarf the blocks. */
    public abstract static class Population extends Polluted {
        @Param({"10000", "1000000"})
        public int liveBlocks;

        final Churn churn = new Churn();
        long[] blocks = {};
        int victims;

        private final SplittableRandom random = new SplittableRandom(1);

        final int victim() {
            return (int) ((Integer.toUnsignedLong(random.nextInt()) * victims) >>> 32);
        }

        /** Also writes the first word of the block. */
        abstract long allocate();

        abstract void free(long block);

        /** Also replaces most blocks, since a heap that was only filled is tidier than one in use. */
        final void populate() {
            victims = liveBlocks;
            blocks = new long[liveBlocks];
            Arrays.setAll(blocks, i -> allocate());
            for (int i = 0; i < 3 * liveBlocks; i++) {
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

    /** The C library's malloc. */
    public static class Lwjgl extends Population {
        @Setup
        public void fill() {
            populate();
        }

        @Override
        long allocate() {
            long block = LibCStdlib.nmalloc(churn.nextSize());
            MemoryUtil.memPutLong(block, 1);
            return block;
        }

        @Override
        void free(long block) {
            LibCStdlib.nfree(block);
        }

        @TearDown
        public void close() {
            Arrays.stream(blocks).forEach(LibCStdlib::nfree);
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

    /** The same heap, of which only as many blocks turn over as fit the cache. */
    public static class FewVictims extends Noalloc {
        @Override
        public void fill() {
            super.fill();
            victims = FEW;
        }
    }

    /** A random cycle through a table that is as large as a range's row, a handle's entry and the handle for each block. */
    @State(Scope.Thread)
    public static class Chase {
        private static final int INTS_PER_BLOCK = 10;

        @Param({"10000", "1000000"})
        public int liveBlocks;

        int[] next = {};
        int at;

        @Setup
        public void shuffle() {
            SplittableRandom random = new SplittableRandom(1);
            next = new int[liveBlocks * INTS_PER_BLOCK];
            for (int i = 1; i < next.length; i++) {
                int other = random.nextInt(i);
                next[i] = next[other];
                next[other] = i;
            }
        }
    }

    @Benchmark
    @Ours("GeneralHeap")
    public long generalHeap(Noalloc state) {
        return state.step();
    }

    @Benchmark
    @Ours(value = "victims among 100 of them", variant = true)
    public long fewVictims(FewVictims state) {
        return state.step();
    }

    @Benchmark
    @Peer("LWJGL malloc")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE})
    public long lwjgl(Lwjgl state) {
        return state.step();
    }

    @Benchmark
    @Peer("jemalloc")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE})
    public long jemalloc(Jemalloc state) {
        return state.step();
    }

    @Benchmark
    @Limit("baseline: one dependent load from tables of that size")
    public int oneLoad(Chase state) {
        state.at = state.next[state.at];
        return state.at;
    }
}
