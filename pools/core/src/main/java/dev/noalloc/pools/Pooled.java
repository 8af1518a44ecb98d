package dev.noalloc.pools;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.IndexLink;
import dev.noalloc.intrusive.Link;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.PriorityLink;
import dev.noalloc.intrusive.TreeLink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The base of an object that a pool lends out. An object belongs to the one pool whose factory made it. */
public abstract class Pooled extends IndexLink {
    /** The generation of an object that no pool has adopted. */
    static final int UNADOPTED = 0;

    /** Tells the tenancies of a slot apart. Unsigned. */
    int generation = UNADOPTED;

    /** The object's place in its pool. */
    int slot;

    /** Whether an {@link ObjectPool} has the object on loan. */
    boolean active;

    /** Whether a deferred release is queued for this tenancy. */
    boolean deferred;

    private Link @Nullable [] links;

    /** Creates an object for a pool's factory to return. */
    protected Pooled() {}

    /**
     * The release hook: clears what the next user must not see. It runs before the pool changes anything, so if it throws
     * the object is still active. It may not acquire from, release to or close its own pool.
     */
    protected abstract void reset();

    /** The disposal hook: runs once, when the object leaves its pool for good. By default it does nothing. */
    protected void dispose() {}

    /** Allocates a link for {@code item}, usually {@code this}, that every release of this object unlinks. */
    protected final <T> ListLink<T> newListLink(T item) {
        return track(ListLink.of(item));
    }

    /** Like {@link #newListLink}, for a tree. */
    protected final <T> TreeLink<T> newTreeLink(T item) {
        return track(TreeLink.of(item));
    }

    /** Like {@link #newListLink}, for a hash map. */
    protected final <T> HashLink<T> newHashLink(T item) {
        return track(HashLink.of(item));
    }

    /** Like {@link #newListLink}, for a priority queue. */
    protected final <T> PriorityLink<T> newPriorityLink(T item) {
        return track(PriorityLink.of(item));
    }

    private <L extends Link> L track(L link) {
        Link[] larger = links == null ? new Link[1] : Arrays.copyOf(links, links.length + 1);
        larger[larger.length - 1] = link;
        links = larger;
        return link;
    }

    /** Comes before the first step of a release, which could not be undone if a link then refused to leave. */
    final void requireUnlinkable() {
        Link[] all = links;
        if (all != null) {
            for (Link link : all) {
                if (!link.canUnlink()) {
                    throw inUseByContainer();
                }
            }
        }
    }

    private IllegalStateException inUseByContainer() {
        return new IllegalStateException("the " + kind() + " in slot " + slot + " is in a container that is running a"
                + " comparator, key function, hashCode or equals; release it once that has returned");
    }

    final void unlinkAll() {
        Link[] all = links;
        if (all != null) {
            for (Link link : all) {
                link.unlink();
            }
        }
    }

    /** What messages call this kind of object. */
    String kind() {
        return getClass().getName();
    }
}
