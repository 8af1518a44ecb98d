package dev.noalloc.memory.internal.general;

import dev.noalloc.memory.internal.block.RangeSpace;

/**
 * Where a block of a general heap is, as its handle's entry holds it.
 * {@code location = [aligned to 16:1][range or cell:27][in a slab:1][slack, the unused bytes:8]}
 */
public final class Locations {
    public static final int MAX_SLACK = 0xFF;
    private static final long IN_SLAB = 1 << 8;
    private static final int PLACE_SHIFT = 9;
    /** A range knows its alignment; a cell's is 8 unless this is set. */
    private static final long ALIGNED_TO_16 = 1L << (PLACE_SHIFT + Slabs.CELL_BITS);

    static final long NO_LOCATION = 0;

    private Locations() {}

    static long cellLocation(int cell, long slack, long alignment) {
        return (alignment >>> 4) * ALIGNED_TO_16 | (long) cell << PLACE_SHIFT | IN_SLAB | slack;
    }

    static long rangeLocation(int range, long bytes) {
        return (long) range << PLACE_SHIFT | (RangeSpace.round(bytes) - bytes);
    }

    static boolean isCell(long location) {
        return (location & IN_SLAB) != 0;
    }

    static int cellOf(long location) {
        return (int) ((location & ~ALIGNED_TO_16) >>> PLACE_SHIFT);
    }

    static int rangeOf(long location) {
        return (int) (location >>> PLACE_SHIFT);
    }

    static long slack(long location) {
        return location & MAX_SLACK;
    }

    static long cellAlignment(long location) {
        return (location & ALIGNED_TO_16) != 0 ? 16 : 8;
    }
}
