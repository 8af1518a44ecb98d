package dev.noalloc.memory.internal.block;

import dev.noalloc.memory.StaleHandleException;

/** Builds the exceptions that every kind of heap throws, which keeps that code out of the hot methods. */
final class HeapErrors {
    private static final String FROM_A_SAVE = ". Or the handle came from a save, which keeps no block of this heap";

    private HeapErrors() {}

    /** Says what is wrong with a handle that a call could not use. */
    static RuntimeException handle(Allocator allocator, long handle) {
        if (handle == 0) {
            return new IllegalArgumentException(allocator + " was given the null handle");
        }
        if (Handles.heap(handle) != Handles.heap(allocator.prefix)) {
            Allocator other = allocator.context.find(handle);
            return new IllegalArgumentException(Handles.describe(handle) + " belongs to "
                    + (other == null ? "no heap of this manager" : other) + ", not to " + allocator);
        }
        if (allocator.isCollection(handle)) {
            return new IllegalArgumentException(Handles.describe(handle) + " of " + allocator + " is a "
                    + allocator.collections.type(Handles.slot(handle)).name() + ", not a raw block; use a view of it");
        }
        return new StaleHandleException(Handles.describe(handle) + " of " + allocator + " " + allocator.whyStale(handle)
                + (allocator.salt != 0 && allocator.context.hasLoaded ? FROM_A_SAVE : "")
                + allocator.history(handle, "  "));
    }

    static IndexOutOfBoundsException outOfBounds(Allocator allocator, long block, long offset, long bytes, long size) {
        return new IndexOutOfBoundsException(bytes + " bytes at offset " + offset + " are outside "
                + Handles.describe(block) + " of " + allocator + ", which has " + size);
    }

    static IllegalStateException held(Allocator allocator, int slot, String action) {
        return new IllegalStateException("cannot " + action + ": " + allocator.describe(slot)
                + (allocator.holds.isPinned(slot)
                        ? " is pinned; unpin it first"
                        : " is held by a job; complete the job first"));
    }
}
