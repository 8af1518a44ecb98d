package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.range.internal.Tlsf.NONE;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.range.internal.Tlsf;
import java.util.List;

/** Ranges of native memory within a budget: one span of a {@link Tlsf} for each region, taken as needed. */
public final class RangeSpace {
    public static final long GRANULE = 8;

    /** The last region is left to the owner: a frame heap bumps through it. */
    public static final int MAX_REGIONS = Regions.MAX_REGIONS - 1;

    private static final long FIRST_REGION_BYTES = 4L << 20;

    /** Regions double up to this, or to a 64th of the budget: the system zeroes each, and that is a pause. */
    private static final long LARGE_REGION_BYTES = 64L << 20;

    public final Tlsf ranges;
    public final long budgetBytes;

    private final Regions regions;
    private final int[] spans = new int[MAX_REGIONS];
    private final long[] highWater = new long[MAX_REGIONS];
    private int regionLimit;
    private long reservedBytes;
    private long footprintBytes;
    private long peakFootprintBytes;

    public RangeSpace(Regions regions, long budgetBytes) {
        this.regions = regions;
        this.budgetBytes = budgetBytes;
        ranges = new Tlsf(GRANULE, budgetBytes);
    }

    /** What a request occupies; an empty one too has a place of its own. */
    public static long round(long bytes) {
        return Math.max(GRANULE, Sizes.alignUp(bytes, GRANULE));
    }

    /** A used range, from a new region if need be, or {@link Tlsf#NONE}. */
    public int allocate(long bytes, long alignment, int user) {
        if (bytes > budgetBytes) {
            return NONE;
        }
        long size = round(bytes);
        int range = ranges.search(size, alignment);
        return take(range != NONE ? range : grow(size, alignment), size, alignment, user);
    }

    /** Whether {@link #allocate} would find room for a rounded size, if the system gave what it was asked for. */
    public boolean hasRoom(long size, long alignment) {
        return size <= untakenBytes() + emptyBytes() || ranges.search(size, alignment) != NONE;
    }

    /** Takes the low end of a free range that fits; passes {@link Tlsf#NONE} through. */
    public int take(int range, long size, long alignment, int user) {
        if (range == NONE || !ranges.makeRoom()) {
            return NONE;
        }
        ranges.take(range, size, alignment, user);
        reach(ranges.end(range));
        return range;
    }

    /** Resizes a range in place or, with its first {@code keepBytes}, over the hole below it. */
    public boolean resize(int range, long bytes, long keepBytes) {
        if (bytes > budgetBytes || !ranges.makeRoom()) {
            return false;
        }
        long size = round(bytes);
        if (!ranges.resize(range, size)) {
            long to = ranges.slidOffset(range);
            if (ranges.reach(range) - to < size) {
                return false;
            }
            regions.copy(ranges.offset(range), to, keepBytes);
            ranges.slide(range, size);
        }
        reach(ranges.end(range));
        return true;
    }

    private void reach(long end) {
        int region = Regions.region(end);
        long rise = Regions.offset(end) - highWater[region];
        if (rise > 0) {
            highWater[region] += rise;
            footprintBytes += rise;
            peakFootprintBytes = Math.max(peakFootprintBytes, footprintBytes);
        }
    }

    private int grow(long size, long alignment) {
        if (size <= untakenBytes()) {
            return addRegion(regionBytes(size, alignment, reservedBytes));
        }
        if (size > untakenBytes() + emptyBytes() || !ranges.makeRoom()) {
            return NONE;
        }
        long bytes = regionBytes(size, alignment, reservedBytes - emptyBytes());
        exchangeEmptyRegions(bytes);
        return addRegion(bytes);
    }

