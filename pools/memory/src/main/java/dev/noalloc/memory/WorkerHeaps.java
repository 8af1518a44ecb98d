package dev.noalloc.memory;

import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.WorkerHeap;
import java.util.ArrayList;
import java.util.List;

/**
 * The frame heaps of job workers. One that is handed back keeps its number and its tables for the next scheduler, so
 * that its old handles stay stale.
 */
final class WorkerHeaps {
    // Spares a worker that joins in late from growing its tables in mid-run.
    private static final int RESERVED_BLOCKS = 256;
    private static final int RESERVED_COLLECTIONS = 32;

    private final MemoryManager manager;
    private final List<Entry> entries = new ArrayList<>();

    WorkerHeaps(MemoryManager manager) {
        this.manager = manager;
    }

    WorkerHeap acquire(long bytes) {
        HeapSpec.checkBytes("the size of a worker's heap", bytes, Heap.MAX_BYTES);
        Entry entry = entries.stream()
                .filter(idle -> !idle.inUse && idle.heap.blocks.bytesPerFrame == bytes)
                .findFirst()
                .orElseGet(() -> add(bytes));
        entry.inUse = true;
        return entry;
    }

    private Entry add(long bytes) {
        int number = manager.declared.length + entries.size() + 1;
        if (number > Handles.MAX_HEAPS) {
            throw new IllegalStateException(
                    "a manager can have " + Handles.MAX_HEAPS + " heaps, and its job workers have " + entries.size()
                            + " of them; use fewer workers, or close a scheduler");
        }
        FrameBlocks blocks =
                new FrameBlocks(manager, number, "worker-" + entries.size(), bytes, 1, manager.spillBudgetBytes);
        blocks.owner.lendToJobs();
        if (blocks.guardBytes != 0) {
            manager.monitor.diagnoseWorker(blocks);
        }
        blocks.reserveMemory();
        blocks.reserve(RESERVED_BLOCKS, RESERVED_COLLECTIONS);
        Entry entry = new Entry(new FrameHeap(blocks));
        manager.register(entry.heap);
        entries.add(entry);
        return entry;
    }

    void closeAll() {
        entries.forEach(entry -> entry.heap.blocks.close());
    }

    private static final class Entry implements WorkerHeap {
        final FrameHeap heap;
        boolean inUse;

        Entry(FrameHeap heap) {
            this.heap = heap;
        }

        @Override
        public Object heap() {
            return heap;
        }

        @Override
        public HeapAccess access() {
            return heap.blocks.port;
        }

        @Override
        public void enter() {
            heap.owner.setHome(Thread.currentThread());
        }

        @Override
        public boolean leave() {
            FrameBlocks blocks = heap.blocks;
            boolean pinned = blocks.holds.any();
            while (blocks.holds.any()) {
                blocks.unhold(blocks.holds.first(), true);
            }
            blocks.expireAll();
            heap.owner.setHome(null);
            return !pinned;
        }

        @Override
        public void release() {
            inUse = false;
            if (!heap.owner.isClosed()) {
                heap.blocks.trim();
            }
        }
    }
}
