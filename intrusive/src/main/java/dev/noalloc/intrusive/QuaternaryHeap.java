package dev.noalloc.intrusive;

import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A priority queue by {@code long}. Subclasses say what a priority is, and map it to one in the same order. */
abstract class QuaternaryHeap<T> extends KeyedContainer<T, PriorityLink<T>> {
    private static final int ARITY = 4;

    // A 4-ary heap of numbers alone, so that sifting neither visits an item nor pays a write barrier.

    /** By heap position. Past the size it holds MAX_VALUE, so that the last family can be read like a full one. */
    long[] priorities = {};

    /** By heap position. Past the size it holds the free slots. */
    int[] slots = {};

    /** By slot. */
    int[] positions = {};

    /** By slot. */
    @Nullable
    PriorityLink<T>[] links;

    @SuppressWarnings("unchecked") // The array never leaves the queue.
    QuaternaryHeap(int initialCapacity) {
        links = (PriorityLink<T>[]) new PriorityLink<?>[0];
        ensureCapacity(initialCapacity);
    }

    /** Returns how many items fit without growth. O(1). */
    public int capacity() {
        return links.length;
    }

    /**
     * Makes room for at least {@code capacity} items. Unless there is room already, it allocates, is linear, and at
     * least doubles the capacity.
     *
     * @throws IllegalArgumentException if {@code capacity} is negative or above 2<sup>28</sup>
     */
    public void ensureCapacity(int capacity) {
        if (requireCapacity(capacity) > capacity()) {
            resize(Math.max(capacity, Math.min(2 * capacity(), MAX_CAPACITY)));
        }
    }

    private void resize(int capacity) {
        int old = capacity();
        long[] newPriorities = Arrays.copyOf(priorities, capacity + ARITY - 1);
        int[] newSlots = Arrays.copyOf(slots, capacity);
        int[] newPositions = Arrays.copyOf(positions, capacity);
        links = Arrays.copyOf(links, capacity);
        priorities = newPriorities;
        slots = newSlots;
        positions = newPositions;
        Arrays.fill(priorities, size, priorities.length, Long.MAX_VALUE);
        for (int slot = old; slot < capacity; slot++) {
            slots[slot] = slot;
        }
    }

    final void insert(long priority, PriorityLink<T> link) {
        requireLinkable(link);
        int position = size;
        if (position == capacity()) {
            grow();
        }
        int slot = slots[position];
        link.slot = slot;
        links[slot] = link;
        admit(link);
        siftUp(position, priority, slot);
    }

    final void move(long priority, PriorityLink<T> link) {
        requireMember(link);
        link.stamp = ++arrivals;
        settle(positions[link.slot], priority, link.slot, size);
    }

    final long stored(PriorityLink<T> link) {
        requireMember(link);
        return priorities[positions[link.slot]];
    }

    /** Returns an item of the lowest priority, or null when empty. O(1). */
    public @Nullable T first() {
        return size == 0 ? null : itemOf(links[slots[0]]);
    }

    final long lowest() {
        if (size == 0) {
            throw new NoSuchElementException(
                    "the priority queue is empty, so it has no priority; test isEmpty() first");
        }
        return priorities[0];
    }

    /** Removes and returns {@link #first()}, or returns null when empty. O(log n). */
    public @Nullable T pollFirst() {
        if (size == 0) {
            return null;
        }
        int slot = slots[0];
        PriorityLink<T> link = Objects.requireNonNull(links[slot]);
        link.stamp = 0;
        // This avoids evict(link), because the link is seldom in the cache and the sift would have to wait for it.
        vacate(0, slot);
        size--;
        return link.item;
    }

    /**
     * Visits the items, not in order of priority. The action may remove any item and may start another loop; items
     * added or updated meanwhile are not visited. O(capacity); does not allocate.
     */
    @Override
    public <C extends @Nullable Object> void forEach(C context, BiConsumer<? super C, ? super T> action) {
        Objects.requireNonNull(action, "action");
        long newest = arrivals;
        for (int slot = 0, end = capacity(); slot < end; slot++) {
            PriorityLink<T> link = links[slot];
            if (link != null && link.stamp <= newest) {
                action.accept(context, link.item);
            }
        }
    }

