package dev.noalloc.memory;

import dev.noalloc.memory.internal.bump.FrameAllocator;
import dev.noalloc.memory.internal.bump.StackAllocator;
import dev.noalloc.memory.internal.general.GeneralAllocator;

/** Gives the tests of internal packages the allocator behind a heap. */
public final class Allocators {
    private Allocators() {}

    public static GeneralAllocator of(GeneralHeap heap) {
        return heap.allocator;
    }

    public static FrameAllocator of(FrameHeap heap) {
        return heap.allocator;
    }

    public static StackAllocator of(StackHeap heap) {
        return heap.allocator;
    }
}
