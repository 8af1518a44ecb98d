package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.internal.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One end of a stack. Its lane's top is the bytes used from this end, and a row's note is the top before that block.
 * The low end has a second lane, for the blocks of {@link Seats}.
 */
final class StackBlocks extends BumpBlocks {
    private static final long NO_ROOM = -1;

    final long capacityBytes;
    final boolean downward;
    final Lane lane = lanes[0];
    final Seats seats;

    StackBlocks opposite = this;

    private long liveBytes;
    private long peakLiveBytes;
    private long peakTop;

    /** With {@code low} given, the end that grows down towards it. */
    StackBlocks(MemoryManager manager, int number, String name, long capacityBytes, @Nullable StackBlocks low) {
        super(manager, number, name, low == null ? 2 : 1, low == null ? null : low.regions);
        this.capacityBytes = capacityBytes;
        downward = low != null;
        seats = low == null ? new Seats(this) : low.seats;
        if (low != null) {
            opposite = low;
            low.opposite = this;
        }
    }

    @Override
    long place(long bytes, long alignment, boolean collection) {
        if (seats.isRedirecting()) {
            return seats.place(this, bytes, alignment);
        }
        int row = take(Lane.BLOCK, bytes, alignment);
        if (row == Lane.NONE) {
            return 0;
        }
        countLive(bytes);
        return key(slot(0, row));
    }

    /** Takes room at the top for a new row, or returns {@link Lane#NONE}. */
    int take(int kind, long bytes, long alignment) {
        long position = fit(lane.top, bytes, alignment);
        int row = lane.nextRow();
        if (position == NO_ROOM || row == Lane.NONE) {
            return Lane.NONE;
        }
        reserveMemory();
        lane.push(row, kind, position, bytes, alignment, lane.top);
        occupy(position, bytes);
        return row;
    }

    /** Puts a block back where a snapshot had it. */
    void push(int row, long position, long bytes, long alignment) {
        lane.push(row, Lane.BLOCK, position, bytes, alignment, lane.top);
        occupy(position, bytes);
        countLive(bytes);
    }

    /** Where a block would go if {@code top} bytes were in use at this end. */
    private long fit(long top, long bytes, long alignment) {
        long other = opposite.lane.top;
        if (bytes > capacityBytes - top - other) {
            return NO_ROOM;
        }
        if (downward) {
            long position = (capacityBytes - top - bytes) & -alignment;
            return position >= other ? position : NO_ROOM;
        }
        long position = Sizes.alignUp(top, alignment);
        return position + bytes <= capacityBytes - other ? position : NO_ROOM;
    }

    private void occupy(long position, long bytes) {
        lane.top = downward ? capacityBytes - position : position + bytes;
        peakTop = Math.max(peakTop, lane.top);
    }

    void countLive(long addedBytes) {
        liveBytes += addedBytes;
        peakLiveBytes = Math.max(peakLiveBytes, liveBytes);
    }

    @Override
    boolean resize(int slot, long bytes, boolean collection) {
        long before = size(slot);
        StackBlocks end = isSeated(slot) ? seats.endOf(row(slot)) : this;
        int row = isSeated(slot) ? seats.movableSeat(row(slot)) : row(slot);
        if (row != Lane.NONE && row == end.lane.last) {
            if (!end.resizeTop(before, bytes, alignment(slot))) {
                return false;
            }
            lane(slot).setPosition(row(slot), end.lane.position(row));
        } else if (bytes > before) {
            throw new IllegalStateException("cannot grow " + describe(slot) + ": "
                    + (row != Lane.NONE && row == end.topRow() ? "a live mark is newer" : "it is not the top block")
                    + "; give it its full size at first, or use a general heap");
        }
        lane(slot).setSize(row(slot), bytes);
        countLive(bytes - before);
        return true;
    }

    private boolean resizeTop(long before, long bytes, long alignment) {
        int row = lane.last;
        long position = fit(lane.note(row), bytes, alignment);
        if (position == NO_ROOM) {
            return false;
        }
        if (position != lane.position(row)) {
            regions.copy(lane.position(row), position, Math.min(before, bytes));
            lane.setPosition(row, position);
        }
        occupy(position, bytes);
        return true;
    }

