package dev.noalloc.collections;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;

/**
 * The block of a linked list: the values, dense, and then a row of 20 bytes for each unit of capacity.
 *
 * <p>Values move when a removal fills its hole, so links and cursors name <em>nodes</em>, which are numbered from 1 and
 * stay put. Row n - 1 has node n's links, the stamp of its insertion and the index of its value. Row i also has the node
 * whose value is at index i. That pairing goes on past the length, where it keeps the free nodes; a row of zeros has
 * never been used. The head is in {@code word0}, the tail in {@code word1} and the latest stamp in {@code word2}.
 */
final class LinkedShape extends Shape {
    /** No node. */
    static final int NONE = 0;

    /** The low bits of a cursor, which are its node; the rest is the node's stamp. */
    static final long NODE_MASK = (1 << 28) - 1;

    private static final long NEXT_STAMP = NODE_MASK + 1;
    private static final int ROW_BYTES = 20;

    /** The stamp, over 1 more than the index. */
    private static final int PLACE = 0;

    private static final int NEXT = 8;
    private static final int PREVIOUS = 12;
    private static final int NODE_AT = 16;

    final Element element;

    private final int valueBytes;

    LinkedShape(String name, Element element) {
        super(name, element.fingerprint(), element.alignment(), element);
        this.element = element;
        valueBytes = element.bytes();
    }

    @Override
    long bytes(int capacity) {
        return capacity * ((long) valueBytes + ROW_BYTES);
    }

    @Override
    int maxCapacity() {
        return (int) NODE_MASK;
    }

