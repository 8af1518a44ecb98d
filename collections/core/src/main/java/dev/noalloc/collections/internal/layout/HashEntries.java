package dev.noalloc.collections.internal.layout;

import static dev.noalloc.collections.internal.layout.HashIndex.FREE;
import static dev.noalloc.collections.internal.layout.HashIndex.SLOT_BYTES;

import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The dense entries of a map or set, kept in step with its {@link HashIndex}. The block holds a column of values, a
 * column of keys and then the index. Keys are equal when their bytes are.
 *
 * <p>A search gives the key's index or, if it is absent, the complement of the position of the slot that it would take.
 *
 * <p>This is a record so that, held in a static field, its sizes are constants to the JIT compiler and the tests of them
 * vanish.
 */
public record HashEntries(int keyBytes, int valueBytes) {
    public long valueAt(int index) {
        return (long) index * valueBytes;
    }

    public long keyAt(Header h, int index) {
        return keysAt(h.capacity) + Element.start(index, keyBytes);
    }

    long keysAt(int capacity) {
        return valueAt(capacity);
    }

    /** Searches for a key of 4 bytes, which its hash alone identifies. */
    public long find(Header h, int key) {
        return find(h, hashOfInt(h, key), false, null, key);
    }

    /** Searches for a key of 8 bytes. */
    public long find(Header h, long key) {
        return find(h, (int) (mix(h, key) >>> 32), true, null, key);
    }

    /** Searches for the key at a position in a collection's block. */
    public long find(Header h, Header source, long at) {
        if (keyBytes == Integer.BYTES) {
            return find(h, source.getInt(at));
        }
        return keyBytes == Long.BYTES ? find(h, source.getLong(at)) : find(h, hash(h, source, at), true, source, at);
    }

    /** With a source, {@code key} is a position in it. */
    private long find(Header h, int hash, boolean compareKeys, @Nullable Header source, long key) {
        long at = HashIndex.firstProbe(h, hash);
        for (boolean wrapped = false; ; ) {
            long slot = h.getLong(at);
            if (slot == FREE) {
                return ~at;
            }
            long index = (slot >>> 32) - 1;
            if ((int) slot == hash && (!compareKeys || hasKey(h, (int) index, source, key))) {
                return index;
            }
            at += SLOT_BYTES;
            if (at == HashIndex.start(h) + HashIndex.slotCount(h) * SLOT_BYTES) {
                if (wrapped) {
                    throw HashIndex.damaged();
                }
                wrapped = true;
                at = HashIndex.start(h);
            }
        }
    }

    /** Adds a key of 4 or 8 bytes where a search missed it, and returns its index. Needs room; leaves the value unset. */
    public int append(Header h, long missed, long key) {
        int index = enter(h, missed, hash(h, key));
        if (keyBytes == Integer.BYTES) {
            h.setInt(keyAt(h, index), (int) key);
        } else {
            h.setLong(keyAt(h, index), key);
        }
        return index;
    }

    /** The same, for the key at a position in a collection's block. */
    public int append(Header h, long missed, Header source, long at) {
        int index = enter(h, missed, hash(h, source, at));
        h.copy(source, at, keyAt(h, index), keyBytes);
        return index;
    }

    private static int enter(Header h, long missed, int hash) {
        h.setLong(~missed, HashIndex.slot(hash, h.length()));
        return h.length++;
    }

    public void removeAt(Header h, int index) {
        HashIndex.remove(h, hashAt(h, index), index, hashAt(h, h.length() - 1));
        dropAt(h, index);
    }

    /** Moves the last entry over the one at an index, which may be itself. */
    public void dropAt(Header h, int index) {
        int last = h.dropLast();
        h.copy(h, keyAt(h, last), keyAt(h, index), keyBytes);
        h.copy(h, valueAt(last), valueAt(index), valueBytes);
    }

    /** Indexes every entry anew. The table must be zero, and the keys laid out for {@code capacity}. */
    public void reindex(Header h, int capacity) {
        long keys = keysAt(capacity);
        for (int i = 0; i < h.length(); i++) {
            HashIndex.enter(h, hash(h, h, keys + (long) i * keyBytes), i);
        }
    }

    // Hashing. Saved files depend on it, so it must never change.

    int hashAt(Header h, int index) {
        return hash(h, h, keyAt(h, index));
    }

    public int hash(Header h, Header source, long at) {
        return hash(h, digest(h, source, at));
    }

    public int hash(Header h, long digest) {
        return keyBytes == Integer.BYTES ? hashOfInt(h, (int) digest) : (int) (mix(h, digest) >>> 32);
    }

    /** One to one, so keys of 4 bytes need no comparing. */
    private static int hashOfInt(Header h, int key) {
        int mixed = (key ^ (int) HashIndex.seed(h)) * 0x9E37_79B9;
        return (mixed ^ (mixed >>> 16) ^ (int) (HashIndex.seed(h) >>> 32)) * 0x85EB_CA6B;
    }

    /** The key itself if it has 4 or 8 bytes, and otherwise a hash of them. */
    private long digest(Header h, Header source, long at) {
        if (keyBytes == Integer.BYTES) {
            return source.getInt(at);
        }
        return keyBytes == Long.BYTES ? source.getLong(at) : fold(h, source, at);
    }

    private long fold(Header h, Header source, long at) {
        long digest = 0;
        int done = 0;
        for (; done + Long.BYTES <= keyBytes; done += Long.BYTES) {
            digest = absorb(h, digest, source.getLong(at + done));
        }
        long tail = 0;
        for (; done < keyBytes; done++) {
            tail = tail << Byte.SIZE | (source.getByte(at + done) & 0xFF);
        }
        return digest ^ tail;
    }

    /** Rotated, so that a difference in the top bit alone cannot be cancelled by the next word. */
    static long absorb(Header h, long digest, long word) {
        return Long.rotateLeft(mix(h, digest ^ word), 29);
    }

    static long mix(Header h, long word) {
        // Without the first shift, keys that differ only in their top bits would pile up.
        long mixed = (word ^ (word >>> 32) ^ HashIndex.seed(h)) * 0x9E37_79B9_7F4A_7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    }

    private boolean hasKey(Header h, int index, @Nullable Header source, long key) {
        long own = keyAt(h, index);
        if (source == null) {
            return h.getLong(own) == key;
        }
        long mine = h.offset + own;
        long theirs = source.offset + key;
        return MemorySegment.mismatch(h.segment, mine, mine + keyBytes, source.segment, theirs, theirs + keyBytes) < 0;
    }
}
