package dev.noalloc.memory.internal.general;

import dev.noalloc.memory.internal.block.RangeSpace;

/**
 * The word that starts a saved range: {@code [bytes / 8][unused bytes of a block:4][log2 of the alignment:5][what it holds:2]}.
 * It is one word in place of four, because the number of words is most of the cost of a small block.
 */
public final class RangeWord {
    // What a range holds.
    public static final int FREE = 0;
    public static final int BLOCK = 1;
    public static final int SLAB = 2;

    private static final int ALIGNMENT_SHIFT = 2;
    private static final int SLACK_SHIFT = 7;
    private static final int EXTENT_SHIFT = 8;
    private static final int SLACK_MASK = 15;

    private RangeWord() {}

    static long of(long extent, long slack, long alignment, int kind) {
        return extent << EXTENT_SHIFT
                | slack << SLACK_SHIFT
                | (long) Long.numberOfTrailingZeros(alignment) << ALIGNMENT_SHIFT
                | kind;
    }

    public static long extent(long word) {
        return (word >>> EXTENT_SHIFT) & -RangeSpace.GRANULE;
    }

    public static long slack(long word) {
        return (word >>> SLACK_SHIFT) & SLACK_MASK;
    }

    public static long alignment(long word) {
        return 1L << ((word >>> ALIGNMENT_SHIFT) & 31);
    }

    public static int kind(long word) {
        return (int) word & 3;
    }
}
