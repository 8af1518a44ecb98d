package dev.noalloc.intrusive;

/** An item's membership of one container at a time. A link knows its container, so it can leave without help. */
public abstract class Link {
    Link() {}

    /** Tells whether a container holds this link. O(1), no allocation. */
    public abstract boolean isLinked();

    /**
     * Leaves whichever container holds this link, at the cost of that container's {@code remove}. No allocation.
     *
     * @return false if no container held it
     */
    public abstract boolean unlink();
}
