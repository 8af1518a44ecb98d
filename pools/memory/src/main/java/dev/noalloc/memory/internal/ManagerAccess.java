package dev.noalloc.memory.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A memory manager, as collections and jobs see it. */
public interface ManagerAccess {
    /** The jobs of all of a manager's schedulers. */
    interface Jobs {
        /** The name of the job whose body the calling thread is in, if any. */
        @Nullable
        String running();

        /** The name of a job that is scheduled and not completed, if any. */
        @Nullable
        String outstanding();
    }

    AccessGuard owner();

    /** The manager's one record of its jobs, which its first scheduler makes. */
    Jobs jobs(Supplier<Jobs> first);

    /** A heap for one more worker, which is closed with the manager. */
    WorkerHeap acquireWorkerHeap(long bytes);

    /** The start of the manager's chain of scratch. For any thread. */
    SortScratch sortScratch();

    /** The heap that a handle names, live or not. Checks no thread. */
    HeapAccess heapOf(long handle);

    /** Finds or makes a root, and returns the view that follows it: an earlier one of that name and type, or else this one. */
    RootView root(HeapAccess heap, String name, RootView view);

    /** Leaves a heap out of snapshots and checksums from now on. */
    void excludeFromSnapshots(HeapAccess heap);

    /** Sets or removes the hook of all the manager's heaps. */
    void setAllocationHook(@Nullable AllocationHook hook);

    /** Sets or removes the manager's one monitor. */
    void setMonitor(@Nullable ManagerMonitor monitor);

    /** A hash of the live blocks of a heap, whether or not snapshots cover it. */
    long contentSum(HeapAccess heap);

    /** Names the first NaN but Java's own in the collections that snapshots cover, if there is one. */
    @Nullable
    String firstOddNaN();

    /** A header that never has a collection, for unbound views. */
    Header noHeader();

    /** Applies {@link AccessGuard#setSuspended} to the manager and each heap of its thread. */
    void setSuspended(boolean suspended);

    /** The name of the job whose body the calling thread is in, if any. For messages. */
    @Nullable
    String runningJob();

    /** The current one, except while the step of an older recording runs. */
    Policy policy();
}
