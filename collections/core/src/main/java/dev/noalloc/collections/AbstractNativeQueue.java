package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.RingLayout;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the queues of every element type have in common: a ring, whose indexes count from its first element. */
public abstract class AbstractNativeQueue extends GrowableCollection {
    final RingLayout ring;

    AbstractNativeQueue(ManagerAccess manager, RingLayout ring) {
        super(manager, ring);
        this.ring = ring;
    }

    /** Removes every element in O(1), and keeps the capacity. */
    public final void clear() {
        Header h = checkStructural();
        h.truncate(0);
        RingLayout.setHead(h, 0);
    }

    /** The header, with room for {@code count} more elements. */
    final Header roomFor(int count) {
        Header h = checkStructural();
        makeRoom(h, count);
        return h;
    }

    // Each of these returns the slot that it added or removed.

    static int pushFirst(Header h) {
        int slot = (RingLayout.head(h) == 0 ? h.capacity : RingLayout.head(h)) - 1;
        RingLayout.setHead(h, slot);
        h.length++;
        return slot;
    }

    static int pushLast(Header h) {
        return RingLayout.slot(h, h.length++);
    }

    static int popFirst(Header h) {
        int slot = RingLayout.head(h);
        RingLayout.setHead(h, RingLayout.slot(h, 1));
        h.dropLast();
        return slot;
    }

    static int popLast(Header h) {
        return RingLayout.slot(h, h.dropLast());
    }

    static <Q extends AbstractNativeQueue, C extends @Nullable Object, F> int removeIf(
            Q queue, C context, F filter, RemoveIf.Probe<Q, C, F> probe) {
        Objects.requireNonNull(filter, "filter");
        queue.ring.unwrap(queue.checkRemove());
        return RemoveIf.removeIf(queue, queue.ring.element, context, filter, probe);
    }
}
