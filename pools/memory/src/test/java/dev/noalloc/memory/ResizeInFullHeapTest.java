package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.general.Locations;
import dev.noalloc.memory.internal.general.Slabs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResizeInFullHeapTest {
    private final MemoryManager memory =
            MemoryManager.builder().persistent(64 << 10).build();
    private final GeneralHeap heap = memory.persistent();

    @AfterEach
    void close() {
        heap.verify();
        memory.restore(memory.snapshot());
        memory.closeWithoutLeakCheck();
    }

    private long inFullHeap(long bytes) {
        // A heap's first block takes its first region, and never lies in a slab.
        heap.allocate(8, 8);
        long block = heap.allocate(bytes, 8);
        heap.putLong(block, 0, 42);
        while (heap.tryAllocate(8, 8) != 0) {
            // The test does the work.
        }
        return block;
    }

    @Test
    void aSmallBlockShrinksAndGrowsAgainWithinItsCell() {
        long block = inFullHeap(128);
        heap.putLong(block, 88, -1);

        heap.reallocate(block, 8);
        heap.reallocate(block, 96);

        assertThat(heap.getLong(block, 0)).isEqualTo(42);
        assertThat(heap.getLong(block, 88)).isZero();
    }

    @Test
    void aLargeBlockShrinksToAnySize() {
        long block = inFullHeap(8192);

        heap.reallocate(block, 8);

        assertThat(heap.getLong(block, 0)).isEqualTo(42);
    }

    @Test
    void aBlockShrinksInsideItsCellAndKeepsThatSizeThroughASnapshot() {
        for (int i = 0; i < Slabs.FREES_BEFORE_SLABS; i++) {
            heap.free(heap.allocate(1024, 8));
        }
        long block = inFullHeap(1024);

        heap.reallocate(block, 8);
        Snapshot shrunk = memory.snapshot();
        heap.reallocate(block, 1024 - Locations.MAX_SLACK);
        assertThat(heap.sizeOf(block)).isEqualTo(1024 - Locations.MAX_SLACK);
        memory.restore(shrunk);

        assertThat(heap.sizeOf(block)).isEqualTo(8);
        assertThat(heap.getLong(block, 0)).isEqualTo(42);
    }
}
