package dev.noalloc.intrusive;

import org.jspecify.annotations.Nullable;

/**
 * A place in one {@link IntrusiveMap} or {@link IntrusiveLongMap} at a time. An item either holds one for each map that
 * it can be in, made by {@link #of}, or extends this class and is its own link.
 *
 * <p>A link that was removed keeps its last map reachable until it joins another.
 *
 * @param <T> the item's type
 */
public class HashLink<T> extends KeyedLink<T> {
    /** The key itself in a long map; the hash code of the key otherwise. */
    long key;

    @Nullable
    HashLink<T> next;

    /** For an item that is its own link: {@code T} must be the subclass itself. */
    protected HashLink() {}

    private HashLink(T item) {
        super(item);
    }

    /** Allocates a link for {@code item} to keep in a final field. Releasing a pooled item unlinks it. */
    public static <T> HashLink<T> of(T item) {
        return LinkHolder.made(item, new HashLink<>(item));
    }
}
