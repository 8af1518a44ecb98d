package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.count;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import java.util.List;

/**
 * Blocks that expire. Each frame of their life has a lane and an equal share of one region; a lane's top is a position.
 * What does not fit takes a range of the spill space, which its row's note names.
 */
final class FrameBlocks extends BumpBlocks {
    private static final int REGION = Space.MAX_REGIONS;
    private static final long MIN_AHEAD_BYTES = 512;
    private static final long MAX_AHEAD_BYTES = 8192;

    final long bytesPerFrame;
    final int lifeFrames;

    private final Space spill;

    /** By lane: the bytes that are spilled now. */
    private final long[] spilled;

    private int current;
    private Lane lane;

    /** Where the current lane's share ends; 0 until the region is taken, so that the first request fails over. */
    private long limit;

    /** From the current lane's top up to here the memory is zero. 0 once the top has gone down. */
    private long zeroedEnd;

    /** How far to zero ahead next time. It starts again from 0 when memory is reused within a frame. */
    private long aheadBytes;

    private long peakFrameBytes;
    private long spills;
    private long spilledBytes;

    FrameBlocks(MemoryManager manager, int number, String name, long bytesPerFrame, int lifeFrames, long spillBytes) {
        super(manager, number, name, lifeFrames, null);
        this.bytesPerFrame = bytesPerFrame;
        this.lifeFrames = lifeFrames;
        spill = new Space(regions, spillBytes);
        spilled = new long[lifeFrames];
        for (int i = 0; i < lifeFrames; i++) {
            lanes[i].top = base(i);
        }
        lane = lanes[0];
    }

    private long base(int laneNumber) {
        return Regions.position(REGION, laneNumber * bytesPerFrame);
    }

    private long end(int laneNumber) {
        return base(laneNumber) + bytesPerFrame;
    }

    /** Zeroing a small block costs more than placing it, so memory is zeroed ahead, up to 8 KiB at a time. */
    @Override
    long allocate(long bytes, long alignment, boolean zeroed) {
        Checks.request(bytes, alignment, Heap.MAX_ALIGNMENT);
        Lane lane = this.lane;
        int row = lane.last + 1;
        long position = Sizes.alignUp(lane.top, alignment);
        if (bytes > zeroedEnd - position || !lane.isReady(row)) {
            return allocateAndZeroAhead(bytes, alignment, zeroed);
        }
        return prefix | bump(lane, row, position, bytes, alignment);
    }

    private long allocateAndZeroAhead(long bytes, long alignment, boolean zeroed) {
        long block = allocateAnywhere(bytes, alignment, zeroed);
        if (zeroed && diagnostics == null && lane.top >= zeroedEnd) {
            zeroedEnd = Math.min(lane.top + aheadBytes, limit);
            zero(lane.top, zeroedEnd - lane.top);
            aheadBytes = Math.clamp(2 * aheadBytes, MIN_AHEAD_BYTES, MAX_AHEAD_BYTES);
        }
        return block;
    }

    /** What lies above a top that goes down has been used, and is no longer zero. */
    private void moveTop(Lane home, long top) {
        if (top < home.top) {
            zeroedEnd = 0;
            aheadBytes = 0;
        }
        home.top = top;
    }

    @Override
    long place(long bytes, long alignment, boolean collection) {
        Lane lane = this.lane;
        int row = lane.nextRow();
        long position = Sizes.alignUp(lane.top, alignment);
        if (bytes > limit - position || row == Lane.NONE) {
            return overflow(row, bytes, alignment);
        }
        return bump(lane, row, position, bytes, alignment);
    }

    private long bump(Lane lane, int row, long position, long bytes, long alignment) {
        lane.top = position + bytes;
        return HandleTable.key(lane.push(row, Lane.BLOCK, position, bytes, alignment, Tlsf.NONE), slot(current, row));
    }

