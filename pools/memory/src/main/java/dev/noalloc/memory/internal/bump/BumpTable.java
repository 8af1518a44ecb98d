package dev.noalloc.memory.internal.bump;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.range.internal.HandleTable.MAX_GENERATION;

import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.SparseBits;
import java.util.Arrays;

/**
 * A stack of rows, one for each block or mark of a frame or of a stack's end. Rows above {@link #last} are dead whatever
 * they hold, so dropping any number of them takes one store. Each reuse of a row raises its generation.
 */
public final class BumpTable {
    /** Row 0, the bottom, which is neither block nor mark. */
    public static final int NONE = 0;

    // What a row is.
    public static final int FREED = 0;
    public static final int BLOCK = 1;
    public static final int MARK = 2;
    /** A row that has used its last generation, and is skipped from then on. */
    private static final int RETIRED = 3;

    // The four longs of a row. head = [generation:26][kind:2][log2 of the alignment:8][row below:28]
    private static final int HEAD = 0;
    private static final int POSITION = 1;
    private static final int SIZE = 2;

    /** Each kind of heap keeps something else here; see the accessors. */
    private static final int NOTE = 3;

    private static final int GENERATION_SHIFT = 38;
    private static final int KIND_SHIFT = 36;
    private static final int ALIGNMENT_SHIFT = 28;

    private final int maxRows;
    private long[] rows = new long[4];

    /** The rows with a hold, a tag, a collection or a spill, which take work to end. */
    private final SparseBits tracked = new SparseBits();

    /** A tracked row that is not in that set yet, or {@link #NONE}. A scratch collection mostly ends before it must be. */
    private int newestTracked;

    /** No row above this is tracked. */
    private int highestTracked;

    /** The row on top. */
    public int last;

    /** The newest live mark. */
    int lastMark;

    /** How far the memory is used: a position in a frame heap, and a number of bytes in a stack. */
    public long top;

    BumpTable(int maxRows) {
        this.maxRows = maxRows;
    }

    /** The row that {@link #push} should use, with room made for it, or {@link #NONE} at the limit. */
    public int nextRow() {
        int row = last + 1;
        return isReady(row) ? row : findRow(row);
    }

    /** Whether a dead row exists and has a generation left. */
    boolean isReady(int row) {
        return 4 * row < rows.length && generation(row) != MAX_GENERATION;
    }

    private int findRow(int first) {
        int row = first;
        while (row < capacity() && generation(row) == MAX_GENERATION) {
            if (kind(row) != RETIRED) {
                setKind(row, RETIRED);
                setNextFree(row, row + 1);
            }
            row = nextFree(row);
        }
        if (row != first) {
            setNextFree(first, row);
        }
        if (row == maxRows) {
            return NONE;
        }
        if (row == capacity()) {
            reserve(Math.max(64, 2L * row));
        }
        return row;
    }

    /** Returns the row's new generation. */
    public int push(int row, int kind, long position, long size, long alignment, long note) {
        int at = 4 * row;
        long generation = (rows[at + HEAD] >>> GENERATION_SHIFT) + 1;
        rows[at + NOTE] = note;
        rows[at + SIZE] = size;
        rows[at + POSITION] = position;
        rows[at + HEAD] = generation << GENERATION_SHIFT
                | (long) kind << KIND_SHIFT
                | (long) Long.numberOfTrailingZeros(alignment) << ALIGNMENT_SHIFT
                | last;
        last = row;
        return (int) generation;
    }

    /** As {@link #push}, for a {@link #FREED} row below the top that has a generation left. */
    public void refill(int row, long position, long size, long alignment, long note) {
        int highest = last;
        last = below(row);
        push(row, BLOCK, position, size, alignment, note);
        last = highest;
    }

    /** Pushes a mark that remembers {@link #top} as its position. */
    void pushMark(int row) {
        push(row, MARK, top, lastMark, 1, 0);
        lastMark = row;
    }

    /** Drops the rows above {@code row}. Takes a step for each mark among them. */
    void truncate(int row) {
        while (lastMark > row) {
            lastMark = row == NONE ? NONE : previousMark(lastMark);
        }
        last = row;
    }

    boolean is(int kind, int row, int generation) {
        return row <= last && rows[4 * row + HEAD] >>> KIND_SHIFT == ((long) generation << 2 | kind);
    }

    public boolean isBlock(int row) {
        return row <= last && kind(row) == BLOCK;
    }

    public int generation(int row) {
        return (int) (rows[4 * row + HEAD] >>> GENERATION_SHIFT);
    }

