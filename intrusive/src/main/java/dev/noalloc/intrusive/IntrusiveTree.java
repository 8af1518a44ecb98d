package dev.noalloc.intrusive;

import java.util.Comparator;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A balanced tree of items in the order of a comparator. Equal items stay in order of arrival. Adding and searching are
 * O(log n); removal by link never compares, and is O(log n) at worst. Only iterators and streams allocate,
 * unless the comparator does. For one thread at a time.
 *
 * <p>Searches take a <em>probe</em>: any item, linked or not, that compares like the one sought. What an item is sorted
 * by must not change while it is in the tree. The comparator runs before anything changes, so the tree is as it was if
 * it throws; if it searches or changes this tree, it gets an {@link IllegalStateException}.
 *
 * @param <T> the items' type
 */
public final class IntrusiveTree<T> extends RedBlackTree<T> {
    private final Comparator<? super T> comparator;

    /** Creates an empty tree. There is no capacity to reserve: items bring their own links. */
    public IntrusiveTree(Comparator<? super T> comparator) {
        this.comparator = Objects.requireNonNull(comparator, "comparator");
    }

    /**
     * Adds {@code link} after all items equal to its own. O(log n).
     *
     * @throws IllegalStateException if the link is in any tree
     */
    public void add(TreeLink<T> link) {
        requireLinkable(link);
        TreeLink<T> parent = null;
        boolean onRight = false;
        beginCallOut();
        try {
            for (TreeLink<T> below = root; below != null; below = below.child(onRight)) {
                parent = below;
                onRight = comparator.compare(link.item, below.item) >= 0;
            }
        } finally {
            endCallOut();
        }
        requireLinkable(link); // The comparator could have put it in another tree.
        attach(link, parent, onRight);
    }

    /** Returns the first to have arrived of the items equal to {@code probe}, or null. O(log n). */
    public @Nullable T get(T probe) {
        T item = ceiling(probe);
        return item != null && compareItems(probe, item) == 0 ? item : null;
    }

    /** Returns the first item that is at least {@code probe}, or null. O(log n). */
    public @Nullable T ceiling(T probe) {
        return itemOf(firstAbove(probe, true));
    }

    /** Returns the first item that is above {@code probe}, or null. O(log n). */
    public @Nullable T higher(T probe) {
        return itemOf(firstAbove(probe, false));
    }

    /** Returns the last item that is at most {@code probe}, or null. O(log n). */
    public @Nullable T floor(T probe) {
        return itemBefore(firstAbove(probe, false));
    }

    /** Returns the last item that is below {@code probe}, or null. O(log n). */
    public @Nullable T lower(T probe) {
        return itemBefore(firstAbove(probe, true));
    }

    /** Like {@link #forEachInRange(Object, Object, Object, BiConsumer)}, for an action that needs no context. */
    public void forEachInRange(T fromInclusive, T toExclusive, Consumer<? super T> action) {
        this.<Consumer<? super T>>forEachInRange(
                fromInclusive, toExclusive, Objects.requireNonNull(action, "action"), Consumer::accept);
    }

    /**
     * Visits the items between two probes in ascending order, under the rules of {@link #forEach(Object, BiConsumer)}.
     * The probes are read only before the first visit. O(log n) plus the items in range.
     *
     * @throws IllegalArgumentException if the range ends before it starts
     */
    public <C extends @Nullable Object> void forEachInRange(
            T fromInclusive, T toExclusive, C context, BiConsumer<? super C, ? super T> action) {
        if (compareItems(fromInclusive, toExclusive) > 0) {
            throw new IllegalArgumentException("the range from " + fromInclusive + " to " + toExclusive
                    + " is reversed; give the lower probe first");
        }
        loop(firstAbove(fromInclusive, true), firstAbove(toExclusive, true), context, action);
    }

    @Override
    int compare(TreeLink<T> a, TreeLink<T> b) {
        return compareItems(a.item, b.item);
    }

    private int compareItems(T a, T b) {
        beginCallOut();
        try {
            return comparator.compare(a, b);
        } finally {
            endCallOut();
        }
    }

    private @Nullable TreeLink<T> firstAbove(T probe, boolean orEqual) {
        Objects.requireNonNull(probe, "probe");
        TreeLink<T> found = null;
        beginCallOut();
        try {
            TreeLink<T> link = root;
            while (link != null) {
                int order = comparator.compare(probe, link.item);
                if (order < 0 || (order == 0 && orEqual)) {
                    found = link;
                    link = link.left;
                } else {
                    link = link.right;
                }
            }
        } finally {
            endCallOut();
        }
        return found;
    }

    private @Nullable T itemBefore(@Nullable TreeLink<T> link) {
        return itemOf(link == null ? last : link.neighbour(false));
    }
}
