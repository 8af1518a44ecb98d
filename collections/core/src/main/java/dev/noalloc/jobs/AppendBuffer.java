package dev.noalloc.jobs;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a job appends to a list. A batch fills a list of its own in its worker's heap, and copies that here when its
 * body returns. After the last batch, the parts go to the real list in batch order, or to a {@link StandIn} if they do not
 * fit. A multimap counts as a list of pairs here, and indexes them once they have arrived.
 */
final class AppendBuffer {
    private static final int FIRST_CAPACITY = 16;
    private static final int ALIGNMENT = 16;

    private final Claim claim;
    private final long elementBytes;
    private final AtomicLong appended = new AtomicLong();

    /** Batches copy to it without a lock, so it cannot grow while they run. */
    private final NativeBuffer store = new NativeBuffer();

    /** Continues the store until the last batch is done. Guarded by this. */
    private final NativeBuffer overflow = new NativeBuffer();

    /** There are several if later runs still used one when this run was scheduled again. */
    private final List<StandIn> standIns = new ArrayList<>();

    private @Nullable StandIn standIn;

    /** False in the step of an older recording. */
    private boolean policyGrows;

    // By batch.
    private long[] starts = {};
    private int[] counts = {};

    // The list just before the merge.
    private int lengthBefore;
    private int removalsBefore;

    AppendBuffer(Claim claim) {
        this.claim = claim;
        elementBytes = ViewBridge.get().elementBytes(claim.view());
    }

    /** The next power of two, so that scratch memory soon stops growing when the amounts vary. */
    static long withSlack(long bytes) {
        return Long.highestOneBit(2 * bytes - 1);
    }

    /** Allocates only when the list's capacity, or the number of stand-ins in use, is the largest yet. */
    void prepare() {
        Header list = claim.collection();
        store.reserve(list.capacity * elementBytes);
        policyGrows = list.heap.manager().policy().growsOnAppend();
        standIn = idleStandIn();
        standIn.reset(list);
        appended.set(0);
    }

    private StandIn idleStandIn() {
        for (int i = 0; i < standIns.size(); i++) {
            if (standIns.get(i).users == 0) {
                return standIns.get(i);
            }
        }
        standIns.add(new StandIn(claim.view()));
        return standIns.getLast();
    }

    /** That of this schedule. */
    StandIn standIn() {
        return Objects.requireNonNull(standIn);
    }

    void reserveBatches(int batches) {
        if (batches > counts.length) {
            starts = new long[batches];
            counts = new int[batches];
        }
    }

    /** An empty list of the same type, for one batch. */
    Header open(Header list, HeapAccess temp) {
        Header own = temp.create(list.type, FIRST_CAPACITY * elementBytes, ALIGNMENT);
        own.capacity = FIRST_CAPACITY;
        return own;
    }

    void addBatch(int batch, Header own) {
        long bytes = (long) own.length * elementBytes;
        long start = bytes == 0 ? 0 : appended.getAndAdd(own.length) * elementBytes;
        if (start + bytes <= store.capacity()) {
            MemorySegment.copy(own.segment, own.offset, store.segment(), start, bytes);
        } else {
            addPastStore(own, start, bytes);
        }
        starts[batch] = start;
        counts[batch] = own.length();
    }

    /** What a list that may not grow has no room for is only counted: {@link #makeRoom} is then sure to throw. */
    private synchronized void addPastStore(Header own, long start, long bytes) {
        Header list = claim.current();
        boolean mayGrow = policyGrows && ViewBridge.get().isGrowable(list);
        if (start + bytes > list.capacity * elementBytes && !mayGrow) {
            return;
        }
        long head = Math.max(0, store.capacity() - start);
        if (head > 0) {
            MemorySegment.copy(own.segment, own.offset, store.segment(), start, head);
        }
        long end = start + bytes - store.capacity();
        overflow.grow(withSlack(end), overflow.capacity(), 0);
        MemorySegment.copy(own.segment, own.offset + head, overflow.segment(), end - (bytes - head), bytes - head);
    }

    /** Follows the last batch, and does all that can fail in {@link #merge}. */
    void makeRoom() {
        Header list = claim.current();
        if (list.loops != 0) {
            throw new IllegalStateException("cannot append to " + Names.of(list) + " inside a loop over it");
        }
        int capacity = list.capacity;
        if (!fits()) {
            long needed = list.length + appended.get();
            if (!policyGrows) {
                throw ViewBridge.get()
                        .full(list, needed, "cannot grow in " + claim.job + " while an older recording plays");
            }
            capacity = ViewBridge.get().grownCapacity(claim.view(), list, needed);
            standIn().reserve(list, capacity);
        }
        growStore(capacity * elementBytes);
    }

    private boolean fits() {
        return claim.current().length + appended.get() <= claim.current().capacity;
    }

    /** Gives the store room for the whole list, and moves the overflow into it. */
    private void growStore(long bytes) {
        long before = store.capacity();
        if (bytes > before) {
            store.grow(withSlack(bytes), before, 0);
            long past = appended.get() * elementBytes - before;
            if (past > 0) {
                MemorySegment.copy(overflow.segment(), 0, store.segment(), before, past);
            }
        }
        overflow.close();
    }

    void merge(int batches) {
        Header list = fits() ? claim.current() : standIn().fill(claim.current());
        lengthBefore = list.length();
        removalsBefore = list.removals;
        for (int batch = 0; batch < batches; batch++) {
            long end = list.offset + (long) list.length * elementBytes;
            MemorySegment.copy(store.segment(), starts[batch], list.segment, end, counts[batch] * elementBytes);
            list.length += counts[batch];
        }
        ViewBridge.get().afterAppend(claim.view(), list, lengthBefore);
    }

    /**
     * Takes back a merge, once the later ones have been taken back. Elements that were merged in place stay if a later job has
     * added, removed or reordered any since, because they are then part of what that job wrote.
     */
    void undoMerge() {
        Header list = claim.current();
        if (standIn().filled) {
            standIn().filled = false;
        } else if (list.length() == lengthBefore + appended.get() && list.removals == removalsBefore) {
            ViewBridge.get().undoAppend(claim.view(), list, lengthBefore);
            // So that the merge before this one is seen to be untouched.
            list.removals = removalsBefore;
        }
    }

    void close() {
        store.close();
        overflow.close();
        standIns.forEach(StandIn::close);
    }
}
