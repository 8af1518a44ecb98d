package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.intrusive.LinkTable;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.Sizes;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The headers of a heap's collections, on a free and an active list. The active ones are also found by block slot.
 *
 * <p>A view never looks its header up again, so a restore must revive a collection in the header that its views have. A
 * header that a view still points at, and whose collection a snapshot may hold, is therefore <em>parked</em> when the
 * collection ends. Until its last view leaves, it serves only collections of the same slot and type.
 */
public final class HeaderPool {
    private static final int ACTIVE = 0;
    private static final int PARKED = 1;
    private static final int FREE = 2;

    /**
     * A shared heap gives a used header only to the same type again, and has more free lists to find one. Otherwise a
     * thread that races with the change could pair the size of one type's elements with the length of another's.
     */
    private static final int LISTS_BY_TYPE = 16;

    // With compressed references.
    private static final int HEADER_BYTES = 192;
    private static final int ROW_BYTES = 20;
    private static final int EMPTY_TABLE_BYTES = 192;

    private final HeapAccess heap;
    private final AccessGuard owner;

    private @Nullable Header[] bySlot = {};
    private final LinkTable<Header> lists;

    /** By slot, the first of a chain. */
    private @Nullable Header[] parked = {};

    /** Starts at random, so that the stamps in another manager's snapshot match no view of this one. */
    private long lastStamp = new SplittableRandom().nextLong(1L << 62);

    /** During a restore, a header that has not been given this yet is <em>condemned</em>. */
    private int restores;

    /** During a restore: how many active headers it has not revived, and the newest that it may not have. */
    private int condemned;

    private @Nullable Header newestCondemned;

    /**
     * While {@link #resting}, a closed header that is still on the active list. A scratch collection's header mostly serves
     * the next one, and so is spared two moves.
     */
    private @Nullable Header rested;

    private boolean resting;

    HeaderPool(HeapAccess heap, AccessGuard owner) {
        this.heap = heap;
        this.owner = owner;
        lists = new LinkTable<>(FREE + 1 + (owner.isShared() ? LISTS_BY_TYPE : 0), 0);
    }

    @Nullable
    public Header get(int slot) {
        @Nullable Header[] table = bySlot;
        return slot < table.length ? table[slot] : null;
    }

    @Nullable
    Header find(long handle) {
        Header header = get(Handles.slot(handle));
        return header != null && header.handle == handle ? header : null;
    }

    /** Ensures a free header for {@link #open}. */
    void makeRoom(CollectionType type) {
        if (!resting && nextFree(type) == null) {
            addFree();
        }
    }

    /** The one that was freed last, which is in the cache and which the caller's view most likely points at already. */
    private @Nullable Header nextFree(CollectionType type) {
        if (owner.isShared()) {
            for (Header used = lists.last(freeListOf(type)); used != null; used = lists.before(used)) {
                if (suits(used, type)) {
                    return used;
                }
            }
        }
        Header header = lists.last(FREE);
        return header != null && header.loops == 0 ? header : null;
    }

    private int freeListOf(CollectionType type) {
        return owner.isShared() ? FREE + 1 + Math.floorMod(type.fingerprint() >> 32, LISTS_BY_TYPE) : FREE;
    }

    /** A header is not reused while a loop is running whose callback ended its collection. */
    private static boolean suits(Header header, CollectionType type) {
        return header.loops == 0 && header.type.fingerprint() == type.fingerprint();
    }

    /** Makes headers until there are that many, free or not. */
    void reserve(int collections, int slots) {
        reserveSlots(slots);
        while (lists.slotCount() < collections) {
            addFree();
        }
    }

    private void addFree() {
        Header header = Header.create(heap, owner, owner);
        lists.register(header);
        lists.addLast(FREE, header);
    }

    void reserveSlots(int slots) {
        if (slots > bySlot.length) {
            int length = Sizes.grown(bySlot.length, slots, Integer.MAX_VALUE);
            parked = Arrays.copyOf(parked, length);
            bySlot = Arrays.copyOf(bySlot, length);
            owner.headers = bySlot;
        }
    }

