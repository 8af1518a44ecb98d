package dev.noalloc.memory;

import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.diagnostics.LeakReport;
import dev.noalloc.memory.internal.diagnostics.Reachable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Closes a manager: refuses with nothing changed, or else frees every heap and then reports faults and leaks. */
final class Shutdown {
    private Shutdown() {}

    static void run(MemoryManager manager, boolean reportLeaks) {
        manager.port.checkNoJobs("close the manager");
        manager.observers.closing();
        LeakReport leaks = new LeakReport(
                new Reachable(manager.context, manager.snapshots::covers, manager.snapshots.rootViews.handles()));
        closeFrom(manager, 0, reportLeaks ? leaks : null);
        manager.observers.closed(() -> freeRemainingRegions(manager), leaks);
    }

    /** For a closed manager: frees the regions that I/O kept open, or throws if it still does. */
    static void freeRemainingRegions(MemoryManager manager) {
        List<Heap> inUse = new ArrayList<>();
        for (Heap heap : manager.declared) {
            synchronized (heap.allocator()) {
                if (!heap.allocator().regions.closeAll()) {
                    inUse.add(heap);
                }
            }
        }
        if (!inUse.isEmpty()) {
            throw new IllegalStateException(
                    "the manager is closed, but a channel or a native call still uses memory of " + inUse
                            + "; call close() again once that has ended, and keep a block pinned during I/O");
        }
    }

    /** Recurses to keep every heap locked, so that no thread pins a shared block between the check and the close. */
    private static void closeFrom(MemoryManager manager, int index, @Nullable LeakReport leaks) {
        if (index == manager.declared.length) {
            manager.owner.close();
            manager.reclaimer.managerClosed();
            manager.snapshots.close();
            manager.port.workerHeaps.closeAll();
            return;
        }
        Allocator allocator = manager.declared[index].allocator();
        synchronized (allocator) {
            allocator.checkNothingHeld("close the manager");
            if (leaks != null && !allocator.blocksExpire()) {
                leaks.add(allocator);
            }
            if (allocator.diagnostics != null) {
                allocator.diagnostics.inspectAll();
            }
            closeFrom(manager, index + 1, leaks);
            allocator.close();
        }
    }
}
