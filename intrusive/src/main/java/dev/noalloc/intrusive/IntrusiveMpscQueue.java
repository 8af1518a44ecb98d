package dev.noalloc.intrusive;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded first-in, first-out queue for many producers and one consumer. It is lock-free at both ends: a thread
 * that stalls in mid-call holds up no other. What a thread did before offering an item is visible to the thread that
 * polls it. No successful call allocates.
 *
 * <p>The first thread to take from the queue becomes its consumer, and any other is refused until that one calls
 * {@link #detachConsumer()}.
 *
 * @param <T> the items' type
 */
@SuppressWarnings("ReferenceEquality") // A thread is an identity.
public final class IntrusiveMpscQueue<T> {
    // Producers push onto a stack. When the consumer runs dry it takes the whole stack in one exchange and reverses it,
    // so the two sides meet once a batch, and no link is ever half in the queue.

    /**
     * How many array elements one card of the collector covers. The two sides are that far apart, so they share neither
     * a card nor a cache line.
     */
    private static final int PADDING = 128;

    /** The top of the producers' stack, alone on its cache lines. */
    private static final int NEWEST = PADDING;

    /** The head of the consumer's batch, likewise. */
    private static final int OLDEST = 2 * PADDING;

    private final AtomicReferenceArray<@Nullable MpscLink<T>> ends = new AtomicReferenceArray<>(3 * PADDING);
    private final AtomicReference<@Nullable Thread> consumer = new AtomicReference<>();

    /** Creates an empty queue with no consumer yet. */
    public IntrusiveMpscQueue() {}

    /**
     * Appends {@code link}, from any thread. O(1), with a retry whenever another thread got in first.
     *
     * @throws IllegalStateException if the link is in any queue; of two racing offers of one link, exactly one throws
     */
    public void offer(MpscLink<T> link) {
        if (!tryOffer(link)) {
            throw new IllegalStateException(
                    "the link of a " + link.item.getClass().getName()
                            + " is already in a queue; wait until the consumer has polled it, or use tryOffer");
        }
    }

    /**
     * Appends {@code link}, or returns false if it is in any queue or another thread is just putting it there. A
     * refusal publishes nothing: fields that the caller wrote are not thereby visible to the consumer.
     *
     * @throws IllegalStateException if the item is a pooled object that is not on loan
     */
    public boolean tryOffer(MpscLink<T> link) {
        LinkHolder.joining(link.item, link);
        if (!link.claim()) {
            return false;
        }
        MpscLink<T> newest;
        do {
            newest = ends.get(NEWEST);
            link.next = newest;
        } while (!ends.compareAndSet(NEWEST, newest, link));
        return true;
    }

    /**
     * Removes and returns the oldest item, whose link may be offered again at once, or returns null when empty.
     * Amortised O(1): the call that starts a batch walks all of it.
     *
     * @throws IllegalStateException if another thread is the consumer
     */
    public @Nullable T poll() {
        MpscLink<T> link = oldest();
        return link == null ? null : take(link);
    }

    /**
     * Returns the oldest item without removing it, or null when empty. Costs the same as {@link #poll}.
     *
     * @throws IllegalStateException if another thread is the consumer
     */
    public @Nullable T peek() {
        MpscLink<T> link = oldest();
        return link == null ? null : link.item;
    }

    /** Like {@link #drain(int, Object, BiConsumer)}, for an action that needs no context. */
    public int drain(int limit, Consumer<? super T> action) {
        return this.<Consumer<? super T>>drain(limit, Objects.requireNonNull(action, "action"), Consumer::accept);
    }

    /**
     * Polls items and hands each to {@code action} until the queue is empty or {@code limit} is reached, and returns
     * how many. If the action throws, the items after its own stay queued.
     *
     * @throws IllegalArgumentException if {@code limit} is negative
     * @throws IllegalStateException if another thread is the consumer
     */
    public <C extends @Nullable Object> int drain(int limit, C context, BiConsumer<? super C, ? super T> action) {
        Objects.requireNonNull(action, "action");
        if (limit < 0) {
            throw new IllegalArgumentException("cannot drain " + limit + " items; give a limit of 0 or more");
        }
        for (int count = 0; count < limit; count++) {
            T item = poll();
            if (item == null) {
                return count;
            }
            action.accept(context, item);
        }
        return limit;
    }

    /**
     * Lets the next thread that takes from the queue become its consumer. Queued items stay. O(1).
     *
     * @throws IllegalStateException if another thread is the consumer
     */
    public void detachConsumer() {
        requireConsumer();
        consumer.set(null);
    }

    private @Nullable MpscLink<T> oldest() {
        requireConsumer();
        MpscLink<T> link = ends.get(OLDEST);
        return link != null || ends.get(NEWEST) == null ? link : startBatch();
    }

    private @Nullable MpscLink<T> startBatch() {
        MpscLink<T> reversed = null;
        MpscLink<T> link = ends.getAndSet(NEWEST, null);
        while (link != null) {
            MpscLink<T> older = link.next;
            link.next = reversed;
            reversed = link;
            link = older;
        }
        ends.lazySet(OLDEST, reversed);
        return reversed;
    }

    private T take(MpscLink<T> link) {
        ends.lazySet(OLDEST, link.next);
        T item = link.item;
        link.giveBack();
        return item;
    }

    private void requireConsumer() {
        if (consumer.get() != Thread.currentThread()) {
            becomeConsumer();
        }
    }

    private void becomeConsumer() {
        while (!consumer.compareAndSet(null, Thread.currentThread())) {
            Thread other = consumer.get();
            if (other != null) {
                throw new IllegalStateException(
                        "the queue has one consumer, " + other + ", so " + Thread.currentThread()
                                + " may only offer; to hand it over, call detachConsumer() on the consumer's thread");
            }
        }
    }
}
