package dev.noalloc.intrusive;

import org.jspecify.annotations.Nullable;

/**
 * A place in one {@link IntrusiveTree} or {@link IntrusiveLongTree} at a time. An item either holds one for each tree
 * that it can be in, made by {@link #of}, or extends this class and is its own link.
 *
 * <p>A link that was removed keeps its last tree reachable until it joins another.
 *
 * @param <T> the item's type
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
public class TreeLink<T> extends KeyedLink<T> {
    long key;
    boolean red;

    @Nullable
    TreeLink<T> left;

    @Nullable
    TreeLink<T> right;

    @Nullable
    TreeLink<T> parent;

    /** For an item that is its own link: {@code T} must be the subclass itself. */
    protected TreeLink() {}

    private TreeLink(T item) {
        super(item);
    }

    /** Allocates a link for {@code item} to keep in a final field. Releasing a pooled item unlinks it. */
    public static <T> TreeLink<T> of(T item) {
        return LinkHolder.made(item, new TreeLink<>(item));
    }

    final @Nullable TreeLink<T> child(boolean onRight) {
        return onRight ? right : left;
    }

    final void setChild(boolean onRight, @Nullable TreeLink<T> child) {
        if (onRight) {
            right = child;
        } else {
            left = child;
        }
    }

    /** Returns the last link of this subtree, or the first. */
    final TreeLink<T> outermost(boolean onRight) {
        TreeLink<T> link = this;
        for (TreeLink<T> below = child(onRight); below != null; below = below.child(onRight)) {
            link = below;
        }
        return link;
    }

    /** Returns the next link in order, or the previous one; null at that end. */
    final @Nullable TreeLink<T> neighbour(boolean onRight) {
        TreeLink<T> below = child(onRight);
        if (below != null) {
            return below.outermost(!onRight);
        }
        TreeLink<T> link = this;
        TreeLink<T> above = parent;
        while (above != null && above.child(onRight) == link) {
            link = above;
            above = above.parent;
        }
        return above;
    }
}
