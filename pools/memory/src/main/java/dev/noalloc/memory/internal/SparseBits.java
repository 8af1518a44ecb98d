package dev.noalloc.memory.internal;

import java.util.Arrays;

/** A set of small numbers, with a second level of bits that lets a search pass over 4,096 absent ones at a time. */
public final class SparseBits {
    public static final int NONE = -1;

    private long[] words = {};
    private long[] wordsInUse = {};
    private int size;

    /** Makes room for the numbers below {@code limit}. */
    public void reserve(int limit) {
        int length = Math.ceilDiv(limit, Long.SIZE);
        if (length > words.length) {
            wordsInUse = Arrays.copyOf(wordsInUse, Math.ceilDiv(length, Long.SIZE));
            words = Arrays.copyOf(words, length);
        }
    }

    public void add(int number) {
        int index = number >>> 6;
        size += (int) (~words[index] >>> number) & 1;
        words[index] |= 1L << number;
        wordsInUse[index >>> 6] |= 1L << index;
    }

    public void remove(int number) {
        int index = number >>> 6;
        size -= (int) (words[index] >>> number) & 1;
        words[index] &= ~(1L << number);
        if (words[index] == 0) {
            wordsInUse[index >>> 6] &= ~(1L << index);
        }
    }

    /** The lowest member from {@code number} up, or {@link #NONE}. */
    public int next(int number) {
        int index = number >>> 6;
        if (size == 0 || index >= words.length) {
            return NONE;
        }
        long word = words[index] & (-1L << number);
        if (word == 0) {
            int group = index >>> 6;
            long inUse = wordsInUse[group] & (-2L << index);
            while (inUse == 0) {
                if (++group == wordsInUse.length) {
                    return NONE;
                }
                inUse = wordsInUse[group];
            }
            index = group << 6 | Long.numberOfTrailingZeros(inUse);
            word = words[index];
        }
        return index << 6 | Long.numberOfTrailingZeros(word);
    }

    /** No member is at or above {@code limit}. */
    public void copy(TableCopy copy, int limit) {
        for (int number = next(0); copy.isRestoring() && number != NONE; number = next(number + 1)) {
            remove(number);
        }
        size = copy.number(size);
        int used = size == 0 ? 0 : Math.ceilDiv(limit, Long.SIZE);
        words = copy.table(words, used);
        wordsInUse = copy.table(wordsInUse, Math.ceilDiv(used, Long.SIZE));
    }

    public long bookkeepingBytes() {
        return Sizes.ofArray(words.length, Long.BYTES) + Sizes.ofArray(wordsInUse.length, Long.BYTES);
    }
}
