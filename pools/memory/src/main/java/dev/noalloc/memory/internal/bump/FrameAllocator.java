package dev.noalloc.memory.internal.bump;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.count;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.Extents;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.jfr.Jfr;
import dev.noalloc.memory.internal.jfr.Throttle;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import java.util.List;

/**
 * Blocks that expire. Each frame of their life has a table and an equal share of one region. A block that does not fit
 * in its frame's share takes a range of the spill space.
 */
public final class FrameAllocator extends BumpAllocator {
    private static final int REGION = RangeSpace.MAX_REGIONS;
    private static final long MIN_AHEAD_BYTES = 512;
    private static final long MAX_AHEAD_BYTES = 8192;

    public final int lifeFrames;

    private long bytesPerFrame;

    private final RangeSpace spill;

    /** By table: the bytes that are spilled now. */
    private final long[] spilled;

    private int current;
    private BumpTable currentTable;

    /** Where the current table's share ends; 0 until the region is taken, so that the first request takes the slow path. */
    private long limit;

    /** Turns a position in the region into a start for the {@link #lastBlock}. */
    private long displacement;

    /** From the current table's top up to here the memory is zero. 0 once the top has gone down. */
    private long zeroedEnd;

    /** How far to zero ahead next time. It starts again from 0 when memory is reused within a frame. */
    private long aheadBytes;

    private long peakFrameBytes;
    private final Throttle spillEvents = new Throttle();
    private long spills;
    private long spilledBytes;

    public FrameAllocator(
            HeapContext context, int number, String name, long bytesPerFrame, int lifeFrames, long spillBytes) {
        super(context, number, name, lifeFrames, null);
        this.bytesPerFrame = bytesPerFrame;
        this.lifeFrames = lifeFrames;
        spill = new RangeSpace(regions, spillBytes);
        spilled = new long[lifeFrames];
        for (int i = 0; i < lifeFrames; i++) {
            tables[i].top = base(i);
        }
        currentTable = tables[0];
        collections.doWithoutRows();
    }

    public long bytesPerFrame() {
        return bytesPerFrame;
    }

    /** Gives a heap that has no blocks a region of another size. If the system refuses that, nothing has changed. */
    public void setBytesPerFrame(long bytes) {
        if (bytes != bytesPerFrame) {
            openRegion(bytes);
            for (int number = 0; number < lifeFrames; number++) {
                tables[number].top = base(number);
            }
            zeroedEnd = 0;
            peakFrameBytes = 0;
        }
    }

    private void openRegion(long shareBytes) {
        regions.open(REGION, lifeFrames * shareBytes);
        bytesPerFrame = shareBytes;
        limit = end(current);
        displacement = lastBlock.startOf(base(0)) - base(0);
    }

    private long base(int tableNumber) {
        return Regions.position(REGION, tableNumber * bytesPerFrame);
    }

    private long end(int tableNumber) {
        return base(tableNumber) + bytesPerFrame;
    }

    /** The usual case is room in the frame's share, and a row to reuse. */
    @Override
    public long allocateQuickly(long bytes, long alignment, boolean zeroed) {
        long position = Sizes.alignUp(currentTable.top, alignment);
        if (bytes > zeroedEnd - position && !prepare(position, bytes, zeroed)) {
            return 0;
        }
        BumpTable table = currentTable;
        int row = table.last + 1;
        if (!table.isReady(row)) {
            return 0;
        }
        long block = prefix ^ bump(table, row, position, bytes, alignment);
        lastBlock.setStart(block, position + displacement, bytes);
        return block;
    }

    /** Readies memory that is not known to be zero, or returns false if the short path may not take it. */
    private boolean prepare(long position, long bytes, boolean zeroed) {
        boolean usual = isUsual(position, bytes);
        if (usual && zeroed) {
            zeroAhead(position, bytes);
        }
        return usual;
    }

    private boolean isUsual(long position, long bytes) {
        return bytes <= limit - position && diagnostics == null;
    }

    /** Zeroing a small block costs more than placing it, so memory is zeroed ahead, up to 8 KiB at a time. */
    private void zeroAhead(long position, long bytes) {
        long from = Math.max(currentTable.top, zeroedEnd);
        zeroedEnd = Math.min(Math.max(position + bytes, from + aheadBytes), limit);
        zero(from, zeroedEnd - from);
        aheadBytes = Math.min(Math.max(2 * aheadBytes, MIN_AHEAD_BYTES), MAX_AHEAD_BYTES);
    }

    @Override
    public boolean freeQuickly(long handle) {
        int slot = Handles.slot(handle);
        if (!isBlock(handle) || !isPlain(slot)) {
            return false;
        }
        lastBlock.forget();
        release(slot);
        return true;
    }

