package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import java.util.List;

/**
 * Blocks of any lifetime. A handle leads to a <em>home</em>, a slab's cell or a range, so a block can change its home
 * and keep its handle.
 */
final class GeneralBlocks extends Blocks {
    // A home is, from the bottom: 8 bits of room that the block does not use, a flag, then a range or a cell.
    static final int MAX_SLACK = 0xFF;
    private static final long IN_SLAB = 1 << 8;
    private static final int PLACE_SHIFT = 9;
    /** A range knows its alignment; a cell's is 8 unless this is set. */
    private static final long ALIGNED_TO_16 = 1L << (PLACE_SHIFT + Slabs.CELL_BITS);

    private static final long NO_HOME = 0;

    final HandleTable handles = new HandleTable();
    final Space space;
    final Slabs slabs;
    final Compactor compactor;

    private final Tlsf ranges;
    private long liveBlocks;
    private long liveBytes;
    private long peakLiveBytes;

    GeneralBlocks(MemoryManager manager, int number, String name, long budgetBytes, boolean shared) {
        super(manager, number, name, shared, null);
        space = new Space(regions, budgetBytes);
        ranges = space.ranges;
        slabs = new Slabs(space);
        compactor = new Compactor(this, space, slabs);
    }

    /** The usual case, a slab with room and a slot to reuse, in few enough instructions to be inlined. */
    @Override
    long allocate(long bytes, long alignment, boolean zeroed) {
        Checks.request(bytes, alignment, Heap.MAX_ALIGNMENT);
        int slot = handles.firstFree();
        if (suitsSlab(bytes, alignment) && slot != HandleTable.NO_SLOT && diagnostics == null) {
            int rounding = (int) Math.max(alignment, Space.GRANULE);
            int sizeClass = SizeClasses.of((int) bytes, rounding);
            int slab = slabs.firstPartial(sizeClass);
            if (slab != Slabs.NONE) {
                int cell = slabs.takeFromFirst(slab, sizeClass);
                int cellBytes = SizeClasses.cellBytes(sizeClass);
                if (zeroed) {
                    zero(slabs.position(cell), Space.round(bytes));
                }
                return prefix | issue(slot, cellHome(cell, cellBytes - bytes, rounding), bytes);
            }
        }
        return allocateAnywhere(bytes, alignment, zeroed);
    }

    @Override
    long place(long bytes, long alignment, boolean collection) {
        int slot = handles.nextSlot();
        if (slot == HandleTable.NO_SLOT) {
            return 0;
        }
        long home = findHome(slot, bytes, Math.max(alignment, Space.GRANULE), collection);
        return home == NO_HOME ? 0 : issue(slot, home, bytes);
    }

    private long issue(int slot, long home, long bytes) {
        liveBlocks++;
        addLiveBytes(bytes);
        return handles.issue(slot, home);
    }

    private long findHome(int slot, long bytes, long alignment, boolean collection) {
        if (suitsSlab(bytes, alignment) && !collection) {
            int sizeClass = SizeClasses.of((int) bytes, (int) alignment);
            int cell = slabs.take(sizeClass);
            if (cell != Slabs.NONE) {
                return cellHome(cell, SizeClasses.cellBytes(sizeClass) - bytes, alignment);
            }
        }
        int range = space.allocate(bytes, alignment, slot);
        return range == Tlsf.NONE ? NO_HOME : rangeHome(range, bytes);
    }

    private static boolean suitsSlab(long bytes, long alignment) {
        return bytes <= SizeClasses.MAX_BYTES && alignment <= SizeClasses.MAX_ALIGNMENT;
    }

    /** Takes in the rounding, which is the block's own: the JVM picks its copy routine by the size's alignment. */
    @Override
    void zeroNew(int slot, long bytes) {
        zero(position(slot), guardBytes == 0 ? Space.round(bytes) : bytes);
    }

    @Override
    void release(int slot) {
        long home = handles.payload(slot);
        handles.revoke(slot);
        liveBlocks--;
        liveBytes -= sizeAt(home);
        vacate(home);
    }

    private void vacate(long home) {
        if (isCell(home)) {
            int emptied = slabs.free(cellOf(home));
            if (emptied != Tlsf.NONE) {
                freeRange(emptied);
            }
        } else {
            vacateRange(home);
        }
    }