    Header open(int slot, long handle, CollectionType type) {
        reserveSlots(slot + 1);
        if (resting) {
            resting = false;
            return assign(Objects.requireNonNull(rested), slot, handle, type);
        }
        return openListed(slot, handle, type);
    }

    private Header openListed(int slot, long handle, CollectionType type) {
        Header header = unpark(slot, type);
        return activate(header != null ? header : Objects.requireNonNull(nextFree(type)), slot, handle, type);
    }

    private Header activate(Header header, int slot, long handle, CollectionType type) {
        lists.moveLast(ACTIVE, header);
        return assign(header, slot, handle, type);
    }

    @SuppressWarnings("ReferenceEquality") // storing a reference costs a barrier
    private Header assign(Header header, int slot, long handle, CollectionType type) {
        header.handle = handle;
        if (header.type != type) {
            header.type = type;
        }
        header.setStamp(++lastStamp);
        header.restores = restores;
        bySlot[slot] = header;
        return header;
    }

    /** Does nothing if the slot has no collection. */
    void close(int slot) {
        Header header = get(slot);
        if (header == null) {
            return;
        }
        empty(header, slot);
        if (header.saved && header.views != 0) {
            lists.moveLast(PARKED, header);
            header.parked = true;
            header.nextParked = parked[slot];
            parked[slot] = header;
        } else {
            free(header);
        }
    }

    /** As {@link #close}, for a live collection of a heap that is neither shared nor ever saved. */
    @SuppressWarnings("ReferenceEquality") // storing a reference costs a barrier
    void closeScratch(Header header, int slot) {
        if (resting || header.loops != 0) {
            close(slot);
            return;
        }
        empty(header, slot);
        resting = true;
        if (rested != header) {
            rested = header;
        }
    }

    private void empty(Header header, int slot) {
        bySlot[slot] = null;
        header.stamp = Header.DEAD;
        header.key = Header.DEAD;
        header.truncate(0);
        header.bytes = 0;
        header.capacity = 0;
        header.word0 = 0;
        header.word1 = 0;
        header.word2 = 0;
        header.word3 = 0;
    }

    private void free(Header header) {
        header.saved = false;
        if (header.loops == 0) {
            lists.moveLast(freeListOf(header.type), header);
        } else {
            lists.moveFirst(freeListOf(header.type), header);
        }
    }

    void removeView(Header header) {
        if (--header.views == 0 && header.parked) {
            unpark(header);
            free(header);
        }
    }

    private @Nullable Header unpark(int slot, CollectionType type) {
        Header header = parked[slot];
        while (header != null && !suits(header, type)) {
            header = header.nextParked;
        }
        if (header != null) {
            unpark(header);
        }
        return header;
    }

    @SuppressWarnings("ReferenceEquality") // a header is its identity
    private void unpark(Header header) {
        int slot = Handles.slot(header.handle);
        Header before = Objects.requireNonNull(parked[slot]);
        if (before == header) {
            parked[slot] = header.nextParked;
        } else {
            while (before.nextParked != header) {
                before = Objects.requireNonNull(before.nextParked);
            }
            before.nextParked = header.nextParked;
        }
        header.nextParked = null;
        header.parked = false;
    }

    public int activeCount() {
        return lists.size(ACTIVE) - (resting ? 1 : 0);
    }

    /** A collection that a job may be changing, or null. */
    @Nullable
    Header firstWritten() {
        Header header = lists.first(ACTIVE);
        while (header != null && (header.denied() & Gate.READ) == 0) {
            header = lists.after(header);
        }
        return header;
    }

    /**
     * A loop could not tell that a restore had changed the elements under it. A parked header counts too, because it
     * cannot be revived until its loops have ended.
     */
    public void checkNoLoop() {
        if (owner.loops != 0) {
            checkNoLoop(ACTIVE);
            checkNoLoop(PARKED);
        }
    }

