package dev.noalloc.memory.range.internal;

import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.TableCopy;

/** The index of a two-level segregated fit: 32 size bins a power of two, with bitmaps of those in use. */
final class Bins {
    static final int NO_BIN = -1;

    private final int[] heads;
    private final long[] words;

    /** By bin: how many ranges at its front are not in the {@link FitIndex}. */
    final int[] unindexed;

    private long wordsInUse;

    Bins(long maxBytes) {
        heads = new int[of(maxBytes) + 1];
        words = new long[(heads.length + 63) >>> 6];
        unindexed = new int[heads.length];
    }

    static int of(long bytes) {
        int shift = 58 - Long.numberOfLeadingZeros(bytes | 32);
        return (shift << 5) + (int) (bytes >>> shift);
    }

    void clear() {
        for (int bin = last(); bin != NO_BIN; bin = last()) {
            setHead(bin, Tlsf.NONE);
            unindexed[bin] = 0;
        }
    }

    void copy(TableCopy copy) {
        copy.table(heads, heads.length);
        copy.table(words, words.length);
        copy.table(unindexed, unindexed.length);
        wordsInUse = copy.number(wordsInUse);
    }

    int count() {
        return heads.length;
    }

    int head(int bin) {
        return heads[bin];
    }

    /** It has no branch, because the processor cannot predict whether a bin becomes empty. */
    void setHead(int bin, int range) {
        heads[bin] = range;
        int index = bin >>> 6;
        long word = (words[index] & ~(1L << bin)) | (long) (-range >>> 31) << bin;
        words[index] = word;
        wordsInUse = (wordsInUse & ~(1L << index)) | (word | -word) >>> 63 << index;
    }

    /** The first bin in use from {@code bin} up. */
    int ceiling(int bin) {
        int index = bin >>> 6;
        if (index >= words.length) {
            return NO_BIN;
        }
        long word = words[index] & (-1L << bin);
        if (word == 0) {
            long above = wordsInUse & (-2L << index);
            if (above == 0) {
                return NO_BIN;
            }
            index = Long.numberOfTrailingZeros(above);
            word = words[index];
        }
        return index << 6 | Long.numberOfTrailingZeros(word);
    }

    int last() {
        if (wordsInUse == 0) {
            return NO_BIN;
        }
        int index = 63 - Long.numberOfLeadingZeros(wordsInUse);
        return index << 6 | (63 - Long.numberOfLeadingZeros(words[index]));
    }

    long bookkeepingBytes() {
        return 2 * Sizes.ofArray(heads.length, Integer.BYTES) + Sizes.ofArray(words.length, Long.BYTES);
    }
}
