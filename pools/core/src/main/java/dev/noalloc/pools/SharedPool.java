package dev.noalloc.pools;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bounded pool for any number of threads, virtual ones too. It keeps no state per thread, and any thread may release
 * what another acquired. What a thread does before a release happens-before the next acquisition of that object.
 *
 * <p>Unless it says otherwise, a method is O(1), does not allocate, and takes no lock while no thread waits. Objects are
 * lent in no promised order, and a newcomer may overtake a thread that waits. A reference is checked only until its
 * object is acquired again, which may be at once.
 *
 * @param <T> the objects' type
 */
public final class SharedPool<T extends Pooled> implements AutoCloseable {
    /** How long to sleep on a release that is under way, and may have missed the sleeper. */
    private static final long RECHECK_NANOS = 200_000;

    final SharedSlots slots;
    final Waiters waiters = new Waiters();

    /** An element changes only while its slot is returning, so the slot's state word publishes it. */
    private final Pooled[] objects;

    private final Supplier<? extends T> factory;
    private final String name;
    private final AtomicLong refusalCount = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();

    private SharedPool(List<T> made, Supplier<? extends T> factory) {
        this.factory = factory;
        objects = made.toArray(new Pooled[0]);
        slots = new SharedSlots(objects.length);
        name = "the shared pool of " + objects[0].kind();
    }

    /**
     * Makes {@code capacity} objects now. If the factory throws, those made so far are disposed of.
     *
     * @throws IllegalArgumentException unless the capacity is from 1 to 2<sup>28</sup>
     */
    public static <T extends Pooled> SharedPool<T> fixed(int capacity, Supplier<? extends T> factory) {
        Lifecycle.checkCapacity(capacity, capacity);
        Objects.requireNonNull(factory, "factory");
        List<T> made = new ArrayList<>(capacity);
        try {
            for (int slot = 0; slot < capacity; slot++) {
                T object = Lifecycle.adopt(factory);
                object.slot = slot;
                made.add(object);
            }
        } catch (RuntimeException | Error e) {
            Lifecycle.disposeAll(made, e);
        }
        return new SharedPool<>(made, factory);
    }

    /**
     * Lends out a free object, without waiting.
     *
     * @throws PoolExhaustedException if none is free
     * @throws IllegalStateException if the pool is closed
     */
    public T acquire() {
        T object = tryAcquire();
        if (object == null) {
            throw new PoolExhaustedException(name, objects.length);
        }
        return object;
    }

    /** Like {@link #acquire}, but returns null if none is free. */
    public @Nullable T tryAcquire() {
        T object = poll();
        return object != null ? object : refuse();
    }

