package dev.noalloc.memory.range.internal;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.SparseBits;
import dev.noalloc.memory.internal.TableCopy;
import java.util.Arrays;

/**
 * Issues keys that are never valid twice, and keeps {@value #PAYLOAD_BITS} bits for each live one.
 *
 * <p>A key is a generation above a slot number; bits beyond {@value #KEY_BITS} are the caller's. An entry is one
 * {@code long}: generation, a live bit, then the payload or the next free slot.
 *
 * <p>A snapshot must hold the generation of every free slot. So that it need not hold those of a million blocks that have
 * gone, a table that is mostly free <em>starts over</em>, in O(1). It drops its free list, and takes the slots from 0 up
 * again, each from a common <em>floor</em> generation. Only live slots, and the few free ones that are above the floor,
 * then have any state of their own.
 */
public final class HandleTable {
    public static final int SLOT_BITS = Limits.SLOT_BITS;
    public static final int GENERATION_BITS = 26;
    public static final int KEY_BITS = SLOT_BITS + GENERATION_BITS;
    public static final int PAYLOAD_BITS = 63 - GENERATION_BITS;
    public static final int MAX_SLOTS = 1 << SLOT_BITS;
    public static final int MAX_GENERATION = (1 << GENERATION_BITS) - 1;
    public static final int NO_SLOT = -1;

    /** Leaves every slot half of its generations. */
    public static final int MAX_FLOOR = MAX_GENERATION / 2;

    /** So many free slots, and three for each live one, are kept without starting over. */
    public static final int FREE_SLOTS_KEPT = 1 << 14;

    /** The floor rises by this many times the mean reuse of a slot, so at most one slot in this many passes it. */
    private static final int FLOOR_MARGIN = 64;

    private static final int GENERATION_SHIFT = PAYLOAD_BITS + 1;
    private static final long LIVE = 1L << PAYLOAD_BITS;

    /** Whether it may start over. */
    public boolean startsOver;

    private long[] entries = {};
    private int size;
    private int live;
    private int firstFree = NO_SLOT;

    /** The slots below this have been reached since the table last started over. Only they are ever on the free list. */
    private int reached;

    private int floor;
    private long revocations;

    /** The slots from {@link #reached} up that have state. Those below {@link #unsorted} have not been looked at yet. */
    private final SparseBits survivors = new SparseBits();

    private int unsorted;

