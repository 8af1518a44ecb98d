package dev.noalloc.memory.internal.bump;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.Extents;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One end of a stack. The low end has a second table, for the blocks of its {@link Relocator}. */
public final class StackAllocator extends BumpAllocator {
    public static final long NO_ROOM = -1;

    public final long capacityBytes;
    public final boolean downward;
    public final BumpTable table = tables[0];
    final RowGenerations generations = new RowGenerations(table);

    /** The same at both ends. Null until the stack is given to an asset manager. */
    public @Nullable Relocator relocator;

    public StackAllocator opposite = this;

    private long liveBytes;
    private long peakLiveBytes;
    private long peakTop;

    /** Makes the low end or, given that end, the one that grows down towards it. */
    public StackAllocator(
            HeapContext context, int number, String name, long capacityBytes, @Nullable StackAllocator low) {
        super(context, number, name, low == null ? 2 : 1, low == null ? null : low.regions);
        this.capacityBytes = capacityBytes;
        downward = low != null;
        if (low != null) {
            opposite = low;
            low.opposite = this;
        }
    }

    /** The usual case is room at the top, while no asset is loading. */
    @Override
    public long allocateQuickly(long bytes, long alignment, boolean zeroed) {
        if (isRedirecting() || !regions.isOpen(0) || diagnostics != null) {
            return 0;
        }
        int row = take(BumpTable.BLOCK, bytes, alignment);
        if (row == BumpTable.NONE) {
            return 0;
        }
        countLive(bytes);
        long block = prefix ^ key(slot(0, row));
        lastBlock.set(block, table.position(row), bytes);
        if (zeroed) {
            zero(table.position(row), bytes);
        }
        return block;
    }

    /** The usual case is a plain block on top. */
    @Override
    public boolean freeQuickly(long handle) {
        int slot = Handles.slot(handle);
        if (slot != slot(0, table.last) || !isBlock(handle) || !isPlain(slot)) {
            return false;
        }
        pop(table.last);
        return true;
    }

    @Override
    public int slotsAfterNext() {
        // The block may go in either table.
        return Math.max(slots(), slot(0, tables[0].nextRow())) + slot(0, 1);
    }

    @Override
    public long place(long bytes, long alignment, boolean collection) {
        if (isRedirecting()) {
            return relocator().place(this, bytes, alignment);
        }
        int row = take(BumpTable.BLOCK, bytes, alignment);
        if (row == BumpTable.NONE) {
            return 0;
        }
        countLive(bytes);
        return key(slot(0, row));
    }

    /** Takes room at the top for a new row, or returns {@link BumpTable#NONE}. */
    public int take(int kind, long bytes, long alignment) {
        long position = fit(table.top, bytes, alignment);
        int row = table.nextRow();
        if (position == NO_ROOM || row == BumpTable.NONE) {
            return BumpTable.NONE;
        }
        reserveMemory();
        generations.pushing(row);
        table.push(row, kind, position, bytes, alignment, table.top);
        occupy(position, bytes);
        return row;
    }

    /** Puts a block back where a snapshot had it. */
    void push(int row, long position, long bytes, long alignment) {
        table.push(row, BumpTable.BLOCK, position, bytes, alignment, table.top);
        occupy(position, bytes);
        countLive(bytes);
    }

