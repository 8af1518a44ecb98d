package dev.noalloc.memory.range.internal;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.alignUp;

import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.SparseBits;
import dev.noalloc.memory.internal.TableCopy;
import java.util.Arrays;

/**
 * Two-level segregated fit over any number of spans of offsets. It does not check its arguments.
 *
 * <p>A range is a 32-byte row in two arrays. The ranges of a span form a ring in address order around a sentinel that
 * starts where the span ends, so a range's size is the distance to its successor and no merge leaves a span.
 */
public final class Tlsf {
    /** Row 0, which also absorbs the writes that would otherwise need a test for the end of a list. */
    public static final int NONE = 0;

    public static final int RANGE_BITS = 28;

    private static final int MAX_RANGES = 1 << RANGE_BITS;

    /** Alignment padding below this size stays inside its range, because a hole that small is not worth its row. */
    private static final long MIN_PADDING_HOLE = 64;

    private static final int BELOW = 0;
    private static final int ABOVE = 1;
    // Two ints of a row. In a free range they are its neighbours in the bin. In any other they are a negative state and
    // the range's user.
    private static final int PREVIOUS = 2;
    private static final int NEXT = 3;
    static final int STATE = PREVIOUS;
    static final int USER = NEXT;

    // A free range's children in the index.
    static final int LEFT = 4;
    static final int RIGHT = 5;
    private static final int FIELDS = 6;

    /** How many ranges of one bin a search tries before it asks the index. */
    private static final int MAX_WALK = 64;

    // The state of a used range is the complement of its alignment's logarithm.
    static final int SENTINEL = -100;
    private static final int SPARE = -101;

    private final long granule;
    private final long maxBytes;
    private final Bins bins;
    private final FitIndex index = new FitIndex(this);

    /**
     * Bins from here up hold several sizes, and are indexed as they fill. A lower one is indexed only once a search has
     * failed in it for the sake of alignment, since most heaps have thousands of slivers and never look for one.
     */
    private final int firstMixedBin;

    /** The rows that have become free since the {@link Slider} last looked at them, if {@link #notesChanges}. */
    final SparseBits changed = new SparseBits();

    boolean notesChanges;

    public Policy policy = Policy.CURRENT;

    private long[] starts = new long[1];
    private int[] links = {NONE, NONE, SENTINEL, NONE, FitIndex.ABSENT, NONE};
    private int rows = 1;
    private int firstSpare;
    private int spares;
    private long freeBytes;
    private int freeRanges;
    int spans;

    /** All sizes are multiples of {@code granule}, and no span is larger than {@code maxBytes}. */
    public Tlsf(long granule, long maxBytes) {
        this.granule = granule;
        this.maxBytes = maxBytes;
        bins = new Bins(maxBytes);
        firstMixedBin = Bins.of(64 * granule);
    }

    void clear() {
        bins.clear();
        index.clear();
        notesChanges = false;
        rows = 1;
        firstSpare = NONE;
        spares = 0;
        freeBytes = 0;
        freeRanges = 0;
        spans = 0;
    }

    public void copy(TableCopy copy) {
        rows = copy.number(rows);
        firstSpare = copy.number(firstSpare);
        spares = copy.number(spares);
        freeBytes = copy.number(freeBytes);
        freeRanges = copy.number(freeRanges);
        spans = copy.number(spans);
        starts = copy.table(starts, rows);
        links = copy.table(links, FIELDS * rows);
        bins.copy(copy);
        index.copy(copy);
        notesChanges &= !copy.isRestoring();
    }

    /** Adds free space and returns its sentinel. Needs {@link #makeRoom}. */
    public int addSpan(long start, long bytes) {
        int sentinel = newRow(start + bytes);
        set(sentinel, STATE, SENTINEL);
        join(sentinel, sentinel);
        spans++;
        enterBin(insertAbove(sentinel, start));
        return sentinel;
    }

    /** Removes a span that {@linkplain #isEmpty is empty}. */
    public void removeSpan(int sentinel) {
        int only = above(sentinel);
        leaveBin(only);
        recycle(only);
        recycle(sentinel);
        spans--;
    }

    public boolean isEmpty(int sentinel) {
        int first = above(sentinel);
        return isFree(first) && above(first) == sentinel;
    }