    private long overflow(int row, long bytes, long alignment) {
        if (row == Lane.NONE) {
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
        lane.push(row, Lane.BLOCK, spill.ranges.offset(range), bytes, alignment, range);
        countSpill(current, row, bytes);
        return key(slot(current, row));
    }

    private void countSpill(int laneNumber, int row, long bytes) {
        lanes[laneNumber].decorate(row);
        spilled[laneNumber] += bytes;
        spilledBytes += bytes;
        spills++;
        Events.spilled(this, bytes);
    }

    /**
     * A block may grow into its own frame's share only if no scope was opened after it, since closing that scope would
     * take the memory back.
     */
    @Override
    boolean resize(int slot, long bytes, boolean collection) {
        int number = laneNumber(slot);
        Lane home = lanes[number];
        int row = row(slot);
        long before = home.size(row);
        long from = home.position(row);
        int range = (int) home.note(row);
        notePeak(number);
        if (range != Tlsf.NONE && spill.resize(range, bytes, before)) {
            home.setPosition(row, spill.ranges.offset(range));
            spilled[number] += bytes - before;
            spilledBytes += Math.max(0, bytes - before);
        } else if (row > home.lastMark && from + before == home.top && bytes <= end(number) - from) {
            moveTop(home, from + bytes);
        } else if ((bytes > before || range != Tlsf.NONE) && !relocate(number, row, bytes)) {
            return false;
        }
        home.setSize(row, bytes);
        return true;
    }

    private boolean relocate(int number, int row, long bytes) {
        Lane home = lanes[number];
        long to = Sizes.alignUp(home.top, home.alignment(row));
        int range = Tlsf.NONE;
        if (row > home.lastMark && bytes <= end(number) - to) {
            home.top = to + bytes;
        } else {
            range = spill.allocate(bytes, home.alignment(row), 0);
            if (range == Tlsf.NONE) {
                return false;
            }
            to = spill.ranges.offset(range);
            countSpill(number, row, bytes);
        }
        regions.copy(home.position(row), to, Math.min(bytes, home.size(row)));
        unspill(number, row);
        home.setPosition(row, to);
        home.setNote(row, range);
        return true;
    }

    @Override
    void release(int slot) {
        int number = laneNumber(slot);
        Lane home = lanes[number];
        int row = row(slot);
        notePeak(number);
        unspill(number, row);
        home.undecorate(row);
        home.setKind(row, Lane.FREED);
        if (row == home.last) {
            if (home.position(row) + home.size(row) == home.top) {
                moveTop(home, home.position(row));
            }
            home.truncate(home.below(row));
        }
    }

    @Override
    void dropped(int laneNumber, int row) {
        unspill(laneNumber, row);
    }

    private void unspill(int number, int row) {
        int range = (int) lanes[number].note(row);
        if (range != Tlsf.NONE) {
            spill.ranges.free(range);
            spilled[number] -= lanes[number].size(row);
        }
    }

    long openScope() {
        return pushMark(current);
    }

    void closeScope(long scope) {
        int slot = slotOfMark(scope, "scope", "is closed, or has expired");
        int number = laneNumber(slot);
        Lane home = lanes[number];
        int row = row(slot);
        checkNotHeldAbove(number, row, "close the scope");
        notePeak(number);
        moveTop(home, home.position(row));
        dropAbove(number, home.below(row));
    }

    /** Throws if the blocks that {@link #endFrame} would end are held. */
    void checkEndFrame() {
        owner.check(true);
        checkNotHeldAbove(next(), Lane.NONE, "end the frame");
    }

    void endFrame() {
        current = next();
        lane = lanes[current];
        limit = limit == 0 ? 0 : end(current);
        expire(current);
    }

    /** Ends the blocks of every frame. */
    void expireAll() {
        for (int number = 0; number < lifeFrames; number++) {
            expire(number);
        }
    }

    private void expire(int number) {
        notePeak(number);
        dropAbove(number, Lane.NONE);
        lanes[number].top = base(number);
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
        return lanes[number].top - base(number) + spilled[number];
    }

    long usedBytes() {
        return usedBytes(current);
    }

    long trim() {
        return spill.trim();
    }

    @Override
    void reserveMemory() {
        if (limit == 0) {
            regions.open(REGION, lifeFrames * bytesPerFrame);
            limit = end(current);
        }
    }

    @Override
    void measure(HeapStats stats) {
        measureLanes(stats);
        for (int number = 0; number < lifeFrames; number++) {
            notePeak(number);
        }
        stats.budgetBytes = bytesPerFrame;
        stats.peakLiveBytes = peakFrameBytes;
        stats.freeBytes = end(current) - lane.top;
        stats.largestFreeRangeBytes = stats.freeBytes;
        stats.footprintBytes = lifeFrames * Math.min(peakFrameBytes, bytesPerFrame) + spill.peakFootprintBytes();
        stats.bookkeepingBytes += spill.bookkeepingBytes();
        stats.spills = spills;
        stats.spilledBytes = spilledBytes;
    }

    @Override
    void listStructure(List<Extent> extents) {
        spill.listFreeRanges(extents);
        for (int number = 0; number < lifeFrames; number++) {
            long top = lanes[number].top;
            if (top < end(number)) {
                extents.add(Extent.at(Extent.Kind.TAIL, top, end(number) - top, 0));
            }
        }
    }

    @Override
    String whyStale(long handle) {
        return isMark(handle)
                ? "is a scope, not a block"
                : "has expired or was freed: a block here lasts " + count(lifeFrames, "frame")
                        + ", or until its scope closes; keep longer-lived data in another heap";
    }

    @Override
    HeapExhaustedException exhausted(long bytes, long alignment) {
        if (lane.nextRow() == Lane.NONE) {
            return outOfRows();
        }
        return new HeapExhaustedException(
                this + " is full: " + format(bytes) + " asked, " + format(end(current) - lane.top) + " left of "
                        + format(bytesPerFrame) + " a frame, and no room in its spill budget of "
                        + format(spill.budgetBytes) + "; call endFrame(), or raise either size",
                false);
    }

    @Override
    void verifyPlacement() {
        int ranges = spill.verify();
        verifyLanes();
        for (int number = 0; number < lifeFrames; number++) {
            Lane home = lanes[number];
            invariant(home.top >= base(number) && home.top <= end(number), "a frame leaves its share", number);
            long bytes = 0;
            for (int row = home.last; row != Lane.NONE; row = home.below(row)) {
                if (home.isBlock(row) && home.note(row) != Tlsf.NONE) {
                    bytes += home.size(row);
                    ranges--;
                }
            }
            invariant(bytes == spilled[number], "the count of spilled bytes is wrong", number);
        }
        invariant(ranges == 0, "a spill outlived its block", ranges);
    }
}
