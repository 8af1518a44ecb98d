package dev.noalloc.intrusive;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the links of trees, maps and priority queues share: an item, an owner and a time of arrival. */
abstract class StampedLink<T> extends Link {
    final T item;

    /**
     * The container that holds this link, or held it last. Removal leaves it set: most links go back where they came
     * from, and then save a reference store, whose write barrier costs more than the rest of a hash insertion.
     */
    @Nullable
    StampedContainer<T, ?> owner;

    /** The owner's count of arrivals when this link came or moved, or 0 when unlinked. Loops skip what is newer. */
    long stamp;

    @SuppressWarnings("unchecked") // A subclass that is its own link names itself as T.
    StampedLink() {
        item = (T) this;
    }

    StampedLink(T item) {
        this.item = Objects.requireNonNull(item, "item");
    }

    @Override
    public final boolean isLinked() {
        return stamp != 0;
    }

    @Override
    public final boolean unlink() {
        StampedContainer<T, ?> container = owner;
        if (stamp == 0 || container == null) {
            return false;
        }
        container.unlink(this);
        return true;
    }
}
