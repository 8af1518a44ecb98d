package dev.noalloc.collections;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;

/**
 * The table that leads from a key's hash to the index of its dense entry. It knows nothing of keys or values.
 *
 * <p>The table is {@code word2} buckets at byte {@code word1} of the block. A bucket is one cache line of eight
 * {@code long} slots. Slots 1 to 7 hold an entry's index beside its <em>mark</em>, which is the key itself if that has
 * 32 bits and otherwise part of its hash. Slot 0 is the control word: byte <i>n</i> is 0 if slot <i>n</i> is free and
 * else holds seven bits of the hash, and byte 0 counts the entries that passed the bucket because it was full.
 *
 * <p>So nearly every search reads one line and takes branches that the processor predicts, which lets it overlap the
 * cache misses of successive calls; and a removal moves no slot and leaves no tombstone.
 *
 * <p>A search gives a <em>match</em>: the slot's number in the high half of a {@code long}, and the entry's index in the
 * low half. {@link #NONE} has the index -1.
 */
final class HashIndex {
    static final int BUCKET_BYTES = 64;
    static final int BUCKET_SLOTS = 8;

    /** On average, when the collection is full. With four in seven slots, about one bucket in twenty overflows. */
    static final int ENTRIES_PER_BUCKET = 4;

    static final long NONE = -1;

    /** A count of passers that reaches this stays there, until the table is cleared or rebuilt. */
    static final int MANY_PASSERS = 0xFF;

    private static final long LOW_BITS = 0x0101_0101_0101_0100L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8000L;

    private HashIndex() {}

    /** The first match for a hash and a mark. Settles the usual cases without a loop. */
    static long find(Header h, long hash, int mark) {
        int home = home(h, hash);
        long control = control(h, home);
        long candidates = candidates(control, hash);
        if (candidates != 0) {
            int slot = firstSlot(home, candidates);
            long word = read(h, slot);
            if (mark(word) == mark) {
                return match(slot, word);
            }
        } else if (passers(control) == 0) {
            return NONE;
        }
        return search(h, hash, mark, home * BUCKET_SLOTS);
    }

    /** The match that follows {@code previous}. */
    static long findNext(Header h, long hash, int mark, long previous) {
        return search(h, hash, mark, slot(previous));
    }

    /** There is always a free slot, since the capacity is well below their number. */
    static void insert(Header h, long hash, int mark, int index) {
        int bucket = home(h, hash);
        long control = control(h, bucket);
        if ((~control & HIGH_BITS) == 0) {
            bucket = passFullBuckets(h, bucket);
            control = control(h, bucket);
        }
        int slot = firstSlot(bucket, ~control & HIGH_BITS);
        write(h, bucket * BUCKET_SLOTS, control | tag(hash) << shift(slot));
        point(h, slot, mark, index);
    }

    static void point(Header h, int slot, int mark, int index) {
        write(h, slot, (long) mark << 32 | index);
    }

    static void delete(Header h, long hash, int slot) {
        int bucket = slot >>> 3;
        write(h, bucket * BUCKET_SLOTS, control(h, bucket) & ~(0xFFL << shift(slot)));
        int home = home(h, hash);
        if (home != bucket) {
            forgetPassage(h, home, bucket);
        }
    }

    static void clear(Header h) {
        Bytes.zero(h.segment, h.offset + h.word1, h.word2 * BUCKET_BYTES);
    }

    static int slot(long match) {
        return (int) (match >>> 32);
    }

    static int mark(long word) {
        return (int) (word >>> 32);
    }

    /** By multiplication, so that the number of buckets need not be a power of two. */
    static int home(Header h, long hash) {
        return (int) (((hash >>> 32) * h.word2) >>> 32);
    }

    static long tag(long hash) {
        return (hash >>> 25 & 0x7F) | 0x80;
    }

    static int passers(long control) {
        return (int) control & 0xFF;
    }

    static long control(Header h, int bucket) {
        return read(h, bucket * BUCKET_SLOTS);
    }

    /** Where a slot's byte is in its control word. */
    static int shift(int slot) {
        return (slot & (BUCKET_SLOTS - 1)) * Byte.SIZE;
    }

    static long read(Header h, int slot) {
        return h.segment.get(Bytes.LONG, at(h, slot));
    }

    /** Goes once round the table at most, starting after {@code lastSlot}. */
    private static long search(Header h, long hash, int mark, int lastSlot) {
        int home = home(h, hash);
        int bucket = lastSlot >>> 3;
        long unseen = -0x100L << shift(lastSlot);
        do {
            long control = control(h, bucket);
            for (long left = candidates(control, hash) & unseen; left != 0; left &= left - 1) {
                int slot = firstSlot(bucket, left);
                long word = read(h, slot);
                if (mark(word) == mark) {
                    return match(slot, word);
                }
            }
            if (passers(control) == 0) {
                break;
            }
            unseen = -1;
            bucket = after(h, bucket);
        } while (bucket != home);
        return NONE;
    }

    private static int passFullBuckets(Header h, int home) {
        int bucket = home;
        for (int left = (int) h.word2; (~control(h, bucket) & HIGH_BITS) == 0; left--) {
            if (left == 0) {
                throw damaged();
            }
            countPasser(h, bucket, 1);
            bucket = after(h, bucket);
        }
        return bucket;
    }

    private static void forgetPassage(Header h, int home, int end) {
        for (int bucket = home; bucket != end; bucket = after(h, bucket)) {
            countPasser(h, bucket, -1);
        }
    }

    private static void countPasser(Header h, int bucket, int change) {
        long control = control(h, bucket);
        if (passers(control) != MANY_PASSERS) {
            write(h, bucket * BUCKET_SLOTS, control + change);
        }
    }

    static IllegalStateException damaged() {
        return new IllegalStateException(
                "a hash index is damaged; a collection in a shared heap needs a lock if several threads change it");
    }

    /** The high bit of each byte that has the hash's tag, and now and then of another one in use. */
    private static long candidates(long control, long hash) {
        long difference = control ^ (tag(hash) * LOW_BITS);
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    private static int firstSlot(int bucket, long highBits) {
        return bucket * BUCKET_SLOTS + (Long.numberOfTrailingZeros(highBits) >>> 3);
    }

    private static long match(int slot, long word) {
        return (long) slot << 32 | (word & 0xFFFF_FFFFL);
    }

    private static int after(Header h, int bucket) {
        return bucket + 1 == h.word2 ? 0 : bucket + 1;
    }

    private static void write(Header h, int slot, long word) {
        h.segment.set(Bytes.LONG, at(h, slot), word);
    }

    private static long at(Header h, int slot) {
        return h.offset + h.word1 + (long) slot * Long.BYTES;
    }
}
