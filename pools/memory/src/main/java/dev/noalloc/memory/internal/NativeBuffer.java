package dev.noalloc.memory.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Native memory that its owner frees at once, on growth and on {@link #close}. It does not count as direct memory. If the
 * owner is collected without closing it, a cleaner frees it.
 */
public final class NativeBuffer implements AutoCloseable {
    private static final int ALIGNMENT = 64;
    private static final AtomicLong OPEN_BYTES = new AtomicLong();

    /** {@link #OPEN_BYTES} at the last collection that was asked for, less what the cleaner has freed since. */
    private static final AtomicLong BYTES_IN_USE = new AtomicLong();

    private MemorySegment segment = MemorySegment.NULL;
    private Region region = Region.NONE;
    private @Nullable Release release;

    private static final class Release implements Runnable {
        private final Arena arena;
        private final long bytes;
        private final Cleaner.Cleanable cleanable;
        private boolean closedByOwner;

        Release(NativeBuffer owner, Arena arena, long bytes) {
            this.arena = arena;
            this.bytes = bytes;
            cleanable = Cleanup.CLEANER.register(owner, this);
        }

        void close() {
            closedByOwner = true;
            cleanable.clean();
        }

        @Override
        public void run() {
            arena.close();
            OPEN_BYTES.addAndGet(-bytes);
            if (!closedByOwner) {
                BYTES_IN_USE.updateAndGet(inUse -> Math.max(0, inUse - bytes));
            }
        }
    }

    /**
     * Called as a program makes another snapshot. One that never closes them makes too little garbage for the collector to
     * run, so this starts it, as the JDK does for direct memory, once they take more than half of what the Java heap may. Unless
     * that finds dropped snapshots, the next collection waits until their bytes have doubled.
     */
    public static void collectIfManyAreOpen() {
        long open = OPEN_BYTES.get();
        long inUse = BYTES_IN_USE.get();
        if (open - inUse > Math.max(inUse, Runtime.getRuntime().maxMemory() / 2)) {
            BYTES_IN_USE.set(open);
            System.gc();
        }
    }

    /** The bytes of all buffers that have not been freed. */
    public static long openBytes() {
        return OPEN_BYTES.get();
    }

    public MemorySegment segment() {
        return segment;
    }

    /** The same memory, as a header can point into it. */
    public Region region() {
        return region;
    }

    public long capacity() {
        return segment.byteSize();
    }

    /** Ensures that capacity. Growing loses the contents; if the system refuses, nothing has changed. */
    public void reserve(long bytes) {
        grow(bytes, 0, 0);
    }

    /** As {@link #reserve}, but keeps so many bytes at the start and at the end. */
    @SuppressWarnings("MustBeClosedChecker") // by its Release
    public void grow(long bytes, long headBytes, long tailBytes) {
        if (bytes <= capacity()) {
            return;
        }
        Arena arena = Arena.ofShared();
        MemorySegment larger;
        Region view;
        Release next;
        try {
            larger = arena.allocate(bytes, ALIGNMENT);
            view = new Region(larger);
            next = new Release(this, arena, bytes);
        } catch (OutOfMemoryError refused) {
            arena.close();
            throw refused;
        }
        OPEN_BYTES.addAndGet(bytes);
        MemorySegment.copy(segment, 0, larger, 0, headBytes);
        MemorySegment.copy(segment, capacity() - tailBytes, larger, bytes - tailBytes, tailBytes);
        close();
        segment = larger;
        region = view;
        release = next;
    }

    /** It may be used again afterwards. */
    @Override
    public void close() {
        if (release != null) {
            release.close();
        }
        release = null;
        segment = MemorySegment.NULL;
        region = Region.NONE;
    }
}
