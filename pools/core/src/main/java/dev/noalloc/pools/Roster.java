package dev.noalloc.pools;

import dev.noalloc.intrusive.LinkTable;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The free and the active list of an {@link ObjectPool}, both oldest first, and the indexes that its loops use.
 *
 * <p>A released object waits in a queue, and keeps its links until the lists are asked for or it is acquired again. In
 * a busy pool it then moves once for each loan instead of twice, or not at all if nobody asks for the order.
 */
final class Roster<T extends Pooled> {
    static final int FREE = 0;
    static final int ACTIVE = 1;

    final LinkTable<T> table;
    final ActiveSlots<T> active;
    private final ActiveOrder order;

    /** The objects that are free but still in the active list. All were released after those in the free list. */
    private SlotQueue leaving;

    /** While it has moves put off the free list is empty, so no object that joins from there overtakes them. */
    private Arrivals arrivals;

    private int activeCount;

    /** The open loops that follow links, and so must not meet an object that is leaving. */
    private int linkLoops;

    Roster(int capacity) {
        table = new LinkTable<>(2, capacity);
        active = new ActiveSlots<>(capacity);
        order = new ActiveOrder(capacity);
        leaving = new SlotQueue(capacity);
        arrivals = new Arrivals(table, capacity);
    }

    /** Grows the tables if they are full, so that the next {@link #add} cannot fail. */
    void makeRoom() {
        settle();
        if (table.slotCount() == order.capacity()) {
            grow();
        }
    }

    /** Gives an object a new slot, as the newest free one. */
    void add(T object) {
        makeRoom();
        object.slot = table.register(object);
        active.seat(object);
        table.addLast(FREE, object);
    }

    /** Takes an object out of its slot for good. It must not be leaving. */
    void remove(T object) {
        arrivals.settle();
        if (isActive(object)) {
            forget(object.slot);
        }
        table.unregister(object);
        active.vacate(object.slot);
    }

    /** Puts {@code successor} in the slot of an active object, and in the active list. */
    void replace(T object, T successor) {
        arrivals.settle();
        table.unregister(object);
        successor.slot = object.slot;
        table.register(successor.slot, successor);
        active.seat(successor);
        table.addLast(ACTIVE, successor);
    }

    /** Makes the oldest free object the newest active one; null if none is free. */
    @Nullable
    T activate() {
        int slot;
        if (table.size(FREE) != 0) {
            slot = Objects.requireNonNull(table.first(FREE)).slot;
            table.moveSlotLast(ACTIVE, slot);
        } else if (leaving.size() != 0) {
            slot = leaving.remove();
            arrivals.add(slot);
        } else {
            return null;
        }
        active.add(slot);
        activeCount++;
        T object = active.objects()[slot];
        object.markLent();
        return object;
    }

    void deactivate(T object) {
        forget(object.slot);
        leaving.add(object.slot);
        if (linkLoops != 0) {
            settle();
        }
    }

    boolean isActive(T object) {
        return table.isRegistered(object) && active.contains(object.slot);
    }

    int activeCount() {
        return activeCount;
    }

    int freeCount() {
        return table.size(FREE) + leaving.size();
    }

    @Nullable
    T oldestActive() {
        settle();
        return table.first(ACTIVE);
    }

    <C extends @Nullable Object> void forEachActive(C context, BiConsumer<? super C, ? super T> action) {
        if (order.isLooping()) {
            followLinks(ACTIVE, context, action);
        } else {
            arrivals.settle();
            order.update(table, active, activeCount);
            order.forEach(active.objects(), context, action);
        }
    }

    <C extends @Nullable Object> void followLinks(int list, C context, BiConsumer<? super C, ? super T> action) {
        settle();
        linkLoops++;
        try {
            table.forEach(list, context, action);
        } finally {
            linkLoops--;
        }
    }

    /** Makes every move that was put off. That is amortised O(1) for each acquisition and release. */
    private void settle() {
        arrivals.settle();
        while (leaving.size() != 0) {
            table.moveSlotLast(FREE, leaving.remove());
        }
    }

    private void forget(int slot) {
        active.remove(slot);
        order.remove(slot);
        activeCount--;
    }

    /** Grows by half. No object may be leaving. The order goes last, since its capacity stands for all. */
    private void grow() {
        int capacity = order.capacity() + order.capacity() / 2 + 1;
        table.ensureCapacity(capacity);
        leaving = new SlotQueue(capacity);
        arrivals = new Arrivals(table, capacity);
        active.grow(capacity);
        order.grow(capacity);
    }
}
