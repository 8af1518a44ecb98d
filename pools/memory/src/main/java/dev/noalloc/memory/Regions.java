package dev.noalloc.memory;

import dev.noalloc.memory.internal.Sizes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The native memory of one heap. A <em>position</em> is a region's number above an offset into that region. */
final class Regions {
    static final int MAX_REGIONS = 128;

    /** One bit more than the largest region needs, so that a region's end is still a position in it. */
    private static final int OFFSET_BITS = 41;

    private final String subject;

    // Of fixed length, so that the threads of a shared heap can read it outside the lock.
    private final MemorySegment[] segments = new MemorySegment[MAX_REGIONS];
    private final @Nullable Arena[] arenas = new Arena[MAX_REGIONS];
    private long reservedBytes;

    Regions(String subject) {
        this.subject = subject;
        Arrays.fill(segments, MemorySegment.NULL);
    }

    static long position(int region, long offset) {
        return (long) region << OFFSET_BITS | offset;
    }

    static int region(long position) {
        return (int) (position >>> OFFSET_BITS);
    }

    static long offset(long position) {
        return position & ((1L << OFFSET_BITS) - 1);
    }

    MemorySegment segment(long position) {
        return segments[region(position)];
    }

    boolean isOpen(int region) {
        return arenas[region] != null;
    }

    long bytes(int region) {
        return segments[region].byteSize();
    }

    long reservedBytes() {
        return reservedBytes;
    }

    /** Every region starts at the largest alignment, which makes offsets the same on any machine. */
    @SuppressWarnings("MustBeClosedChecker") // by close(region)
    void open(int region, long bytes) {
        Arena arena = Arena.ofShared();
        try {
            segments[region] = arena.allocate(bytes, Heap.MAX_ALIGNMENT);
        } catch (OutOfMemoryError e) {
            arena.close();
            throw new HeapExhaustedException(
                    subject + " is within its budget, but the system refused it " + Sizes.format(bytes) + " more", e);
        }
        arenas[region] = arena;
        reservedBytes += bytes;
    }

    void close(int region) {
        Objects.requireNonNull(arenas[region]).close();
        reservedBytes -= bytes(region);
        arenas[region] = null;
        segments[region] = MemorySegment.NULL;
    }

    void closeAll() {
        for (int region = 0; region < MAX_REGIONS; region++) {
            if (isOpen(region)) {
                close(region);
            }
        }
    }

    /** The two places may overlap. */
    void copy(long from, long to, long bytes) {
        MemorySegment.copy(segment(from), offset(from), segment(to), offset(to), bytes);
    }

    long bookkeepingBytes() {
        return 2 * Sizes.ofArray(MAX_REGIONS, Integer.BYTES);
    }
}