    /** The size of the next region for a request, when {@code reserved} bytes of the budget are taken. */
    private long regionBytes(long size, long alignment, long reserved) {
        long step = Math.clamp(reserved, FIRST_REGION_BYTES, Math.max(LARGE_REGION_BYTES, budgetBytes / 64)) & -GRANULE;
        long bytes = Math.max(size, step);
        // More blocks of this size are likely to follow, so the region holds a whole number of them if the rest would
        // matter.
        long stride = Sizes.alignUp(size, alignment);
        if (ranges.policy.fitsRegionsToBlocks()
                && size < step
                && (stride > budgetBytes / 32 || step % stride > budgetBytes / 2048)) {
            bytes = Math.max(size, step / stride * stride);
        }
        // A sliver of the budget would be of little use as a region of its own.
        long untaken = (budgetBytes - reserved) & -GRANULE;
        return untaken - bytes < FIRST_REGION_BYTES ? untaken : bytes;
    }

    /**
     * Removes the empty regions, and stages the memory for one of {@code bytes}. Their memory goes back first, so that the
     * heap never exceeds its budget. If the system then refuses, they get memory again and nothing has changed.
     */
    private void exchangeEmptyRegions(long bytes) {
        int target = 0;
        while (spans[target] != NONE && !isEmpty(target)) {
            target++;
        }
        try {
            for (int region = 0; region < regionLimit; region++) {
                if (isEmpty(region)) {
                    regions.releaseMemory(region);
                }
            }
            regions.stage(target, bytes);
        } catch (RuntimeException | OutOfMemoryError refused) {
            for (int region = 0; region < regionLimit; region++) {
                if (isEmpty(region) && !regions.tryRetakeMemory(region)) {
                    removeRegion(region);
                }
            }
            throw refused;
        }
        trim();
    }

    /** Takes what is left of the budget as one region. */
    public void reserveAll() {
        if (untakenBytes() > 0) {
            addRegion(untakenBytes());
        }
    }

    /** Returns false if the budget has no room for it. */
    public boolean tryAddRegion(long bytes) {
        return bytes <= untakenBytes() && addRegion(bytes) != NONE;
    }

    private int addRegion(long bytes) {
        int region = 0;
        while (region < MAX_REGIONS && spans[region] != NONE) {
            region++;
        }
        if (region == MAX_REGIONS || !ranges.makeRoom()) {
            return NONE;
        }
        regions.open(region, bytes);
        spans[region] = ranges.addSpan(Regions.position(region, 0), bytes);
        regionLimit = Math.max(regionLimit, region + 1);
        reservedBytes += bytes;
        return ranges.above(spans[region]);
    }

    /** Gives the empty regions back to the system, and returns their bytes. */
    public long trim() {
        long before = reservedBytes;
        for (int region = 0; region < regionLimit; region++) {
            if (isEmpty(region)) {
                removeRegion(region);
            }
        }
        return before - reservedBytes;
    }

    private void removeRegion(int region) {
        long bytes = regions.bytes(region);
        regions.close(region);
        ranges.removeSpan(spans[region]);
        spans[region] = NONE;
        reservedBytes -= bytes;
        footprintBytes -= highWater[region];
        highWater[region] = 0;
    }

    /**
     * The most that one request could get if compaction packed all that is in use into the first regions, and freed
     * {@code slabFreeBytes} on the way.
     */
    public long largestAfterCompaction(long slabFreeBytes) {
        long unplaced = reservedBytes - ranges.freeBytes() - slabFreeBytes;
        long tail = 0;
        long exchangeable = untakenBytes();
        for (int region = 0; region < regionLimit; region++) {
            long bytes = regions.bytes(region);
            if (unplaced > 0) {
                tail = Math.max(0, bytes - unplaced);
                unplaced -= bytes;
            } else {
                exchangeable += bytes;
            }
        }
        return Math.max(tail, exchangeable);
    }

    /** Takes over a region whose ranges a restore has rebuilt, or with {@link Tlsf#NONE} forgets it. */
    public void adopt(int region, int span) {
        spans[region] = span;
        long bytes = regions.bytes(region);
        reservedBytes = regions.reservedBytes();
        footprintBytes -= Math.max(0, highWater[region] - bytes);
        highWater[region] = Math.min(highWater[region], bytes);
        if (span != NONE) {
            regionLimit = Math.max(regionLimit, region + 1);
            int tail = tail(region);
            reach(ranges.start(tail != NONE ? tail : span));
        }
    }