    private void checkNoLoop(int list) {
        for (Header header = lists.first(list); header != null; header = lists.after(header)) {
            if (header.loops != 0) {
                throw new IllegalStateException("cannot restore inside a loop over the " + header.type.name()
                        + " in heap \"" + heap.name() + "\"; restore after the loop");
            }
        }
    }

    /** Comes before a restore. A header that the restore {@linkplain #revive revives} stays in its slot, with its views. */
    public void condemnAll() {
        if (resting) {
            resting = false;
            free(Objects.requireNonNull(rested));
        }
        restores++;
        condemned = activeCount();
        newestCondemned = lists.last(ACTIVE);
    }

    /** The caller sets the stamp. It allocates only if every header is needed, by the snapshot or by a stale view. */
    @SuppressWarnings("ReferenceEquality") // storing a reference costs a barrier
    public Header revive(int slot, long handle, CollectionType type) {
        Header header = get(slot);
        if (header == null || (header.type != type && header.type.fingerprint() != type.fingerprint())) {
            return reviveElsewhere(slot, handle, type);
        }
        condemned--;
        header.handle = handle;
        header.restores = restores;
        header.saved = true;
        if (header.type != type) {
            header.type = type;
        }
        header.removals++;
        return header;
    }

    private Header reviveElsewhere(int slot, long handle, CollectionType type) {
        reserveSlots(slot + 1);
        Header otherType = get(slot);
        if (otherType != null) {
            closeCondemned(otherType);
        }
        Header header = unpark(slot, type);
        header = activate(header != null ? header : freeForRestore(type), slot, handle, type);
        header.saved = true;
        return header;
    }

    private Header freeForRestore(CollectionType type) {
        while (nextFree(type) == null && condemned > 0) {
            closeNewestCondemned();
        }
        try {
            makeRoom(type);
            return Objects.requireNonNull(nextFree(type));
        } catch (OutOfMemoryError e) {
            // A restore must not stop half way. It has reserved enough headers, so a stale view gives up its own.
            for (int list = lists.listCount() - 1; list >= PARKED; list--) {
                Header spare = lists.first(list);
                if (spare != null) {
                    if (spare.parked) {
                        unpark(spare);
                    }
                    return spare;
                }
            }
            throw e;
        }
    }

    /** The newest is the most likely to be of the future that the restore abandons. */
    private void closeNewestCondemned() {
        Header header = newestCondemned;
        while (header != null && header.restores == restores) {
            header = lists.before(header);
        }
        newestCondemned = header;
        closeCondemned(Objects.requireNonNull(header));
    }

    @SuppressWarnings("ReferenceEquality") // a header is its identity
    private void closeCondemned(Header header) {
        if (header == newestCondemned) {
            newestCondemned = lists.before(header);
        }
        close(Handles.slot(header.handle));
        condemned--;
    }

    /** Closes the headers that a restore has not revived. */
    public void closeCondemned() {
        while (condemned > 0) {
            closeNewestCondemned();
        }
    }

    void closeAll() {
        condemnAll();
        closeCondemned();
    }

    long bookkeepingBytes() {
        return 2 * Sizes.ofArray(bySlot.length, Integer.BYTES)
                + (long) lists.slotCount() * HEADER_BYTES
                + (long) lists.capacity() * ROW_BYTES
                + EMPTY_TABLE_BYTES;
    }

    void verify(Allocator allocator) {
        lists.verify();
        for (int slot = 0; slot < bySlot.length; slot++) {
            Header header = bySlot[slot];
            if (header != null) {
                invariant(lists.contains(ACTIVE, header), "a collection's header is on the free list", slot);
                invariant(header.handle == allocator.handleOf(slot), "a header outlived its block", slot);
                long position = allocator.position(slot);
                invariant(
                        header.stamp != Header.DEAD
                                && header.segment.equals(allocator.regions.segment(position))
                                && header.offset == Regions.offset(position)
                                && header.bytes == allocator.requestedSize(slot),
                        "a header and its block differ",
                        slot);
            }
        }
    }
}
