package dev.noalloc.pools;

import dev.noalloc.intrusive.LinkTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool of reusable objects: a free list and an active list, both oldest first, so that a released object rests as
 * long as possible.
 *
 * <p>A reference is checked only until its object is acquired again. Whatever may outlive a release should keep the
 * {@linkplain #handleOf handle}, which is never accepted again. Every other pool treats it as stale, so its number
 * depends on how many pools the process has made.
 *
 * <p>A busy pool puts off the moves in its lists. The next call that needs the active objects' order, or that makes an
 * object, catches up in O(capacity), which is amortised O(1) for each acquisition.
 *
 * <p>Unless it says otherwise, a method is O(1) and does not allocate. Passing an object that is not active in this pool
 * throws {@link IllegalStateException}, as does changing a closed pool, or changing a pool from its own factory or hooks.
 * So does releasing an object from the comparator or key function of a container that holds it. A refused call changes
 * nothing. A pool serves one thread at a time, and does not check that.
 *
 * @param <T> the objects' type
 */
public final class ObjectPool<T extends Pooled> implements AutoCloseable {
    /** Room to retire a few slots before the table has to grow. */
    private static final int SPARE_SLOTS = 8;

    // Not an enum: the state is stored twice in each release, and a reference would pay a write barrier.
    private static final byte OPEN = 0;
    private static final byte IN_CALLBACK = 1;
    private static final byte CLOSED = 2;

    final LinkTable<T> table;
    private final Roster<T> roster;
    private final ActiveSlots<T> active;
    private final HandleQueue deferred = new HandleQueue(handle -> get(handle) != null);
    private final Supplier<? extends T> factory;
    private final int maxCapacity;

    /** The maximum, or the most that any pool holds if that is less. */
    private final int limit;

    private final long handleKey = HandleKeys.next();
    private final PoolCounters counters = new PoolCounters(this);
    private String kind = "objects";
    private byte state = OPEN;
    private int peakActiveCount;
    private long refusalCount;

    private ObjectPool(int initialCapacity, int maxCapacity, Supplier<? extends T> factory) {
        limit = Math.min(maxCapacity, Lifecycle.MAX_CAPACITY);
        Lifecycle.checkCapacity(initialCapacity, limit);
        this.factory = Objects.requireNonNull(factory, "factory");
        this.maxCapacity = maxCapacity;
        roster = new Roster<>(initialCapacity + SPARE_SLOTS);
        table = roster.table;
        active = roster.active;
    }

    /** Makes {@code capacity} objects now, and never more. Otherwise like {@link #growable}. */
    public static <T extends Pooled> ObjectPool<T> fixed(int capacity, Supplier<? extends T> factory) {
        return growable(capacity, capacity, factory);
    }

    /**
     * Makes {@code initialCapacity} objects now, and one more whenever none is free, up to {@code maxCapacity}. If the
     * factory throws here, the objects made so far are disposed of. No pool holds more than 2<sup>28</sup> objects, so
     * a larger maximum, such as {@link Integer#MAX_VALUE}, sets no limit of its own.
     *
     * @throws IllegalArgumentException unless the maximum is positive, and the pool can hold the initial number
     */
    public static <T extends Pooled> ObjectPool<T> growable(
            int initialCapacity, int maxCapacity, Supplier<? extends T> factory) {
        ObjectPool<T> pool = new ObjectPool<>(initialCapacity, maxCapacity, factory);
        try {
            pool.ensureCapacity(initialCapacity);
        } catch (RuntimeException | Error e) {
            Lifecycle.disposeAll(pool.evictAll(), e);
        }
        return pool;
    }

    /**
     * Makes objects until there are {@code capacity}, so that acquiring so many will not allocate.
     *
     * @throws IllegalArgumentException if that is negative or above {@link #maxCapacity}
     */
    public void ensureCapacity(int capacity) {
        requireOpen();
        Lifecycle.checkCapacity(capacity, limit);
        while (capacity() < capacity) {
            addObject();
        }
    }

    /**
     * Lends out the object that has been free longest. It allocates only to grow.
     *
     * @throws PoolExhaustedException if none is free and the pool may not grow
     */
    public T acquire() {
        T object = tryAcquire();
        if (object == null) {
            throw new PoolExhaustedException(name(), limit);
        }
        return object;
    }

    /** Like {@link #acquire}, but returns null when the pool is exhausted. */
    public @Nullable T tryAcquire() {
        requireOpen();
        T object = roster.activate();
        if (object == null) {
            if (capacity() == limit) {
                refusalCount++;
                return null;
            }
            addObject();
            object = roster.activate();
        }
        peakActiveCount = Math.max(peakActiveCount, activeCount());
        return object;
    }

    /** Like {@link #acquire}, but an exhausted pool first releases the object that has been active longest. */
    public T acquireOrRecycleOldest() {
        if (activeCount() == limit) {
            release(Objects.requireNonNull(roster.oldestActive()));
        }
        return acquire();
    }

    /** Resets {@code object}, unlinks its links, makes its handle stale, and puts it at the back of the free list. */
    public void release(T object) {
        requireOpen();
        requireActive(object);
        object.requireUnlinkable();
        state = IN_CALLBACK;
        try {
            object.reset();
            object.leaveContainers();
        } finally {
            state = OPEN;
        }
        endLoan(object);
    }

    /** Like {@link #release(Pooled)}; a stale or null handle throws {@link IllegalStateException}. */
    public void release(long handle) {
        release(resolve(handle));
    }

    /** Like {@link #release(long)}, but returns false for a stale or null handle. */
    public boolean tryRelease(long handle) {
        requireOpen();
        T object = get(handle);
        if (object != null) {
            release(object);
        }
        return object != null;
    }

    /** Releases every active object, oldest first, in O(n). If a {@code reset} throws, it and the later ones stay. */
    public void releaseAll() {
        requireOpen();
        for (T object = roster.oldestActive(); object != null; object = roster.oldestActive()) {
            release(object);
        }
    }

    /**
     * Queues the release of {@code object} for {@link #releaseDeferred}, in amortised O(1). It stays active until then. If
     * it is released some other way first, the request lapses, and never releases the object from its next user.
     *
     * @return false if its release was queued already
     */
    public boolean deferRelease(T object) {
        requireOpen();
        long handle = handleOf(object);
        if (object.deferred) {
            return false;
        }
        deferred.add(handle);
        object.deferred = true;
        return true;
    }

    /** Like {@link #deferRelease(Pooled)}; a stale or null handle throws {@link IllegalStateException}. */
    public boolean deferRelease(long handle) {
        return deferRelease(resolve(handle));
    }

    /**
     * Carries out the queued releases in the order asked, in time linear in their number, and returns that number. If a
     * {@code reset} throws, it and the later ones stay queued.
     */
    public int releaseDeferred() {
        requireOpen();
        int released = 0;
        for (; !deferred.isEmpty(); deferred.drop()) {
            if (tryRelease(deferred.peek())) {
                released++;
            }
        }
        return released;
    }

    /**
     * Ends the use of an object that is unfit for reuse. It is unlinked and disposed of without a {@code reset}, and the
     * factory allocates a free one in its place. If the factory throws, {@code object} is still active.
     */
    public void discard(T object) {
        requireOpen();
        requireActive(object);
        object.requireUnlinkable();
        T successor = make();
        successor.generation = object.generation;
        roster.replace(object, successor);
        endLoan(successor);
        state = IN_CALLBACK;
        try {
            object.leaveContainers();
            object.dispose();
        } finally {
            state = OPEN;
        }
    }

    /** Returns a number, never 0, that stands for {@code object} until it is released. */
    public long handleOf(T object) {
        requireActive(object);
        return ((long) object.generation << Integer.SIZE | object.slot) ^ handleKey;
    }

    /** Returns the object that {@code handle} stands for, or null if the handle is stale, 0 or another pool's. */
    public @Nullable T get(long handle) {
        long loan = handle ^ handleKey;
        int slot = (int) loan;
        T object = slot >= 0 && slot < table.slotCount() ? table.get(slot) : null;
        return object != null && object.generation == (int) (loan >>> Integer.SIZE) && isActive(object) ? object : null;
    }

    /** Tells whether {@code object} is on loan from this pool. */
    public boolean isActive(T object) {
        return roster.isActive(object);
    }

    /** Like {@link #forEachActive(Object, BiConsumer)}, for an action that needs no context. */
    public void forEachActive(Consumer<? super T> action) {
        forEachActive(Objects.requireNonNull(action, "action"), Consumer::accept);
    }

    /**
     * Visits the active objects, oldest first, in amortised O(n). The action may acquire, release any object, and loop again: each
     * object that stays active is visited once, and those acquired meanwhile are not.
     */
    public <C extends @Nullable Object> void forEachActive(C context, BiConsumer<? super C, ? super T> action) {
        roster.forEachActive(context, Objects.requireNonNull(action, "action"));
    }

    /** Like {@link #forEachBySlot(Object, BiConsumer)}, for an action that needs no context. */
    @SuppressWarnings("unchecked") // The loop gives the action only this pool's objects.
    public void forEachBySlot(Consumer<? super T> action) {
        SlotLoop loop = SlotLoops.of(Objects.requireNonNull(action, "action"));
        active.forEach(loop, (Consumer<Pooled>) action, loop);
    }

    /**
     * Like {@link #forEachActive(Object, BiConsumer)}, but in slot order. That is the order in which the objects were
     * made, and so usually their order in memory, which makes this the loop for the work of each frame. It is
     * O(n + capacity / 64). The first call with each class of action allocates, to load a copy of the loop in which the JIT
     * compiler can inline that action. So does a loop that nests more than four deep, and deeper than any before.
     */
    public <C extends @Nullable Object> void forEachBySlot(C context, BiConsumer<? super C, ? super T> action) {
        active.forEach(SlotLoops.of(Objects.requireNonNull(action, "action")), context, action);
    }

    /**
     * Returns the lowest slot whose object is active, or -1 if none is. It starts a loop with no lambda, which can stop
     * early or change local variables:
     *
     * <pre>{@code
     * for (int slot = pool.firstSlot(); slot >= 0; slot = pool.nextSlot(slot)) {
     *     Spark spark = pool.atSlot(slot);
     * }
     * }</pre>
     *
     * <p>The body may acquire, release any object, and loop again. Unlike {@link #forEachBySlot}, the loop does visit an
     * object that was acquired meanwhile, if its slot lies ahead. A whole loop is O(n + capacity / 64).
     */
    public int firstSlot() {
        return active.first();
    }

    /**
     * Returns the lowest slot above {@code slot} whose object is active, or -1 if none is. The object in {@code slot}
     * may have been released. See {@link #firstSlot}.
     *
     * @throws IllegalArgumentException if {@code slot} is negative
     */
    public int nextSlot(int slot) {
        return active.after(slot);
    }

    /**
     * Returns the active object in {@code slot}. A slot outlives a release, so keep a handle to find an object later.
     *
     * @throws IllegalStateException if the slot has no active object
     */
    public T atSlot(int slot) {
        T[] objects = active.objects();
        T object = slot >= 0 && slot < objects.length ? objects[slot] : null;
        // The caller is about to read the object, so asking it costs less than asking the bitmap.
        if (object == null || !object.isLent()) {
            throw noneActiveIn(slot);
        }
        return object;
    }

    /** Returns the number of objects on loan, those with a deferred release included. */
    public int activeCount() {
        return roster.activeCount();
    }

    /** Returns the number of objects that are made and not on loan. */
    public int freeCount() {
        return roster.freeCount();
    }

    /** Returns the number of objects, active and free. */
    public int capacity() {
        return activeCount() + freeCount();
    }

    /** Returns the number of objects that the pool may grow to. */
    public int maxCapacity() {
        return maxCapacity;
    }

    /** Returns the most objects that have been on loan at once. */
    public int peakActiveCount() {
        return peakActiveCount;
    }

    /** Returns how often {@link #acquire} or {@link #tryAcquire} has found the pool exhausted. */
    public long refusalCount() {
        return refusalCount;
    }

    /** Returns the counts that any thread may read: the same object every time. Any thread may call it. */
    public PoolCounters counters() {
        return counters;
    }

    /**
     * Unlinks and disposes of every object, active or free, even if some hooks throw. It is O(n) and allocates. A second
     * call does nothing.
     *
     * @throws IllegalStateException afterwards, if any were still active, naming the oldest
     */
    @Override
    public void close() {
        if (state != CLOSED) {
            requireOpen();
            forEachActive(object -> object.requireUnlinkable());
            IllegalStateException leak = activeCount() == 0 ? null : leak();
            Lifecycle.disposeAll(evictAll(), leak);
        }
    }

    /** Checks every object, in O(n) and allocating, and throws {@link IllegalStateException} at the first fault. */
    public void verify() {
        table.verify();
        String fault = RosterReport.firstFault(roster, deferred.countLive());
        if (fault != null) {
            throw new IllegalStateException(name() + " is corrupt: " + fault);
        }
    }

    /** Returns the kind of object and the counts. It allocates. */
    @Override
    public String toString() {
        return name() + ": " + activeCount() + " active, " + freeCount() + " free, at most " + maxCapacity;
    }

    private void endLoan(T object) {
        object.deferred = false;
        if (++object.generation == Pooled.UNADOPTED) {
            retireSlot(object);
        } else {
            roster.deactivate(object);
        }
    }

    /** The slot has used up its generations, so the object moves to one that no handle has named. */
    private void retireSlot(T object) {
        roster.remove(object);
        roster.add(object);
        object.generation = Lifecycle.FIRST_GENERATION;
    }

    /** The tables grow first, so that an object that has been made is never dropped without its disposal. */
    private void addObject() {
        roster.makeRoom();
        deferred.reserve(table.capacity());
        T object = make();
        roster.add(object);
        if (object.slot == 0) {
            kind = object.kind();
        }
    }

    private T make() {
        state = IN_CALLBACK;
        try {
            return Lifecycle.adopt(factory);
        } finally {
            state = OPEN;
        }
    }

    private List<T> evictAll() {
        List<T> objects = new ArrayList<>(capacity());
        roster.followLinks(Roster.ACTIVE, objects, List::add);
        roster.followLinks(Roster.FREE, objects, List::add);
        objects.forEach(roster::remove);
        state = CLOSED;
        return objects;
    }

    private T resolve(long handle) {
        T object = get(handle);
        if (object == null) {
            throw state == OPEN ? stale(handle) : notOpen();
        }
        return object;
    }

    private void requireOpen() {
        if (state != OPEN) {
            throw notOpen();
        }
    }

    private void requireActive(T object) {
        if (!isActive(object)) {
            throw state == CLOSED ? notOpen() : notActive(object);
        }
    }

    private String name() {
        return "the pool of " + kind;
    }

    private IllegalStateException notOpen() {
        return new IllegalStateException(
                state == CLOSED
                        ? name() + " is closed"
                        : name() + " cannot be changed by its own factory, reset() or dispose(); do so afterwards");
    }

    private IllegalStateException notActive(T object) {
        return table.isRegistered(object)
                ? Lifecycle.releasedAlready(object, name(), "keep a handle where a reference may outlive its release")
                : Lifecycle.foreign(object, name());
    }

    private IllegalStateException noneActiveIn(int slot) {
        return new IllegalStateException("slot " + slot + " of " + name()
                + " has no active object; take the slot from firstSlot() or nextSlot(), and use it before any release");
    }

    private IllegalStateException stale(long handle) {
        return new IllegalStateException("handle 0x" + Long.toHexString(handle) + " names no active object in " + name()
                + ": it is stale, null or another pool's; test it with get(), or call tryRelease()");
    }

    private IllegalStateException leak() {
        return new IllegalStateException(name() + " was closed with " + activeCount() + " still active: "
                + RosterReport.oldestActive(roster) + "; release each, or call releaseAll() before close()");
    }
}