    @Override
    public <C extends @Nullable Object> int removeIf(C context, BiPredicate<? super C, ? super T> filter) {
        Objects.requireNonNull(filter, "filter");
        long newest = arrivals;
        int removed = 0;
        for (int slot = 0, end = capacity(); slot < end; slot++) {
            PriorityLink<T> link = links[slot];
            if (link != null && link.stamp <= newest && removeIfAccepted(link, context, filter)) {
                removed++;
            }
        }
        return removed;
    }

    @Override
    public void clear() {
        for (int position = size - 1; position >= 0; position--) {
            int slot = slots[position];
            disown(Objects.requireNonNull(links[slot]));
            links[slot] = null;
            priorities[position] = Long.MAX_VALUE;
        }
    }

    /**
     * Checks heap order and every index. O(capacity); for tests and debugging.
     *
     * @throws IllegalStateException naming the first fault
     */
    public void verify() {
        for (int position = 0; position < size; position++) {
            int slot = slots[position];
            PriorityLink<T> link = links[slot];
            check(link != null && contains(link) && link.slot == slot, "a link does not know that it is here");
            check(positions[slot] == position, "a link has lost its position");
            check(priorities[parentOf(position)] <= priorities[position], "the heap is out of order");
        }
        for (int position = size; position < capacity(); position++) {
            check(links[slots[position]] == null, "a free slot holds a link");
            check(priorities[position] == Long.MAX_VALUE, "a vacant position holds a priority");
        }
    }

    @Override
    final String noun() {
        return "priority queue";
    }

    @Override
    final @Nullable PriorityLink<T> firstLink() {
        return firstFrom(0);
    }

    @Override
    final @Nullable PriorityLink<T> successor(PriorityLink<T> link) {
        return firstFrom(link.slot + 1);
    }

    @Override
    final void detach(PriorityLink<T> link) {
        vacate(positions[link.slot], link.slot);
    }

    private @Nullable PriorityLink<T> firstFrom(int slot) {
        for (int i = slot; i < links.length; i++) {
            if (links[i] != null) {
                return links[i];
            }
        }
        return null;
    }

    /** Frees a slot, and fills its position with the last entry. Leaves the size to the caller. */
    private void vacate(int position, int slot) {
        int last = size - 1;
        long lastPriority = priorities[last];
        int lastSlot = slots[last];
        priorities[last] = Long.MAX_VALUE;
        slots[last] = slot;
        links[slot] = null;
        if (position != last) {
            settle(position, lastPriority, lastSlot, last);
        }
    }

    private void settle(int position, long priority, int slot, int end) {
        if (position > 0 && priority < priorities[parentOf(position)]) {
            siftUp(position, priority, slot);
        } else {
            siftDown(position, priority, slot, end);
        }
    }

    private void siftUp(int position, long priority, int slot) {
        while (position > 0) {
            int parent = parentOf(position);
            if (priorities[parent] <= priority) {
                break;
            }
            place(position, priorities[parent], slots[parent]);
            position = parent;
        }
        place(position, priority, slot);
    }

    private void siftDown(int position, long priority, int slot, int end) {
        for (int family = ARITY * position + 1; family < end; family = ARITY * position + 1) {
            int least = leastOfFour(family);
            if (priority <= priorities[least]) {
                break;
            }
            place(position, priorities[least], slots[least]);
            position = least;
        }
        place(position, priority, slot);
    }

    /** Picks the least child by arithmetic, because a branch on it would often be mispredicted. */
    private int leastOfFour(int family) {
        int left = family + isBelow(priorities[family + 1], priorities[family]);
        int right = family + 2 + isBelow(priorities[family + 3], priorities[family + 2]);
        return left + ((right - left) & -isBelow(priorities[right], priorities[left]));
    }

    private void place(int position, long priority, int slot) {
        priorities[position] = priority;
        slots[position] = slot;
        positions[slot] = position;
    }

    private void grow() {
        if (size == MAX_CAPACITY) {
            throw new IllegalStateException("the priority queue is at its limit of " + size + " items; remove some");
        }
        ensureCapacity(size + 1);
    }

    /** The root is its own parent. */
    private static int parentOf(int position) {
        return (position - 1) / ARITY;
    }

    /** Returns 1 if {@code a < b}, else 0: the sign of the difference, corrected for overflow. */
    private static int isBelow(long a, long b) {
        long difference = a - b;
        return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
    }
}
