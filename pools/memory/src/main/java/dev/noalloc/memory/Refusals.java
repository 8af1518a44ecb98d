package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.internal.Header;

/** Words the exceptions that every kind of heap throws, away from the paths that succeed. */
final class Refusals {
    private Refusals() {}

    /** Says what is wrong with a handle that a call could not use. */
    static RuntimeException handle(Blocks blocks, long handle) {
        if (handle == 0) {
            return new IllegalArgumentException(blocks + " was given the null handle");
        }
        if (Handles.heap(handle) != Handles.heap(blocks.prefix)) {
            Heap other = blocks.manager.findHeap(handle);
            return new IllegalArgumentException(Handles.describe(handle) + " belongs to "
                    + (other == null ? "no heap of this manager" : other) + ", not to " + blocks);
        }
        Header header = blocks.headers.find(handle);
        if (header != null) {
            return new IllegalArgumentException(Handles.describe(handle) + " of " + blocks + " is a "
                    + header.type.name() + ", not a raw block; use a view of it");
        }
        return new StaleHandleException(Handles.describe(handle) + " of " + blocks + " " + blocks.whyStale(handle)
                + blocks.story(handle, "  "));
    }

    static IndexOutOfBoundsException outOfBounds(Blocks blocks, long block, long offset, long bytes, long size) {
        return new IndexOutOfBoundsException(bytes + " bytes at offset " + offset + " are outside "
                + Handles.describe(block) + " of " + blocks + ", which has " + size);
    }

    static HeapExhaustedException cannotShrink(Blocks blocks, int slot, long bytes) {
        return new HeapExhaustedException(
                "cannot shrink " + blocks.describe(slot) + " to " + format(bytes)
                        + ": it must move to become that much smaller, and the heap has no room;"
                        + " keep its size, or free another block first",
                false);
    }

    static IllegalStateException held(Blocks blocks, int slot, String action) {
        return new IllegalStateException("cannot " + action + ": " + blocks.describe(slot)
                + (blocks.holds.isPinned(slot)
                        ? " is pinned; unpin it first"
                        : " is held by a job; complete the job first"));
    }
}