    /** Starts the stamps far from any other list's, so that its cursors are not mistaken for this one's. */
    @Override
    void init(Header h) {
        long mixed = (h.handle ^ (h.handle >>> 32)) * 0x9E3779B97F4A7C15L;
        h.word2 = ((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) & ~NODE_MASK;
    }

    // Nodes

    int next(Header h, int node) {
        return h.segment.get(Bytes.INT, row(h, node) + NEXT);
    }

    int previous(Header h, int node) {
        return h.segment.get(Bytes.INT, row(h, node) + PREVIOUS);
    }

    int step(Header h, int node, boolean forward) {
        return h.segment.get(Bytes.INT, row(h, node) + (forward ? NEXT : PREVIOUS));
    }

    int index(Header h, int node) {
        return (int) (place(h, node) & NODE_MASK) - 1;
    }

    int nodeAt(Header h, int index) {
        return h.segment.get(Bytes.INT, row(h, index + 1) + NODE_AT);
    }

    long cursor(Header h, int node) {
        return node == NONE ? 0 : (place(h, node) & ~NODE_MASK) | node;
    }

    /** The index of a cursor's value, or -1 if it names no live node. */
    int find(Header h, long cursor) {
        int node = (int) (cursor & NODE_MASK);
        if (node == NONE || node > h.capacity) {
            return -1;
        }
        // Any difference in the stamps leaves high bits set.
        long index = (place(h, node) ^ (cursor & ~NODE_MASK)) - 1;
        return index >= 0 && index < h.length ? (int) index : -1;
    }

    /** Makes a node of the value just past the length, between two neighbours, and returns its cursor. */
    long link(Header h, int previous, int next) {
        int index = h.length;
        int node = nodeAt(h, index);
        if (node == NONE) {
            node = index + 1;
            setNodeAt(h, index, node);
        }
        long stamp = h.word2 + NEXT_STAMP;
        long row = row(h, node);
        h.segment.set(Bytes.LONG, row + PLACE, stamp | (index + 1));
        h.segment.set(Bytes.LONG, row + NEXT, (long) previous << Integer.SIZE | next);
        setNext(h, previous, node);
        setPrevious(h, next, node);
        h.word2 = stamp;
        h.length = index + 1;
        return stamp | node;
    }

    /** Removes the node whose value is at {@code index}, leaves that value just past the length, and returns the next node. */
    int unlink(Header h, int node, int index) {
        long links = h.segment.get(Bytes.LONG, row(h, node) + NEXT);
        int next = (int) links;
        join(h, (int) (links >>> Integer.SIZE), next);
        int last = --h.length;
        if (index != last) {
            exchange(h, node, index, last);
        }
        return next;
    }

    /** Exchanges two nodes' places in the list. */
    void swap(Header h, int first, int second) {
        int beforeFirst = previous(h, first);
        int afterFirst = next(h, first);
        int beforeSecond = previous(h, second);
        int afterSecond = next(h, second);
        join(h, beforeFirst == second ? first : beforeFirst, second);
        join(h, second, afterFirst == second ? first : afterFirst);
        join(h, beforeSecond == first ? second : beforeSecond, first);
        join(h, first, afterSecond == first ? second : afterSecond);
    }

    /** Moves the values into list order. */
    void sortByAddress(Header h) {
        int node = (int) h.word0;
        for (int index = 0; index < h.length; index++) {
            int from = index(h, node);
            if (from != index) {
                exchange(h, node, from, index);
            }
            node = next(h, node);
        }
    }

    /** Moves a node's value from its index to another, in exchange for the value there. */
    private void exchange(Header h, int node, int from, int to) {
        element.swap(h, from, to);
        pair(h, nodeAt(h, to), from);
        pair(h, node, to);
    }

    private void join(Header h, int previous, int next) {
        setNext(h, previous, next);
        setPrevious(h, next, previous);
    }

    private void setNext(Header h, int node, int next) {
        if (node == NONE) {
            h.word0 = next;
        } else {
            h.segment.set(Bytes.INT, row(h, node) + NEXT, next);
        }
    }

    private void setPrevious(Header h, int node, int previous) {
        if (node == NONE) {
            h.word1 = previous;
        } else {
            h.segment.set(Bytes.INT, row(h, node) + PREVIOUS, previous);
        }
    }

    private void pair(Header h, int node, int index) {
        h.segment.set(Bytes.LONG, row(h, node) + PLACE, (place(h, node) & ~NODE_MASK) | (index + 1));
        setNodeAt(h, index, node);
    }

    private void setNodeAt(Header h, int index, int node) {
        h.segment.set(Bytes.INT, row(h, index + 1) + NODE_AT, node);
    }

    private long place(Header h, int node) {
        return h.segment.get(Bytes.LONG, row(h, node) + PLACE);
    }

    private long row(Header h, int node) {
        return rows(h, h.capacity) + (node - 1L) * ROW_BYTES;
    }

    private long rows(Header h, int capacity) {
        return h.offset + (long) capacity * valueBytes;
    }

    // Capacity

    @Override
    void spread(Header h, int oldCapacity) {
        long from = rows(h, oldCapacity);
        long to = rows(h, h.capacity);
        long bytes = (long) oldCapacity * ROW_BYTES;
        MemorySegment.copy(h.segment, from, h.segment, to, bytes);
        Bytes.zero(h.segment, from, Math.min(bytes, to - from));
    }

    /** A node's number may exceed the new capacity, so all are numbered and stamped afresh. */
    @Override
    void pack(Header h, int newCapacity) {
        sortByAddress(h);
        int length = h.length;
        Bytes.zero(h.segment, row(h, 1), (long) newCapacity * ROW_BYTES);
        h.length = 0;
        h.word0 = NONE;
        h.word1 = NONE;
        while (h.length < length) {
            link(h, (int) h.word1, NONE);
        }
        MemorySegment.copy(h.segment, row(h, 1), h.segment, rows(h, newCapacity), (long) newCapacity * ROW_BYTES);
    }

    @Override
    void verify(Header h) {
        invariant((h.word2 & NODE_MASK) == 0, "the stamp is impossible", h.word2);
        int used = 0;
        while (used < h.capacity && nodeAt(h, used) != NONE) {
            used++;
        }
        invariant(used >= h.length, "a value has no node", used);
        for (int index = 0; index < h.capacity; index++) {
            int node = nodeAt(h, index);
            if (index < used) {
                invariant(node > 0 && node <= used && index(h, node) == index, "a node has lost its value", index);
            } else {
                invariant(node == NONE && place(h, index + 1) == 0, "an unused row is set", index);
            }
        }
        long previous = NONE;
        long node = h.word0;
        for (int count = 0; count < h.length; count++) {
            invariant(node > 0 && node <= used && index(h, (int) node) < h.length, "a link leads nowhere", node);
            invariant(previous(h, (int) node) == previous, "a link does not lead back", node);
            previous = node;
            node = next(h, (int) node);
        }
        invariant(node == NONE && h.word1 == previous, "the list does not end at its tail", h.word1);
    }
}
