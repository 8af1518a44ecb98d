package dev.noalloc.pools;

import dev.noalloc.intrusive.LinkTable;
import java.util.Arrays;

/**
 * Moves the objects that are acquired while still in the active list to its back.
 *
 * <p>Many pools are never asked for their order. So after a run of acquisitions as long as the pool, each further one
 * only stamps its slot, and the stamps are sorted when the order is next needed. That run pays for the sort.
 */
final class Arrivals {
    private static final int DIGIT_BITS = 6;
    private static final int DIGITS = 1 << DIGIT_BITS;

    private final LinkTable<?> table;

    /** For each slot, the number of the acquisition whose move is put off, or 0. */
    private final long[] stamps;

    // Room to sort in.
    private final int[] starts = new int[DIGITS + 1];
    private int[] slots;
    private int[] spare;

    /** The acquisitions since the list was last settled. */
    private long count;

    Arrivals(LinkTable<?> table, int capacity) {
        this.table = table;
        stamps = new long[capacity];
        slots = new int[capacity];
        spare = new int[capacity];
    }

    void add(int slot) {
        if (++count > stamps.length) {
            stamps[slot] = count;
        } else {
            table.moveSlotLast(Roster.ACTIVE, slot);
        }
    }

    /** Makes the moves that were put off, in amortised O(1) for each acquisition. */
    void settle() {
        if (count > stamps.length) {
            moveStamped();
        }
        count = 0;
    }

    private void moveStamped() {
        int stamped = 0;
        for (int slot = 0; slot < stamps.length; slot++) {
            if (stamps[slot] != 0) {
                slots[stamped++] = slot;
            }
        }
        // A radix sort, which is linear and does not allocate.
        for (int shift = 0; shift < Long.SIZE - Long.numberOfLeadingZeros(count); shift += DIGIT_BITS) {
            sortByDigit(stamped, shift);
        }
        for (int i = 0; i < stamped; i++) {
            table.moveSlotLast(Roster.ACTIVE, slots[i]);
            stamps[slots[i]] = 0;
        }
    }

    private void sortByDigit(int stamped, int shift) {
        Arrays.fill(starts, 0);
        for (int i = 0; i < stamped; i++) {
            starts[digit(slots[i], shift) + 1]++;
        }
        for (int digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        int[] sorted = spare;
        for (int i = 0; i < stamped; i++) {
            sorted[starts[digit(slots[i], shift)]++] = slots[i];
        }
        spare = slots;
        slots = sorted;
    }

    private int digit(int slot, int shift) {
        return (int) (stamps[slot] >>> shift) & (DIGITS - 1);
    }
}
