package dev.noalloc.collections.internal.layout;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;

/**
 * The end of a text map's block, where the keys lie that are too long for their rows. {@code record = [owner:32][length:32][bytes]},
 * and the owner is the index of the key's entry, or {@link #REMOVED}.
 *
 * <p>Records are added at the top. A removed one stays until {@link #compact} slides the others over it, so the area never
 * fragments. {@code word3 = [top:31][bytes of removed records:31][flags:2]}.
 */
public final class TextArea {
    public static final int MAX_BYTES = Integer.MAX_VALUE;

    static final int REMOVED = -1;

    private static final int PREFIX_BYTES = 2 * Integer.BYTES;
    private static final int REMOVED_SHIFT = 2;
    private static final int TOP_SHIFT = REMOVED_SHIFT + 31;

    /** The bits of {@code word3} that this class keeps. */
    static final long OWN_BITS = -1L << REMOVED_SHIFT;

    private TextArea() {}

    /** Where the area starts in the block, which is at the end of the index. */
    static long start(Header h) {
        return HashIndex.end(h);
    }

    /** The size of the area. */
    public static long room(Header h) {
        return h.bytes - start(h);
    }

    /** The offset after the last record. */
    public static long top(Header h) {
        return h.word3 >>> TOP_SHIFT;
    }

    /** How many of the bytes below the top belong to removed keys. */
    public static long removedBytes(Header h) {
        return (h.word3 >>> REMOVED_SHIFT) & MAX_BYTES;
    }

    /** How many bytes the records of the present keys take. */
    public static long liveBytes(Header h) {
        return top(h) - removedBytes(h);
    }

    static void setUse(Header h, long top, long removedBytes) {
        h.word3 = (h.word3 & ~OWN_BITS) | top << TOP_SHIFT | removedBytes << REMOVED_SHIFT;
    }

    static long recordBytes(int length) {
        return PREFIX_BYTES + Integer.toUnsignedLong(length);
    }

    static long textAt(Header h, long record) {
        return start(h) + record + PREFIX_BYTES;
    }

    static int ownerOf(Header h, long record) {
        return h.getInt(start(h) + record);
    }

    static void setOwner(Header h, long record, int index) {
        h.setInt(start(h) + record, index);
    }

    static int lengthOf(Header h, long record) {
        return h.getInt(start(h) + record + Integer.BYTES);
    }

    /** Whether a record at any offset lies below the top. */
    static boolean isInside(Header h, long record) {
        return record >= 0 && record <= top(h) - PREFIX_BYTES && recordBytes(lengthOf(h, record)) <= top(h) - record;
    }

    /** Starts a record at the top, which {@link #take} then raises, and returns its offset. */
    static long stage(Header h, int owner, int length) {
        setOwner(h, top(h), owner);
        h.setInt(start(h) + top(h) + Integer.BYTES, length);
        return top(h);
    }

    static void take(Header h, long bytes) {
        setUse(h, top(h) + bytes, removedBytes(h));
    }

    /** Zeroes the text, because a snapshot saves everything below the top. */
    static void release(Header h, long record) {
        int length = lengthOf(h, record);
        setOwner(h, record, REMOVED);
        Bytes.zero(h.segment, h.offset + textAt(h, record), length);
        long removed = removedBytes(h) + recordBytes(length);
        if (removed == top(h)) {
            setUse(h, 0, 0);
        } else {
            setUse(h, top(h), removed);
        }
    }

    /** Closes the gaps that removed keys have left, in time proportional to the top. */
    public static void compact(Header h) {
        if (removedBytes(h) == 0) {
            return;
        }
        long base = h.offset + start(h);
        long kept = 0;
        for (long record = 0; record < top(h); ) {
            int owner = ownerOf(h, record);
            long bytes = recordBytes(lengthOf(h, record));
            if (owner != REMOVED) {
                MemorySegment.copy(h.segment, base + record, h.segment, base + kept, bytes);
                TextEntries.setHead(h, owner, kept);
                kept += bytes;
            }
            record += bytes;
        }
        setUse(h, kept, 0);
    }

    /** Gives the area another size, of at least its top. */
    public static void resize(Header h, long room) {
        h.heap.resize(h, start(h) + room);
    }

    /** As {@link #resize}, but does nothing if the heap refuses. */
    public static void tryResize(Header h, long room) {
        h.heap.tryResize(h, start(h) + room);
    }
}
