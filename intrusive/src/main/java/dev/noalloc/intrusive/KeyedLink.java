package dev.noalloc.intrusive;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The common type of {@link TreeLink}, {@link HashLink} and {@link PriorityLink}. It adds no method to {@link Link}.
 *
 * @param <T> the item's type
 */
// Public because callers' code names it unasked: in List.of(treeLink, hashLink), and in tree::remove under javac 17.
public abstract class KeyedLink<T> extends Link {
    final T item;

    /**
     * The container that holds this link, or held it last. Removal leaves it set: most links go back where they came
     * from, and then save a reference store, whose write barrier costs more than the rest of a hash insertion.
     */
    @Nullable
    KeyedContainer<T, ?> owner;

    /** The owner's count of arrivals when this link came or moved, or 0 when unlinked. Loops skip what is newer. */
    long stamp;

    @SuppressWarnings("unchecked") // A subclass that is its own link names itself as T.
    KeyedLink() {
        item = (T) this;
    }

    KeyedLink(T item) {
        this.item = Objects.requireNonNull(item, "item");
    }

    @Override
    public final boolean isLinked() {
        return stamp != 0;
    }

    @Override
    public final boolean unlink() {
        KeyedContainer<T, ?> container = owner;
        if (stamp == 0 || container == null) {
            return false;
        }
        container.unlink(this);
        return true;
    }
}
