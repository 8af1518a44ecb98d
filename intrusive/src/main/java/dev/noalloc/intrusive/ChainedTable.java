package dev.noalloc.intrusive;

import static java.util.Objects.requireNonNull;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Buckets of links, chained by the {@code long} that each holds. Subclasses say when two keys are the same. */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
abstract class ChainedTable<T> extends CursorContainer<T, HashLink<T>> {

    /** Fewer buckets would lengthen the chains. More would make a large table miss the cache more often. */
    private static final int BUCKETS_PER_ITEM = 2;

    private final boolean growable;

    @Nullable
    HashLink<T>[] buckets;

    ChainedTable(int capacity, boolean growable) {
        this.growable = growable;
        buckets = newBuckets(requireCapacity(capacity));
    }

    /** Returns how many items the buckets are sized for: the number asked for, rounded up to a power of two. O(1). */
    public int capacity() {
        return buckets.length / BUCKETS_PER_ITEM;
    }

    /**
     * Sizes the buckets for at least {@code capacity} items. Allocates, and is linear, unless they suffice already.
     *
     * @throws IllegalArgumentException if {@code capacity} is negative or above 2<sup>28</sup>
     * @throws IllegalStateException if the buckets would grow during a {@code forEach} or {@code removeIf}
     */
    public void ensureCapacity(int capacity) {
        requireNotCallingOut();
        if (requireCapacity(capacity) <= capacity()) {
            return;
        }
        if (isLooping()) {
            throw new IllegalStateException("the map cannot grow from " + capacity() + " to " + capacity
                    + " items during a loop; call ensureCapacity before the loop or after it");
        }
        @Nullable HashLink<T>[] old = buckets;
        buckets = newBuckets(capacity);
        arrivals++; // The order changes, which an iterator must notice.
        for (HashLink<T> link : old) {
            while (link != null) {
                HashLink<T> next = link.next;
                push(link, indexOf(link.key));
                link = next;
            }
        }
    }

    /**
     * Visits the items in an order that depends only on their keys and on the calls made. The action may remove any
     * item and may start another loop; items added meanwhile are not visited. O(capacity + n); allocates only the first
     * time that loops nest more than four deep.
     */
    @Override
    public <C extends @Nullable Object> void forEach(C context, BiConsumer<? super C, ? super T> action) {
        loop(firstLink(), null, context, action);
    }

    @Override
    public void clear() {
        requireNotCallingOut();
        endLoops();
        for (int i = 0; size > 0; i++) {
            for (HashLink<T> link = buckets[i]; link != null; link = buckets[i]) {
                buckets[i] = link.next;
                link.next = null;
                disown(link);
            }
        }
    }

    /**
     * Checks chains, keys and size. O(capacity + n); for tests and debugging.
     *
     * @throws IllegalStateException naming the first fault, such as a key that changed while its item was here
     */
    public void verify() {
        int count = 0;
        for (int i = 0; i < buckets.length; i++) {
            for (HashLink<T> link = buckets[i]; link != null; link = link.next) {
                check(++count <= size, "it holds more links than its size");
                check(contains(link), "a link does not know that it is here");
                check(indexOf(link.key) == i, "a link is in the wrong bucket");
                check(isFoundByItsKey(link), "a key does not lead to its item; remove an item before changing its key");
            }
        }
        check(count == size, "it holds fewer links than its size");
    }

    /** Tells whether a search for the key of this member ends at it, for {@link #verify}. */
    abstract boolean isFoundByItsKey(HashLink<T> link);

    @Override
    final String noun() {
        return "map";
    }

    @Override
    final @Nullable HashLink<T> firstLink() {
        return firstFrom(0);
    }

    @Override
    final @Nullable HashLink<T> successor(HashLink<T> link) {
        return link.next != null ? link.next : firstFrom(indexOf(link.key) + 1);
    }

    /** Returns the first link that holds {@code key}, or null. */
    final @Nullable HashLink<T> find(long key) {
        return findFrom(buckets[indexOf(key)], key);
    }

    /** Adds an unlinked link whose key is known to be absent. */
    final void insert(long key, HashLink<T> link) {
        if (growable && size >= capacity()) {
            growIfPossible();
        }
        link.key = key;
        push(link, indexOf(key));
        admit(link);
    }

    @Override
    final void detach(HashLink<T> link) {
        if (isLooping()) {
            stepCursorsOff(link);
        }
        int index = indexOf(link.key);
        HashLink<T> previous = buckets[index];
        if (previous == link && link.next == null) {
            buckets[index] = null; // Storing a constant null needs no type check and marks no card.
        } else if (previous == link) {
            buckets[index] = link.next;
        } else {
            while (requireNonNull(previous).next != link) {
                previous = previous.next;
            }
            previous.next = link.next;
        }
        link.next = null;
    }

    final @Nullable T take(@Nullable HashLink<T> link) {
        if (link == null) {
            return null;
        }
        evict(link);
        return link.item;
    }

    static <T> @Nullable HashLink<T> findFrom(@Nullable HashLink<T> link, long key) {
        while (link != null && link.key != key) {
            link = link.next;
        }
        return link;
    }

    static IllegalArgumentException duplicate(Object key) {
        return new IllegalArgumentException(
                "the map already holds the key " + key + "; remove that item first, or use tryPut");
    }

    /** Growth reorders the buckets, so it waits until no loop is running. The chains get longer meanwhile. */
    private void growIfPossible() {
        if (!isLooping() && size < MAX_CAPACITY) {
            ensureCapacity(size + 1);
        }
    }

    private void push(HashLink<T> link, int index) {
        link.next = buckets[index];
        buckets[index] = link;
    }

    private @Nullable HashLink<T> firstFrom(int index) {
        for (int i = index; i < buckets.length; i++) {
            if (buckets[i] != null) {
                return buckets[i];
            }
        }
        return null;
    }

    /**
     * Two rounds, since one multiplication piles up keys of certain strides. The index is the low end of the hash: by
     * the high end, copying a map in loop order would fill the buckets of a smaller one in turn.
     */
    private int indexOf(long key) {
        long hash = (key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L;
        hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
        return (int) (hash >>> 32) & (buckets.length - 1);
    }

    @SuppressWarnings("unchecked") // The array never leaves the table.
    private static <T> @Nullable HashLink<T>[] newBuckets(int capacity) {
        int rounded = capacity <= 1 ? 1 : Integer.highestOneBit(capacity - 1) << 1;
        return (HashLink<T>[]) new HashLink<?>[rounded * BUCKETS_PER_ITEM];
    }
}
