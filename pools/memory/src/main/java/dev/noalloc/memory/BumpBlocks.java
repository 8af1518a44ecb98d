package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.range.internal.HandleTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Blocks that are placed by bumping an offset and die together. A slot is a row above the number of its lane. */
abstract sealed class BumpBlocks extends Blocks permits StackBlocks, FrameBlocks {
    /** As many as a power of two, so that any slot names one. */
    final Lane[] lanes;

    private final int laneBits;

    BumpBlocks(MemoryManager manager, int number, String name, int laneCount, @Nullable Regions regions) {
        super(manager, number, name, false, regions);
        laneBits = 32 - Integer.numberOfLeadingZeros(laneCount - 1);
        lanes = new Lane[1 << laneBits];
        Arrays.setAll(lanes, i -> new Lane(HandleTable.MAX_SLOTS >>> laneBits));
    }

    final int laneNumber(int slot) {
        return slot & (lanes.length - 1);
    }

    final Lane lane(int slot) {
        return lanes[laneNumber(slot)];
    }

    final int row(int slot) {
        return slot >>> laneBits;
    }

    final int slot(int lane, int row) {
        return row << laneBits | lane;
    }

    @Override
    final boolean contains(long handle) {
        return is(Lane.BLOCK, handle);
    }

    private boolean is(int kind, long handle) {
        int slot = Handles.slot(handle);
        return lane(slot).is(kind, row(slot), HandleTable.generation(handle));
    }

    @Override
    final long position(int slot) {
        return lane(slot).position(row(slot));
    }

    @Override
    final long size(int slot) {
        return lane(slot).size(row(slot));
    }

    @Override
    final long alignment(int slot) {
        return lane(slot).alignment(row(slot));
    }

    @Override
    final long keyOf(int slot) {
        return lane(slot).isBlock(row(slot)) ? key(slot) : 0;
    }

    final long key(int slot) {
        return HandleTable.key(lane(slot).generation(row(slot)), slot);
    }

    @Override
    final int slots() {
        int last = 0;
        for (Lane lane : lanes) {
            last = Math.max(last, lane.last);
        }
        return slot(0, last + 1);
    }

    @Override
    final void decorate(int slot) {
        super.decorate(slot);
        lane(slot).decorate(row(slot));
    }

    /** Pushes a mark and returns its handle. */
    final long pushMark(int laneNumber) {
        Lane lane = lanes[laneNumber];
        int row = lane.nextRow();
        if (row == Lane.NONE) {
            throw outOfRows();
        }
        lane.pushMark(row);
        return prefix | key(slot(laneNumber, row));
    }

    /** The slot of a live mark, which messages call {@code noun}. */
    final int slotOfMark(long mark, String noun, String whyStale) {
        if (!Handles.isBlockOf(prefix, mark) || !is(Lane.MARK, mark)) {
            throw markRefusal(mark, noun, whyStale);
        }
        return Handles.slot(mark);
    }

    private RuntimeException markRefusal(long mark, String noun, String whyStale) {
        String value = "0x" + Long.toHexString(mark);
        return !Handles.isBlockOf(prefix, mark) || contains(mark)
                ? new IllegalArgumentException(value + " is not a " + noun + " of " + this)
                : new StaleHandleException(noun + " " + value + " of " + this + " " + whyStale);
    }

    /** Whether the handle is a live mark's, which a caller has mistaken for a block. */
    final boolean isMark(long handle) {
        return is(Lane.MARK, handle);
    }

    /** Throws if any block above {@code row} is held. */
    final void checkNotHeldAbove(int laneNumber, int row, String action) {
        if (holds.any()) {
            Lane lane = lanes[laneNumber];
            for (int above = lane.nextDecorated(row); above != Lane.NONE; above = lane.nextDecorated(above)) {
                checkNotHeld(slot(laneNumber, above), action);
            }
        }
    }

    /** Undoes every pin above a mark, if that is still live, and returns whether there was one. */
    final boolean unpinAbove(long mark) {
        if (!holds.any() || !is(Lane.MARK, mark)) {
            return false;
        }
        int number = laneNumber(Handles.slot(mark));
        Lane lane = lanes[number];
        boolean pinned = false;
        for (int row = lane.nextDecorated(row(Handles.slot(mark))); row != Lane.NONE; row = lane.nextDecorated(row)) {
            while (holds.isPinned(slot(number, row))) {
                unhold(slot(number, row), true);
                pinned = true;
            }
        }
        return pinned;
    }

    /** Ends everything above {@code row}. Only decorated rows take any work. */
    final void dropAbove(int laneNumber, int row) {
        Lane lane = lanes[laneNumber];
        for (int above = lane.nextDecorated(row); above != Lane.NONE; above = lane.nextDecorated(above)) {
            lane.undecorate(above);
            if (lane.kind(above) == Lane.BLOCK) {
                undecorate(slot(laneNumber, above));
                dropped(laneNumber, above);
            }
        }
        lane.lowerDecorated(row);
        lane.truncate(row);
    }

    /** Called for each decorated block that {@link #dropAbove} ends. */
    void dropped(int laneNumber, int row) {}

    final HeapExhaustedException outOfRows() {
        return new HeapExhaustedException(
                this + " has no handles left: it can name " + (HandleTable.MAX_SLOTS >>> laneBits)
                        + " blocks and marks at a time; use fewer, larger blocks",
                false);
    }

    @Override
    final int reserveTables(int blocks) {
        for (Lane lane : lanes) {
            lane.reserve(blocks + 1L);
        }
        return slot(0, lanes[0].capacity());
    }

    /** Adds the live blocks and the tables' size, in a walk of the rows. */
    final void measureLanes(HeapStats stats) {
        for (Lane lane : lanes) {
            stats.bookkeepingBytes += lane.bookkeepingBytes();
            for (int row = lane.last; row != Lane.NONE; row = lane.below(row)) {
                if (lane.isBlock(row)) {
                    stats.liveBlocks++;
                    stats.liveBytes += lane.size(row);
                }
            }
        }
    }

    final void verifyLanes() {
        for (Lane lane : lanes) {
            lane.verify();
        }
        long end = 0;
        for (Extent extent : Inspection.walk(this)) {
            if (extent.bytes() > 0) {
                long position = Regions.position(extent.region(), extent.offset());
                invariant(position >= end, "a block overlaps another, or free space", extent.offset());
                end = position + extent.bytes();
            }
        }
    }
}
