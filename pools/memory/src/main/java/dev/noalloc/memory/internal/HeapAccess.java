package dev.noalloc.memory.internal;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A heap, as collections see it. Each call checks the thread and changes nothing when it throws. */
public interface HeapAccess {
    String name();

    AccessGuard owner();

    ManagerAccess manager();

    /** A collection whose block is zeroed. */
    Header create(CollectionType type, long bytes, long alignment);

    /** Resizes the block, which may move; added bytes are zero. Refused while held. */
    void resize(Header header, long bytes);

    /** As {@link #resize}, but returns false where that is refused for the block's sake or the heap's, and builds no message. */
    boolean tryResize(Header header, long bytes);

    /** As {@link #resize}, whatever jobs claim the block or its heap. The caller knows that none of them uses the block. */
    void resizeClaimed(Header header, long bytes);

    /** Refused while held. */
    void free(Header header);

    /**
     * The header of a live collection; says what else the handle is if not. Checks no thread: the caller does, or has a
     * claim on the heap.
     */
    Header header(long handle);

    /** Counts a view that points at a header now, under the lock of a shared heap. */
    int addView(Header header);

    /** Counts a view that no longer does. A thread that may not use the heap leaves the count too high, which is safe. */
    void removeView(Header header, int tenure);

    // The two short paths of a bind, for a view that is counted at one of this heap's headers. Each throws nothing, and
    // has
    // changed nothing if it declines.

    /** Moves a header that only that view uses to a collection of the same type that has none. Returns false to decline. */
    boolean moveHeader(Header header, long handle);

    /** Counts the view at the header that a collection has, and returns that. Returns null to decline. */
    @Nullable
    Header join(Header old, long handle, long fingerprint);

    /** Comes before a job claims the whole heap, whose threads can bind views only to collections that have a header. */
    void keepHeaders();

    /** Says why a view that was bound to this handle no longer finds its collection. */
    RuntimeException stale(long handle, CollectionType type);

    /** Grows the tables, so that {@link #hold} will not allocate. */
    void makeRoomForHold(Header header);

    /** Keeps the block alive and in place until the matching {@link #release}. */
    void hold(Header header);

    void release(Header header);

    /** Holds the block for the user and returns all of it. */
    MemorySegment pin(Header header);

    /** As {@link #pin}, but returns only the block's address. */
    long pinAddress(Header header);

    /** Refused unless pinned. */
    void unpin(Header header);

    /** A block's handle as the heap would issue it now, which differs while an old recording is open. Checks no thread. */
    long presentForm(long block);

    /** Leaves the heap out of snapshots and checksums from now on. Refused if they cover a live block of it. */
    void excludeFromSnapshots();
}
