package dev.noalloc.collections.internal.layout;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import org.jspecify.annotations.Nullable;

/**
 * The block of a priority queue: a heap with four children to an entry. An entry is three {@code long}s: a key that sorts
 * as its priority does, the number of its arrival, which breaks ties, and the item.
 */
public final class PriorityLayout extends Layout {
    private static final int ARRIVAL = Long.BYTES;
    private static final int ITEM = 2 * Long.BYTES;
    private static final int ENTRY_BYTES = 3 * Long.BYTES;
    private static final int CHILDREN = 4;

    /** More than a century of adds. It leaves room to subtract one arrival from another. */
    private static final long MAX_ARRIVALS = 1L << 62;

    /** For code that moves whole entries. */
    public static final Element ENTRY = new Element("Entry", ENTRY_BYTES, Long.BYTES, 0, "", "Entry");

    private final Element item;
    private final boolean doublePriorities;

    private PriorityLayout(ContainerKind kind, Element item) {
        super(kind, item.fingerprint(), Long.BYTES, item);
        this.item = item;
        doublePriorities = kind == ContainerKind.PRIORITY_QUEUE;
    }

    public static PriorityLayout byDouble(Element item) {
        return new PriorityLayout(ContainerKind.PRIORITY_QUEUE, item);
    }

    public static PriorityLayout byLong(Element item) {
        return new PriorityLayout(ContainerKind.LONG_PRIORITY_QUEUE, item);
    }

    /** Adding 0.0 makes -0.0 tie with it. */
    public static long keyOf(double priority) {
        return flipNegative(Double.doubleToRawLongBits(priority + 0.0));
    }

    public static double priorityOf(long key) {
        return Double.longBitsToDouble(flipNegative(key));
    }

    private static long flipNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    public static long key(Header h, int index) {
        return h.getLong(at(index));
    }

    public static long item(Header h, int index) {
        return h.getLong(at(index) + ITEM);
    }

    /** There must be room. */
    public static void add(Header h, long key, long item) {
        long hole = at(h.length++);
        h.checkInside(hole, ENTRY_BYTES);
        // Whatever is there arrived earlier, so only a lower key passes it.
        while (hole > 0 && key < h.loadLong(parentOf(hole))) {
            hole = move(h, parentOf(hole), hole);
        }
        store(h, hole, key, nextArrival(h), item);
    }

    /** Removes the first entry, which must exist. */
    public static void removeFirst(Header h) {
        sink(h, at(h.dropLast()), 0);
    }

    /** Removes the entry that holds an item and would come out soonest. Returns whether there was one. */
    public static boolean remove(Header h, long item) {
        long hole = -1;
        for (long at = 0; at < at(h.length()); at += ENTRY_BYTES) {
            if (h.getLong(at + ITEM) == item && (hole < 0 || isBefore(h, at, hole))) {
                hole = at;
            }
        }
        if (hole < 0) {
            return false;
        }
        // Each ancestor moves down a level, as if the entry had been the first.
        while (hole > 0) {
            hole = move(h, parentOf(hole), hole);
        }
        removeFirst(h);
        return true;
    }

    public static void clear(Header h) {
        h.truncate(0);
        h.word0 = 0;
    }

    /** Makes a heap of entries that are in any order, in O(n). */
    public static void heapify(Header h) {
        for (int index = Math.floorDiv(h.length() - 2, CHILDREN); index >= 0; index--) {
            sink(h, at(index), at(index));
        }
    }

    /** Puts the entry from {@code source} at {@code hole} or below it, and moves up the children that come before it. */
    private static void sink(Header h, long source, long hole) {
        h.checkInside(source, ENTRY_BYTES);
        long key = h.loadLong(source);
        long arrival = h.loadLong(source + ARRIVAL);
        long item = h.loadLong(source + ITEM);
        long last = at(h.length - 1);
        for (long child = firstChildOf(hole); child <= last; child = firstChildOf(hole)) {
            // The last entry stands in for missing children.
            long second = Math.min(child + ENTRY_BYTES, last);
            long third = Math.min(child + 2 * ENTRY_BYTES, last);
            long fourth = Math.min(child + 3 * ENTRY_BYTES, last);
            // No branch picks the least, since the processor would mispredict it half of the time.
            long key1 = h.loadLong(child);
            long key2 = h.loadLong(second);
            long key3 = h.loadLong(third);
            long key4 = h.loadLong(fourth);
            long leastKey = Math.min(Math.min(key1, key2), Math.min(key3, key4));
            long winner = Math.min(
                    Math.min(
                            rank(key1, leastKey, h.loadLong(child + ARRIVAL), 0),
                            rank(key2, leastKey, h.loadLong(second + ARRIVAL), 1)),
                    Math.min(
                            rank(key3, leastKey, h.loadLong(third + ARRIVAL), 2),
                            rank(key4, leastKey, h.loadLong(fourth + ARRIVAL), 3)));
            long leastArrival = (winner + Long.MIN_VALUE) >>> 2;
            if (before(key, arrival, leastKey, leastArrival) != 0) {
                break;
            }
            long least = child + (winner & 3) * ENTRY_BYTES;
            store(h, hole, leastKey, leastArrival, h.loadLong(least + ITEM));
            hole = least;
        }
        store(h, hole, key, arrival, item);
    }