    /** Scratch collections come and go as often as blocks do, so they have a short path too. */
    @Override
    protected Header create(CollectionType type, long bytes, long alignment) {
        Checks.request(bytes, alignment, Limits.MAX_ALIGNMENT);
        BumpTable table = currentTable;
        int row = table.last + 1;
        long position = Sizes.alignUp(table.top, alignment);
        if (!isUsual(position, bytes) || !table.isReady(row)) {
            return super.create(type, bytes, alignment);
        }
        makeRoomForHeader(type, slot(0, row + 1));
        zero(position, bytes);
        long key = bump(table, row, position, bytes, alignment);
        table.trackNew(row);
        return openHeader(type, key, position, bytes);
    }

    @Override
    protected void free(Header header) {
        if (closeQuickly(header)) {
            lastBlock.forget();
            release(Handles.slot(header.handle));
        } else {
            super.free(header);
        }
    }

    /** When the top goes down, the memory above it has been used, and is no longer zero. */
    private void moveTop(BumpTable table, long top) {
        if (top < table.top) {
            zeroedEnd = 0;
            aheadBytes = 0;
        }
        table.top = top;
    }

    @Override
    public int slotsAfterNext() {
        return slot(0, currentTable.nextRow() + 1);
    }

    @Override
    public long place(long bytes, long alignment, boolean collection) {
        BumpTable currentTable = this.currentTable;
        int row = currentTable.nextRow();
        long position = Sizes.alignUp(currentTable.top, alignment);
        if (bytes > limit - position || row == BumpTable.NONE) {
            return overflow(row, bytes, alignment);
        }
        return bump(currentTable, row, position, bytes, alignment);
    }

    private long bump(BumpTable currentTable, int row, long position, long bytes, long alignment) {
        currentTable.top = position + bytes;
        return HandleTable.key(
                currentTable.push(row, BumpTable.BLOCK, position, bytes, alignment, Tlsf.NONE), slot(current, row));
    }

    private long overflow(int row, long bytes, long alignment) {
        if (row == BumpTable.NONE) {
            return 0;
        }
        if (limit == 0) {
            reserveMemory();
            return place(bytes, alignment, false);
        }
        int range = spill.allocate(bytes, alignment, 0);
        if (range == Tlsf.NONE) {
            return 0;
        }
        currentTable.push(row, BumpTable.BLOCK, spill.ranges.offset(range), bytes, alignment, range);
        countSpill(current, row, bytes);
        return key(slot(current, row));
    }

    private void countSpill(int tableNumber, int row, long bytes) {
        tables[tableNumber].track(row);
        spilled[tableNumber] += bytes;
        spilledBytes += bytes;
        spills++;
        Jfr.spilled(name, bytes, bytesPerFrame, spillEvents);
    }

    /**
     * A block may grow into its own frame's share only if no scope was opened after it, since closing that scope would
     * take the memory back.
     */
    @Override
    public boolean resize(int slot, long bytes, boolean collection) {
        int number = tableNumber(slot);
        BumpTable table = tables[number];
        int row = row(slot);
        long before = table.size(row);
        long from = table.position(row);
        int range = table.spillRange(row);
        notePeak(number);
        if (range != Tlsf.NONE && spill.resize(range, bytes, before)) {
            table.setPosition(row, spill.ranges.offset(range));
            spilled[number] += bytes - before;
            spilledBytes += Math.max(0, bytes - before);
        } else if (row > table.lastMark && from + before == table.top && bytes <= end(number) - from) {
            moveTop(table, from + bytes);
        } else if (bytes > before && !relocate(number, row, bytes)) {
            return false;
        }
        table.setSize(row, bytes);
        return true;
    }

    private boolean relocate(int number, int row, long bytes) {
        BumpTable table = tables[number];
        long to = Sizes.alignUp(table.top, table.alignment(row));
        int range = Tlsf.NONE;
        if (row > table.lastMark && bytes <= end(number) - to) {
            table.top = to + bytes;
        } else {
            range = spill.allocate(bytes, table.alignment(row), 0);
            if (range == Tlsf.NONE) {
                return false;
            }
            to = spill.ranges.offset(range);
            countSpill(number, row, bytes);
        }
        regions.copy(table.position(row), to, Math.min(bytes, table.size(row)));
        unspill(number, row);
        table.setPosition(row, to);
        table.setSpillRange(row, range);
        return true;
    }

    @Override
    public void release(int slot) {
        int number = tableNumber(slot);
        BumpTable table = tables[number];
        int row = row(slot);
        notePeak(number);
        unspill(number, row);
        table.untrack(row);
        table.setKind(row, BumpTable.FREED);
        if (row == table.last) {
            if (table.position(row) + table.size(row) == table.top) {
                moveTop(table, table.position(row));
            }
            table.truncate(table.below(row));
        }
    }

