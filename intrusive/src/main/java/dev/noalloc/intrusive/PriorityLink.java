package dev.noalloc.intrusive;

/**
 * A place in one {@link IntrusiveLongPriorityQueue} or {@link IntrusiveDoublePriorityQueue} at a time. An item either
 * holds one for each queue that it can be in, made by {@link #of}, or extends this class and is its own link.
 *
 * <p>A link that was removed keeps its last queue reachable until it joins another.
 *
 * @param <T> the item's type
 */
public class PriorityLink<T> extends KeyedLink<T> {
    /** The link's row in its queue, which stays the same wherever the heap moves it. */
    int slot;

    /** For an item that is its own link: {@code T} must be the subclass itself. */
    protected PriorityLink() {}

    private PriorityLink(T item) {
        super(item);
    }

    /** Allocates a link for {@code item} to keep in a final field. Releasing a pooled item unlinks it. */
    public static <T> PriorityLink<T> of(T item) {
        return LinkHolder.made(item, new PriorityLink<>(item));
    }
}