    /** Ensures the two rows that one operation can take; false at the limit. */
    public boolean makeRoom() {
        return spares + starts.length - rows >= 2 || grow();
    }

    private boolean grow() {
        reserve(Sizes.grown(starts.length, rows + 2, MAX_RANGES));
        return spares + starts.length - rows >= 2;
    }

    public void reserve(long ranges) {
        int length = (int) Math.min(ranges, MAX_RANGES);
        if (length > starts.length) {
            changed.reserve(length);
            long[] moreStarts = Arrays.copyOf(starts, length);
            links = Arrays.copyOf(links, FIELDS * length);
            starts = moreStarts;
        }
    }

    /** A free range that fits, in O(1), or {@link #NONE}. It can miss one that only just fits. */
    public int find(long bytes, long alignment) {
        if (bytes > maxBytes) {
            return NONE;
        }
        int closest = bins.head(Bins.of(bytes));
        if (closest != NONE && fits(closest, bytes, alignment)) {
            return closest;
        }
        int bin = bins.ceiling(Bins.of(bytes + Math.max(0, alignment - granule) - 1) + 1);
        return bin == Bins.NO_BIN ? NONE : bins.head(bin);
    }

    /** As {@link #find}, but it never misses a fit, and takes O(log n) where that would. */
    public int search(long bytes, long alignment) {
        int range = find(bytes, alignment);
        return range != NONE || bytes > maxBytes ? range : searchNearFits(bytes, alignment);
    }

    /** The result depends on the order of the bins, which snapshots keep, and not on what has been indexed so far. */
    private int searchNearFits(long bytes, long alignment) {
        boolean crowded = false;
        for (int bin = bins.ceiling(Bins.of(bytes)); bin != Bins.NO_BIN; bin = bins.ceiling(bin + 1)) {
            int range = bins.head(bin);
            for (int tried = 0; range != NONE && (tried < MAX_WALK || !policy.limitsBinWalks()); tried++) {
                if (fits(range, bytes, alignment)) {
                    return range;
                }
                range = get(range, NEXT);
            }
            if (range != NONE) {
                crowded = true;
                indexBin(bin);
            }
        }
        return crowded ? index.firstFit(bytes, alignment) : NONE;
    }

    private void indexBin(int bin) {
        int range = bins.head(bin);
        for (; bins.unindexed[bin] > 0; bins.unindexed[bin]--) {
            index.add(range);
            range = get(range, NEXT);
        }
    }

    public boolean fits(int range, long bytes, long alignment) {
        return end(range) - alignUp(starts[range], alignment) >= bytes;
    }

    /** Turns the low end of a free range that fits into a used one with the same number. Needs {@link #makeRoom}. */
    public void take(int range, long bytes, long alignment, int user) {
        leaveBin(range);
        set(range, STATE, ~Long.numberOfTrailingZeros(alignment));
        set(range, USER, user);
        trimBelow(range);
        trimAbove(range, offset(range) + bytes);
    }

    public void free(int range) {
        absorbBelow(range);
        absorbAbove(range);
        enterBin(range);
    }

    /** Resizes a used range where it is, if its neighbour above allows. Needs {@link #makeRoom}. */
    public boolean resize(int range, long bytes) {
        long offset = offset(range);
        if (reach(range) - offset < bytes) {
            return false;
        }
        absorbAbove(range);
        trimAbove(range, offset + bytes);
        return true;
    }

    /** Where a used range would be after {@link #slide}. */
    public long slidOffset(int range) {
        int below = below(range);
        return alignUp(starts[isFree(below) ? below : range], alignment(range));
    }

    /** Whether {@link #slide} would move a used range, or at least close a gap too small to be a hole. */
    public boolean canSlide(int range) {
        int below = below(range);
        return isFree(below) && (slidOffset(range) < offset(range) || offset(range) - starts[below] < MIN_PADDING_HOLE);
    }

    /** Moves a used range as low as its free neighbour allows, with a size that ends within {@link #reach}. */
    public void slide(int range, long bytes) {
        absorbBelow(range);
        absorbAbove(range);
        trimBelow(range);
        trimAbove(range, offset(range) + bytes);
    }

    /** How far a used range could extend without moving another. */
    public long reach(int range) {
        int above = above(range);
        return end(isFree(above) ? above : range);
    }

