package dev.noalloc.collections.internal.layout;

import static dev.noalloc.collections.internal.layout.HashIndex.FREE;

import dev.noalloc.memory.internal.Header;

/**
 * The dense pairs of a multimap, kept in step with its {@link HashIndex}. {@code row = [value][key][next:32][previous:32]}.
 *
 * <p>The pairs of one key form a chain in order of arrival, and the index leads to its first. The first pair's
 * {@code previous} is the last pair, and the last pair's {@code next} is minus the length of the chain. So adding,
 * counting and removing need no walk, and a key needs no row of its own.
 *
 * <p>This is a record for the reason that {@link HashEntries} is one.
 *
 * @param keys has the size of a key, and the hash of a map
 */
public record Pairs(HashEntries keys, int valueBytes) {
    /** The end of a chain, as users see it. */
    public static final int NONE = -1;

    private static final int LINKS_BYTES = 2 * Integer.BYTES;
    private static final int NEAR_BITS = 2;

    public int rowBytes() {
        return valueBytes + keys.keyBytes() + LINKS_BYTES;
    }

    /** Where a row starts, and so its value. */
    public long valueAt(int index) {
        return Element.start(index, rowBytes());
    }

    public long keyAt(int index) {
        return valueAt(index) + valueBytes;
    }

    /** The index of a key's first pair, or {@link #NONE}. */
    public int first(Header h, long key) {
        return (int) Math.max(find(h, key), NONE);
    }

    /** The index of the next pair with the same key, or {@link #NONE}. */
    public int next(Header h, int index) {
        // The caller's test merges with this branch, so the next load need not wait for a conditional move.
        int link = nextLink(h, index);
        return link < 0 ? NONE : link;
    }

    public int count(Header h, long key) {
        int first = first(h, key);
        return first < 0 ? 0 : -nextLink(h, previous(h, first));
    }

    /** The index of the earliest pair with this key and value, or {@link #NONE}. */
    public int indexOf(Header h, long key, long value) {
        int index = first(h, key);
        for (int left = h.length(); index >= 0 && load(h, valueAt(index), valueBytes) != value; left--) {
            if (left == 0) {
                throw HashIndex.damaged();
            }
            index = next(h, index);
        }
        return index;
    }

    /** Puts the row at an index, whose key is stored, at the end of that key's chain. */
    public void link(Header h, int index, long key) {
        long found = find(h, key);
        int first = index;
        int last = index;
        int length = 1;
        if (found < 0) {
            h.setLong(~found, HashIndex.slot(hash(h, key), index));
        } else {
            first = (int) found;
            last = previous(h, first);
            length -= nextLink(h, last);
            setNext(h, last, index);
        }
        setPrevious(h, index, last);
        setPrevious(h, first, index);
        setNext(h, index, -length);
    }

    /** Makes the row at an index end a loop over its key, while it waits to be linked. */
    public void leaveUnlinked(Header h, int index) {
        setNext(h, index, NONE);
    }

    /** Removes a pair by moving the last row into its place. Returns where the next pair of its key is then. */
    public int removeAt(Header h, int index) {
        int next = next(h, index);
        unlink(h, index);
        int moved = h.dropLast();
        if (moved != index) {
            move(h, moved, index);
        }
        return next == moved ? index : next;
    }

    /** Removes every pair of a key, from the first on, and returns how many there were. */
    public int removeAll(Header h, long key) {
        int count = count(h, key);
        for (int index = first(h, key), left = count; left > 0; left--) {
            index = removeAt(h, index);
        }
        return count;
    }

    private void unlink(Header h, int index) {
        int first = first(h, key(h, index));
        int last = previous(h, first);
        int before = previous(h, index);
        int after = nextLink(h, index);
        int end = nextLink(h, last) + 1;
        if (first == last) {
            HashIndex.delete(h, slotOf(h, index));
        } else if (index == last) {
            setPrevious(h, first, before);
            setNext(h, before, end);
        } else {
            leadTo(h, index, first, after);
            setPrevious(h, after, before);
            setNext(h, last, end);
        }
    }

    private void move(Header h, int from, int to) {
        int first = first(h, key(h, from));
        int after = nextLink(h, from);
        h.copy(h, valueAt(from), valueAt(to), rowBytes());
        leadTo(h, from, first, to);
        setPrevious(h, after >= 0 ? after : first == from ? to : first, to);
    }

    /** Makes the slot or the link that leads to {@code index} lead to {@code target}. */
    private void leadTo(Header h, int index, int first, int target) {
        if (index == first) {
            h.setLong(slotOf(h, index), HashIndex.slot(hashAt(h, index), target));
        } else {
            setNext(h, previous(h, index), target);
        }
    }

    private long slotOf(Header h, int first) {
        int hash = hashAt(h, first);
        return HashIndex.seek(h, hash, HashIndex.slot(hash, first));
    }

    /** The index of a key's first pair or, if it has none, the complement of the position of the slot that it would take. */
    long find(Header h, long key) {
        int hash = hash(h, key);
        long firstProbe = HashIndex.firstProbe(h, hash);
        for (long at = firstProbe; ; at = HashIndex.nextProbe(h, at, firstProbe)) {
            long slot = h.getLong(at);
            if (slot == FREE) {
                return ~at;
            }
            int index = HashIndex.index(slot);
            if ((int) slot == hash && key(h, index) == key) {
                return index;
            }
        }
    }

    /**
     * Keys that differ only in their lowest two bits start at consecutive slots, so that neighbouring cells of a grid share
     * a cache line. A multimap that is at least half full saves its index, so this hash is part of the file format.
     */
    private int hash(Header h, long key) {
        int oneSlot = Integer.MAX_VALUE / (int) (HashIndex.slotCount(h) >>> 1 | 1) + 1;
        return keys.hash(h, key >> NEAR_BITS) + ((int) key & ((1 << NEAR_BITS) - 1)) * oneSlot;
    }

    int hashAt(Header h, int index) {
        return hash(h, key(h, index));
    }

    long key(Header h, int index) {
        return load(h, keyAt(index), keys.keyBytes());
    }

    private static long load(Header h, long at, int bytes) {
        return bytes == Integer.BYTES ? h.getInt(at) : h.getLong(at);
    }

    int nextLink(Header h, int index) {
        return h.getInt(linksAt(index));
    }

    int previous(Header h, int index) {
        return h.getInt(linksAt(index) + Integer.BYTES);
    }

    private void setNext(Header h, int index, int next) {
        h.setInt(linksAt(index), next);
    }

    private void setPrevious(Header h, int index, int previous) {
        h.setInt(linksAt(index) + Integer.BYTES, previous);
    }

    private long linksAt(int index) {
        return keyAt(index) + keys.keyBytes();
    }
}
