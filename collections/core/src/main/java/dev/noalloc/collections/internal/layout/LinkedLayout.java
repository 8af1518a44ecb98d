package dev.noalloc.collections.internal.layout;

import static dev.noalloc.collections.internal.layout.Nodes.NODE_MASK;
import static dev.noalloc.collections.internal.layout.Nodes.NONE;
import static dev.noalloc.collections.internal.layout.Nodes.ROW_BYTES;
import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import java.lang.foreign.MemorySegment;

/** The block of a linked list: the values, dense, kept in step with the {@link Nodes} at its end. */
public final class LinkedLayout extends Layout {
    public final Element element;

    public LinkedLayout(Element element) {
        super(ContainerKind.LINKED_LIST, element.fingerprint(), element.alignment(), element);
        this.element = element;
    }

    /** A multiple of a row, so that none straddles a cache line. */
    @Override
    public long bytes(int capacity) {
        return Math.ceilDiv(capacity * (element.bytes() + (long) Integer.BYTES + ROW_BYTES), ROW_BYTES) * ROW_BYTES;
    }

    @Override
    public int maxCapacity() {
        return (int) NODE_MASK;
    }

    /** Starts the serial numbers far from any other list's, so that its cursors are not mistaken for this one's. */
    @Override
    public void init(Header h) {
        Nodes.setLastSerial(h, scatter(h.handle) & ~NODE_MASK);
    }

    /** Removes a node, leaves its value just past the length, and returns the next node. */
    public int remove(Header h, int node) {
        moveTo(h, node, h.length() - 1);
        return Nodes.unlinkLast(h);
    }

    /** The same for the head or the tail, which must exist. */
    public void removeEnd(Header h, boolean head) {
        moveTo(h, head ? Nodes.head(h) : Nodes.tail(h), h.length() - 1);
        Nodes.unlinkLastAtEnd(h, head);
    }

    /** Moves the values into list order. */
    public void sortByAddress(Header h) {
        int node = Nodes.head(h);
        for (int index = 0; index < h.length(); index++) {
            moveTo(h, node, index);
            node = Nodes.next(h, node);
        }
    }

    /** Moves a node's value to an index, in exchange for the value there. */
    private void moveTo(Header h, int node, int to) {
        int other = Nodes.nodeAt(h, to);
        if (other != node) {
            int from = Nodes.index(h, node);
            element.swap(h, from, to);
            Nodes.pair(h, other, from);
            Nodes.pair(h, node, to);
        }
    }

    @Override
    public void afterGrow(Header h, int oldCapacity) {
        long oldEnd = h.offset + bytes(oldCapacity);
        long end = h.offset + h.bytes;
        long rowBytes = (long) oldCapacity * ROW_BYTES;
        long inverseBytes = (long) oldCapacity * Integer.BYTES;
        long inverseEnd = end - (long) h.capacity * ROW_BYTES;
        long oldInverse = oldEnd - rowBytes - inverseBytes;
        MemorySegment.copy(h.segment, oldEnd - rowBytes, h.segment, end - rowBytes, rowBytes);
        MemorySegment.copy(h.segment, oldInverse, h.segment, inverseEnd - inverseBytes, inverseBytes);
        // Zeroes from the end of the values, because the inverse table may now reach into what was padding.
        zeroBetween(h, element.at(h, oldCapacity), Math.min(oldEnd, inverseEnd - inverseBytes));
        zeroBetween(h, inverseEnd, Math.min(oldEnd, end - rowBytes));
    }

    /** A node's number may exceed the new capacity, so all are numbered and given serial numbers afresh. */
    @Override
    public void beforeShrink(Header h, int newCapacity) {
        sortByAddress(h);
        int length = h.length();
        long end = h.offset + h.bytes;
        long valuesEnd = element.at(h, length);
        zeroBetween(h, valuesEnd, end);
        h.truncate(0);
        Nodes.setHead(h, NONE);
        Nodes.setTail(h, NONE);
        while (h.length() < length) {
            Nodes.link(h, Nodes.tail(h), NONE);
        }
        long rowBytes = (long) newCapacity * ROW_BYTES;
        MemorySegment.copy(h.segment, end - rowBytes, h.segment, h.offset + bytes(newCapacity) - rowBytes, rowBytes);
    }

    private static void zeroBetween(Header h, long from, long to) {
        if (from < to) {
            Bytes.zero(h.segment, from, to - from);
        }
    }

    /** The nodes that have ever been linked, which are the lowest. The tables of the others are still zero. */
    @Override
    public int used(Header h) {
        int low = h.length();
        int high = h.capacity;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            // One row in 2^36 is zero although it has been used, so its neighbour is asked too.
            if (Nodes.isUnused(h, middle) && (middle == h.capacity || Nodes.isUnused(h, middle + 1))) {
                high = middle - 1;
            } else {
                low = middle;
            }
        }
        return low;
    }

    @Override
    public void spans(Header h, int used, Spans out) {
        out.add(0, (long) h.length * element.bytes());
        out.add(Nodes.inverse(h, used - 1), (long) used * Integer.BYTES);
        out.add(Nodes.row(h, used), (long) used * ROW_BYTES);
    }

    @Override
    public void rebuild(Header h, int used) {
        zeroBetween(h, h.offset + Nodes.inverse(h, h.capacity - 1), h.offset + Nodes.inverse(h, used - 1));
        zeroBetween(h, h.offset + Nodes.row(h, h.capacity), h.offset + Nodes.row(h, used));
    }

    @Override
    void copyStructure(Header from, Header to) {
        super.copyStructure(from, to);
        long bytes = from.capacity * ((long) ROW_BYTES + Integer.BYTES);
        MemorySegment.copy(
                from.segment, from.offset + from.bytes - bytes, to.segment, to.offset + to.bytes - bytes, bytes);
    }

    @Override
    void verifyWords(Header h) {
        invariant((Nodes.lastSerial(h) & NODE_MASK) == 0, "the serial number is impossible", Nodes.lastSerial(h));
    }

    @Override
    void verify(Header h) {
        for (int node = used(h) + 1; node <= h.capacity; node++) {
            invariant(Nodes.isUnused(h, node), "a node was used before a lower one", node);
        }
        for (int index = 0; index < h.capacity; index++) {
            int node = Nodes.nodeAt(h, index);
            invariant(isNode(h, node) && Nodes.index(h, node) == index, "a node has lost its value", index);
        }
        // Checks the whole words, so that damage to their upper halves is found too.
        long previous = NONE;
        long node = h.word0;
        for (int count = 0; count < h.length(); count++) {
            invariant(isNode(h, node) && Nodes.index(h, (int) node) < h.length(), "a link leads nowhere", node);
            invariant(Nodes.previous(h, (int) node) == previous, "a link does not lead back", node);
            previous = node;
            node = Nodes.next(h, (int) node);
        }
        invariant(node == NONE && h.word1 == previous, "the list does not end at its tail", h.word1);
    }

    private static boolean isNode(Header h, long node) {
        return node > 0 && node <= h.capacity;
    }
}
