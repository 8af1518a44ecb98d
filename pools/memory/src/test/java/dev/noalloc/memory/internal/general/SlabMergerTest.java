package dev.noalloc.memory.internal.general;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.Allocators;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each test starts with three full slabs of eight cells: blocks 0 to 7, 8 to 15 and 16 to 23. */
class SlabMergerTest {
    private static final int BYTES = 32;
    private static final long ALL = Long.MAX_VALUE;

    private final MemoryManager memory = MemoryManager.builder()
            .generalHeap("world", 1 << 20)
            .preallocate("world")
            .build();
    private final GeneralHeap heap = memory.generalHeap("world");
    private final GeneralAllocator allocator = Allocators.of(heap);
    private final SlabMerger merger = allocator.compactor.merger;
    private final long[] blocks =
            IntStream.range(0, 24).mapToLong(i -> heap.allocate(BYTES, 8)).toArray();

    @AfterEach
    void theHeapIsSound() {
        memory.verify();
        memory.closeWithoutLeakCheck();
    }

    @Test
    void theEmptierSlabIsDrainedWithinTheBytesAndStepsGiven() {
        free(4, 8);
        free(11, 16);

        assertThat(merger.merge(BYTES, 100)).isEqualTo(BYTES);
        assertThat(merger.merge(ALL, 1)).isEqualTo(BYTES);
        assertThat(merger.stepsLeft).isZero();
        assertThat(merger.merge(ALL, 100)).isEqualTo(BYTES);
        assertThat(slabOf(8)).isEqualTo(slabOf(0));
    }

    @Test
    void oneCallMergesAllTheSparseSlabsOfAClass() {
        free(1, 8);
        free(9, 16);
        free(17, 24);

        assertThat(merger.merge(ALL, 100)).isEqualTo(2 * BYTES);
        assertThat(slabOf(0)).isEqualTo(slabOf(8)).isEqualTo(slabOf(16));
    }

    @Test
    void heldSlabsArePassedOverAtAStepEach() {
        free(1, 8);
        free(9, 16);
        free(17, 24);
        hold(1, 8, 16);

        assertThat(merger.merge(ALL, 1)).isZero();
        assertThat(merger.stepsLeft).isZero();
        assertThat(merger.merge(ALL, 2)).isEqualTo(BYTES);
        assertThat(slabOf(0)).isEqualTo(slabOf(16)).isNotEqualTo(slabOf(8));
        hold(-1, 8, 16);
    }

    @Test
    void theFirstFormatsPolicyMovesBlocksInTheOrderOfTheirSlots() {
        free(3, 8);
        free(12, 16);

        assertThat(merger.mergeBySlot(BYTES - 1)).isZero();
        assertThat(merger.mergeBySlot(BYTES)).isEqualTo(BYTES);
        assertThat(slabOf(0)).isEqualTo(slabOf(8)).isNotEqualTo(slabOf(1));
        assertThat(merger.nextSlot).isOne();

        assertThat(merger.mergeBySlot(ALL)).isEqualTo(2 * BYTES);
        assertThat(slabOf(2)).isEqualTo(slabOf(8));
        assertThat(merger.nextSlot).isEqualTo(3);
    }

    @Test
    void theFirstFormatsPolicyResumesAndWrapsAround() {
        free(1, 8);
        free(12, 16);
        merger.nextSlot = 1;

        assertThat(merger.mergeBySlot(ALL)).isEqualTo(BYTES);
        assertThat(slabOf(0)).isEqualTo(slabOf(8));
    }

    private void hold(int change, int... slots) {
        for (int slot : slots) {
            allocator.holdChanged(slot, change);
        }
    }

    private int slabOf(int slot) {
        return Slabs.slab(allocator.cell(slot));
    }

    private void free(int from, int to) {
        for (int i = from; i < to; i++) {
            heap.free(blocks[i]);
        }
    }
}
