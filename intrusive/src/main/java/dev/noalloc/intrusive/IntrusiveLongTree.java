package dev.noalloc.intrusive;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A balanced tree of items in the order of a {@code long} key that each link holds. Equal keys stay in order of
 * arrival. Adding and searching are O(log n); removal by link needs no search, and is O(log n) at worst. Only iterators and
 * streams allocate. For one thread at a time.
 *
 * @param <T> the items' type
 */
public final class IntrusiveLongTree<T> extends RedBlackTree<T> {
    /** Creates an empty tree. There is no capacity to reserve: items bring their own links. */
    public IntrusiveLongTree() {}

    /**
     * Adds {@code link} after all others of the same key. O(log n); a key beyond either end needs no search.
     *
     * @throws IllegalStateException if the link is in any tree
     */
    public void add(long key, TreeLink<T> link) {
        requireLinkable(link);
        link.key = key;
        TreeLink<T> parent = last;
        if (parent != null && key < parent.key) {
            parent = first;
            if (parent != null && key >= parent.key) {
                for (TreeLink<T> below = root; below != null; below = key < below.key ? below.left : below.right) {
                    parent = below;
                }
            }
        }
        attach(link, parent, parent != null && key >= parent.key);
    }

    /**
     * Gives a member a new key, and puts it after all others of that key. O(log n).
     *
     * @throws IllegalStateException if the link is not in this tree
     */
    public void update(long key, TreeLink<T> link) {
        remove(link);
        add(key, link);
    }

    /**
     * Returns the key of a member. O(1).
     *
     * @throws IllegalStateException if the link is not in this tree
     */
    public long keyOf(TreeLink<T> link) {
        requireMember(link);
        return link.key;
    }

    /**
     * Returns the least key. O(1).
     *
     * @throws NoSuchElementException if the tree is empty
     */
    public long firstKey() {
        return keyAt(first);
    }

    /**
     * Returns the greatest key. O(1).
     *
     * @throws NoSuchElementException if the tree is empty
     */
    public long lastKey() {
        return keyAt(last);
    }

    /** Returns the first item to have arrived with {@code key}, or null. O(log n). */
    public @Nullable T get(long key) {
        TreeLink<T> link = atLeast(key);
        return link != null && link.key == key ? link.item : null;
    }

    /** Returns the first item whose key is at least {@code key}, or null. O(log n). */
    public @Nullable T ceiling(long key) {
        return itemOf(atLeast(key));
    }

    /** Returns the first item whose key is above {@code key}, or null. O(log n). */
    public @Nullable T higher(long key) {
        return key == Long.MAX_VALUE ? null : ceiling(key + 1);
    }

    /** Returns the last item whose key is at most {@code key}, or null. O(log n). */
    public @Nullable T floor(long key) {
        return key == Long.MAX_VALUE ? last() : lower(key + 1);
    }

    /** Returns the last item whose key is below {@code key}, or null. O(log n). */
    public @Nullable T lower(long key) {
        TreeLink<T> above = atLeast(key);
        return itemOf(above == null ? last : above.neighbour(false));
    }

    /** Like {@link #forEachInRange(long, long, Object, BiConsumer)}, for an action that needs no context. */
    public void forEachInRange(long fromInclusive, long toExclusive, Consumer<? super T> action) {
        this.<Consumer<? super T>>forEachInRange(
                fromInclusive, toExclusive, Objects.requireNonNull(action, "action"), Consumer::accept);
    }

    /**
     * Visits a range of keys in ascending order, under the rules of {@link #forEach(Object, BiConsumer)}. O(log n)
     * plus the items in range.
     *
     * @throws IllegalArgumentException if the range ends before it starts
     */
    public <C extends @Nullable Object> void forEachInRange(
            long fromInclusive, long toExclusive, C context, BiConsumer<? super C, ? super T> action) {
        if (fromInclusive > toExclusive) {
            throw new IllegalArgumentException("the range from " + fromInclusive + " to " + toExclusive
                    + " is reversed; give the lower key first");
        }
        loop(atLeast(fromInclusive), atLeast(toExclusive), context, action);
    }

    @Override
    int compare(TreeLink<T> a, TreeLink<T> b) {
        return Long.compare(a.key, b.key);
    }

    private @Nullable TreeLink<T> atLeast(long key) {
        TreeLink<T> found = null;
        TreeLink<T> link = root;
        while (link != null) {
            if (link.key >= key) {
                found = link;
                link = link.left;
            } else {
                link = link.right;
            }
        }
        return found;
    }

    private static long keyAt(@Nullable TreeLink<?> end) {
        if (end == null) {
            throw new NoSuchElementException("the tree is empty, so it has no key; test isEmpty() first");
        }
        return end.key;
    }
}
