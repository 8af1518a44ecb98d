package dev.noalloc.memory.internal;

/** A memory manager, as collections and jobs see it. */
public interface ManagerAccess {
    Owner owner();

    /** The heap that a handle names, live or not. Checks no thread. */
    HeapAccess heapOf(long handle);

    /** Applies {@link Owner#setSuspended} to the manager and each heap of its thread. */
    void setSuspended(boolean suspended);
}