    /** No slot from {@link #reached} up to this is free. It keeps refused requests from passing the same live slots again. */
    private int searched;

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
        return firstFree != NO_SLOT ? firstFree : unreachedSlot();
    }

    private int unreachedSlot() {
        int slot = Math.max(reached, searched);
        while (slot < size && !isReusable(slot)) {
            slot++;
        }
        searched = slot;
        if (slot == MAX_SLOTS) {
            return NO_SLOT;
        }
        makeRoom(slot);
        return slot;
    }

    private void makeRoom(int slot) {
        if (slot >= entries.length) {
            reserve(Sizes.grown(entries.length, slot + 1, MAX_SLOTS));
        }
    }

    /** Makes the slot from {@link #nextSlot} live and returns its key. */
    public long issue(int slot, long payload) {
        long entry = entries[slot];
        long generation = (entry >>> GENERATION_SHIFT) + 1;
        if (slot < reached) {
            firstFree = (int) entry;
        } else {
            generation = Math.max(generation, floor + 1L);
            reached = slot + 1;
            size = Math.max(size, reached);
        }
        live++;
        entries[slot] = generation << GENERATION_SHIFT | LIVE | payload;
        return generation << SLOT_BITS | slot;
    }

    /** A slot on its last generation is not reused; the table grows by one instead. */
    public void revoke(int slot) {
        long generation = entries[slot] >>> GENERATION_SHIFT;
        entries[slot] = generation << GENERATION_SHIFT | Integer.toUnsignedLong(firstFree);
        if (generation != MAX_GENERATION && slot < reached) {
            firstFree = slot;
        } else {
            searched = Math.min(searched, slot);
        }
        revocations++;
        if (4 * --live < reached - FREE_SLOTS_KEPT && startsOver) {
            startOver();
        }
    }

    private void startOver() {
        long raised = floor + FLOOR_MARGIN * Math.min(MAX_FLOOR, revocations / reached + 1);
        if (raised <= MAX_FLOOR) {
            floor = (int) raised;
            unsorted = Math.max(unsorted, reached);
            reached = 0;
            searched = 0;
            revocations = 0;
            firstFree = NO_SLOT;
        }
    }

    public boolean isLive(long key) {
        int slot = slot(key);
        return slot < entries.length && entries[slot] >>> PAYLOAD_BITS == ((long) generation(key) << 1 | 1);
    }

    /** As {@link #isLive}, but any bit beyond the key makes it false. */
    public boolean isLiveKey(long key) {
        int slot = slot(key);
        return slot < entries.length && entries[slot] >>> PAYLOAD_BITS == (key >>> SLOT_BITS << 1 | 1);
    }

    public boolean isLiveSlot(int slot) {
        return (entries[slot] & LIVE) != 0;
    }

    public long keyOf(int slot) {
        return key(generationOf(slot), slot);
    }

    public int generationOf(int slot) {
        return (int) (entries[slot] >>> GENERATION_SHIFT);
    }

    public long payload(int slot) {
        return entries[slot] & (LIVE - 1);
    }

    public void setPayload(int slot, long payload) {
        entries[slot] = (entries[slot] & -LIVE) | payload;
    }

    /** One more than the highest slot used so far. */
    public int size() {
        return size;
    }

    /** With {@link #nextFree}, visits the free list in the order of reuse. */
    public int firstFree() {
        return firstFree;
    }

    public int nextFree(int slot) {
        return (int) entries[slot];
    }

    // For snapshots

    public int reached() {
        return reached;
    }

    public int floor() {
        return floor;
    }

    /** Since it last started over. */
    public long revocations() {
        return revocations;
    }

    /** The first slot from {@code from} up that has state, or {@link #NO_SLOT}. Amortised O(1). */
    public int nextWithState(int from) {
        return from < reached ? from : nextSurvivor(from);
    }

    private int nextSurvivor(int from) {
        for (; unsorted > reached; unsorted--) {
            markIfUsed(unsorted - 1);
        }
        int slot = survivors.next(from);
        while (slot != SparseBits.NONE && !markIfUsed(slot)) {
            slot = survivors.next(slot + 1);
        }
        return slot;
    }

    private boolean markIfUsed(int slot) {
        boolean survives = isLiveSlot(slot) || generationOf(slot) > floor;
        if (survives) {
            survivors.add(slot);
        } else {
            survivors.remove(slot);
            entries[slot] = 0;
        }
        return survives;
    }

    /** Starts again with so many slots reached. Each is then {@linkplain #age aged}, and revived or listed. */
    public void clear(int reachedSlots, int newFloor, long newRevocations) {
        reserve(reachedSlots);
        Arrays.fill(entries, 0, Math.max(reached, unsorted), 0);
        for (int slot = survivors.next(0); slot != SparseBits.NONE; slot = survivors.next(slot + 1)) {
            survivors.remove(slot);
            entries[slot] = 0;
        }
        size = reachedSlots;
        reached = reachedSlots;
        floor = newFloor;
        revocations = newRevocations;
        unsorted = 0;
        searched = 0;
        live = 0;
        firstFree = NO_SLOT;
    }

    public void copy(TableCopy copy) {
        int sizeBefore = size;
        size = copy.number(size);
        live = copy.number(live);
        firstFree = copy.number(firstFree);
        reached = copy.number(reached);
        floor = copy.number(floor);
        revocations = copy.number(revocations);
        unsorted = copy.number(unsorted);
        searched = copy.number(searched);
        entries = copy.table(entries, size);
        Arrays.fill(entries, size, Math.max(size, sizeBefore), 0);
        survivors.copy(copy, size);
    }

    /** Takes the generations and the free list of another table. Its live slots are left to be revived. */
    public void copyDead(HandleTable other) {
        clear(other.reached, other.floor, other.revocations);
        for (int slot = other.nextWithState(0); slot != NO_SLOT; slot = other.nextWithState(slot + 1)) {
            age(slot, other.generationOf(slot));
        }
        for (int last = NO_SLOT, slot = other.firstFree; slot != NO_SLOT; last = slot, slot = other.nextFree(slot)) {
            list(last, slot);
        }
    }

    /** Sets a free slot's generation. */
    public void age(int slot, int generation) {
        if (slot >= reached) {
            makeRoom(slot);
            survivors.add(slot);
            size = Math.max(size, slot + 1);
        }
        entries[slot] = (long) generation << GENERATION_SHIFT | (entries[slot] & (LIVE - 1));
    }

    /** During a restore: the first slot from {@code from} up that has been aged, or {@link #NO_SLOT}. */
    public int nextAged(int from) {
        return from < reached ? from : survivors.next(from);
    }

    /** Makes a slot live in the generation that it has. */
    public void revive(int slot, long payload) {
        entries[slot] |= LIVE | payload;
        live++;
    }

    /** Puts a free slot at the end of the free list, which is {@code last} or {@link #NO_SLOT}. */
    public void list(int last, int slot) {
        setPayload(slot, Integer.toUnsignedLong(NO_SLOT));
        if (last == NO_SLOT) {
            firstFree = slot;
        } else {
            setPayload(last, slot);
        }
    }

    public void reserve(int slots) {
        if (slots > entries.length) {
            survivors.reserve(slots);
            entries = Arrays.copyOf(entries, slots);
        }
    }

    public long bookkeepingBytes() {
        return Sizes.ofArray(entries.length, Long.BYTES) + survivors.bookkeepingBytes();
    }

    /** Checks that each slot is live, free or retired, and returns how many are live. */
    public int verify() {
        int counted = 0;
        int reusable = 0;
        for (int slot = 0; slot < size; slot++) {
            counted += isLiveSlot(slot) ? 1 : 0;
            reusable += slot < reached && isReusable(slot) ? 1 : 0;
        }
        for (int slot = firstFree; slot != NO_SLOT; slot = (int) entries[slot]) {
            invariant(slot >= 0 && slot < reached && isReusable(slot), "a slot on the free list is not free", slot);
            invariant(reusable-- > 0, "the list of free slots loops", slot);
        }
        invariant(reusable == 0, "free slots are missing from their list", reusable);
        return counted;
    }

    private boolean isReusable(int slot) {
        return !isLiveSlot(slot) && generationOf(slot) != MAX_GENERATION;
    }
}
