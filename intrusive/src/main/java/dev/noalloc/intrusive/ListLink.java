package dev.noalloc.intrusive;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An item's place in an {@link IntrusiveList}. An item either is its own link, as in {@code class Bullet extends
 * ListLink<Bullet>}, or holds one link {@linkplain #of per membership}.
 *
 * @param <T> the item's type
 */
public class ListLink<T> extends Link {
    /** Null in a sentinel alone, so that stepping off either end of a list gives null without a test. */
    final @Nullable T item;

    // An unlinked link points at itself: it keeps no former neighbour alive, and neither field is ever null.
    ListLink<T> previous = this;

    /**
     * The last link points at itself too, in place of the sentinel. G1's write barrier skips that store, which makes a
     * move to the back cheaper. {@link #next(ListLink)} and {@link #setNext} hide the difference.
     */
    ListLink<T> next = this;

    @Nullable
    IntrusiveList<T> owner;

    /**
     * How many of the owner's open loops began before this link took its place, and so must pass over it. It is negative
     * in the link that the outermost loop visits next.
     */
    int hiddenFrom;

    /** Makes this object its own link. {@code T} must be the subclass itself, or one of its supertypes. */
    @SuppressWarnings("unchecked") // Java cannot state a self type.
    protected ListLink() {
        item = (T) this;
    }

    ListLink(@Nullable T item) {
        this.item = item;
    }

    /** Allocates an unlinked link that stands for {@code item}. Releasing a pooled item unlinks it. */
    public static <T> ListLink<T> of(T item) {
        return LinkHolder.made(item, new ListLink<>(Objects.requireNonNull(item, "item")));
    }

    @Override
    public final boolean isLinked() {
        return owner != null;
    }

    @Override
    public final boolean unlink() {
        IntrusiveList<T> list = owner;
        if (list == null) {
            return false;
        }
        list.remove(this);
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // A link is an identity.
    final ListLink<T> next(ListLink<T> sentinel) {
        return next == this ? sentinel : next;
    }

    @SuppressWarnings("ReferenceEquality") // A link is an identity.
    final void setNext(ListLink<T> link, ListLink<T> sentinel) {
        next = link == sentinel ? this : link;
    }

    final void markUnlinked() {
        owner = null;
        previous = this;
        next = this;
    }

    /** The item of a link that is known not to be a sentinel. */
    T element() {
        return Objects.requireNonNull(item);
    }
}
