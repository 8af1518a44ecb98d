package dev.noalloc.pools;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.Link;
import dev.noalloc.intrusive.LinkHolder;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.MpscLink;
import dev.noalloc.intrusive.PriorityLink;
import dev.noalloc.intrusive.TreeLink;

/**
 * The base of an object that a pool lends out. An object belongs to the one pool whose factory made it. Each release
 * unlinks every link whose item it is, and no container accepts it until it is acquired again.
 */
public abstract class Pooled extends LinkHolder {
    /** The generation of an object that no pool has adopted. */
    static final int UNADOPTED = 0;

    /** Tells the loans of a slot apart. Unsigned. */
    int generation = UNADOPTED;

    /** The object's place in its pool. */
    int slot;

    /** Whether a deferred release is queued for this loan. */
    boolean deferred;

    /** Creates an object for a pool's factory to return. */
    protected Pooled() {}

    /**
     * The release hook: clears what the next user must not see. It runs before the pool changes anything, so if it throws
     * the object is still active. It may not acquire from, release to or close its own pool.
     */
    protected abstract void reset();

    /** The disposal hook: runs once, when the object leaves its pool for good. By default it does nothing. */
    protected void dispose() {}

    /**
     * Allocates a link that every release of this object unlinks, whatever its item. For {@code this} it is the same as
     * {@link ListLink#of}.
     */
    protected final <T> ListLink<T> newListLink(T item) {
        return held(ListLink.of(item));
    }

    /** Like {@link #newListLink}, for a tree. */
    protected final <T> TreeLink<T> newTreeLink(T item) {
        return held(TreeLink.of(item));
    }

    /** Like {@link #newListLink}, for a hash map. */
    protected final <T> HashLink<T> newHashLink(T item) {
        return held(HashLink.of(item));
    }

    /** Like {@link #newListLink}, for a priority queue. */
    protected final <T> PriorityLink<T> newPriorityLink(T item) {
        return held(PriorityLink.of(item));
    }

    /**
     * Allocates a link for an {@code IntrusiveMpscQueue}. Only the consumer can take it out, so while it is queued, releasing
     * or discarding this object throws {@link IllegalStateException}.
     */
    protected final <T> MpscLink<T> newMpscLink(T item) {
        MpscLink<T> link = MpscLink.of(item);
        hold(this, link);
        return link;
    }

    private <L extends Link> L held(L link) {
        hold(this, link);
        return link;
    }

    final void enterPool() {
        enterPool(this);
        generation = Lifecycle.FIRST_GENERATION;
    }

    final boolean isLent() {
        return !isFree(this);
    }

    final void markLent() {
        setFree(this, false);
    }

    /** Comes before the first step of a release, which could not be undone if a link then refused to leave. */
    final void requireUnlinkable() {
        requireUnlinkable(this);
    }

    final void leaveContainers() {
        unlinkAll(this);
        setFree(this, true);
    }

    /** What messages call this kind of object. */
    String kind() {
        return getClass().getName();
    }
}
