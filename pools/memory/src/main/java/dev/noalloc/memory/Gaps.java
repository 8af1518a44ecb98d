package dev.noalloc.memory;

import java.util.Arrays;

/**
 * Where a snapshot's data has taken in the padding between two blocks, so that one copy could cover both. Only memory
 * has gaps: a file leaves them out.
 */
final class Gaps {
    private static final int MAX_BYTES = 31;

    /** There is room for one gap to so many bytes of contents. Any more end a copy instead. */
    private static final int CONTENT_BYTES_A_GAP = 1024;

    /** An offset above five bits of size, ascending. */
    private long[] entries = {};

    private int count;

    void clear() {
        count = 0;
    }

    /** Makes room for the gaps that so many bytes of blocks can have, and returns the most bytes that those can take. */
    long reserve(long contentBytes) {
        int most = (int) Math.min(contentBytes / CONTENT_BYTES_A_GAP, Integer.MAX_VALUE - 8);
        if (most > entries.length) {
            entries = Arrays.copyOf(entries, most);
        }
        return (long) most * MAX_BYTES;
    }

    /** False if that is no gap, or one too large or too many. */
    boolean tryAdd(long offset, long bytes) {
        if (bytes < 1 || bytes > MAX_BYTES || count == entries.length) {
            return false;
        }
        entries[count++] = offset << 5 | bytes;
        return true;
    }

    int count() {
        return count;
    }

    long offset(int gap) {
        return entries[gap] >>> 5;
    }

    long bytes(int gap) {
        return entries[gap] & MAX_BYTES;
    }

    /** The sum of the gaps from one up to another. */
    long bytes(int first, int end) {
        long sum = 0;
        for (int gap = first; gap < end; gap++) {
            sum += bytes(gap);
        }
        return sum;
    }
}
