package dev.noalloc.pools;

import dev.noalloc.intrusive.LinkTable;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The free and the active list of an {@link ObjectPool}, both oldest first.
 *
 * <p>The object released last stays in the active list until the next release, or until the order is asked for. The
 * cache misses of moving it then overlap those of the next object, which matters in a large pool.
 */
final class Roster<T extends Pooled> {
    static final int FREE = 0;
    static final int ACTIVE = 1;

    private static final int NO_SLOT = -1;

    final LinkTable<T> table;

    /** The slot of the object that is free, but not yet in the free list. */
    private int leaving = NO_SLOT;

    private int openLoops;

    Roster(int capacity) {
        table = new LinkTable<>(2, capacity);
    }

    /** Gives an object a new slot, as the newest free one. */
    void add(T object) {
        settle();
        object.active = false;
        object.slot = table.register(object);
        table.addLast(FREE, object);
    }

    /** Puts {@code successor} in the slot of an active object, and in the active list. */
    void replace(T object, T successor) {
        table.unregister(object);
        successor.slot = object.slot;
        table.register(successor.slot, successor);
        table.addLast(ACTIVE, successor);
    }

    /** Makes the oldest free object the newest active one; null if none is free. */
    @Nullable
    T activate() {
        if (table.isEmpty(FREE)) {
            settle();
        }
        T object = table.moveLastFrom(ACTIVE, FREE);
        if (object != null) {
            object.active = true;
        }
        return object;
    }

    void deactivate(T object) {
        // Not settle(): its move is rare while a pool fills, so the JIT compiler would not inline it.
        if (leaving != NO_SLOT) {
            table.moveSlotLast(FREE, leaving);
        }
        object.active = false;
        leaving = object.slot;
        if (openLoops != 0) {
            settle();
        }
    }

    boolean isActive(T object) {
        return object.active && table.isRegistered(object);
    }

    int activeCount() {
        return table.size(ACTIVE) - leavingCount();
    }

    int freeCount() {
        return table.size(FREE) + leavingCount();
    }

    @Nullable
    T oldestActive() {
        settle();
        return table.first(ACTIVE);
    }

    <C extends @Nullable Object> void forEach(int list, C context, BiConsumer<? super C, ? super T> action) {
        settle();
        openLoops++;
        try {
            table.forEach(list, context, action);
        } finally {
            openLoops--;
        }
    }

    /** Whether an object's flag agrees with the list that it is in. */
    boolean isInItsList(T object) {
        return object.active == (table.contains(ACTIVE, object) && object.slot != leaving);
    }

    private void settle() {
        if (leaving != NO_SLOT) {
            table.moveSlotLast(FREE, leaving);
            leaving = NO_SLOT;
        }
    }

    private int leavingCount() {
        return leaving == NO_SLOT ? 0 : 1;
    }
}
