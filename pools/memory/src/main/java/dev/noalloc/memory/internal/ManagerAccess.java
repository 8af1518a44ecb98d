package dev.noalloc.memory.internal;

import org.jspecify.annotations.Nullable;

/** A memory manager, as collections and jobs see it. */
public interface ManagerAccess {
    Owner owner();

    /** The heap that a handle names, live or not. Checks no thread. */
    HeapAccess heapOf(long handle);

    /** A header that never has a collection, for unbound views. */
    Header noHeader();

    /** Applies {@link Owner#setSuspended} to the manager and each heap of its thread. */
    void setSuspended(boolean suspended);

    /** The name of the job whose body the calling thread is in, if any. For messages. */
    @Nullable
    String runningJob();
}
