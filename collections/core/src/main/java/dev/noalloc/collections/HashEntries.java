package dev.noalloc.collections;

import static dev.noalloc.collections.HashIndex.FREE;
import static dev.noalloc.collections.HashIndex.SLOT_BYTES;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The dense entries of a map or set, kept in step with its {@link HashIndex}. The block holds a column of values, a
 * column of keys and then the index; {@code word0} is the seed. Keys are equal when their bytes are.
 *
 * <p>A search gives the key's index or, if it is absent, the complement of the position of the slot that it would take.
 *
 * <p>This is a record so that, held in a static field, its sizes are constants to the JIT compiler and the tests of them
 * vanish.
 */
record HashEntries(int keyBytes, int valueBytes) {
    long valueAt(Header h, int index) {
        return h.offset + (long) index * valueBytes;
    }

    long keyAt(Header h, int index) {
        return keysAt(h, h.capacity) + (long) index * keyBytes;
    }

    long keysAt(Header h, int capacity) {
        return valueAt(h, capacity);
    }

    /** Searches for a key of 4 or 8 bytes. */
    long find(Header h, long key) {
        return find(h, mark(h, key), null, key);
    }

    /** Searches for the key at a position in a segment. */
    long find(Header h, MemorySegment source, long at) {
        return keyBytes == Integer.BYTES || keyBytes == Long.BYTES
                ? find(h, digest(h, source, at))
                : find(h, mark(h, source, at), source, at);
    }

    /** With a source, {@code key} is a position in it. */
    private long find(Header h, int mark, @Nullable MemorySegment source, long key) {
        long at = HashIndex.home(h, mark);
        for (boolean wrapped = false; ; ) {
            long slot = h.segment.get(Bytes.LONG, at);
            if (slot == FREE) {
                return ~at;
            }
            long index = (slot >>> 32) - 1;
            if ((int) slot == mark && (keyBytes == Integer.BYTES || hasKey(h, (int) index, source, key))) {
                return index;
            }
            at += SLOT_BYTES;
            if (at == h.offset + h.word1 + h.word2 * SLOT_BYTES) {
                if (wrapped) {
                    throw HashIndex.damaged();
                }
                wrapped = true;
                at = h.offset + h.word1;
            }
        }
    }

    /** Adds a key of 4 or 8 bytes where a search missed it, and returns its index. Needs room; leaves the value unset. */
    int append(Header h, long missed, long key) {
        int index = enter(h, missed, mark(h, key));
        if (keyBytes == Integer.BYTES) {
            h.segment.set(Bytes.INT, keyAt(h, index), (int) key);
        } else {
            h.segment.set(Bytes.LONG, keyAt(h, index), key);
        }
        return index;
    }

    /** The same, for the key at a position in a segment. */
    int append(Header h, long missed, MemorySegment source, long at) {
        int index = enter(h, missed, mark(h, source, at));
        copy(source, at, h.segment, keyAt(h, index), keyBytes);
        return index;
    }

    private static int enter(Header h, long missed, int mark) {
        h.segment.set(Bytes.LONG, ~missed, HashIndex.slot(mark, h.length()));
        return (int) h.length++;
    }

    void removeAt(Header h, int index) {
        HashIndex.remove(h, markAt(h, index), index, markAt(h, h.length() - 1));
        dropAt(h, index);
    }

    /** Moves the last entry over the one at an index, which may be itself. */
    void dropAt(Header h, int index) {
        int last = (int) --h.length;
        copy(h.segment, keyAt(h, last), h.segment, keyAt(h, index), keyBytes);
        copy(h.segment, valueAt(h, last), h.segment, valueAt(h, index), valueBytes);
    }

    /** Indexes every entry anew. The table must be zero, and the keys laid out for {@code capacity}. */
    void reindex(Header h, int capacity) {
        long keys = keysAt(h, capacity);
        for (int i = 0; i < h.length(); i++) {
            int mark = mark(h, h.segment, keys + (long) i * keyBytes);
            h.segment.set(Bytes.LONG, HashIndex.seek(h, mark, FREE), HashIndex.slot(mark, i));
        }
    }

    // Hashing. Saved files depend on it, so it must never change.

    int markAt(Header h, int index) {
        return mark(h, h.segment, keyAt(h, index));
    }

    int mark(Header h, MemorySegment source, long at) {
        return mark(h, digest(h, source, at));
    }

    /** One to one for keys of 4 bytes, which so need no comparing. */
    int mark(Header h, long digest) {
        if (keyBytes == Integer.BYTES) {
            int mixed = ((int) digest ^ (int) h.word0) * 0x9E37_79B9;
            return (mixed ^ (mixed >>> 16) ^ (int) (h.word0 >>> 32)) * 0x85EB_CA6B;
        }
        return (int) (mix(h, digest) >>> 32);
    }

    /** The key itself if it has 4 or 8 bytes, and otherwise a hash of them. */
    private long digest(Header h, MemorySegment source, long at) {
        if (keyBytes == Integer.BYTES) {
            return source.get(Bytes.INT, at);
        }
        return keyBytes == Long.BYTES ? source.get(Bytes.LONG, at) : fold(h, source, at);
    }

    private long fold(Header h, MemorySegment source, long at) {
        long digest = 0;
        int done = 0;
        for (; done + Long.BYTES <= keyBytes; done += Long.BYTES) {
            // Rotated, so that a difference in the top bit alone cannot be cancelled by the next word.
            digest = Long.rotateLeft(mix(h, digest ^ source.get(Bytes.LONG, at + done)), 29);
        }
        long tail = 0;
        for (; done < keyBytes; done++) {
            tail = tail << Byte.SIZE | (source.get(Bytes.BYTE, at + done) & 0xFF);
        }
        return digest ^ tail;
    }

    private static long mix(Header h, long word) {
        // Without the first shift, keys that differ only in their top bits would pile up.
        long mixed = (word ^ (word >>> 32) ^ h.word0) * 0x9E37_79B9_7F4A_7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    }

    private boolean hasKey(Header h, int index, @Nullable MemorySegment source, long key) {
        long own = keyAt(h, index);
        return source == null
                ? h.segment.get(Bytes.LONG, own) == key
                : MemorySegment.mismatch(h.segment, own, own + keyBytes, source, key, key + keyBytes) < 0;
    }

    private static void copy(MemorySegment source, long from, MemorySegment target, long to, int bytes) {
        if (bytes == Integer.BYTES) {
            target.set(Bytes.INT, to, source.get(Bytes.INT, from));
        } else if (bytes == Long.BYTES) {
            target.set(Bytes.LONG, to, source.get(Bytes.LONG, from));
        } else if (bytes != 0) {
            MemorySegment.copy(source, from, target, to, bytes);
        }
    }
}