    private void vacateRange(long home) {
        long bytes = sizeAt(home);
        long alignment = alignmentAt(home);
        if (suitsSlab(bytes, alignment)) {
            slabs.noteRangeFree(SizeClasses.of((int) bytes, (int) alignment));
        }
        freeRange(rangeOf(home));
    }

    private void freeRange(int range) {
        compactor.forget(range);
        ranges.free(range);
    }

    @Override
    boolean resize(int slot, long bytes, boolean collection) {
        long home = handles.payload(slot);
        long before = sizeAt(home);
        long resized = resizeAtHome(home, bytes, before);
        if (resized == NO_HOME) {
            resized = findHome(slot, bytes, alignmentAt(home), collection);
            if (resized != NO_HOME) {
                regions.copy(positionAt(home), positionAt(resized), Math.min(before, bytes));
                vacate(home);
            } else if (isCell(home) && canKeepCell(home, bytes)) {
                resized = home + (before - bytes);
            } else {
                return false;
            }
        }
        handles.setPayload(slot, resized);
        addLiveBytes(bytes - before);
        return true;
    }

    private boolean canKeepCell(long home, long bytes) {
        long slack = slabs.cellBytes(cellOf(home)) - bytes;
        return slack >= 0 && slack <= MAX_SLACK;
    }

    private long resizeAtHome(long home, long bytes, long before) {
        if (!isCell(home)) {
            return space.resize(rangeOf(home), bytes, before) ? rangeHome(rangeOf(home), bytes) : NO_HOME;
        }
        long alignment = alignmentAt(home);
        boolean sameClass = suitsSlab(bytes, alignment)
                && SizeClasses.of((int) bytes, (int) alignment) == slabs.sizeClass(cellOf(home));
        return sameClass ? home + (before - bytes) : NO_HOME;
    }

    private void addLiveBytes(long bytes) {
        liveBytes += bytes;
        if (liveBytes > peakLiveBytes) {
            peakLiveBytes = liveBytes;
        }
    }

    // Homes

    private static long cellHome(int cell, long slack, long alignment) {
        return (alignment >>> 4) * ALIGNED_TO_16 | (long) cell << PLACE_SHIFT | IN_SLAB | slack;
    }

    private static long rangeHome(int range, long bytes) {
        return (long) range << PLACE_SHIFT | (Space.round(bytes) - bytes);
    }

    private static boolean isCell(long home) {
        return (home & IN_SLAB) != 0;
    }

    private static int cellOf(long home) {
        return (int) ((home & ~ALIGNED_TO_16) >>> PLACE_SHIFT);
    }

    private static int rangeOf(long home) {
        return (int) (home >>> PLACE_SHIFT);
    }

    private long positionAt(long home) {
        return isCell(home) ? slabs.position(cellOf(home)) : ranges.offset(rangeOf(home));
    }

    private long sizeAt(long home) {
        return (isCell(home) ? slabs.cellBytes(cellOf(home)) : ranges.bytes(rangeOf(home))) - (home & MAX_SLACK);
    }

    private long alignmentAt(long home) {
        if (isCell(home)) {
            return (home & ALIGNED_TO_16) != 0 ? 16 : 8;
        }
        return ranges.alignment(rangeOf(home));
    }

    @Override
    boolean contains(long handle) {
        return handles.isLive(handle);
    }

    @Override
    long position(int slot) {
        return positionAt(handles.payload(slot));
    }

    @Override
    long size(int slot) {
        return sizeAt(handles.payload(slot));
    }

    @Override
    long alignment(int slot) {
        return alignmentAt(handles.payload(slot));
    }

    @Override
    long keyOf(int slot) {
        return slot < handles.size() && handles.isLiveSlot(slot) ? handles.keyOf(slot) : 0;
    }

    @Override
    int slots() {
        return handles.size();
    }

    // For the compactor

    /** The cell of the live block in a slot, or {@link Slabs#NONE}. */
    int cell(int slot) {
        long home = handles.payload(slot);
        return handles.isLiveSlot(slot) && isCell(home) ? cellOf(home) : Slabs.NONE;
    }

    void moveToSlab(int slot, int slab) {
        long home = handles.payload(slot);
        int cell = slabs.takeFrom(slab, slabs.sizeClass(cellOf(home)));
        regions.copy(positionAt(home), slabs.position(cell), sizeAt(home));
        handles.setPayload(slot, cellHome(cell, home & MAX_SLACK, alignmentAt(home)));
        vacate(home);
    }

