package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Sizes.count;
import static dev.noalloc.memory.internal.Sizes.format;

import java.util.Locale;

/** A heap's figures at one moment. Pass it to {@link Heap#stats(HeapStats)} to refill it without allocating. */
public final class HeapStats {
    private String name = "";
    long budgetBytes;
    long reservedBytes;
    long liveBlocks;
    long liveBytes;
    long peakLiveBytes;
    long freeBytes;
    long largestFreeRangeBytes;
    long holes;
    long holeBytes;
    long slabFreeBytes;
    long footprintBytes;
    long bookkeepingBytes;
    long spills;
    long spilledBytes;

    /** All zero until a heap fills it. */
    public HeapStats() {}

    void reset(String heapName) {
        name = heapName;
        budgetBytes = 0;
        reservedBytes = 0;
        liveBlocks = 0;
        liveBytes = 0;
        peakLiveBytes = 0;
        freeBytes = 0;
        largestFreeRangeBytes = 0;
        holes = 0;
        holeBytes = 0;
        slabFreeBytes = 0;
        footprintBytes = 0;
        bookkeepingBytes = 0;
        spills = 0;
        spilledBytes = 0;
    }

    /** The heap that filled it. */
    public String name() {
        return name;
    }

    /** The most that the heap may take: a general heap's budget, a stack's capacity, a frame heap's bytes a frame. */
    public long budgetBytes() {
        return budgetBytes;
    }

    /** The native memory that the heap holds now. */
    public long reservedBytes() {
        return reservedBytes;
    }

    /** Blocks and collections that are live. */
    public long liveBlocks() {
        return liveBlocks;
    }

    /** The sum of the sizes that were asked for them. */
    public long liveBytes() {
        return liveBytes;
    }

    /**
     * The highest that {@link #liveBytes} has been. For a frame heap, the most that one frame has used, with its
     * padding and spills: the size to give it.
     */
    public long peakLiveBytes() {
        return peakLiveBytes;
    }

    /** The bytes in free ranges. A general heap's budget beyond {@link #reservedBytes} comes on top. */
    public long freeBytes() {
        return freeBytes;
    }

    /** The largest of those ranges. Empty regions count as one, since they can be exchanged for one. */
    public long largestFreeRangeBytes() {
        return largestFreeRangeBytes;
    }

    /** Free ranges with something in use above them, so not those at the end of a region. */
    public long holes() {
        return holes;
    }

    /** The sum of their sizes. */
    public long holeBytes() {
        return holeBytes;
    }

    /** The bytes in free cells of slabs, which only blocks of the same size class can use. */
    public long slabFreeBytes() {
        return slabFreeBytes;
    }

    /** The peak of the sum of the regions' high-water marks: the memory that blocks have ever reached. */
    public long footprintBytes() {
        return footprintBytes;
    }

    /** The Java heap that the allocator's tables hold, spare rows included. They never shrink, so this is a peak. */
    public long bookkeepingBytes() {
        return bookkeepingBytes;
    }

    /** How many requests have overflowed a frame heap's share. */
    public long spills() {
        return spills;
    }

    /** The sum of their sizes. */
    public long spilledBytes() {
        return spilledBytes;
    }

    /** One less the largest free range's share of the free bytes: 0 if they are in one piece, or there are none. */
    public double fragmentation() {
        return freeBytes == 0 ? 0 : 1 - (double) largestFreeRangeBytes / freeBytes;
    }

    /**
     * The share of the memory in use that is holes and free cells: their bytes over those plus the live bytes. Unlike
     * {@link #fragmentation}, it does not fall when a region has much untouched space at its end.
     */
    public double waste() {
        return waste(holeBytes + slabFreeBytes, liveBytes);
    }

    static double waste(long wastedBytes, long liveBytes) {
        return wastedBytes == 0 ? 0 : (double) wastedBytes / (wastedBytes + liveBytes);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "heap \"%s\": %s live in %s, peak %s, %s free, largest range %s, %s, fragmentation %.2f, waste %.2f%s",
                name,
                format(liveBytes),
                count(liveBlocks, "block"),
                format(peakLiveBytes),
                format(freeBytes),
                format(largestFreeRangeBytes),
                count(holes, "hole"),
                fragmentation(),
                waste(),
                spills == 0 ? "" : ", " + count(spills, "spill"));
    }
}
