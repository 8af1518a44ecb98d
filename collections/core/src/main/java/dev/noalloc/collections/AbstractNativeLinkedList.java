package dev.noalloc.collections;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.LinkedLayout;
import dev.noalloc.collections.internal.layout.Nodes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the doubly linked lists of every element type have in common.
 *
 * <p>A <em>cursor</em> is a {@code long} that names a node, through any view of the list. Exactly three things end it:
 * the removal of its own node, {@link #clear}, and a {@link #trim} that changes the capacity. A method that is given a
 * cursor that has ended, or another list's, throws {@link IllegalStateException}. It goes by a serial number of 36 bits, so it
 * misses one such cursor in 2<sup>36</sup>. {@link #NONE} is refused with {@link IllegalArgumentException}, except as
 * the place of an insertion.
 *
 * <p>An <em>index</em> is a place in storage, where the values are dense. An insertion takes the next index, and a
 * removal gives its index to the value that had the last. {@link #sortByAddress} makes storage order list order.
 */
public abstract class AbstractNativeLinkedList extends GrowableCollection {
    /**
     * The cursor of no node, which lies past the tail and ahead of the head. To insert before it is to add at the end,
     * and to insert after it is to add at the front.
     */
    public static final long NONE = 0;

    static final boolean BEFORE = false;
    static final boolean AFTER = true;
    static final boolean FORWARD = true;
    static final boolean BACKWARD = false;

    final LinkedLayout linkedLayout;

    AbstractNativeLinkedList(ManagerAccess manager, LinkedLayout linkedLayout) {
        super(manager, linkedLayout);
        this.linkedLayout = linkedLayout;
    }

    /** The first node, or {@link #NONE}. */
    public final long head() {
        Header h = checkReadAll();
        return Nodes.cursor(h, Nodes.head(h));
    }

    /** The last node, or {@link #NONE}. */
    public final long tail() {
        Header h = checkReadAll();
        return Nodes.cursor(h, Nodes.tail(h));
    }

    /** The following node, or {@link #NONE}, in O(1). */
    public final long next(long cursor) {
        Header h = checkReadAll();
        return Nodes.cursor(h, Nodes.next(h, node(h, cursor)));
    }

    /** The preceding node, or {@link #NONE}, in O(1). */
    public final long previous(long cursor) {
        Header h = checkReadAll();
        return Nodes.cursor(h, Nodes.previous(h, node(h, cursor)));
    }

    /** The node that many steps on, or back if negative; {@link #NONE} if the list ends first. Linear in the steps. */
    public final long step(long cursor, int steps) {
        Header h = checkReadAll();
        return Nodes.cursor(h, walk(h, node(h, cursor), Math.abs((long) steps), steps > 0));
    }

    /** How many steps lead forward from one node to another, or -1 if {@code to} is behind {@code from}. O(n). */
    public final int distance(long from, long to) {
        Header h = checkReadAll();
        int node = node(h, from);
        int goal = node(h, to);
        for (int steps = 0; node != Nodes.NONE; steps++) {
            if (node == goal) {
                return steps;
            }
            node = Nodes.next(h, node);
        }
        return -1;
    }

    /** Whether this is the cursor of a node that is in this list, in O(1). */
    public final boolean isValid(long cursor) {
        return Nodes.find(checkReadAll(), cursor) >= 0;
    }

    /** The node whose value is at an index of the storage, in O(1). */
    public final long cursorAt(int index) {
        checkReadAll();
        Header h = checkReadAt(index);
        return Nodes.cursor(h, Nodes.nodeAt(h, index));
    }

    /** Where in the storage a node's value is now, in O(1). */
    public final int index(long cursor) {
        return index(checkReadAll(), cursor);
    }

    /** Removes a node in O(1), and returns the following one or {@link #NONE}. */
    public final long remove(long cursor) {
        Header h = checkStructural();
        return Nodes.cursor(h, linkedLayout.remove(h, node(h, cursor)));
    }

    /** Removes every node in O(1), and keeps the capacity. */
    public final void clear() {
        Header h = checkStructural();
        h.truncate(0);
        Nodes.setHead(h, Nodes.NONE);
        Nodes.setTail(h, Nodes.NONE);
    }

    /** Exchanges two nodes' places in the list, in O(1). Each keeps its cursor, its value and its index. */
    public final void swapNodes(long first, long second) {
        Header h = checkStructural();
        Nodes.swap(h, node(h, first), node(h, second));
        h.removals++;
    }

    /** Moves the values in place, in O(n), so that index i is the i-th node. Cursors stay valid. */
    public final void sortByAddress() {
        linkedLayout.sortByAddress(checkStructural());
    }

    // Insertion: reserve, write the values past the length, and link them.

    /** The header, with room for {@code count} more values, once the anchor is known to be good. */
    final Header reserve(long anchor, int count) {
        Header h = checkStructural();
        if (anchor != NONE) {
            index(h, anchor);
        }
        makeRoom(h, count);
        return h;
    }

    /** Links one value beside an anchor that has been checked. */
    final long link(Header h, long anchor, boolean after) {
        int node = Nodes.node(anchor);
        int neighbour = node == Nodes.NONE ? (after ? Nodes.head(h) : Nodes.tail(h)) : Nodes.step(h, node, after);
        // Both sides share one call. With two calls, the JIT compiler would not inline the one that was rare at first.
        return Nodes.link(h, after ? node : neighbour, after ? neighbour : node);
    }

    /** Links a run of values, and returns the first one's cursor. */
    final long link(Header h, long anchor, boolean after, int count) {
        long first = count == 0 ? NONE : link(h, anchor, after);
        long last = first;
        for (int linked = 1; linked < count; linked++) {
            last = link(h, last, AFTER);
        }
        return first;
    }

    final long insertZeroed(long anchor, boolean after) {
        Header h = reserve(anchor, 1);
        linkedLayout.element.zero(h, h.length());
        return link(h, anchor, after);
    }

    final long insertArray(long anchor, boolean after, NativeCollection source, int sourceIndex, int count) {
        checkStructural();
        BulkCopy.checkSameElements(source, this);
        Header from = source.checkReadRange(sourceIndex, count);
        Header h = reserve(anchor, count);
        Element element = linkedLayout.element;
        MemorySegment.copy(
                from.segment,
                element.at(from, sourceIndex),
                h.segment,
                element.at(h, h.length()),
                (long) count * element.bytes());
        return link(h, anchor, after, count);
    }

    final long insertList(long anchor, boolean after, AbstractNativeLinkedList source) {
        checkStructural();
        BulkCopy.checkSameElements(source, this);
        return insertNodes(anchor, after, source, source.head(), source.size());
    }

    final long insertList(long anchor, boolean after, AbstractNativeLinkedList source, long first, long last) {
        checkStructural();
        BulkCopy.checkSameElements(source, this);
        int steps = source.distance(first, last);
        if (steps < 0) {
            throw new IllegalArgumentException("the range of " + Names.of(source.live())
                    + " is reversed: its last node is behind its first; exchange the two cursors");
        }
        return insertNodes(anchor, after, source, first, steps + 1);
    }

    /** The source may be this list, since no link changes until every value is copied. */
    private long insertNodes(long anchor, boolean after, AbstractNativeLinkedList source, long first, int count) {
        Header h = reserve(anchor, count);
        source.gather(source.checkReadAll(), Nodes.node(first), FORWARD, h, h.length(), count);
        return link(h, anchor, after, count);
    }

    /** Removes the node at one end, and leaves its value to be read just past the length. */
    final Header removeEnd(Header h, boolean head) {
        linkedLayout.removeEnd(notEmpty(h), head);
        return h;
    }

    final int end(Header h, boolean head) {
        notEmpty(h);
        return head ? Nodes.head(h) : Nodes.tail(h);
    }

    // Copying

    /** The node of {@code start}, once {@code count} nodes are known to lie that way from it. */
    final int run(Header h, long start, boolean forward, int count) {
        int node = count == 0 && start == NONE ? Nodes.NONE : node(h, start);
        boolean whole = node == (forward ? Nodes.head(h) : Nodes.tail(h)) && count <= h.length();
        if (count < 0 || (count > 0 && !whole && walk(h, node, count - 1L, forward) == Nodes.NONE)) {
            throw CollectionErrors.outside(
                    h, "a run of " + count + " nodes " + (forward ? "from" : "back from") + " the cursor");
        }
        return node;
    }

    final void copyRun(long start, boolean forward, NativeCollection target, int targetIndex, int count) {
        Header h = checkReadAll();
        BulkCopy.checkSameElements(this, target);
        int node = run(h, start, forward, count);
        gather(h, node, forward, target.checkWriteRange(targetIndex, count), targetIndex, count);
    }

    private void gather(Header h, int first, boolean forward, Header target, int targetIndex, int count) {
        Element element = linkedLayout.element;
        int node = first;
        for (int i = 0; i < count; i++) {
            element.copySlot(h, Nodes.index(h, node), target, targetIndex + i);
            node = Nodes.step(h, node, forward);
        }
    }

    // Loops

    /** Applies a probe to each node in list order, and removes those that it accepts. */
    static <L extends AbstractNativeLinkedList, C extends @Nullable Object, F> int removeIf(
            L list, C context, F filter, RemoveIf.Probe<L, C, F> probe) {
        Objects.requireNonNull(filter, "filter");
        list.checkStructural();
        Header h = list.enterLoop();
        long stamp = h.stamp;
        int length = h.length();
        int removed = 0;
        try {
            for (long cursor = list.head(); cursor != NONE; ) {
                boolean remove = probe.test(list, context, filter, list.index(h, cursor));
                list.checkLoop(h, stamp, length - removed);
                long next = list.next(cursor);
                if (remove) {
                    list.linkedLayout.remove(list.checkWriteAll(), list.node(h, cursor));
                    removed++;
                }
                cursor = next;
            }
        } finally {
            list.exitLoop(h);
        }
        return removed;
    }

    /** The node at a position in list order, or {@link #NONE} at the size, found from the nearer end. */
    final long seek(int position) {
        int size = size();
        if (position == size) {
            return NONE;
        }
        return position < size / 2 ? step(head(), position) : step(tail(), position - size + 1);
    }

    // Cursors

    final int index(Header h, long cursor) {
        int index = Nodes.find(h, cursor);
        if (index < 0) {
            throw badCursor(h, cursor);
        }
        return index;
    }

    final int node(Header h, long cursor) {
        index(h, cursor);
        return Nodes.node(cursor);
    }

    private int walk(Header h, int start, long steps, boolean forward) {
        int node = start;
        for (long taken = 0; taken < steps && node != Nodes.NONE; taken++) {
            node = Nodes.step(h, node, forward);
        }
        return node;
    }

    private static RuntimeException badCursor(Header h, long cursor) {
        if (cursor == NONE) {
            return new IllegalArgumentException(
                    Names.of(h) + " was given the cursor NONE; test for it at either end, and in an empty list");
        }
        return new IllegalStateException("cursor 0x" + Long.toHexString(cursor) + " is no node of " + Names.of(h)
                + ": it is another list's, or was ended by a removal, clear() or trim(); test it with isValid");
    }
}
