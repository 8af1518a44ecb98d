package dev.noalloc.collections;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the queues of every element type have in common: a ring, whose indexes count from its first element. */
public abstract class AbstractNativeQueue extends GrowableCollection {
    final RingShape ring;

    AbstractNativeQueue(ManagerAccess manager, RingShape ring) {
        super(manager, ring);
        this.ring = ring;
    }

    /** Removes every element in O(1), and keeps the capacity. */
    public final void clear() {
        Header h = restructure();
        h.length = 0;
        h.word0 = 0;
    }

    /** The header, with room for {@code count} more elements. */
    final Header roomFor(int count) {
        Header h = restructure();
        makeRoom(h, count);
        return h;
    }

    // Each of these returns the slot that it added or removed.

    static int pushFirst(Header h) {
        int slot = (h.word0 == 0 ? h.capacity : (int) h.word0) - 1;
        h.word0 = slot;
        h.length++;
        return slot;
    }

    static int pushLast(Header h) {
        return RingShape.slot(h, (int) h.length++);
    }

    static int popFirst(Header h) {
        int slot = (int) h.word0;
        h.word0 = RingShape.slot(h, 1);
        h.length--;
        return slot;
    }

    static int popLast(Header h) {
        return RingShape.slot(h, (int) --h.length);
    }

    static <Q extends AbstractNativeQueue, C extends @Nullable Object, F> int sweep(
            Q queue, C context, F filter, Sweep.Probe<Q, C, F> probe) {
        Objects.requireNonNull(filter, "filter");
        queue.ring.unwrap(queue.take());
        return Sweep.removeIf(queue, queue.ring.element, context, filter, probe);
    }
}
