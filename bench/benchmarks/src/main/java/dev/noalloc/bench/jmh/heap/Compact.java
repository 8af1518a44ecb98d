package dev.noalloc.bench.jmh.heap;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Compaction of a heap in which every other 4 KiB block was freed, beside a bare copy of each block. Each side first
 * writes all its memory, untimed, so that the caches start alike.
 */
@Row(group = "compact", title = "Move one 4 KiB block, of 16 MiB, to close the holes between them")
@OperationsPerInvocation(Compact.MOVED_BLOCKS)
public class Compact {
    static final int MOVED_BLOCKS = 4096;

    private static final long BLOCK_BYTES = 4096;
    private static final long MOVED_BYTES = MOVED_BLOCKS * BLOCK_BYTES;

    public static class Holed extends Polluted {
        private final long[] blocks = new long[2 * MOVED_BLOCKS];
        private MemoryManager memory;
        GeneralHeap heap;

        @Setup
        public void open() {
            memory = MemoryManager.builder()
                    .generalHeap("holed", 2 * MOVED_BYTES)
                    .preallocate("holed")
                    .build();
            heap = memory.generalHeap("holed");
        }

        @Setup(Level.Invocation)
        public void makeHoles() {
            // Beyond the alignment of slabs, so that every block has a range to slide, however often this repeats.
            for (int i = 0; i < blocks.length; i++) {
                blocks[i] = heap.allocate(BLOCK_BYTES, 32);
            }
            for (int i = 0; i < blocks.length; i += 2) {
                heap.free(blocks[i]);
            }
        }

        @TearDown(Level.Invocation)
        public void freeAll() {
            for (int i = 1; i < blocks.length; i += 2) {
                heap.free(blocks[i]);
            }
        }

        @TearDown
        public void close() {
            memory.close();
        }

        long compact(long maxBytes) {
            long total = 0;
            for (long moved = heap.compact(maxBytes); moved > 0; moved = heap.compact(maxBytes)) {
                total += moved;
            }
            if (total != MOVED_BYTES) {
                throw new IllegalStateException("moved " + total + " bytes, not " + MOVED_BYTES);
            }
            return total;
        }
    }

    public static class Plain extends Polluted {
        final MemorySegment segment = Arena.ofAuto().allocate(2 * MOVED_BYTES, BLOCK_BYTES);

        @Setup(Level.Invocation)
        public void write() {
            segment.fill((byte) 0);
        }
    }

    @Benchmark
    @Ours("compact(256 KiB), repeated")
    public long inSteps(Holed state) {
        return state.compact(256 << 10);
    }

    @Benchmark
    @Limit("MemorySegment.copy of each block")
    public void copyEach(Plain state) {
        for (long i = 0; i < MOVED_BLOCKS; i++) {
            MemorySegment.copy(state.segment, (2 * i + 1) * BLOCK_BYTES, state.segment, i * BLOCK_BYTES, BLOCK_BYTES);
        }
    }
}
