package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;

/**
 * A collection that doubles its capacity when it is full, and shrinks only on {@link #trim}.
 *
 * <p>A call that needs more room changes nothing and throws {@link dev.noalloc.memory.HeapExhaustedException} if the
 * heap has none; {@link CollectionFullException} if growth is {@linkplain #setGrowable turned off} or a job writes it in
 * place; and {@link IllegalStateException} if it is pinned, or is not the top block of its stack.
 */
public abstract class GrowableCollection extends NativeCollection {
    private static final int MIN_GROWN_CAPACITY = 4;

    GrowableCollection(ManagerAccess manager, Layout layout) {
        super(manager, layout);
    }

    /** How many elements fit without growing. */
    public final int capacity() {
        return checkSize().capacity;
    }

    /**
     * Grows, if need be, so that {@code capacity} elements fit. O(n) if it grows. It at least doubles the capacity if the
     * heap has room, so calling it before each add is amortised O(1). With growth turned off, it gives just what is asked.
     */
    public final void ensureCapacity(int capacity) {
        Header h = checkStructural();
        Checks.notNegative(capacity, "capacity");
        if (capacity <= h.capacity) {
            return;
        }
        long wanted = Math.min(preferredRoom(h, h.capacity), layout.maxCapacity());
        for (; wanted > capacity; wanted = (wanted + capacity) / 2) {
            int rounded = layout.round((int) wanted);
            if (h.heap.tryResize(h, layout.bytes(h, rounded))) {
                setGrownCapacity(h, rounded);
                return;
            }
        }
        grow(h, capacity, capacity, 0);
    }

    /** The room that an {@code ensure} call tries first: twice the present room, or 0 if it must give just what is asked. */
    final long preferredRoom(Header h, long room) {
        return Layout.isGrowable(h) && !isClaimed(h) && manager.policy().ensuresCapacityGeometrically() ? 2 * room : 0;
    }

    /** Gives the spare capacity back to the heap, in O(n). Refused while pinned, and in a job that claims it. */
    public final void trim() {
        Header h = unclaimed(checkStructural(), "trim");
        trimCapacity(h);
        trimRest(h);
    }

    /** Gives back whatever spare room the block has besides its capacity. */
    void trimRest(Header h) {}

    private void trimCapacity(Header h) {
        int before = h.capacity;
        int capacity = layout.round(layout.leastCapacity(h));
        if (capacity == before) {
            return;
        }
        // Lets the heap refuse before anything is moved, because undoing the move would not bring back a linked list's
        // cursors.
        h.heap.resize(h, h.bytes);
        long bytes = layout.bytes(h, capacity);
        layout.beforeShrink(h, capacity);
        try {
            h.heap.resize(h, bytes);
        } catch (RuntimeException e) {
            Bytes.zero(h.segment, h.offset + bytes, h.bytes - bytes);
            layout.afterGrow(h, capacity);
            throw e;
        }
        h.capacity = capacity;
    }

    /** Whether adding to a full collection makes it grow, as it does at first. */
    public final boolean isGrowable() {
        return Layout.isGrowable(checkSize());
    }

    /** With false, adding to a full collection throws {@link CollectionFullException}. It holds for every view. */
    public final void setGrowable(boolean growable) {
        Layout.setGrowable(checkWriteAll(), growable);
    }

    /** Ensures room for {@code added} more elements. The block may move, and the header follows it. */
    final void makeRoom(Header h, int added) {
        if (h.length > h.capacity - added) {
            growBy(h, added, 0);
        }
    }

    static Header notEmpty(Header h) {
        if (h.length <= 0) {
            throw CollectionErrors.empty(h);
        }
        return h;
    }

    /** Grows so that {@code added} more elements fit. In the same step the block gains {@code extraBytes} at its end. */
    final void growBy(Header h, int added, long extraBytes) {
        long needed = (long) h.length + added;
        grow(h, needed, doubledCapacity(h, needed), extraBytes);
    }

    /** The capacity that {@link #growBy} would give, for {@code needed} elements in all. */
    final int grownCapacity(Header h, long needed) {
        return capacityFor(h, needed, doubledCapacity(h, needed));
    }

    /** Throws if growth is turned off. */
    private static long doubledCapacity(Header h, long needed) {
        if (!Layout.isGrowable(h)) {
            throw CollectionErrors.full(h, needed, "its growth is turned off; call ensureCapacity first");
        }
        return Math.max(2L * h.capacity, MIN_GROWN_CAPACITY);
    }

    private int capacityFor(Header h, long needed, long wanted) {
        if (needed > layout.maxCapacity()) {
            throw CollectionErrors.full(h, needed, "can never have more than " + layout.maxCapacity());
        }
        return layout.round((int) Math.min(Math.max(needed, wanted), layout.maxCapacity()));
    }

    private void grow(Header h, long needed, long wanted, long extraBytes) {
        if (isClaimed(h)) {
            throw CollectionErrors.full(
                    h,
                    needed,
                    "cannot grow in job \"" + manager.runningJob() + "\"; call ensureCapacity before scheduling it");
        }
        int capacity = capacityFor(h, needed, wanted);
        h.heap.resize(h, layout.bytes(h, capacity) + extraBytes);
        setGrownCapacity(h, capacity);
    }

    private void setGrownCapacity(Header h, int capacity) {
        int before = h.capacity;
        h.capacity = capacity;
        layout.afterGrow(h, before);
    }
}
