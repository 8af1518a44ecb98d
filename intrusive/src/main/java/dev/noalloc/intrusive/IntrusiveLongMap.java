package dev.noalloc.intrusive;

import org.jspecify.annotations.Nullable;

/**
 * A hash map from a {@code long} key, which each link holds, to its item. Every key is allowed, once. Search, insertion
 * and removal take O(1) on average while the size is within the capacity, also for sequences and multiples of a power
 * of two. Only growth, iterators and streams allocate. For one thread at a time.
 *
 * @param <T> the items' type
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
public final class IntrusiveLongMap<T> extends ChainedTable<T> {
    /**
     * Creates a map with buckets for {@code capacity} items, which grow only on {@link #ensureCapacity}. It takes more items
     * than that without allocating, and slows down in proportion.
     *
     * @throws IllegalArgumentException if {@code capacity} is negative or above 2<sup>28</sup>
     */
    public IntrusiveLongMap(int capacity) {
        super(capacity, false);
    }

    private IntrusiveLongMap(int capacity, boolean growable) {
        super(capacity, growable);
    }

    /**
     * Creates a map that doubles its buckets, and so allocates, when an insertion outside a loop finds it full.
     *
     * @throws IllegalArgumentException if {@code initialCapacity} is negative or above 2<sup>28</sup>
     */
    public static <T> IntrusiveLongMap<T> growable(int initialCapacity) {
        return new IntrusiveLongMap<>(initialCapacity, true);
    }

    /**
     * Adds {@code link} under {@code key}.
     *
     * @throws IllegalArgumentException if the key is taken
     * @throws IllegalStateException if the link is in any map
     */
    public void put(long key, HashLink<T> link) {
        if (!tryPut(key, link)) {
            throw duplicate(key);
        }
    }

    /**
     * Adds {@code link} under {@code key}, or returns false and changes nothing if the key is taken.
     *
     * @throws IllegalStateException if the link is in any map
     */
    public boolean tryPut(long key, HashLink<T> link) {
        requireLinkable(link);
        if (find(key) != null) {
            return false;
        }
        insert(key, link);
        return true;
    }

    /** Returns the item under {@code key}, or null. */
    public @Nullable T get(long key) {
        return itemOf(find(key));
    }

    /** Tells whether there is an item under {@code key}. */
    public boolean containsKey(long key) {
        return find(key) != null;
    }

    /** Removes and returns the item under {@code key}, or returns null if there is none. */
    public @Nullable T removeKey(long key) {
        return take(find(key));
    }

    /**
     * Returns the key of a member. O(1).
     *
     * @throws IllegalStateException if the link is not in this map
     */
    public long keyOf(HashLink<T> link) {
        requireMember(link);
        return link.key;
    }

    @Override
    boolean isFoundByItsKey(HashLink<T> link) {
        return find(link.key) == link;
    }
}
