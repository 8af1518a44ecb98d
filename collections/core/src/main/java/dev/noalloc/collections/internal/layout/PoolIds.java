package dev.noalloc.collections.internal.layout;

import dev.noalloc.memory.internal.Header;
import java.util.Objects;

/**
 * The two tables at the end of a pool's block, and the counts in its header.
 *
 * <p>An id is {@code [deferred:1][generation:36][slot:27]}, and users see it without the first bit. The first table has
 * one id for each slot that has been made: those of the live elements, at their indexes; then the next id of each free
 * slot; then the retired ones. The second table leads from a slot to an index. It is believed only if the id at that index
 * agrees, so the entry of a slot that is not live may hold anything.
 */
public final class PoolIds {
    static final int SLOT_BITS = 27;
    static final int SLOT_MASK = (1 << SLOT_BITS) - 1;

    /** What the tables take for each element of the capacity. */
    static final int BYTES = Long.BYTES + Integer.BYTES;

    /** The generation of a retired slot, which is never issued. */
    static final long RETIRED = Long.MAX_VALUE >>> SLOT_BITS;

    private static final long DEFERRED = Long.MIN_VALUE;
    private static final long ONE_GENERATION = 1L << SLOT_BITS;
    private static final long MAY_HAVE_DEFERRED = 1L << SLOT_BITS;
    private static final int REFUSALS_SHIFT = SLOT_BITS + 1;

    private PoolIds() {}

    // word0 is the number of usable slots.
    // word1 is [0:1][first generation:36][retired slots:27].
    // word2 is [refusals:36][may have deferred:1][peak length:27].

    /** How many slots are live or free. */
    public static int usableSlots(Header h) {
        return (int) h.word0;
    }

    public static int retiredSlots(Header h) {
        return (int) h.word1 & SLOT_MASK;
    }

    static int slots(Header h) {
        return usableSlots(h) + retiredSlots(h);
    }

    /** The generation that a new slot starts with. */
    static long firstGeneration(Header h) {
        return h.word1 >> SLOT_BITS;
    }

    static void setFirstGeneration(Header h, long generation) {
        h.word1 = generation << SLOT_BITS | retiredSlots(h);
    }

    public static int peakLength(Header h) {
        return (int) h.word2 & SLOT_MASK;
    }

    public static long refusals(Header h) {
        return h.word2 >>> REFUSALS_SHIFT;
    }

    /** The count stops at its greatest value. */
    public static void countRefusal(Header h) {
        if (refusals(h) != -1L >>> REFUSALS_SHIFT) {
            h.word2 += 1L << REFUSALS_SHIFT;
        }
    }

    static boolean mayHaveDeferred(Header h) {
        return (h.word2 & MAY_HAVE_DEFERRED) != 0;
    }

    static void noteNoneDeferred(Header h) {
        h.word2 &= ~MAY_HAVE_DEFERRED;
    }

    public static long idAt(Header h, int index) {
        return h.getLong(idPlace(h, index)) & ~DEFERRED;
    }

    /** The index of a live id, and -1 for any other number. */
    public static int indexOf(Header h, long id) {
        int slot = slotOf(id);
        if (slot >= h.capacity) {
            return -1;
        }
        int index = h.getInt(indexPlace(h, slot));
        return Integer.compareUnsigned(index, h.length()) < 0 && idAt(h, index) == id ? index : -1;
    }

    public static boolean isDeferred(Header h, int index) {
        return h.getLong(idPlace(h, index)) < 0;
    }

    /** The highest deferred index below {@code end}, or -1. The block's bounds are checked once, and not for each id. */
    static int deferredBelow(Header h, int end) {
        long ids = Objects.checkFromIndexSize(idPlace(h, 0), (long) end * Long.BYTES, h.bytes);
        int index = end - 1;
        while (index >= 0 && h.loadLong(ids + (long) index * Long.BYTES) >= 0) {
            index--;
        }
        return index;
    }

    /** Returns false if it was deferred already. Batches may call it at once, since all would store the same flag. */
    public static boolean defer(Header h, int index) {
        long id = h.getLong(idPlace(h, index));
        setId(h, index, id | DEFERRED);
        if (!mayHaveDeferred(h)) {
            h.word2 |= MAY_HAVE_DEFERRED;
            // The lease of a batch is not copied back.
            h.original().word2 |= MAY_HAVE_DEFERRED;
        }
        return id >= 0;
    }

    /** Makes a free slot, when there is none and the capacity has room for one. */
    public static void addSlot(Header h) {
        int length = h.length();
        int slot = slots(h);
        setId(h, slot, idAt(h, length));
        setId(h, length, firstGeneration(h) << SLOT_BITS | slot);
        h.word0++;
        // The length can pass its peak only by using up every free slot, so no other acquire need look.
        if (length == peakLength(h)) {
            h.word2++;
        }
    }

    /** Raises the length by one, and returns the id of the new index. There must be a free slot. */
    public static long push(Header h) {
        int index = h.length();
        long id = idAt(h, index);
        h.setInt(indexPlace(h, slotOf(id)), index);
        h.length++;
        return id;
    }

    /** Frees the slot of an index, gives that index to the last id, and lowers the length. */
    static void removeSwapBack(Header h, int index) {
        long next = idAt(h, index) + ONE_GENERATION;
        int last = h.dropLast();
        long moved = h.getLong(idPlace(h, last));
        setId(h, index, moved);
        h.setInt(indexPlace(h, slotOf(moved)), index);
        setId(h, last, next);
        if (generationOf(next) == RETIRED) {
            retire(h, last, next);
        }
    }

    private static void retire(Header h, int index, long id) {
        h.word0--;
        h.word1++;
        setId(h, index, idAt(h, usableSlots(h)));
        setId(h, usableSlots(h), id);
    }

    /** Forgets the free slots from {@code limit} up. If they are made again, they go on from a later generation. */
    static void dropSlotsFrom(Header h, int limit) {
        int slots = slots(h);
        int kept = h.length();
        for (int index = kept; index < slots; index++) {
            long id = idAt(h, index);
            if (slotOf(id) < limit) {
                setId(h, kept++, id);
            } else {
                setFirstGeneration(h, Math.max(firstGeneration(h), generationOf(id)));
            }
        }
        h.word0 -= slots - kept;
    }

    /** Fills the second table from the first, for a block of that size and capacity. It is safe on any ids. */
    static void reindex(Header h, long blockBytes, int capacity) {
        long ids = blockBytes - (long) capacity * BYTES;
        long indexes = blockBytes - (long) capacity * Integer.BYTES;
        for (int index = 0; index < h.length(); index++) {
            int slot = slotOf(h.getLong(ids + (long) index * Long.BYTES));
            if (slot < capacity) {
                h.setInt(indexes + (long) slot * Integer.BYTES, index);
            }
        }
    }

    static int slotOf(long id) {
        return (int) id & SLOT_MASK;
    }

    static long generationOf(long id) {
        return id >>> SLOT_BITS;
    }

    static long idPlace(Header h, int index) {
        return h.bytes - (long) h.capacity * BYTES + (long) index * Long.BYTES;
    }

    private static long indexPlace(Header h, int slot) {
        return h.bytes - (long) (h.capacity - slot) * Integer.BYTES;
    }

    private static void setId(Header h, int index, long id) {
        h.setLong(idPlace(h, index), id);
    }
}