    /** A restore needs the regions to be staged. */
    public void copy(TableCopy copy) {
        ranges.copy(copy);
        int savedLimit = copy.number(regionLimit);
        for (int region = 0; region < Math.max(savedLimit, regionLimit); region++) {
            long bytes = region < savedLimit ? copy.number(regions.bytes(region)) : 0;
            int span = region < savedLimit ? copy.number(spans[region]) : NONE;
            if (copy.isRestoring()) {
                regions.adopt(region, bytes);
                adopt(region, span);
            }
        }
    }

    /** One more than the highest region number ever used. */
    public int regionLimit() {
        return regionLimit;
    }

    /** The region's sentinel, or {@link Tlsf#NONE} if there is no such region. */
    public int span(int region) {
        return spans[region];
    }

    /** The free range at the region's end, or {@link Tlsf#NONE}. */
    public int tail(int region) {
        int last = spans[region] == NONE ? NONE : ranges.below(spans[region]);
        return last != NONE && ranges.isFree(last) ? last : NONE;
    }

    public boolean isEmpty(int region) {
        return spans[region] != NONE && ranges.isEmpty(spans[region]);
    }

    public long untakenBytes() {
        return (budgetBytes - reservedBytes) & -GRANULE;
    }

    public long emptyBytes() {
        long bytes = 0;
        for (int region = 0; region < regionLimit; region++) {
            bytes += isEmpty(region) ? regions.bytes(region) : 0;
        }
        return bytes;
    }

    public long peakFootprintBytes() {
        return peakFootprintBytes;
    }

    /** Fills in the figures about free ranges; the largest is an estimate. It follows no list, so any thread may call it. */
    public void measure(HeapFigures stats) {
        stats.freeBytes = ranges.freeBytes();
        // Empty regions can be exchanged for a single one, so together they count as one range.
        stats.largestFreeRangeBytes = Math.max(ranges.nearlyLargestFreeRange(), emptyBytes());
        stats.holes = ranges.freeRanges();
        stats.holeBytes = holeBytes();
        for (int region = 0; region < regionLimit; region++) {
            stats.holes -= tail(region) == NONE ? 0 : 1;
        }
    }

    public long holeBytes() {
        long bytes = ranges.freeBytes();
        for (int region = 0; region < regionLimit; region++) {
            bytes -= tail(region) == NONE ? 0 : ranges.extent(tail(region));
        }
        return bytes;
    }

    public void listFreeRanges(List<Extent> extents) {
        for (int range = ranges.firstFree(); range != NONE; range = ranges.nextFree(range)) {
            Extent.Kind kind = ranges.isUsed(ranges.above(range)) ? Extent.Kind.HOLE : Extent.Kind.TAIL;
            extents.add(Extents.at(kind, ranges.start(range), ranges.extent(range), 0));
        }
    }

    public long bookkeepingBytes() {
        return ranges.bookkeepingBytes()
                + Sizes.ofArray(MAX_REGIONS, Integer.BYTES)
                + Sizes.ofArray(MAX_REGIONS, Long.BYTES);
    }

    /** Returns the number of used ranges. */
    public int verify() {
        int used = ranges.verify();
        long bytes = 0;
        for (int region = 0; region < MAX_REGIONS; region++) {
            int span = spans[region];
            invariant((span != NONE) == regions.isOpen(region), "a region and its span differ", region);
            if (span != NONE) {
                invariant(
                        ranges.start(ranges.above(span)) == Regions.position(region, 0)
                                && ranges.start(span) == Regions.position(region, regions.bytes(region)),
                        "ranges do not cover their region",
                        region);
                bytes += regions.bytes(region);
            }
        }
        invariant(bytes == reservedBytes && bytes <= budgetBytes, "the reserved bytes are wrong", reservedBytes);
        return used;
    }
}