    /** Where a block would go if {@code top} bytes were in use at this end. */
    public long fit(long top, long bytes, long alignment) {
        long other = opposite.table.top;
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

    /** How many bytes are in use at this end if a block is the highest. */
    public long topAfter(long position, long bytes) {
        return downward ? capacityBytes - position : position + bytes;
    }

    public void occupy(long position, long bytes) {
        table.top = topAfter(position, bytes);
        peakTop = Math.max(peakTop, table.top);
    }

    public void countLive(long addedBytes) {
        liveBytes += addedBytes;
        peakLiveBytes = Math.max(peakLiveBytes, liveBytes);
    }

    @Override
    public boolean mayGrow(int slot) {
        return isRelocatable(slot) ? relocator().isTop(slot) : row(slot) == table.last;
    }

    @Override
    public boolean resize(int slot, long bytes, boolean collection) {
        long before = size(slot);
        boolean own = !isRelocatable(slot);
        if (mayGrow(slot)) {
            if (!(own ? resizeTop(before, bytes, alignment(slot)) : relocator().resizeTop(slot, bytes))) {
                return false;
            }
        } else if (bytes > before) {
            throw new IllegalStateException("cannot grow " + describe(slot) + ": "
                    + (own && row(slot) == topRow() ? "a live mark is newer" : "it is not the top block")
                    + "; give it its full size at first, or use a general heap");
        }
        table(slot).setSize(row(slot), bytes);
        countLive(bytes - before);
        return true;
    }

    private boolean resizeTop(long before, long bytes, long alignment) {
        int row = table.last;
        long position = fit(table.previousTop(row), bytes, alignment);
        if (position == NO_ROOM) {
            return false;
        }
        if (position != table.position(row)) {
            regions.copy(table.position(row), position, Math.min(before, bytes));
            table.setPosition(row, position);
        }
        occupy(position, bytes);
        return true;
    }

    private boolean isRedirecting() {
        return relocator != null && relocator.isRedirecting();
    }

    private Relocator relocator() {
        return Objects.requireNonNull(relocator);
    }

    private boolean isRelocatable(int slot) {
        return tableNumber(slot) != 0;
    }

    /** The highest row that is not a mark. Two marks are never adjacent, so it is the last row or the one below. */
    int topRow() {
        return table.last == table.lastMark ? table.below(table.last) : table.last;
    }

    @Override
    public void checkFree(int slot) {
        if (isRelocatable(slot)) {
            relocator().checkFree(slot);
        } else if (row(slot) != topRow()) {
            throw new IllegalStateException("cannot free " + describe(slot) + ": "
                    + (table.isBlock(topRow())
                            ? "the top block is " + Handles.describe(handleOf(slot(0, topRow())))
                            : "an asset scope lies above it")
                    + "; free in reverse order, or rewind to a mark");
        }
    }

    @Override
    public void release(int slot) {
        if (isRelocatable(slot)) {
            relocator().release(slot);
        } else {
            pop(row(slot));
        }
    }

    @Override
    public void holdChanged(int slot, int change) {
        if (isRelocatable(slot)) {
            relocator().holdChanged(slot);
        }
    }

    public long mark() {
        if (table.last != BumpTable.NONE && table.last == table.lastMark) {
            return prefix ^ key(slot(0, table.last));
        }
        generations.pushing(table.nextRow());
        return pushMark(0);
    }

    public void rewind(long mark) {
        int row = row(slotOfMark(mark, "mark", "is stale: the stack has been below it since"));
        if (relocator != null) {
            relocator.checkNoneAbove(this, row);
        }
        checkNotHeldAbove(0, row, "rewind");
        rewindTo(row, table.position(row));
    }

    /** Ends a row that is not a mark, and every row above it. */
    public void pop(int row) {
        rewindTo(table.below(row), table.previousTop(row));
    }

    private void rewindTo(int row, long top) {
        for (int above = table.last; above != row; above = table.below(above)) {
            liveBytes -= table.isBlock(above) ? table.size(above) : 0;
        }
        dropAbove(0, row);
        generations.lowered();
        table.top = top;
    }

    /** Forgets every block, for a restore. */
    void clear(int knownRows, int floor) {
        lastBlock.forget();
        generations.clear(knownRows, floor);
        liveBytes = 0;
    }

    long liveBytes() {
        return liveBytes;
    }

    @Override
    public boolean isEmpty() {
        return table.last == BumpTable.NONE && liveBytes == 0;
    }

    public long usedBytes() {
        return table.top;
    }

    public long freeBytes() {
        // A dry run checks the low end before it has made the other.
        return capacityBytes - table.top - (opposite == this ? 0 : opposite.table.top);
    }

    @Override
    public void reserveMemory() {
        if (!regions.isOpen(0)) {
            regions.open(0, capacityBytes);
        }
    }

    @Override
    public void measure(HeapFigures stats) {
        measureTables(stats);
        stats.bookkeepingBytes += relocator == null ? 0 : relocator.bookkeepingBytes(this);
        stats.budgetBytes = capacityBytes;
        stats.peakLiveBytes = peakLiveBytes;
        stats.freeBytes = freeBytes();
        stats.largestFreeRangeBytes = freeBytes();
        stats.footprintBytes = peakTop;
    }

    @Override
    public void listStructure(List<Extent> extents) {
        if (freeBytes() > 0) {
            extents.add(Extents.at(Extent.Kind.TAIL, downward ? opposite.table.top : table.top, freeBytes(), 0));
        }
    }

    @Override
    public boolean blocksExpire() {
        return false;
    }

    @Override
    public String endVerb() {
        return "ended";
    }

    @Override
    public String whyStale(long handle) {
        return isMark(handle) ? "is a mark, not a block" : "was freed, or the stack was rewound below it";
    }

    @Override
    public HeapExhaustedException exhausted(long bytes, long alignment) {
        if (isRedirecting()) {
            return relocator().exhausted(bytes, alignment);
        }
        if (table.nextRow() == BumpTable.NONE) {
            return outOfRows();
        }
        return new HeapExhaustedException(
                this + " is full: " + format(bytes) + " asked at alignment " + alignment + ", "
                        + format(freeBytes())
                        + " free of " + format(capacityBytes) + ", of which the opposite end uses "
                        + format(opposite.table.top) + "; rewind it or raise its capacity",
                false);
    }

    @Override
    public void verifyPlacement() {
        invariant(table.top >= 0 && freeBytes() >= 0, "the two ends cross", table.top);
        verifyTables();
        if (relocator != null) {
            relocator.verify(this);
        }
        HeapFigures counted = new HeapFigures();
        countBlocks(counted);
        invariant(counted.liveBytes == liveBytes, "the count of live bytes is wrong", liveBytes);
    }
}
