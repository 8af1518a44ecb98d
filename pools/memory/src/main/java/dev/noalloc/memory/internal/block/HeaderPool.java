package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.intrusive.LinkTable;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.Sizes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The headers of one heap. Each is free, <em>attached</em> to a collection, or <em>parked</em>.
 *
 * <p>A view never looks its header up again, so a restore must revive a collection in the header that its views have. A
 * header that a view still points at, and whose collection a snapshot may hold, is therefore parked when the collection
 * ends. Until its last view leaves, it serves only collections of the same slot and type.
 *
 * <p>The headers of one slot form a chain, which starts with the attached one.
 */
@SuppressWarnings("ReferenceEquality") // a header is its identity
final class HeaderPool {
    static final int ATTACHED = 0;
    static final int PARKED = 1;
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

    final LinkTable<Header> lists;

    private final HeapAccess heap;
    private final AccessGuard owner;

    /** By slot, the {@link Header#number} of the first in its chain, or 0. Storing a reference would cost a barrier. */
    private int[] chains = {};

    /**
     * While {@link #resting}, a free header that is still on the list of attached ones. A scratch collection's header
     * mostly serves the next one, and so is spared two moves.
     */
    private @Nullable Header rested;

    private boolean resting;

    HeaderPool(HeapAccess heap, AccessGuard owner) {
        this.heap = heap;
        this.owner = owner;
        lists = new LinkTable<>(FREE + 1 + (owner.isShared() ? LISTS_BY_TYPE : 0), 0);
    }

    /** The attached header of a slot, or else a parked one, or else null. */
    @Nullable
    Header first(int slot) {
        int number = slot < chains.length ? chains[slot] : 0;
        return number == 0 ? null : lists.get(number - 1);
    }

    @Nullable
    Header attached(int slot) {
        Header first = first(slot);
        return first == null || first.parked ? null : first;
    }

    int attachedCount() {
        return lists.size(ATTACHED) - (resting ? 1 : 0);
    }

    /** Ensures a header for {@link #attach}. */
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
    void reserve(int headers, int slots) {
        if (slots > chains.length) {
            chains = Arrays.copyOf(chains, Sizes.grown(chains.length, slots, Integer.MAX_VALUE));
        }
        while (lists.slotCount() < headers) {
            addFree();
        }
    }

    private void addFree() {
        Header header = Header.create(heap, owner, owner);
        header.number = lists.register(header) + 1;
        lists.addLast(FREE, header);
    }

    /** Gives a slot that has no attached header one, for the caller to fill. Needs {@link #makeRoom}. */
    Header attach(int slot, CollectionType type) {
        if (resting) {
            resting = false;
            return link(Objects.requireNonNull(rested), slot);
        }
        Header header = unpark(slot, type);
        if (header == null) {
            header = link(Objects.requireNonNull(nextFree(type)), slot);
            lists.moveLast(ATTACHED, header);
        }
        return header;
    }

    /** Attaches the slot's parked header for that type, if it has one. */
    @Nullable
    Header unpark(int slot, CollectionType type) {
        Header header = first(slot);
        while (header != null && !suits(header, type)) {
            header = next(header);
        }
        if (header != null) {
            unlink(header);
            header.parked = false;
            lists.moveLast(ATTACHED, link(header, slot));
        }
        return header;
    }

    boolean hasNone(int slot) {
        return slot < chains.length && chains[slot] == 0;
    }

    /** Follows the move of an attached header from one slot to another that {@linkplain #hasNone has none}. */
    void moved(Header header, int from, int to) {
        chains[from] = header.nextInChain;
        chains[to] = header.number;
        header.nextInChain = 0;
        header.saved = false;
    }

    /** Follows the end of an attached header's collection. */
    void parkOrFree(Header header) {
        if (header.saved && header.views != 0) {
            header.empty();
            header.parked = true;
            lists.moveLast(PARKED, header);
        } else {
            free(header);
        }
    }

    /** As {@link #free}, in a heap that is neither shared nor ever saved. */
    void rest(Header header) {
        if (resting || header.loops != 0) {
            free(header);
            return;
        }
        chains[Handles.slot(header.handle)] = 0;
        header.empty();
        resting = true;
        // Storing a reference costs a barrier.
        if (rested != header) {
            rested = header;
        }
    }

    /** Any view that still points at the header is stale for good, and is no longer counted. */
    void free(Header header) {
        unlink(header);
        header.empty();
        header.saved = false;
        header.parked = false;
        header.views = 0;
        header.tenure++;
        if (header.loops == 0) {
            lists.moveLast(freeListOf(header.type), header);
        } else {
            lists.moveFirst(freeListOf(header.type), header);
        }
    }

    void freeAttached() {
        if (resting) {
            resting = false;
            lists.moveLast(FREE, Objects.requireNonNull(rested));
        }
        for (Header header = lists.last(ATTACHED); header != null; header = lists.last(ATTACHED)) {
            free(header);
        }
    }

    private @Nullable Header next(Header header) {
        return header.nextInChain == 0 ? null : lists.get(header.nextInChain - 1);
    }

    private Header link(Header header, int slot) {
        header.nextInChain = chains[slot];
        chains[slot] = header.number;
        return header;
    }

    private void unlink(Header header) {
        int slot = Handles.slot(header.handle);
        if (chains[slot] == header.number) {
            chains[slot] = header.nextInChain;
            return;
        }
        Header before = Objects.requireNonNull(first(slot));
        while (before.nextInChain != header.number) {
            before = Objects.requireNonNull(next(before));
        }
        before.nextInChain = header.nextInChain;
    }

    long bookkeepingBytes() {
        return Sizes.ofArray(chains.length, Integer.BYTES)
                + (long) lists.slotCount() * HEADER_BYTES
                + (long) lists.capacity() * ROW_BYTES
                + EMPTY_TABLE_BYTES;
    }

    void verify() {
        lists.verify();
        int chained = 0;
        for (int slot = 0; slot < chains.length; slot++) {
            for (Header header = first(slot); header != null; header = next(header)) {
                invariant(
                        Handles.slot(header.handle) == slot
                                && lists.listOf(header) == (header.parked ? PARKED : ATTACHED)
                                && (header.parked || header == first(slot)),
                        "a header is in the wrong chain or list",
                        slot);
                chained++;
            }
        }
        invariant(chained == attachedCount() + lists.size(PARKED), "a header is in no chain", chained);
    }
}
