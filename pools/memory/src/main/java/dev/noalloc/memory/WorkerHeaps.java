package dev.noalloc.memory;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.WorkerHeap;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.bump.FrameAllocator;
import java.util.Comparator;

/**
 * The frame heaps of job workers. One that is handed back keeps its number and its tables for the next scheduler, whatever
 * size that asks for, so that its old handles stay stale.
 */
final class WorkerHeaps {
    // Reserved now, so that a worker that first runs late does not allocate in the middle of a frame.
    private static final int RESERVED_BLOCKS = 256;
    private static final int RESERVED_COLLECTIONS = 32;

    private final MemoryManager manager;
    private final IntrusiveList<Entry> idle = new IntrusiveList<>();
    private final IntrusiveList<Entry> inUse = new IntrusiveList<>();

    WorkerHeaps(MemoryManager manager) {
        this.manager = manager;
    }

    WorkerHeap acquire(long bytes) {
        HeapSpec.checkBytes("the size of a worker's heap", bytes, Heap.MAX_BYTES);
        Entry entry = idle.stream()
                .min(Comparator.<Entry, Boolean>comparing(each -> each.heap.allocator.bytesPerFrame() != bytes)
                        .thenComparingInt(each -> Handles.heap(each.heap.allocator.prefix)))
                .orElseGet(() -> add(bytes));
        entry.heap.allocator.setBytesPerFrame(bytes);
        inUse.moveLast(entry.link);
        return entry;
    }

    private Entry add(long bytes) {
        int count = idle.size() + inUse.size();
        int number = manager.declared.length + count + 1;
        if (number > Handles.MAX_HEAPS) {
            throw new IllegalStateException(
                    "a manager can have " + Handles.MAX_HEAPS + " heaps, and its job workers have " + count
                            + " of them; use fewer workers, or close a scheduler");
        }
        FrameAllocator allocator =
                new FrameAllocator(manager.context, number, "worker-" + count, bytes, 1, manager.spillBudgetBytes);
        allocator.addSalt();
        allocator.owner.lendToJobs();
        if (allocator.guardBytes != 0) {
            manager.observers.diagnoseWorker(allocator);
        }
        allocator.reserve(RESERVED_BLOCKS, RESERVED_COLLECTIONS);
        allocator.reserveMemory();
        Entry entry = new Entry(new FrameHeap(allocator));
        manager.register(entry.heap);
        idle.addLast(entry.link);
        return entry;
    }

    void closeAll() {
        idle.forEach(entry -> entry.heap.allocator.close());
        inUse.forEach(entry -> entry.heap.allocator.close());
    }

    final class Entry implements WorkerHeap {
        final FrameHeap heap;
        private final ListLink<Entry> link = ListLink.of(this);

        Entry(FrameHeap heap) {
            this.heap = heap;
        }

        @Override
        public HeapAccess access() {
            return heap.allocator.port;
        }

        @Override
        public void enter() {
            heap.owner.setThread(Thread.currentThread());
        }

        @Override
        public boolean leave() {
            FrameAllocator allocator = heap.allocator;
            boolean pinned = allocator.holds.any();
            while (allocator.holds.any()) {
                allocator.unhold(allocator.holds.first(), true);
            }
            allocator.expireAll();
            heap.owner.setThread(null);
            return !pinned;
        }

        @Override
        public void release() {
            idle.moveLast(link);
            if (!heap.owner.isClosed()) {
                heap.allocator.trim();
            }
        }
    }
}
