package dev.noalloc.intrusive;

import java.util.NoSuchElementException;

/**
 * Like {@link IntrusiveLongPriorityQueue}, for {@code double} priorities such as the costs of paths. They are kept
 * exactly, in the order of {@link Double#compare}; NaN is refused.
 *
 * @param <T> the items' type
 */
public final class IntrusiveDoublePriorityQueue<T> extends QuaternaryHeap<T> {
    /**
     * Creates a queue with room for {@code initialCapacity} items. Beyond that it doubles, which allocates.
     *
     * @throws IllegalArgumentException if {@code initialCapacity} is negative or above 2<sup>28</sup>
     */
    public IntrusiveDoublePriorityQueue(int initialCapacity) {
        super(initialCapacity);
    }

    /**
     * Adds {@code link}. O(log n), and O(1) on average for random priorities.
     *
     * @throws IllegalArgumentException if {@code priority} is NaN
     * @throws IllegalStateException if the link is in any priority queue, or this one holds 2<sup>28</sup> items
     */
    public void add(double priority, PriorityLink<T> link) {
        insert(encode(priority), link);
    }

    /**
     * As {@link #add(double, PriorityLink)} for a whole number, which Java would otherwise round without a warning.
     *
     * @throws IllegalArgumentException if no {@code double} is exactly {@code priority}
     */
    public void add(long priority, PriorityLink<T> link) {
        add(exactly(priority), link);
    }

    /**
     * Raises or lowers the priority of a member. O(log n). A running loop counts it as moved.
     *
     * @throws IllegalArgumentException if {@code priority} is NaN
     * @throws IllegalStateException if the link is not in this queue
     */
    public void update(double priority, PriorityLink<T> link) {
        move(encode(priority), link);
    }

    /**
     * As {@link #update(double, PriorityLink)} for a whole number.
     *
     * @throws IllegalArgumentException if no {@code double} is exactly {@code priority}
     */
    public void update(long priority, PriorityLink<T> link) {
        update(exactly(priority), link);
    }

    /**
     * Returns the priority of a member. O(1).
     *
     * @throws IllegalStateException if the link is not in this queue
     */
    public double priorityOf(PriorityLink<T> link) {
        return decode(stored(link));
    }

    /**
     * Returns the lowest priority. O(1).
     *
     * @throws NoSuchElementException if the queue is empty
     */
    public double firstPriority() {
        return decode(lowest());
    }

    private static double exactly(long priority) {
        double widened = (double) priority;
        // The largest long rounds up to 2^63, which the cast would bring down again.
        if ((long) widened != priority || priority == Long.MAX_VALUE) {
            throw rounded(priority);
        }
        return widened;
    }

    private static IllegalArgumentException rounded(long priority) {
        return new IllegalArgumentException("this queue's priorities are doubles, which would round " + priority
                + "; use an IntrusiveLongPriorityQueue, or cast the priority to double if it may be rounded");
    }

    private static long encode(double priority) {
        if (Double.isNaN(priority)) {
            throw new IllegalArgumentException(
                    "a priority of NaN has no place in the order; give a number or infinity");
        }
        return mirrorNegatives(Double.doubleToRawLongBits(priority));
    }

    private static double decode(long stored) {
        return Double.longBitsToDouble(mirrorNegatives(stored));
    }

    /** The bits of negative doubles run backwards as longs. This turns them round, and is its own inverse. */
    private static long mirrorNegatives(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
}
