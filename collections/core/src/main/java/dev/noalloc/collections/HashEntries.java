package dev.noalloc.collections;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;

/**
 * The dense entries of a map or set, kept in step with its {@link HashIndex}. The block holds a column of values, a
 * column of keys and then the index; {@code word0} is the seed. Keys are equal when their bytes are.
 *
 * <p>A key's <em>digest</em> is the key itself if it has 4 or 8 bytes, and otherwise a hash of them. This is a record so
 * that, held in a static field, its sizes are constants to the JIT compiler and the tests of them vanish.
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

    /** The match of a key of 4 or 8 bytes. */
    long find(Header h, long key) {
        long hash = hash(h, key);
        int mark = mark(key, hash);
        long match = HashIndex.find(h, hash, mark);
        while (keyBytes != Integer.BYTES
                && match != HashIndex.NONE
                && h.segment.get(Bytes.LONG, keyAt(h, (int) match)) != key) {
            match = HashIndex.findNext(h, hash, mark, match);
        }
        return match;
    }

    /** The match of the key at a position in a segment. */
    long find(Header h, MemorySegment source, long at) {
        long digest = digest(h, source, at);
        if (keyBytes == Integer.BYTES || keyBytes == Long.BYTES) {
            return find(h, digest);
        }
        long hash = hash(h, digest);
        int mark = mark(digest, hash);
        long match = HashIndex.find(h, hash, mark);
        while (match != HashIndex.NONE && !hasKey(h, (int) match, source, at)) {
            match = HashIndex.findNext(h, hash, mark, match);
        }
        return match;
    }

    /** Adds an absent key of 4 or 8 bytes, for which there is room, and returns its index. Leaves the value unset. */
    int append(Header h, long key) {
        int index = h.length;
        enter(h, key, index);
        if (keyBytes == Integer.BYTES) {
            h.segment.set(Bytes.INT, keyAt(h, index), (int) key);
        } else {
            h.segment.set(Bytes.LONG, keyAt(h, index), key);
        }
        h.length = index + 1;
        return index;
    }

    /** The same, for the key at a position in a segment. */
    int append(Header h, MemorySegment source, long at) {
        int index = h.length;
        enter(h, digest(h, source, at), index);
        copy(source, at, h.segment, keyAt(h, index), keyBytes);
        h.length = index + 1;
        return index;
    }

    /** Removes a key of 4 or 8 bytes; false if it is absent. */
    boolean remove(Header h, long key) {
        return remove(h, key, find(h, key));
    }

    /** The same, for the key at a position in a segment. */
    boolean remove(Header h, MemorySegment source, long at) {
        return remove(h, digest(h, source, at), find(h, source, at));
    }

    void removeAt(Header h, int index) {
        long digest = digest(h, h.segment, keyAt(h, index));
        remove(h, digest, locate(h, digest, index));
    }

    /** Indexes every entry anew. The table must be zero, and the keys laid out for {@code capacity}. */
    void reindex(Header h, int capacity) {
        long keys = keysAt(h, capacity);
        for (int i = 0; i < h.length; i++) {
            enter(h, digest(h, h.segment, keys + (long) i * keyBytes), i);
        }
    }

    long digest(Header h, MemorySegment source, long at) {
        if (keyBytes == Integer.BYTES) {
            return source.get(Bytes.INT, at);
        }
        return keyBytes == Long.BYTES ? source.get(Bytes.LONG, at) : fold(h, source, at);
    }

    /** Saved files depend on it, so it must never change. */
    static long hash(Header h, long digest) {
        long mixed = (digest ^ h.word0) * 0x9E37_79B9_7F4A_7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    }

    int mark(long digest, long hash) {
        return (int) (keyBytes == Integer.BYTES ? digest : hash);
    }

    private void enter(Header h, long digest, int index) {
        long hash = hash(h, digest);
        HashIndex.insert(h, hash, mark(digest, hash), index);
    }

    private boolean remove(Header h, long digest, long match) {
        if (match == HashIndex.NONE) {
            return false;
        }
        HashIndex.delete(h, hash(h, digest), HashIndex.slot(match));
        int last = h.length - 1;
        if ((int) match != last) {
            move(h, last, (int) match);
        }
        h.length = last;
        return true;
    }

    private void move(Header h, int from, int to) {
        long digest = digest(h, h.segment, keyAt(h, from));
        HashIndex.point(h, HashIndex.slot(locate(h, digest, from)), mark(digest, hash(h, digest)), to);
        copy(h.segment, keyAt(h, from), h.segment, keyAt(h, to), keyBytes);
        copy(h.segment, valueAt(h, from), h.segment, valueAt(h, to), valueBytes);
    }

    /** The match of an entry whose index is known, so that no key need be compared. */
    private long locate(Header h, long digest, int index) {
        long hash = hash(h, digest);
        int mark = mark(digest, hash);
        long match = HashIndex.find(h, hash, mark);
        while ((int) match != index) {
            if (match == HashIndex.NONE) {
                throw HashIndex.damaged();
            }
            match = HashIndex.findNext(h, hash, mark, match);
        }
        return match;
    }

    private boolean hasKey(Header h, int index, MemorySegment source, long at) {
        long own = keyAt(h, index);
        return MemorySegment.mismatch(h.segment, own, own + keyBytes, source, at, at + keyBytes) < 0;
    }

    private long fold(Header h, MemorySegment source, long at) {
        long digest = 0;
        int done = 0;
        for (; done + Long.BYTES <= keyBytes; done += Long.BYTES) {
            // Rotated, so that a difference in the top bit alone cannot be cancelled by the next word.
            digest = Long.rotateLeft(hash(h, digest ^ source.get(Bytes.LONG, at + done)), 29);
        }
        long tail = 0;
        for (; done < keyBytes; done++) {
            tail = tail << Byte.SIZE | (source.get(Bytes.BYTE, at + done) & 0xFF);
        }
        return digest ^ tail;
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
