package dev.noalloc.memory.range.internal;

import static dev.noalloc.memory.range.internal.Tlsf.NONE;

/** Closes holes by sliding used ranges down, a bounded number of bytes at a time. */
public abstract class Slider {
    private final Tlsf ranges;

    /** The range that slid last. Resuming there keeps a series of small steps linear in the number of ranges. */
    private int cursor;

    protected Slider(Tlsf ranges) {
        this.ranges = ranges;
    }

    protected abstract boolean isHeld(int range);

    /** The bytes that moving a used range copies. */
    protected abstract long cost(int range);

    /** Carries out a move, before it is recorded. The two places may overlap. */
    protected abstract void move(int range, long from, long to);

    /** The sentinel of the span after this one, or of the first for the last or {@link Tlsf#NONE}. */
    protected abstract int nextSpan(int sentinel);

    /**
     * Moves at most {@code budget} bytes, passing over ranges larger than {@code maxBytes}, and returns how many it
     * moved.
     */
    public final long slide(long budget, long maxBytes) {
        long moved = 0;
        if (!hasWork(maxBytes)) {
            return moved;
        }
        int range = ranges.isUsed(cursor) ? cursor : ranges.above(nextSpan(NONE));
        while (true) {
            if (canSlide(range, maxBytes)) {
                long from = ranges.offset(range);
                long to = ranges.slidOffset(range);
                long cost = from == to ? 0 : cost(range);
                if (cost > budget - moved || !ranges.makeRoom()) {
                    return moved;
                }
                if (from != to) {
                    move(range, from, to);
                }
                ranges.slide(range, ranges.bytes(range));
                moved += cost;
                cursor = range;
            } else if (!ranges.isFree(range) && !ranges.isUsed(range)) {
                if (!hasWork(maxBytes)) {
                    cursor = NONE;
                    return moved;
                }
                range = nextSpan(range);
            }
            range = ranges.above(range);
        }
    }

    /** Looks at the free ranges alone, so a heap with nothing to move costs next to nothing. */
    public final boolean hasWork(long maxBytes) {
        for (int free = ranges.firstFree(); free != NONE; free = ranges.nextFree(free)) {
            if (canSlide(ranges.above(free), maxBytes)) {
                return true;
            }
        }
        return false;
    }

    /** The used range at which sliding resumes, or {@link Tlsf#NONE}. */
    public final int cursor() {
        return cursor;
    }

    public final void setCursor(int range) {
        cursor = range;
    }

    /** Tells the slider that a range is gone, so that it never resumes at whatever reuses the row. */
    public final void forget(int range) {
        if (cursor == range) {
            cursor = NONE;
        }
    }

    private boolean canSlide(int range, long maxBytes) {
        return ranges.isUsed(range) && ranges.canSlide(range) && !isHeld(range) && cost(range) <= maxBytes;
    }
}