    /** Orders the children that have the least key by arrival, and ends in the child's number. The others come last. */
    private static long rank(long key, long leastKey, long arrival, int child) {
        long larger = ((key - leastKey) | (leastKey - key)) >> 63;
        return (arrival << 2 | child | larger) + Long.MIN_VALUE;
    }

    private static boolean isBefore(Header h, long a, long b) {
        return before(h, a, b) != 0;
    }

    private static long before(Header h, long a, long b) {
        return before(h.getLong(a), h.getLong(a + ARRIVAL), h.getLong(b), h.getLong(b + ARRIVAL));
    }

    /** All ones if the first entry comes before the other, and else 0: the sign of a subtraction over both words. */
    private static long before(long key, long arrival, long otherKey, long otherArrival) {
        long difference = key - otherKey + ((arrival - otherArrival) >> 63);
        long overflow = (key ^ otherKey) & (key ^ difference);
        return (difference ^ overflow) >> 63;
    }

    /** Returns {@code from}, which is the new hole. */
    private static long move(Header h, long from, long to) {
        store(h, to, h.loadLong(from), h.loadLong(from + ARRIVAL), h.loadLong(from + ITEM));
        return from;
    }

    private static void store(Header h, long at, long key, long arrival, long item) {
        h.storeLong(at, key);
        h.storeLong(at + ARRIVAL, arrival);
        h.storeLong(at + ITEM, item);
    }

    private static long nextArrival(Header h) {
        return h.word0++;
    }

    private static long at(int index) {
        return (long) index * ENTRY_BYTES;
    }

    private static long firstChildOf(long at) {
        return at * CHILDREN + ENTRY_BYTES;
    }

    private static long parentOf(long at) {
        return (at - ENTRY_BYTES) / (CHILDREN * ENTRY_BYTES) * ENTRY_BYTES;
    }

    @Override
    public long bytes(int capacity) {
        return at(capacity);
    }

    @Override
    public void spans(Header h, int used, Spans out) {
        out.add(0, at(h.length()));
    }

    @Override
    long elementAt(Header h, int column, int index) {
        return at(index) + ITEM;
    }

    @Override
    @Nullable
    String firstDifference(Header a, Header b) {
        String ofItems = super.firstDifference(a, b);
        for (int index = 0; ofItems == null && index < Math.min(a.length(), b.length()); index++) {
            if (key(a, index) != key(b, index)) {
                return "[" + index + "].priority: " + print(key(a, index)) + " against " + print(key(b, index));
            }
        }
        return ofItems;
    }

    private String print(long key) {
        return doublePriorities ? Double.toString(priorityOf(key)) : Long.toString(key);
    }

    @Override
    void verifyWords(Header h) {
        invariant(h.word0 >= h.length && h.word0 <= MAX_ARRIVALS, "the number of arrivals is impossible", h.word0);
        invariant((h.word1 | h.word2) == 0, "an unused word is set", 0);
    }

    @Override
    void verify(Header h) {
        for (int index = 0; index < h.length(); index++) {
            long arrival = h.getLong(at(index) + ARRIVAL);
            invariant(arrival >= 0 && arrival < h.word0, "an entry has not arrived yet", index);
            invariant(index == 0 || isBefore(h, parentOf(at(index)), at(index)), "an entry is out of order", index);
            invariant(!doublePriorities || !Double.isNaN(priorityOf(key(h, index))), "a priority is NaN", index);
            invariant(
                    item.bytes() == Long.BYTES || item(h, index) == (int) item(h, index),
                    "an item is not an int",
                    index);
        }
    }
}
