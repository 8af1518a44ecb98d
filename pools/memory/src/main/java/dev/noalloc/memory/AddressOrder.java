package dev.noalloc.memory;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A general heap's live blocks, numbered from the lowest position. Twelve bytes a block, and no object for each. */
final class AddressOrder {
    private final GeneralBlocks blocks;
    private final long[] positions;
    private final int[] slots;

    AddressOrder(GeneralBlocks blocks) {
        this.blocks = blocks;
        positions = liveSlots().mapToLong(blocks::position).toArray();
        Arrays.sort(positions);
        // A position and a slot do not fit in one long, but no two blocks share a position.
        slots = new int[positions.length];
        liveSlots().forEach(slot -> slots[Arrays.binarySearch(positions, blocks.position(slot))] = slot);
    }

    private IntStream liveSlots() {
        return IntStream.range(0, blocks.slots()).filter(slot -> blocks.keyOf(slot) != 0);
    }

    int size() {
        return slots.length;
    }

    int slot(int index) {
        return slots[index];
    }

    int region(int index) {
        return Regions.region(positions[index]);
    }

    long start(int index) {
        return Regions.offset(positions[index]);
    }

    /** Where the block's cell or range ends. */
    long end(int index) {
        int cell = blocks.cell(slots[index]);
        return start(index)
                + (cell != Slabs.NONE ? blocks.slabs.cellBytes(cell) : Space.round(blocks.size(slots[index])));
    }

    /** Whether nothing but padding lies between a block and the one before it. */
    boolean adjoinsPrevious(int index) {
        return region(index) == region(index - 1)
                && start(index) - end(index - 1) < Math.max(SizeClasses.MAX_ALIGNMENT, blocks.alignment(slots[index]));
    }
}
