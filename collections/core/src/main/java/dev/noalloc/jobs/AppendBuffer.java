package dev.noalloc.jobs;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a job appends to a list. A batch fills a list of its own in its worker's heap, and copies that here when its
 * body returns. After the last batch, the parts go to the real list in batch order. A multimap counts as a list of pairs
 * here, and indexes them once they have arrived.
 */
final class AppendBuffer {
    private static final int FIRST_CAPACITY = 16;
    private static final int ALIGNMENT = 16;

    private final NativeCollection target;
    private final long elementBytes;
    private final AtomicLong appended = new AtomicLong();

    private @Nullable Arena arena;
    private MemorySegment store = MemorySegment.NULL;

    // By batch.
    private long[] starts = {};
    private int[] counts = {};

    AppendBuffer(NativeCollection target) {
        this.target = target;
        elementBytes = ViewBridge.get().elementBytes(target);
    }

    /** Allocates only when the list's capacity or the number of batches is the largest yet. */
    @SuppressWarnings("MustBeClosedChecker") // closed with the scheduler
    void prepare(Header list, int batches) {
        long bytes = list.capacity * elementBytes;
        if (bytes > store.byteSize()) {
            close();
            arena = Arena.ofShared();
            store = arena.allocate(bytes, ALIGNMENT);
        }
        if (batches > counts.length) {
            int length = Math.max(batches, Run.AUTOMATIC_BATCHES);
            starts = new long[length];
            counts = new int[length];
        }
        appended.set(0);
    }

    /** An empty list of the same type, for one batch. */
    Header open(Header list, HeapAccess temp) {
        Header own = temp.create(list.type, FIRST_CAPACITY * elementBytes, ALIGNMENT);
        own.capacity = FIRST_CAPACITY;
        return own;
    }

    /** What does not fit is only counted: {@link #checkRoom} is then sure to throw. */
    void addBatch(int batch, Header own) {
        long bytes = (long) own.length * elementBytes;
        long start = bytes == 0 ? 0 : appended.getAndAdd(own.length) * elementBytes;
        if (start + bytes <= store.byteSize()) {
            MemorySegment.copy(own.segment, own.offset, store, start, bytes);
        }
        starts[batch] = start;
        counts[batch] = own.length();
    }

    void checkRoom(Header list, String job) {
        long needed = list.length + appended.get();
        if (needed > list.capacity) {
            throw ViewBridge.get()
                    .full(list, needed, "cannot grow in " + job + "; call ensureCapacity before scheduling it");
        }
    }

    void mergeInto(Header list, int batches) {
        int before = list.length();
        for (int batch = 0; batch < batches; batch++) {
            long end = list.offset + (long) list.length * elementBytes;
            MemorySegment.copy(store, starts[batch], list.segment, end, counts[batch] * elementBytes);
            list.length += counts[batch];
        }
        ViewBridge.get().afterAppend(target, list, before);
    }

    void close() {
        if (arena != null) {
            arena.close();
            arena = null;
            store = MemorySegment.NULL;
        }
    }
}
