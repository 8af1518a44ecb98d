package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.PriorityLayout;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import org.jspecify.annotations.Nullable;

/** What the priority queues of every type have in common: a heap of entries, in one block that can grow. */
public abstract class AbstractNativePriorityQueue extends GrowableCollection {
    AbstractNativePriorityQueue(ManagerAccess manager, PriorityLayout layout) {
        super(manager, layout);
    }

    /** Removes every item in O(1), and keeps the capacity. */
    public final void clear() {
        PriorityLayout.clear(checkStructural());
    }

    final void push(long item, long key) {
        Header h = checkStructural();
        makeRoom(h, 1);
        PriorityLayout.add(h, key, item);
    }

    final long pop() {
        Header h = notEmpty(checkRemove());
        long item = PriorityLayout.item(h, 0);
        PriorityLayout.removeFirst(h);
        return item;
    }

    final boolean has(long item) {
        Header h = checkReadAll();
        for (int index = 0; index < h.length(); index++) {
            if (PriorityLayout.item(h, index) == item) {
                return true;
            }
        }
        return false;
    }

    static <Q extends AbstractNativePriorityQueue, C extends @Nullable Object, F> int removeIf(
            Q queue, C context, F filter, RemoveIf.Probe<Q, C, F> probe) {
        Header h = queue.checkRemove();
        long stamp = h.stamp;
        int length = h.length();
        try {
            return RemoveIf.removeIf(queue, PriorityLayout.ENTRY, context, filter, probe);
        } finally {
            if (h.stamp == stamp && h.length() < length) {
                PriorityLayout.heapify(h);
            }
        }
    }

    static double exactly(long priority, String queueOfLongs) {
        double widened = (double) priority;
        // The largest long rounds up to 2^63, which the cast would bring down again.
        if ((long) widened != priority || priority == Long.MAX_VALUE) {
            throw rounded(priority, queueOfLongs);
        }
        return widened;
    }

    private static IllegalArgumentException rounded(long priority, String queueOfLongs) {
        return new IllegalArgumentException("this queue's priorities are doubles, which would round " + priority
                + "; use a " + queueOfLongs + ", or cast the priority to double if it may be rounded");
    }

    static IllegalArgumentException notANumber(long item) {
        return new IllegalArgumentException(
                "the priority of item " + item + " is NaN, which has no order; use an infinity to put it last");
    }
}
