package dev.noalloc.memory.range.internal;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Sizes;
import java.util.Arrays;

/**
 * Issues keys that are never valid twice, and keeps {@value #PAYLOAD_BITS} bits for each live one.
 *
 * <p>A key is a generation above a slot number; bits beyond {@value #KEY_BITS} are the caller's. An entry is one
 * {@code long}: generation, a live bit, then the payload or the next free slot.
 */
public final class HandleTable {
    public static final int SLOT_BITS = 28;
    public static final int GENERATION_BITS = 26;
    public static final int KEY_BITS = SLOT_BITS + GENERATION_BITS;
    public static final int PAYLOAD_BITS = 63 - GENERATION_BITS;
    public static final int MAX_SLOTS = 1 << SLOT_BITS;
    public static final int MAX_GENERATION = (1 << GENERATION_BITS) - 1;
    public static final int NO_SLOT = -1;

    private static final int GENERATION_SHIFT = PAYLOAD_BITS + 1;
    private static final long LIVE = 1L << PAYLOAD_BITS;

    private long[] entries = {};
    private int size;
    private int firstFree = NO_SLOT;

    public static int slot(long key) {
        return (int) key & (MAX_SLOTS - 1);
    }

    public static int generation(long key) {
        return (int) (key >>> SLOT_BITS) & MAX_GENERATION;
    }

    public static long key(int generation, int slot) {
        return (long) generation << SLOT_BITS | slot;
    }

    /** The slot that {@link #issue} will use, with room made for it, or {@link #NO_SLOT} at the limit. */
    public int nextSlot() {
        return firstFree != NO_SLOT ? firstFree : freshSlot();
    }

    private int freshSlot() {
        if (size == MAX_SLOTS) {
            return NO_SLOT;
        }
        if (size == entries.length) {
            reserve(Sizes.grown(size, size + 1, MAX_SLOTS));
        }
        return size;
    }

    /** Makes the slot from {@link #nextSlot} live and returns its key. */
    public long issue(int slot, long payload) {
        long entry = entries[slot];
        if (slot == size) {
            size++;
        } else {
            firstFree = (int) entry;
        }
        long generation = (entry >>> GENERATION_SHIFT) + 1;
        entries[slot] = generation << GENERATION_SHIFT | LIVE | payload;
        return generation << SLOT_BITS | slot;
    }

    /** A slot on its last generation is not reused; the table grows by one instead. */
    public void revoke(int slot) {
        long generation = entries[slot] >>> GENERATION_SHIFT;
        entries[slot] = generation << GENERATION_SHIFT | Integer.toUnsignedLong(firstFree);
        if (generation != MAX_GENERATION) {
            firstFree = slot;
        }
    }

    public boolean isLive(long key) {
        int slot = slot(key);
        return slot < entries.length && entries[slot] >>> PAYLOAD_BITS == ((long) generation(key) << 1 | 1);
    }

    public boolean isLiveSlot(int slot) {
        return (entries[slot] & LIVE) != 0;
    }

    public long keyOf(int slot) {
        return key((int) (entries[slot] >>> GENERATION_SHIFT), slot);
    }

    public long payload(int slot) {
        return entries[slot] & (LIVE - 1);
    }

    public void setPayload(int slot, long payload) {
        entries[slot] = (entries[slot] & -LIVE) | payload;
    }

    /** Slots used so far, live or not. */
    public int size() {
        return size;
    }

    /** With {@link #nextFree}, visits the free slots in the order of reuse. */
    public int firstFree() {
        return firstFree;
    }

    public int nextFree(int slot) {
        return (int) entries[slot];
    }

    /** Starts again with that many slots, each to be {@linkplain #age aged} and then revived or revoked. */
    public void clear(int slots) {
        Arrays.fill(entries, 0, size, 0);
        reserve(slots);
        size = slots;
        firstFree = NO_SLOT;
    }

    /** Makes a slot live in the generation that it has. */
    public void revive(int slot, long payload) {
        entries[slot] |= LIVE | payload;
    }

    public void reserve(int slots) {
        if (slots > entries.length) {
            entries = Arrays.copyOf(entries, slots);
        }
    }

    public long bookkeepingBytes() {
        return Sizes.ofArray(entries.length, Long.BYTES);
    }

    /** Checks that each slot is live, free or retired, and returns how many are live. */
    public int verify() {
        int live = 0;
        int reusable = 0;
        for (int slot = 0; slot < size; slot++) {
            live += isLiveSlot(slot) ? 1 : 0;
            reusable += isReusable(slot) ? 1 : 0;
        }
        for (int slot = firstFree; slot != NO_SLOT; slot = (int) entries[slot]) {
            invariant(slot >= 0 && slot < size && isReusable(slot), "a slot on the free list is not free", slot);
            invariant(reusable-- > 0, "the list of free slots loops", slot);
        }
        invariant(reusable == 0, "free slots are missing from their list", reusable);
        return live;
    }

    private boolean isReusable(int slot) {
        return !isLiveSlot(slot) && entries[slot] >>> GENERATION_SHIFT != MAX_GENERATION;
    }

    /** Sets a free slot's generation. */
    public void age(int slot, int generation) {
        entries[slot] = (long) generation << GENERATION_SHIFT | (entries[slot] & (LIVE - 1));
    }
}
