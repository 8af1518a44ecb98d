package dev.noalloc.intrusive;

/** An item's membership of one container at a time. A link knows its container, so it can leave without help. */
public abstract class Link {
    Link() {}

    /** Tells whether a container holds this link. O(1), no allocation. */
    public abstract boolean isLinked();

    /**
     * Tells whether {@link #unlink} would return. It would throw only if called from a comparator, key function,
     * {@code hashCode} or {@code equals} that this link's container is running. O(1), no allocation.
     */
    public final boolean canUnlink() {
        // Not a virtual call: a pool asks this of every kind of link from one place, at each release.
        if (this instanceof ListLink<?> link) {
            return link.owner == null || !link.owner.isSorting();
        }
        KeyedLink<?> link = (KeyedLink<?>) this;
        return link.owner == null || !link.owner.isCallingOut() || !link.isLinked();
    }

    /**
     * Leaves whichever container holds this link, at the cost of that container's {@code remove}. No allocation.
     *
     * @return false if no container held it
     * @throws IllegalStateException unless {@link #canUnlink}
     */
    public abstract boolean unlink();
}
