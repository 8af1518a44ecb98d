package dev.noalloc.intrusive;

import java.util.NoSuchElementException;

/**
 * A queue that yields the item of the lowest {@code long} priority, and removes or reprioritises any item by its link in
 * O(log n). Equal priorities leave in an order that depends only on the calls made, but is not that of arrival: for
 * that, use {@link IntrusiveLongTree}. Unless it says otherwise, only growth allocates. For one thread at a time.
 *
 * @param <T> the items' type
 */
public final class IntrusiveLongPriorityQueue<T> extends QuaternaryHeap<T> {
    /**
     * Creates a queue with room for {@code initialCapacity} items. Beyond that it doubles, which allocates.
     *
     * @throws IllegalArgumentException if {@code initialCapacity} is negative or above 2<sup>28</sup>
     */
    public IntrusiveLongPriorityQueue(int initialCapacity) {
        super(initialCapacity);
    }

    /**
     * Adds {@code link}. O(log n), and O(1) on average for random priorities.
     *
     * @throws IllegalStateException if the link is in any priority queue, or this one holds 2<sup>28</sup> items
     */
    public void add(long priority, PriorityLink<T> link) {
        insert(priority, link);
    }

    /**
     * Raises or lowers the priority of a member. O(log n). A running loop counts it as moved.
     *
     * @throws IllegalStateException if the link is not in this queue
     */
    public void update(long priority, PriorityLink<T> link) {
        move(priority, link);
    }

    /**
     * Returns the priority of a member. O(1).
     *
     * @throws IllegalStateException if the link is not in this queue
     */
    public long priorityOf(PriorityLink<T> link) {
        return stored(link);
    }

    /**
     * Returns the lowest priority. O(1).
     *
     * @throws NoSuchElementException if the queue is empty
     */
    public long firstPriority() {
        return lowest();
    }
}
