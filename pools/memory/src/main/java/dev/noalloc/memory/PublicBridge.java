package dev.noalloc.memory;

import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.ManagerAccess;
import dev.noalloc.memory.internal.StackAccess;
import dev.noalloc.memory.internal.WorkerHeap;
import dev.noalloc.memory.internal.relocation.RelocatableBlocks;

/** Opens this package's fields to the other modules. */
final class PublicBridge extends Bridge {
    @Override
    protected HeapAccess accessOf(Heap heap) {
        return heap.allocator().port;
    }

    @Override
    protected ManagerAccess accessOf(MemoryManager memory) {
        return memory.port;
    }

    @Override
    public StackAccess stackOf(StackHeap heap) {
        return RelocatableBlocks.of(heap.allocator);
    }

    @Override
    public boolean unpinScope(FrameHeap heap, long scope) {
        heap.owner.checkThread();
        return heap.allocator.unpinAbove(scope);
    }

    @Override
    public FrameHeap heapOf(WorkerHeap worker) {
        return ((WorkerHeaps.Entry) worker).heap;
    }
}
