package dev.noalloc.collections.internal.layout;

import dev.noalloc.memory.internal.Header;

/**
 * The links of a linked list. They lie at the end of the block, so that finding one needs no element size.
 *
 * <p>Values move when a removal fills its hole, so links and cursors name <em>nodes</em>, which are numbered from 1 and
 * never move. {@code cursor = [serial number of the insertion:36][node:28]}
 *
 * <p>Each node has a row, counted back from the block's end, with its links, its serial number and the index of its
 * value. Below the rows is the inverse table, which gives the node of each index. Past the length, it holds the free
 * nodes. Both tables store {@code node ^ (index + 1)}, so zeroed memory pairs node n with index n - 1.
 */
public final class Nodes {
    /** No node. */
    public static final int NONE = 0;

    /** The bits of a cursor that are its node. */
    static final long NODE_MASK = (1 << 28) - 1;

    static final int ROW_BYTES = 16;

    private static final long NEXT_SERIAL = NODE_MASK + 1;

    /** {@code cursor ^ (index + 1)} */
    private static final int PLACE = 0;

    private static final int NEXT = 8;
    private static final int PREVIOUS = 12;

    private Nodes() {}

    /** The first node. */
    public static int head(Header h) {
        return (int) h.word0;
    }

    public static void setHead(Header h, long node) {
        h.word0 = node;
    }

    /** The last node. */
    public static int tail(Header h) {
        return (int) h.word1;
    }

    public static void setTail(Header h, long node) {
        h.word1 = node;
    }

    /** The serial number of the latest insertion, in its place in a cursor. */
    public static long lastSerial(Header h) {
        return h.word2;
    }

    static void setLastSerial(Header h, long serial) {
        h.word2 = serial;
    }

    public static int node(long cursor) {
        return (int) (cursor & NODE_MASK);
    }

    public static int next(Header h, int node) {
        return h.getInt(row(h, node) + NEXT);
    }

    public static int previous(Header h, int node) {
        return h.getInt(row(h, node) + PREVIOUS);
    }

    public static int step(Header h, int node, boolean forward) {
        return h.getInt(row(h, node) + (forward ? NEXT : PREVIOUS));
    }

    public static int index(Header h, int node) {
        return (node(place(h, node)) ^ node) - 1;
    }

    public static int nodeAt(Header h, int index) {
        return h.getInt(inverse(h, index)) ^ (index + 1);
    }

    public static long cursor(Header h, int node) {
        return node == NONE ? 0 : (place(h, node) & ~NODE_MASK) | node;
    }

    /** The index of a cursor's value, or -1 if it names no live node. */
    public static int find(Header h, long cursor) {
        int node = node(cursor);
        if (node == NONE || node > h.capacity) {
            return -1;
        }
        // Any difference in the serial numbers leaves high bits set.
        long index = (place(h, node) ^ cursor) - 1;
        return index >= 0 && index < h.length() ? (int) index : -1;
    }

    /** Makes a node of the value just past the length, between two neighbours, and returns its cursor. */
    public static long link(Header h, int previous, int next) {
        int index = h.length();
        int node = nodeAt(h, index);
        long serial = lastSerial(h) + NEXT_SERIAL;
        long row = row(h, node);
        h.setLong(row + PLACE, serial | (node ^ (index + 1)));
        h.setLong(row + NEXT, (long) previous << Integer.SIZE | next);
        setNext(h, previous, node);
        setPrevious(h, next, node);
        setLastSerial(h, serial);
        h.length = index + 1;
        return serial | node;
    }

    /** Removes the node of the last value, and returns the node that followed it. */
    static int unlinkLast(Header h) {
        int last = h.length() - 1;
        int node = nodeAt(h, last);
        // Not as one long: a load that is wider than a recent store to it stalls the processor.
        int next = next(h, node);
        join(h, previous(h, node), next);
        h.truncate(last);
        return next;
    }

    /** The same for a node that is the head or the tail, and so has one link to read. */
    static void unlinkLastAtEnd(Header h, boolean head) {
        int last = h.length() - 1;
        int inner = step(h, nodeAt(h, last), head);
        join(h, head ? NONE : inner, head ? inner : NONE);
        h.truncate(last);
    }

    /** Exchanges two nodes' places in the list. */
    public static void swap(Header h, int first, int second) {
        int beforeFirst = previous(h, first);
        int afterFirst = next(h, first);
        int beforeSecond = previous(h, second);
        int afterSecond = next(h, second);
        join(h, beforeFirst == second ? first : beforeFirst, second);
        join(h, second, afterFirst == second ? first : afterFirst);
        join(h, beforeSecond == first ? second : beforeSecond, first);
        join(h, first, afterSecond == first ? second : afterSecond);
    }

    /** Records that a node's value is at an index. */
    static void pair(Header h, int node, int index) {
        int pairing = node ^ (index + 1);
        h.setLong(row(h, node) + PLACE, (place(h, node) & ~NODE_MASK) | pairing);
        h.setInt(inverse(h, index), pairing);
    }

    private static void join(Header h, int previous, int next) {
        setNext(h, previous, next);
        setPrevious(h, next, previous);
    }

    // The row is found before the test: the JIT compiler does not inline a call in a branch that was rare at first.
    private static void setNext(Header h, int node, int next) {
        long row = row(h, node);
        if (node == NONE) {
            setHead(h, next);
        } else {
            h.setInt(row + NEXT, next);
        }
    }

    private static void setPrevious(Header h, int node, int previous) {
        long row = row(h, node);
        if (node == NONE) {
            setTail(h, previous);
        } else {
            h.setInt(row + PREVIOUS, previous);
        }
    }

    private static long place(Header h, int node) {
        return h.getLong(row(h, node) + PLACE);
    }

    /** Whether a node's row is still zero. */
    static boolean isUnused(Header h, int node) {
        return (place(h, node) | h.getLong(row(h, node) + NEXT)) == 0;
    }

    static long row(Header h, int node) {
        return h.bytes - (long) node * ROW_BYTES;
    }

    static long inverse(Header h, int index) {
        return row(h, h.capacity) - Integer.BYTES - (long) index * Integer.BYTES;
    }
}
