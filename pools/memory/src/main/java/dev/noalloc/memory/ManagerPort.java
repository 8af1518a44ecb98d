package dev.noalloc.memory;

import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.AllocationHook;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.ManagerAccess;
import dev.noalloc.memory.internal.ManagerMonitor;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.RootView;
import dev.noalloc.memory.internal.SortScratch;
import dev.noalloc.memory.internal.WorkerHeap;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.bump.FrameAllocator;
import dev.noalloc.memory.internal.snapshot.Audit;
import dev.noalloc.memory.internal.snapshot.Restorer;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the other modules may do with a manager beyond its public methods. */
final class ManagerPort implements ManagerAccess, Restorer.Host {
    final WorkerHeaps workerHeaps;

    private final MemoryManager manager;
    private final SortScratch sortScratch = new SortScratch();
    private volatile @Nullable Jobs jobs;

    /** Made on first use, when the heaps exist. */
    private volatile @Nullable Header noHeader;

    /** How many playbacks are open whose recordings have no salted handles. */
    private int oldRecordings;

    ManagerPort(MemoryManager manager) {
        this.manager = manager;
        workerHeaps = new WorkerHeaps(manager);
    }

    @Override
    public AccessGuard owner() {
        return manager.owner;
    }

    @Override
    public HeapAccess heapOf(long handle) {
        return manager.context.require(handle).port;
    }

    @Override
    public RootView root(HeapAccess heap, String name, RootView view) {
        manager.owner.checkThread();
        return manager.snapshots.openRoot(allocatorOf(heap), name, view);
    }

    @Override
    public void excludeFromSnapshots(HeapAccess access) {
        exclude(allocatorOf(access));
    }

    /** The two ends of a stack go together. Blocks that snapshots cover would silently stop rolling back, so there may be none. */
    void exclude(Allocator heap) {
        List<Allocator> ends = Arrays.stream(manager.declared)
                .map(Heap::allocator)
                .filter(end -> end.regions.equals(heap.regions) && manager.snapshots.covers(end))
                .toList();
        for (Allocator end : ends) {
            int slot = end.nextLive(0);
            if (slot != Allocator.NO_SLOT) {
                throw new IllegalStateException("an asset manager takes its stack out of snapshots, but "
                        + end.describe(slot) + " is live and would no longer be saved; give the assets a stack of"
                        + " their own, or declare this one with excludeFromSnapshots");
            }
        }
        manager.snapshots.exclude(heap);
        ends.forEach(Allocator::addSalt);
    }

    /** While an old recording is open, the heaps outside snapshots issue the handles that its state may hold. */
    synchronized void countOldRecordings(int change) {
        oldRecordings += change;
        for (Heap heap : manager.declared) {
            synchronized (heap.allocator()) {
                heap.allocator().useSalt(oldRecordings == 0);
            }
        }
    }

    @Override
    public void setAllocationHook(@Nullable AllocationHook hook) {
        manager.context.allocationHook = hook;
    }

    @Override
    public void setMonitor(@Nullable ManagerMonitor monitor) {
        manager.observers.monitor = monitor;
    }

    @Override
    public long contentSum(HeapAccess access) {
        return Audit.contentSum(allocatorOf(access));
    }

    private Allocator allocatorOf(HeapAccess access) {
        for (Heap heap : manager.declared) {
            if (heap.allocator().port.equals(access)) {
                return heap.allocator();
            }
        }
        throw new IllegalArgumentException(
                "heap \"" + access.name() + "\" is not one of those that this manager declares");
    }

    @Override
    public @Nullable String firstOddNaN() {
        return Audit.firstOddNaN(manager.snapshots);
    }

    @Override
    public Header noHeader() {
        Header header = noHeader;
        if (header == null) {
            AccessGuard nobody = new AccessGuard("no heap", false);
            header = Header.create(manager.declared[0].allocator().port, nobody, nobody);
            noHeader = header;
        }
        return header;
    }

    @Override
    public void setSuspended(boolean suspended) {
        manager.owner.setSuspended(suspended);
        for (Heap heap : manager.declared) {
            heap.owner.setSuspended(suspended);
        }
    }

    @Override
    public @Nullable String runningJob() {
        Jobs known = jobs;
        return known == null ? null : known.running();
    }

    @Override
    public Jobs jobs(Supplier<Jobs> first) {
        Jobs known = jobs;
        if (known == null) {
            known = first.get();
            jobs = known;
        }
        return known;
    }

    @Override
    public SortScratch sortScratch() {
        return sortScratch;
    }

    @Override
    public WorkerHeap acquireWorkerHeap(long bytes) {
        return workerHeaps.acquire(bytes);
    }

    /** A job that claims no collection has no hold, but it still uses its workers' heaps. */
    @Override
    public void checkNoJobs(String action) {
        Jobs known = jobs;
        String job = known == null ? null : known.outstanding();
        if (job != null) {
            throw new IllegalStateException(
                    "cannot " + action + ": job \"" + job + "\" is scheduled; complete the job first");
        }
    }

    @Override
    public void restored(@Nullable SnapshotImage own) {
        manager.context.hasLoaded |= own == null;
        manager.timeline.restored(own == null ? Timeline.FOREIGN : own.serial);
    }

    @Override
    public FrameAllocator[] frameHeaps() {
        return manager.frameHeaps;
    }

    @Override
    public Policy policy() {
        return manager.snapshots.policy();
    }
}