    private boolean isSeated(int slot) {
        return laneNumber(slot) != 0;
    }

    /** The highest row that is no mark. Two marks are never adjacent, so at most one lies on it. */
    int topRow() {
        return lane.last == lane.lastMark ? lane.below(lane.last) : lane.last;
    }

    @Override
    void checkFree(int slot) {
        if (isSeated(slot)) {
            seats.checkFree(row(slot));
        } else if (row(slot) != topRow()) {
            throw new IllegalStateException("cannot free " + describe(slot) + ": "
                    + (lane.isBlock(topRow())
                            ? "the top block is " + Handles.describe(handleOf(slot(0, topRow())))
                            : "an asset scope lies above it")
                    + "; free in reverse order, or rewind to a mark");
        }
    }

    @Override
    void release(int slot) {
        if (isSeated(slot)) {
            seats.release(row(slot));
        } else {
            pop(row(slot));
        }
    }

    long mark() {
        return lane.last != Lane.NONE && lane.last == lane.lastMark ? prefix | key(slot(0, lane.last)) : pushMark(0);
    }

    void rewind(long mark) {
        int row = row(slotOfMark(mark, "mark", "is stale: the stack has been below it since"));
        seats.checkNoneAbove(this, row);
        checkNotHeldAbove(0, row, "rewind");
        rewindTo(row, lane.position(row));
    }

    /** Ends a row that is no mark, and all above it. */
    void pop(int row) {
        rewindTo(lane.below(row), lane.note(row));
    }

    private void rewindTo(int row, long top) {
        for (int above = lane.last; above != row; above = lane.below(above)) {
            liveBytes -= lane.isBlock(above) ? lane.size(above) : 0;
        }
        dropAbove(0, row);
        lane.top = top;
    }

    /** Forgets every block, for a restore. */
    void clear() {
        lane.clear();
        liveBytes = 0;
    }

    long liveBytes() {
        return liveBytes;
    }

    long usedBytes() {
        return lane.top;
    }

    long freeBytes() {
        // A restore's trial checks the low end before it has made the other.
        return capacityBytes - lane.top - (opposite == this ? 0 : opposite.lane.top);
    }

    @Override
    void reserveMemory() {
        if (!regions.isOpen(0)) {
            regions.open(0, capacityBytes);
        }
    }

    @Override
    void measure(HeapStats stats) {
        measureLanes(stats);
        stats.budgetBytes = capacityBytes;
        stats.peakLiveBytes = peakLiveBytes;
        stats.freeBytes = freeBytes();
        stats.largestFreeRangeBytes = freeBytes();
        stats.footprintBytes = peakTop;
    }

    @Override
    void listStructure(List<Extent> extents) {
        if (freeBytes() > 0) {
            extents.add(Extent.at(Extent.Kind.TAIL, downward ? opposite.lane.top : lane.top, freeBytes(), 0));
        }
    }

    @Override
    String whyStale(long handle) {
        return isMark(handle) ? "is a mark, not a block" : "was freed, or the stack was rewound below it";
    }

    @Override
    HeapExhaustedException exhausted(long bytes, long alignment) {
        if (seats.isRedirecting()) {
            return seats.exhausted(bytes, alignment);
        }
        if (lane.nextRow() == Lane.NONE) {
            return outOfRows();
        }
        return new HeapExhaustedException(
                this + " is full: " + format(bytes) + " asked at alignment " + alignment + ", " + format(freeBytes())
                        + " free of " + format(capacityBytes) + ", of which the opposite end uses "
                        + format(opposite.lane.top) + "; rewind it or raise its capacity",
                false);
    }

    @Override
    void verifyPlacement() {
        invariant(lane.top >= 0 && freeBytes() >= 0, "the two ends cross", lane.top);
        verifyLanes();
        seats.verify(this);
        HeapStats counted = new HeapStats();
        measureLanes(counted);
        invariant(counted.liveBytes == liveBytes, "the count of live bytes is wrong", liveBytes);
    }
}
