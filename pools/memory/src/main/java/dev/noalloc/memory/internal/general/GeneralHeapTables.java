package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.range.internal.Tlsf.NONE;

import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.Region;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.state.Capture;
import java.util.ArrayList;
import java.util.List;

/**
 * Saves and restores a general heap by copying its tables and the used part of each region. That takes a few long copies,
 * where words take a visit to every block. But it also copies holes and unused rows, so it suits only a dense heap.
 */
final class GeneralHeapTables {
    /** A visit to a block takes at least as long as copying this much. */
    private static final long BYTES_A_VISIT = 512;

    /** About what a block with a range of its own takes in the tables. */
    private static final long ROW_BYTES = 40;

    /** About what the bins and the size classes take, whatever the heap holds. */
    private static final long FIXED_BYTES = 8 << 10;

    private final GeneralAllocator allocator;
    private final RangeSpace space;

    GeneralHeapTables(GeneralAllocator allocator) {
        this.allocator = allocator;
        space = allocator.space;
    }

    /** Whether a copy is faster than words, and at most two thirds of it is waste. */
    boolean suitHeap() {
        long blocks = allocator.liveBlocks();
        long waste = FIXED_BYTES
                + space.holeBytes()
                + allocator.slabs.freeBytes()
                + ROW_BYTES * space.ranges.idleRows()
                + Long.BYTES * (allocator.handles.size() - blocks);
        if (allocator.diagnostics != null || waste > BYTES_A_VISIT * blocks) {
            return false;
        }
        long sparse = allocator.collections.sparseBytes(Capture.MAX_ALWAYS_WHOLE_BYTES);
        long useful = allocator.liveBytes() - sparse + ROW_BYTES * blocks;
        return waste + sparse <= Math.min(BYTES_A_VISIT * blocks, 2 * useful);
    }

    /** A restore needs the regions to be staged. */
    void copy(TableCopy copy) {
        copyTables(copy);
        for (int region = 0; region < space.regionLimit(); region++) {
            if (space.span(region) != NONE) {
                copy.bytes(allocator.regions.segment(Regions.position(region, 0)), usedBytes(region));
            }
        }
        if (copy.isRestoring()) {
            allocator.collections.afterRestore();
        }
    }

    /**
     * Restores a heap that has no memory. The contents stay in the snapshot, which becomes its region 0. Each of the
     * {@code shifts} is set to what turns a position in that region into one in the snapshot.
     */
    void replicate(TableCopy copy, Region snapshot, long[] shifts) {
        copyTables(copy);
        for (int region = 0; region < space.regionLimit(); region++) {
            if (space.span(region) != NONE) {
                shifts[region] = copy.skipBytes(usedBytes(region)) - Regions.position(region, 0);
            }
        }
        allocator.regions.borrow(snapshot);
    }

    /** Gives a heap that has no memory all the room that another's tables have. */
    void reserveLike(GeneralHeapTables other) {
        TableCopy copy = new TableCopy();
        List<Object> constants = new ArrayList<>();
        try (NativeBuffer buffer = new NativeBuffer()) {
            other.copyTables(copy.measure());
            buffer.reserve(copy.offset());
            other.copyTables(copy.save(buffer.segment(), 0, constants));
            copyTables(copy.restore(buffer.segment(), 0, constants, 0));
        }
        other.allocator.tags.allTotals().forEach(totals -> allocator.tags.totalsFor(totals.tag()));
    }

    private void copyTables(TableCopy copy) {
        int slotsBefore = allocator.handles.size();
        allocator.copy(copy);
        allocator.collections.copy(copy);
        allocator.tags.copy(copy, slotsBefore);
        allocator.compactor.setCursor(copy.number(allocator.compactor.cursor()));
        allocator.compactor.merger.nextSlot = copy.number(allocator.compactor.merger.nextSlot);
    }

    private long usedBytes(int region) {
        int tail = space.tail(region);
        return Regions.offset(space.ranges.start(tail != NONE ? tail : space.span(region)));
    }
}