    private void absorbBelow(int range) {
        int below = below(range);
        if (isFree(below)) {
            leaveBin(below);
            starts[range] = starts[below];
            join(below(below), range);
            recycle(below);
        }
    }

    private void absorbAbove(int range) {
        int above = above(range);
        if (isFree(above)) {
            leaveBin(above);
            join(range, above(above));
            recycle(above);
        }
    }

    private void trimBelow(int range) {
        long start = starts[range];
        long offset = offset(range);
        if (offset - start >= MIN_PADDING_HOLE) {
            starts[range] = offset;
            enterBin(insertAbove(below(range), start));
        }
    }

    private void trimAbove(int range, long end) {
        if (end < end(range)) {
            enterBin(insertAbove(range, end));
        }
    }

    private int insertAbove(int below, long start) {
        int range = newRow(start);
        join(range, above(below));
        join(below, range);
        return range;
    }

    void join(int below, int above) {
        set(below, ABOVE, above);
        set(above, BELOW, below);
    }

    void enterBin(int range) {
        long bytes = extent(range);
        int bin = Bins.of(bytes);
        int next = bins.head(bin);
        set(next, PREVIOUS, range);
        set(range, PREVIOUS, NONE);
        set(range, NEXT, next);
        bins.setHead(bin, range);
        freeBytes += bytes;
        freeRanges++;
        if (++bins.unindexed[bin] > MAX_WALK && bin >= firstMixedBin) {
            indexBin(bin);
        }
        if (notesChanges) {
            changed.add(range);
        }
    }

    /** For a restore: puts a free range behind the one that was put in a bin last. Needs {@link #indexCrowdedBins}. */
    void enterBinAfter(int last, int range) {
        long bytes = extent(range);
        int bin = Bins.of(bytes);
        if (bins.head(bin) == NONE) {
            bins.setHead(bin, range);
        } else {
            invariant(Bins.of(extent(last)) == bin, "the free ranges are out of order", starts[range]);
            set(last, NEXT, range);
            set(range, PREVIOUS, last);
        }
        set(range, NEXT, NONE);
        bins.unindexed[bin]++;
        freeBytes += bytes;
        freeRanges++;
    }

    void indexCrowdedBins() {
        for (int bin = bins.ceiling(firstMixedBin); bin != Bins.NO_BIN; bin = bins.ceiling(bin + 1)) {
            if (bins.unindexed[bin] > MAX_WALK) {
                indexBin(bin);
            }
        }
    }

    /** Ensures one row; false at the limit. */
    boolean makeRoomForOne() {
        return rows < starts.length || grow();
    }

    private void leaveBin(int range) {
        long bytes = extent(range);
        int previous = get(range, PREVIOUS);
        int next = get(range, NEXT);
        int bin = Bins.of(bytes);
        if (index.contains(range)) {
            index.remove(range);
        } else {
            bins.unindexed[bin]--;
        }
        set(next, PREVIOUS, previous);
        if (previous == NONE) {
            bins.setHead(bin, next);
        } else {
            set(previous, NEXT, next);
        }
        freeBytes -= bytes;
        freeRanges--;
    }

    int newRow(long start) {
        int row = firstSpare;
        if (row == NONE) {
            row = rows++;
            set(row, LEFT, FitIndex.ABSENT);
        } else {
            firstSpare = get(row, NEXT);
            spares--;
        }
        starts[row] = start;
        return row;
    }

    private void recycle(int row) {
        set(row, STATE, SPARE);
        set(row, NEXT, firstSpare);
        firstSpare = row;
        spares++;
    }

    int get(int row, int field) {
        return links[FIELDS * row + field];
    }

    void set(int row, int field, int value) {
        links[FIELDS * row + field] = value;
    }

    public int below(int range) {
        return get(range, BELOW);
    }

    public int above(int range) {
        return get(range, ABOVE);
    }

    public boolean isFree(int range) {
        return get(range, STATE) >= 0;
    }

    /** One more than the highest row in use. */
    public int rows() {
        return rows;
    }

    /** Answers for any row number, also one that was recycled since. */
    public boolean isUsed(int range) {
        return range != NONE && range < rows && !isFree(range) && get(range, STATE) > SENTINEL;
    }

