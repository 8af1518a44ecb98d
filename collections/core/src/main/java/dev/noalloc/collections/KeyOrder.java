package dev.noalloc.collections;

import dev.noalloc.memory.internal.SortScratch;

/**
 * Finds the stable order of some keys. It sorts <em>entries</em>: each has a key's index in its low half, and in its high
 * half the highest bits in which the keys differ. Entries that agree in those are then sorted by the bits that follow.
 */
final class KeyOrder {
    private static final int INSERTION_LIMIT = 16;

    private KeyOrder() {}

    /** A {@code long} that is ordered as {@link Double#compare} orders the value. */
    static long keyOf(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ (bits >> (Long.SIZE - 1) >>> 1);
    }

    /**
     * Returns false if the keys are in order already. Otherwise the low half of each of the {@code values} is now the
     * index of the key that belongs there.
     */
    static boolean find(SortScratch.Longs arrays, int count, int[] counts) {
        if (isSorted(arrays.keys, count)) {
            return false;
        }
        long[] entries = arrays.values;
        for (int i = 0; i < count; i++) {
            entries[i] = i;
        }
        sort(arrays.keys, entries, arrays.spare, 0, count, counts);
        return true;
    }

    private static boolean isSorted(long[] keys, int count) {
        for (int i = 1; i < count; i++) {
            if (keys[i] < keys[i - 1]) {
                return false;
            }
        }
        return true;
    }

    /** Each level of the recursion settles at least 12 bits of the keys. */
    @SuppressWarnings("ReferenceEquality") // which of two arrays has the result
    private static void sort(long[] keys, long[] entries, long[] spare, int from, int to, int[] counts) {
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(keys, entries, from, to);
            return;
        }
        long first = keys[(int) entries[from]];
        long min = first;
        long max = first;
        long differing = 0;
        for (int i = from; i < to; i++) {
            long key = keys[(int) entries[i]];
            min = Math.min(min, key);
            max = Math.max(max, key);
            differing |= key ^ first;
        }
        if (differing == 0) {
            return;
        }
        int highBit = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        int lowestDiffering = Long.numberOfTrailingZeros(differing);
        int bits = Math.min(highBit - lowestDiffering, Math.min(Integer.SIZE, LongRadix.mostBits(to - from)));
        int lowBit = highBit - bits;
        setHighHalves(keys, entries, from, to, min, lowBit);
        if (LongRadix.sort(entries, spare, from, to, 0, Integer.SIZE, Integer.SIZE + bits, counts) == spare) {
            System.arraycopy(spare, from, entries, from, to - from);
        }
        if (lowBit > lowestDiffering) {
            sortTies(keys, entries, spare, from, to, counts);
        }
    }

    private static void setHighHalves(long[] keys, long[] entries, int from, int to, long min, int lowBit) {
        for (int i = from; i < to; i++) {
            int index = (int) entries[i];
            entries[i] = (((keys[index] - min) >>> lowBit) << Integer.SIZE) | index;
        }
    }

    private static void sortTies(long[] keys, long[] entries, long[] spare, int from, int to, int[] counts) {
        int end = nextTie(entries, from + 1, to);
        while (end < to) {
            int start = end - 1;
            while (end < to && tie(entries[end], entries[start])) {
                end++;
            }
            sort(keys, entries, spare, start, end, counts);
            end = nextTie(entries, end + 1, to);
        }
    }

    /** The first entry that ties with the one before it, or {@code to}. */
    private static int nextTie(long[] entries, int from, int to) {
        for (int i = from; i < to; i++) {
            if (tie(entries[i], entries[i - 1])) {
                return i;
            }
        }
        return to;
    }

    private static boolean tie(long entry, long other) {
        return (entry ^ other) >>> Integer.SIZE == 0;
    }

    private static void insertionSort(long[] keys, long[] entries, int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long entry = entries[next];
            long key = keys[(int) entry];
            int i = next;
            for (; i > from && key < keys[(int) entries[i - 1]]; i--) {
                entries[i] = entries[i - 1];
            }
            entries[i] = entry;
        }
    }
}