    public int kind(int row) {
        return (int) (rows[4 * row + HEAD] >>> KIND_SHIFT) & 3;
    }

    public void setKind(int row, int kind) {
        rows[4 * row + HEAD] = (rows[4 * row + HEAD] & ~(3L << KIND_SHIFT)) | (long) kind << KIND_SHIFT;
    }

    public long alignment(int row) {
        return 1L << (rows[4 * row + HEAD] >>> ALIGNMENT_SHIFT);
    }

    public int below(int row) {
        return (int) rows[4 * row + HEAD] & ((1 << ALIGNMENT_SHIFT) - 1);
    }

    public long position(int row) {
        return rows[4 * row + POSITION];
    }

    public void setPosition(int row, long position) {
        rows[4 * row + POSITION] = position;
    }

    public long size(int row) {
        return rows[4 * row + SIZE];
    }

    void setSize(int row, long size) {
        rows[4 * row + SIZE] = size;
    }

    /** For a dead row: the next row that may be free. */
    public int nextFree(int row) {
        return (int) rows[4 * row + POSITION];
    }

    public void setNextFree(int row, int next) {
        rows[4 * row + POSITION] = next;
    }

    private int previousMark(int mark) {
        return (int) rows[4 * mark + SIZE];
    }

    /** For a stack's {@link #FREED} row: whether an asset scope begins there. */
    public boolean isFence(int row) {
        return rows[4 * row + SIZE] != 0;
    }

    public void setFence(int row) {
        rows[4 * row + SIZE] = 1;
    }

    /** In a frame heap: the range that the block has spilled into, or 0. */
    int spillRange(int row) {
        return (int) rows[4 * row + NOTE];
    }

    void setSpillRange(int row, int range) {
        rows[4 * row + NOTE] = range;
    }

    /** In a stack: what {@link #top} was before the row was pushed. */
    public long previousTop(int row) {
        return rows[4 * row + NOTE];
    }

    void track(int row) {
        if (row != newestTracked) {
            tracked.add(row);
            highestTracked = Math.max(highestTracked, row);
        }
    }

    /** As {@link #track}, for a row that has just been pushed. */
    void trackNew(int row) {
        settleTracked();
        newestTracked = row;
    }

    private void settleTracked() {
        int row = newestTracked;
        if (row != NONE) {
            newestTracked = NONE;
            track(row);
        }
    }

    public void untrack(int row) {
        if (row == newestTracked) {
            newestTracked = NONE;
        } else {
            tracked.remove(row);
        }
    }

    /** The first tracked row above {@code row}, or {@link #NONE}. */
    int nextTracked(int row) {
        settleTracked();
        int next = row < highestTracked ? tracked.next(row + 1) : SparseBits.NONE;
        return next == SparseBits.NONE ? NONE : next;
    }

    /** Notes that no row above {@code row} is tracked any more. */
    void lowerTracked(int row) {
        highestTracked = Math.min(highestTracked, row);
    }

    /** Forgets every row and its generation. None above {@code highestRow} has been used. */
    void clear(int highestRow) {
        for (int row = 1; row <= highestRow; row++) {
            age(row, 0);
        }
        for (int row = nextTracked(NONE); row != NONE; row = nextTracked(row)) {
            untrack(row);
        }
        highestTracked = NONE;
        last = NONE;
        lastMark = NONE;
        top = 0;
    }

    public int capacity() {
        return rows.length >>> 2;
    }

    void reserve(long count) {
        int length = (int) Math.min(count, maxRows);
        if (length > capacity()) {
            tracked.reserve(length);
            rows = Arrays.copyOf(rows, 4 * length);
        }
    }

    /** Sets a dead row's generation. */
    public void age(int row, int generation) {
        rows[4 * row + HEAD] = (long) generation << GENERATION_SHIFT;
    }

    long bookkeepingBytes() {
        return Sizes.ofArray(rows.length, Long.BYTES) + tracked.bookkeepingBytes();
    }

    void verify() {
        int mark = lastMark;
        for (int row = last; row != NONE; row = below(row)) {
            invariant(below(row) < row && kind(row) != RETIRED, "the rows are out of order", row);
            for (int skipped = below(row) + 1; skipped < row; skipped++) {
                invariant(kind(skipped) == RETIRED, "a row was skipped", skipped);
            }
            if (kind(row) == MARK) {
                invariant(row == mark, "the marks are out of order", row);
                mark = previousMark(row);
            }
        }
        invariant(mark == NONE, "a dead mark is listed", mark);
        invariant(nextTracked(last) == NONE, "a dead row is tracked", last);
    }
}