    /** Gives a range's user, a slot or the complement of a slab, another range of the same size. */
    void replaceRange(int user, int from, int to) {
        if (user < 0) {
            slabs.setRange(~user, to);
        } else {
            handles.setPayload(user, rangeHome(to, size(user)));
        }
        freeRange(from);
    }

    @Override
    void holdChanged(int slot, int change) {
        int cell = cell(slot);
        if (cell != Slabs.NONE) {
            slabs.addHolds(cell, change);
        }
    }

    // For snapshots

    long liveBytes() {
        return liveBytes;
    }

    void clear() {
        slabs.clear();
        liveBlocks = 0;
        liveBytes = 0;
    }

    void adoptRange(int slot, int range, long bytes) {
        adopt(slot, rangeHome(range, bytes), bytes);
    }

    void adoptCell(int slot, int cell, long bytes, long alignment) {
        adopt(slot, cellHome(cell, slabs.cellBytes(cell) - bytes, alignment), bytes);
    }

    private void adopt(int slot, long home, long bytes) {
        handles.revive(slot, home);
        liveBlocks++;
        addLiveBytes(bytes);
    }

    // The rest is cold

    @Override
    int reserveTables(int blocks) {
        int slots = Math.min(blocks, HandleTable.MAX_SLOTS);
        handles.reserve(slots);
        // At worst each block is alone in its slab or range, with a hole on either side.
        slabs.reserve(slots + 2);
        ranges.reserve(2L * (slots + Space.MAX_REGIONS) + 5);
        return slots;
    }

    @Override
    void reserveMemory() {
        space.reserveAll();
    }

    @Override
    void measure(HeapStats stats) {
        space.measure(stats);
        stats.budgetBytes = space.budgetBytes;
        stats.liveBlocks = liveBlocks;
        stats.liveBytes = liveBytes;
        stats.peakLiveBytes = peakLiveBytes;
        stats.slabFreeBytes = slabs.freeBytes();
        stats.footprintBytes = space.peakFootprintBytes();
        stats.bookkeepingBytes = handles.bookkeepingBytes() + slabs.bookkeepingBytes() + space.bookkeepingBytes();
    }

    @Override
    void listStructure(List<Extent> extents) {
        space.listFreeRanges(extents);
        slabs.list(extents);
    }

    @Override
    String whyStale(long handle) {
        return "was freed";
    }

    @Override
    HeapExhaustedException exhausted(long bytes, long alignment) {
        HeapStats stats = Inspection.stats(this, new HeapStats());
        long free = stats.freeBytes + stats.slabFreeBytes + space.untakenBytes();
        long largest = Math.max(stats.largestFreeRangeBytes, space.untakenBytes() + space.emptyBytes());
        boolean fragmented = bytes <= free && Space.round(bytes) <= free;
        String asked = format(bytes) + " asked" + (bytes <= largest ? " at alignment " + alignment : "");
        String message = fragmented
                ? this + " is fragmented: " + asked + ", " + format(free) + " free, largest range " + format(largest)
                        + "; compact it or raise its budget" + new Blame(this).top()
                : this + " is full: " + asked + ", " + format(free) + " free of " + format(space.budgetBytes)
                        + "; free some blocks or raise its budget";
        return new HeapExhaustedException(message, fragmented);
    }

    @Override
    void verifyPlacement() {
        int usedRanges = space.verify();
        invariant(handles.verify() == liveBlocks, "the count of live blocks is wrong", liveBlocks);
        long[] usedCells = new long[slabs.rows()];
        long bytes = 0;
        for (int slot = 0; slot < handles.size(); slot++) {
            if (!handles.isLiveSlot(slot)) {
                continue;
            }
            long home = handles.payload(slot);
            if (isCell(home)) {
                int cell = cellOf(home);
                invariant((usedCells[Slabs.slab(cell)] & 1L << cell) == 0, "two blocks share a cell", slot);
                usedCells[Slabs.slab(cell)] |= 1L << cell;
            } else {
                int range = rangeOf(home);
                invariant(ranges.isUsed(range) && ranges.user(range) == slot, "a block has lost its range", slot);
                usedRanges--;
            }
            bytes += sizeAt(home);
        }
        invariant(slabs.verify(usedCells) == usedRanges, "a used range has neither block nor slab", usedRanges);
        invariant(bytes == liveBytes, "the count of live bytes is wrong", liveBytes);
    }
}