    @Override
    void dropped(int tableNumber, int row) {
        unspill(tableNumber, row);
    }

    private void unspill(int number, int row) {
        int range = tables[number].spillRange(row);
        if (range != Tlsf.NONE) {
            spill.ranges.free(range);
            spilled[number] -= tables[number].size(row);
        }
    }

    public long openScope() {
        return pushMark(current);
    }

    public void closeScope(long scope) {
        int slot = slotOfMark(scope, "scope", "is closed, or has expired");
        int number = tableNumber(slot);
        BumpTable table = tables[number];
        int row = row(slot);
        checkNotHeldAbove(number, row, "close the scope");
        notePeak(number);
        moveTop(table, table.position(row));
        dropAbove(number, table.below(row));
    }

    /** Throws if the blocks that {@link #endFrame} would end are held. */
    public void checkEndFrame() {
        owner.check(true);
        checkNotHeldAbove(next(), BumpTable.NONE, "end the frame");
    }

    public void endFrame() {
        current = next();
        currentTable = tables[current];
        limit = limit == 0 ? 0 : end(current);
        expire(current);
    }

    /** Ends the blocks of every frame. */
    public void expireAll() {
        for (int number = 0; number < lifeFrames; number++) {
            expire(number);
        }
    }

    private void expire(int number) {
        notePeak(number);
        dropAbove(number, BumpTable.NONE);
        tables[number].top = base(number);
        zeroedEnd = 0;
    }

    private int next() {
        return current + 1 == lifeFrames ? 0 : current + 1;
    }

    /** Called before anything shrinks, which keeps the peak off the path that allocates. */
    private void notePeak(int number) {
        peakFrameBytes = Math.max(peakFrameBytes, usedBytes(number));
    }

    private long usedBytes(int number) {
        return tables[number].top - base(number) + spilled[number];
    }

    public long usedBytes() {
        return usedBytes(current);
    }

    public long trim() {
        return spill.trim();
    }

    @Override
    public void reserveMemory() {
        if (limit == 0) {
            openRegion(bytesPerFrame);
        }
    }

    @Override
    public void measure(HeapFigures stats) {
        measureTables(stats);
        stats.peakLiveBytes = peakFrameBytes;
        for (int number = 0; number < lifeFrames; number++) {
            stats.peakLiveBytes = Math.max(stats.peakLiveBytes, usedBytes(number));
        }
        int frame = current;
        stats.budgetBytes = bytesPerFrame;
        stats.freeBytes = end(frame) - tables[frame].top;
        stats.largestFreeRangeBytes = stats.freeBytes;
        stats.footprintBytes = lifeFrames * Math.min(stats.peakLiveBytes, bytesPerFrame) + spill.peakFootprintBytes();
        stats.bookkeepingBytes += spill.bookkeepingBytes();
        stats.spills = spills;
        stats.spilledBytes = spilledBytes;
    }

    @Override
    public void listStructure(List<Extent> extents) {
        spill.listFreeRanges(extents);
        for (int number = 0; number < lifeFrames; number++) {
            long top = tables[number].top;
            if (top < end(number)) {
                extents.add(Extents.at(Extent.Kind.TAIL, top, end(number) - top, 0));
            }
        }
    }

    @Override
    public boolean blocksExpire() {
        return true;
    }

    @Override
    public String endVerb() {
        return "ended";
    }

    @Override
    public String whyStale(long handle) {
        return isMark(handle)
                ? "is a scope, not a block"
                : "has expired or was freed: a block here lasts " + count(lifeFrames, "frame")
                        + ", or until its scope closes; keep longer-lived data in another heap";
    }

    @Override
    public HeapExhaustedException exhausted(long bytes, long alignment) {
        if (currentTable.nextRow() == BumpTable.NONE) {
            return outOfRows();
        }
        return new HeapExhaustedException(
                this + " is full: " + format(bytes) + " asked, " + format(end(current) - currentTable.top)
                        + " left of "
                        + format(bytesPerFrame) + " a frame, and no room in its spill budget of "
                        + format(spill.budgetBytes) + "; call endFrame(), or raise either size",
                false);
    }

    @Override
    public void verifyPlacement() {
        int ranges = spill.verify();
        verifyTables();
        for (int number = 0; number < lifeFrames; number++) {
            BumpTable table = tables[number];
            invariant(table.top >= base(number) && table.top <= end(number), "a frame leaves its share", number);
            long bytes = 0;
            for (int row = table.last; row != BumpTable.NONE; row = table.below(row)) {
                if (table.isBlock(row) && table.spillRange(row) != Tlsf.NONE) {
                    bytes += table.size(row);
                    ranges--;
                }
            }
            invariant(bytes == spilled[number], "the count of spilled bytes is wrong", number);
        }
        invariant(ranges == 0, "a spill outlived its block", ranges);
    }
}