    /**
     * Like {@link #tryAcquire()}, but waits up to {@code timeout} for a release; 0 or less does not wait. It allocates only
     * when more threads wait than have before, or more than 64.
     *
     * @throws InterruptedException if the thread is interrupted on entry or while it waits; it then holds no object
     * @throws IllegalStateException if the pool is closed, before or during the wait
     */
    public @Nullable T tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
        long timeoutNanos = unit.toNanos(timeout);
        requireUninterrupted();
        T object = poll();
        if (object == null && timeoutNanos > 0) {
            object = await(timeoutNanos);
        }
        return object != null ? object : refuse();
    }

    /**
     * Resets {@code object}, unlinks its links, and frees it, all on the calling thread. If {@code reset} throws, it is
     * still active. Once the pool is closed, the object is then disposed of.
     *
     * @throws IllegalStateException if it is not active in this pool; of two racing releases exactly one succeeds
     */
    public void release(T object) {
        long state = beginReturn(object);
        try {
            object.requireUnlinkable();
            object.reset();
            object.leaveContainers();
        } catch (Throwable e) {
            slots.abandonReturn(object.slot, state);
            throw e;
        }
        finishReturn(object.slot, state);
    }

    /**
     * Ends the use of an object that is unfit for reuse. It is unlinked and disposed of without a {@code reset}, and the
     * factory allocates a free one in its place, on the calling thread. If the factory throws, it is still active.
     *
     * @throws IllegalStateException if it is not active in this pool
     */
    public void discard(T object) {
        long state = beginReturn(object);
        int slot = object.slot;
        try {
            object.requireUnlinkable();
            T successor = Lifecycle.adopt(factory);
            successor.slot = slot;
            objects[slot] = successor;
        } catch (Throwable e) {
            slots.abandonReturn(slot, state);
            throw e;
        }
        try {
            finishReturn(slot, state);
        } finally {
            Lifecycle.disposeAll(List.of(object), null);
        }
    }

    /** Returns the number of objects that the pool was made with. */
    public int capacity() {
        return objects.length;
    }

    /** Counts the free objects, in O(n). It is an estimate while other threads use the pool. */
    public int freeCount() {
        return slots.countFree();
    }

    /** Counts the objects on loan, in O(n). It is an estimate while other threads use the pool. */
    public int activeCount() {
        return slots.countActive();
    }

    /** Returns how many calls to acquire have ended without an object because none was free. */
    public long refusalCount() {
        return refusalCount.get();
    }

    /**
     * Refuses further loans, fails the threads that wait, and disposes of the free objects. One that is on loan is disposed
     * of when it is released. This is O(n), allocates, and waits for releases under way. A second call does nothing.
     *
     * @throws IllegalStateException with nothing changed, if the pool's own factory or {@code reset} calls it; or
     *     afterwards, if any objects were still active
     */
    @Override
    public void close() {
        if (!closed.get() && slots.isReturningOn(threadId())) {
            throw new IllegalStateException(name + " cannot be closed by its own factory or reset(); do so afterwards");
        }
        if (closed.getAndSet(true)) {
            return;
        }
        waiters.wakeAll();
        while (slots.isAnyReturning()) {
            LockSupport.parkNanos(this, RECHECK_NANOS);
        }
        List<Pooled> idle = retireFree();
        int active = activeCount();
        Lifecycle.disposeAll(
                idle,
                active == 0
                        ? null
                        : new IllegalStateException(name + " was closed with " + active
                                + " still active; each is disposed of when it is released"));
    }

    /** Checks every slot, in O(n), while no other thread uses the pool; a fault throws {@link IllegalStateException}. */
    public void verify() {
        for (int slot = 0; slot < objects.length; slot++) {
            if (objects[slot].slot != slot) {
                throw new IllegalStateException(name + " is corrupt: slot " + slot + " and its object disagree");
            }
        }
        if (!slots.isSound()) {
            throw new IllegalStateException(name + " is corrupt: its free objects and their stack disagree");
        }
    }

    @SuppressWarnings("unchecked") // Only the factory fills the array.
    private @Nullable T poll() {
        requireOpen();
        int slot = slots.claim((int) threadId());
        if (slot == SharedSlots.NONE) {
            return null;
        }
        Pooled object = objects[slot];
        object.markLent();
        return (T) object;
    }

    private @Nullable T refuse() {
        requireOpen(); // A racing close() may be what emptied the pool.
        refusalCount.incrementAndGet();
        return null;
    }

    private @Nullable T await(long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        Waiters.Ticket ticket = waiters.enter();
        try {
            while (true) {
                boolean unannounced = slots.isStripeReturning();
                T object = poll();
                long leftNanos = timeoutNanos - (System.nanoTime() - start);
                if (object != null || leftNanos <= 0) {
                    return object;
                }
                LockSupport.parkNanos(this, unannounced ? Math.min(leftNanos, RECHECK_NANOS) : leftNanos);
                requireUninterrupted();
                waiters.stay(ticket);
            }
        } finally {
            waiters.leave(ticket);
        }
    }

    private long beginReturn(T object) {
        int slot = object.slot;
        if (slot >= objects.length) {
            throw notActive(object);
        }
        // The state is read first: if it has not changed by the swap, then neither has the slot's object.
        long state = slots.state(slot);
        if (!owns(object) || !slots.beginReturn(slot, state, threadId())) {
            throw notActive(object);
        }
        return state;
    }

    private void finishReturn(int slot, long state) {
        slots.finishReturn(slot, state);
        if (waiters.anyQueued()) {
            waiters.wakeOne();
        }
        if (closed.get()) {
            Lifecycle.disposeAll(retireFree(), null);
        }
    }

    private List<Pooled> retireFree() {
        List<Pooled> idle = new ArrayList<>();
        for (int slot = slots.retireOne(); slot != SharedSlots.NONE; slot = slots.retireOne()) {
            idle.add(objects[slot]);
        }
        return idle;
    }

    @SuppressWarnings("ReferenceEquality") // A pool lends identities, whatever a subclass makes of equals.
    private boolean owns(Pooled object) {
        return object.slot < objects.length && objects[object.slot] == object;
    }

    private static long threadId() {
        return Thread.currentThread().getId();
    }

    private void requireOpen() {
        if (closed.get()) {
            throw new IllegalStateException(name + " is closed");
        }
    }

    private void requireUninterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("interrupted while acquiring from " + name);
        }
    }

    private IllegalStateException notActive(T object) {
        return owns(object)
                ? Lifecycle.releasedAlready(object, name, "give each loan one owner, who releases it once")
                : Lifecycle.foreign(object, name);
    }
}
