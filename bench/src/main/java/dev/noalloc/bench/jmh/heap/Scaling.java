package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_NATIVE;
import static dev.noalloc.bench.jmh.heap.Allocators.ALLOW_UNSAFE;
import static dev.noalloc.bench.jmh.heap.Churn.ALIGNMENT;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.lwjgl.system.MemoryUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The step of {@link FreeAndAllocate} with few live blocks and with many. The baseline runs no algorithm, so what it
 * loses from one to the other is the price of cache misses alone.
 */
@Row(group = "scaling", title = "Free and allocate, 16 B to 4 KiB log-uniform, uninitialised")
public class Scaling {
    /** The sizes of a {@link Churn}. Victims are drawn as it runs: a list of them would have to dwarf the blocks. */
    @State(Scope.Thread)
    public abstract static class Population {
        @Param({"10000", "1000000"})
        public int liveBlocks;

        final Churn churn = new Churn();
        long[] blocks = {};

        private final SplittableRandom random = new SplittableRandom(1);

        final int victim() {
            return below(liveBlocks);
        }

        final int below(int bound) {
            return (int) ((Integer.toUnsignedLong(random.nextInt()) * bound) >>> 32);
        }

        abstract long allocate();

        abstract void free(long block);

        /** Also replaces most blocks, since a heap that was only filled is tidier than one in use. */
        final void populate() {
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
            return heap.allocateUninitialized(churn.nextSize(), ALIGNMENT);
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
            return MemoryUtil.nmemAlloc(churn.nextSize());
        }

        @Override
        void free(long block) {
            MemoryUtil.nmemFree(block);
        }

        @TearDown
        public void close() {
            Arrays.stream(blocks).forEach(MemoryUtil::nmemFree);
        }
    }

    /**
     * Tables like those that a general heap reads for a block in a slab, each entry found through the one before: the
     * caller's handle, that handle's row, then its slab's bitmap and its slab's fields.
     */
    public static class Tables extends Population {
        private static final int BLOCKS_PER_SLAB = 32;
        private static final int SLAB_FIELDS = 6;

        long[] rows;
        long[] bitmaps;
        int[] fields;
        int issued;
        int vacant = -1;

        @Setup
        public void fill() {
            rows = new long[liveBlocks];
            bitmaps = new long[liveBlocks / BLOCKS_PER_SLAB];
            fields = new int[bitmaps.length * SLAB_FIELDS];
            populate();
        }

        @Override
        long allocate() {
            int row = vacant < 0 ? issued++ : vacant;
            rows[row] = ((long) churn.nextSize() << 32) | below(bitmaps.length);
            return row;
        }

        @Override
        void free(long block) {
            vacant = (int) block;
            int slab = (int) rows[vacant];
            bitmaps[slab] ^= 1L << block;
            fields[slab * SLAB_FIELDS]++;
        }
    }

    @Benchmark
    @Ours("GeneralHeap")
    public long generalHeap(Noalloc state) {
        return state.step();
    }

    @Benchmark
    @Peer("LWJGL malloc")
    @Fork(jvmArgsAppend = {ALLOW_NATIVE, ALLOW_UNSAFE})
    public long lwjgl(Lwjgl state) {
        return state.step();
    }

    @Benchmark
    @Peer("baseline: four random table entries")
    public long tables(Tables state) {
        return state.step();
    }
}