    public long start(int range) {
        return starts[range];
    }

    public long end(int range) {
        return starts[above(range)];
    }

    /** From start to end, padding included. */
    public long extent(int range) {
        return end(range) - starts[range];
    }

    /** Where the data of a used range begins. */
    public long offset(int range) {
        return alignUp(starts[range], alignment(range));
    }

    /** The size that a used range was given. */
    public long bytes(int range) {
        return end(range) - offset(range);
    }

    public long alignment(int range) {
        return 1L << ~get(range, STATE);
    }

    public int user(int range) {
        return get(range, USER);
    }

    public long freeBytes() {
        return freeBytes;
    }

    public int freeRanges() {
        return freeRanges;
    }

    /** The rows that hold no used range. */
    public int idleRows() {
        return spares + freeRanges;
    }

    int usedRanges() {
        return rows - 1 - spares - freeRanges - spans;
    }

    /** With {@link #nextFree}, visits the free ranges in the order that requests meet them. */
    public int firstFree() {
        return firstFreeFrom(0);
    }

    public int nextFree(int range) {
        int next = get(range, NEXT);
        return next != NONE ? next : firstFreeFrom(Bins.of(extent(range)) + 1);
    }

    private int firstFreeFrom(int bin) {
        int found = bins.ceiling(bin);
        return found == Bins.NO_BIN ? NONE : bins.head(found);
    }

    /** In O(log n). */
    public long largestFreeRange() {
        int bin = bins.last();
        long largest = index.largestBytes();
        int range = bin == Bins.NO_BIN ? NONE : bins.head(bin);
        for (int tried = 0; range != NONE && tried < MAX_WALK; tried++) {
            largest = Math.max(largest, extent(range));
            range = get(range, NEXT);
        }
        return largest;
    }

    /** A range of the highest bin in use, so at most 1/32 below the largest. It only reads, and follows no list. */
    public long nearlyLargestFreeRange() {
        int bin = bins.last();
        int range = bin == Bins.NO_BIN ? NONE : bins.head(bin);
        return range == NONE ? 0 : extent(range);
    }

    public long bookkeepingBytes() {
        return Sizes.ofArray(starts.length, Long.BYTES)
                + Sizes.ofArray(links.length, Integer.BYTES)
                + changed.bookkeepingBytes()
                + bins.bookkeepingBytes();
    }

    /** Checks every ring and bin, and returns the number of used ranges. */
    public int verify() {
        int used = 0;
        int free = 0;
        int spare = 0;
        for (int row = 1; row < rows; row++) {
            if (get(row, STATE) == SPARE) {
                spare++;
                continue;
            }
            invariant(below(above(row)) == row, "neighbouring ranges disagree", starts[row]);
            if (isFree(row)) {
                free++;
                invariant(extent(row) > 0, "a free range is empty", starts[row]);
                invariant(!isFree(above(row)), "two free ranges were not merged", starts[row]);
            } else if (isUsed(row)) {
                used++;
                invariant(bytes(row) > 0, "a used range is empty", starts[row]);
            }
        }
        invariant(spare == spares, "the count of spare rows is wrong", spares);
        invariant(free == freeRanges, "the count of free ranges is wrong", freeRanges);
        verifyBins();
        return used;
    }

    private void verifyBins() {
        long bytes = 0;
        int listed = 0;
        for (int bin = 0; bin < bins.count(); bin++) {
            invariant((bins.ceiling(bin) == bin) == (bins.head(bin) != NONE), "a bin's bit is wrong", bin);
            int previous = NONE;
            int unindexed = bins.unindexed[bin];
            for (int range = bins.head(bin); range != NONE; range = get(range, NEXT)) {
                invariant(get(range, PREVIOUS) == previous, "a bin's links disagree", starts[range]);
                invariant(Bins.of(extent(range)) == bin, "a free range is in the wrong bin", starts[range]);
                invariant(unindexed-- > 0 != index.finds(range), "a free range is wrongly indexed", starts[range]);
                bytes += extent(range);
                listed++;
                previous = range;
            }
        }
        invariant(listed == freeRanges, "free ranges are missing from the bins", listed);
        invariant(bytes == freeBytes, "the count of free bytes is wrong", freeBytes);
    }
}
