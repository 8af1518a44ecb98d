package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.block.CollectionTable.NONE;
import static dev.noalloc.memory.internal.block.HeaderPool.ATTACHED;
import static dev.noalloc.memory.internal.block.HeaderPool.PARKED;

import dev.noalloc.intrusive.LinkTable;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.TableCopy;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The collections of one heap. Each has a row in a {@link CollectionTable}, and a header only while a view, a loop or a job
 * uses it. So a list for each unit costs no object, and a snapshot can copy all rows at once.
 *
 * <p>Only the heap's own thread may attach a header. Where other threads bind views too, every collection <em>keeps</em> its
 * header: in shared heaps, frame heaps, and heaps that a job has claimed whole. The first two are never saved, and have no rows.
 */
public final class HeapCollections {
    /** So many views can be bound to a heap's collections without allocating a header. */
    private static final int MIN_HEADERS = 16;

    /** This object, the scratch header, and the objects of the table and the pool, with compressed references. */
    private static final int OWN_BYTES = 336;

    private final HeapAccess heap;
    private final AccessGuard owner;
    private final Regions regions;
    private final CollectionTable table = new CollectionTable();
    private final HeaderPool pool;

    /** Belongs to no collection, and holds a copy of one row at a time. */
    private final Header scratch;

    private boolean hasRows = true;
    private boolean keepsHeaders;

    /** Starts at random, so that the stamps in another manager's snapshot match no view of this one. */
    private long lastStamp = new SplittableRandom().nextLong(1L << 62);

    /** No snapshot holds a stamp between this and {@link #lastStamp}. */
    private long lastSavedStamp = lastStamp;

    HeapCollections(HeapAccess heap, AccessGuard owner, Regions regions) {
        this.heap = heap;
        this.owner = owner;
        this.regions = regions;
        pool = new HeaderPool(heap, owner);
        scratch = Header.create(heap, owner, owner);
        if (owner.isShared()) {
            doWithoutRows();
        }
    }

    /** For a heap that is never saved, before it has a collection. */
    public void doWithoutRows() {
        hasRows = false;
        keepsHeaders = true;
    }

    public int count() {
        return hasRows ? table.size() : pool.attachedCount();
    }

    public boolean has(int slot) {
        return hasRows ? table.row(slot) != NONE : pool.first(slot) != null;
    }

    /** The header comes first, because a job may ask about what it claims while the heap's thread moves that row. */
    public boolean contains(long handle) {
        int slot = Handles.slot(handle);
        Header header = pool.attached(slot);
        return header != null ? header.handle == handle : has(slot) && table.handle(table.row(slot)) == handle;
    }

    /** The type of the collection in a slot that has one. */
    CollectionType type(int slot) {
        return hasRows ? table.type(table.row(slot)) : Objects.requireNonNull(pool.first(slot)).type;
    }

    /** The header of a slot's collection, which gets one if it has none. Null for any other slot. */
    public @Nullable Header header(int slot) {
        Header header = pool.attached(slot);
        int row = table.row(slot);
        if (header == null && row != NONE) {
            pool.makeRoom(table.type(row));
            header = pool.attach(slot, table.type(row));
            table.load(row, header, regions);
        }
        return header;
    }

    /** As {@link #header}, but only to be read, and only until the next call. It never allocates. */
    public @Nullable Header peek(int slot) {
        return read(slot, scratch);
    }

    /** As {@link #header}, for a job's thread. A copy is only ever made of a collection that the job may not use. */
    @Nullable
    Header headerOrCopy(int slot) {
        Header header = pool.attached(slot);
        return header != null ? header : read(slot, Header.create(heap, owner, owner));
    }

    private @Nullable Header read(int slot, Header copy) {
        Header header = pool.attached(slot);
        int row = table.row(slot);
        if (header != null || row == NONE) {
            return header;
        }
        table.load(row, copy, regions);
        return copy;
    }

    // Life

    /** Ensures that {@link #open} will not allocate for a slot below {@code slots}. */
    void makeRoom(CollectionType type, int slots) {
        if (hasRows) {
            table.reserve(table.size() + 1, slots);
            table.numberOf(type);
        }
        pool.reserve(hasRows ? Math.min(table.size() + 1, MIN_HEADERS) : 0, slots);
        pool.makeRoom(type);
    }

    void reserve(int collections, int slots) {
        if (hasRows) {
            table.reserve(collections, slots);
        }
        pool.reserve(collections, slots);
    }

    void reserveLike(HeapCollections other, int slots) {
        table.reserveLike(other.table);
        pool.reserve(Math.min(other.count(), MIN_HEADERS), slots);
    }

    Header open(long handle, CollectionType type, long position, long bytes) {
        Header header = pool.attach(Handles.slot(handle), type);
        header.handle = handle;
        header.setType(type);
        header.setStamp(++lastStamp);
        header.bytes = bytes;
        regions.point(header, position);
        if (hasRows) {
            table.add(handle, type, position);
        }
        return header;
    }

    /** Follows a change of a block's place. It does nothing for a raw block. */
    public void moved(int slot, long position) {
        Header header = pool.attached(slot);
        if (header != null) {
            regions.point(header, position);
        }
        if (table.row(slot) != NONE) {
            table.move(table.row(slot), position);
        }
    }

    /** A collection is resized only through a view, and so has a header. */
    void resized(int slot, long position, long bytes) {
        Objects.requireNonNull(pool.attached(slot)).bytes = bytes;
        moved(slot, position);
    }

    void flipHandles(long bits) {
        table.flipHandles(bits);
        for (Header header = pool.lists.first(ATTACHED); header != null; header = pool.lists.after(header)) {
            header.handle ^= bits;
        }
    }

    /** Does nothing if the slot has no collection. */
    void close(int slot) {
        Header header = pool.attached(slot);
        if (header != null) {
            end(header);
        }
        if (table.row(slot) != NONE) {
            table.remove(slot);
        }
    }

    /** As {@link #close}, in a frame heap. Returns false if the header's collection has ended already. */
    boolean closeScratch(Header header) {
        if (header.stamp == Header.DEAD) {
            return false;
        }
        pool.rest(header);
        return true;
    }

    private void end(Header header) {
        header.saved |= hasRows && (header.stamp <= lastSavedStamp || header.stamp > lastStamp);
        pool.parkOrFree(header);
    }

    void closeAll() {
        table.clear();
        pool.freeAttached();
    }

    // Views

    /**
     * A view that walks from one nested collection to the next takes its header along, which costs two copies of a row and no
     * store of a reference. Its compiled code is only just small enough to be inlined.
     */
    boolean moveHeader(Header header, long handle) {
        int from = Handles.slot(header.handle);
        int to = Handles.slot(handle);
        if (keepsHeaders || !header.hasOneUser() || !pool.hasNone(to) || !table.exchange(header, handle)) {
            return false;
        }
        pool.moved(header, from, to);
        return true;
    }

    @Nullable
    Header join(Header old, long handle, long fingerprint) {
        Header found = pool.attached(Handles.slot(handle));
        if (found == null || found.handle != handle || found.type.fingerprint() != fingerprint) {
            return null;
        }
        found.addView();
        removeView(old);
        return found;
    }

    void removeView(Header header) {
        if (--header.views == 0 && (header.parked || mayDetach(header))) {
            release(header);
        }
    }

    private boolean mayDetach(Header header) {
        return !keepsHeaders && !header.parked && header.loops == 0 && header.claim == null && !header.closing;
    }

    private void release(Header header) {
        if (!header.parked) {
            store(header);
        }
        pool.free(header);
    }

    private void store(Header header) {
        table.store(table.row(Handles.slot(header.handle)), header);
    }

    /** Gives every collection a header from now on. */
    void keepHeaders() {
        keepsHeaders = true;
        for (int i = 0; pool.attachedCount() < count(); i++) {
            header(table.slotAt(i));
        }
    }

    /** A collection that a job may be changing, or null. */
    @Nullable
    Header firstWritten() {
        Header header = pool.lists.first(ATTACHED);
        while (header != null && (header.denied() & Gate.READ) == 0) {
            header = pool.lists.after(header);
        }
        return header;
    }

    // Snapshots

    /** Comes before each snapshot. It brings every row up to date. */
    public void beforeSave() {
        lastSavedStamp = lastStamp;
        for (Header header = pool.lists.first(ATTACHED); header != null; header = pool.lists.after(header)) {
            store(header);
        }
    }

    /** How many bytes a copy of the table and the blocks would spend on what is not state. Follows {@link #beforeSave}. */
    public long sparseBytes(long minBytes) {
        return table.sparseBytes(minBytes);
    }

    public void copy(TableCopy copy) {
        table.copy(copy);
    }

    /**
     * A loop could not tell that a restore had changed the elements under it. A parked header counts too, because it
     * cannot be revived until its loops have ended.
     */
    public void checkNoLoop() {
        for (int list = ATTACHED; list <= PARKED && owner.loops != 0; list++) {
            for (Header header = pool.lists.first(list); header != null; header = pool.lists.after(header)) {
                if (header.loops != 0) {
                    throw new IllegalStateException("cannot restore inside a loop over the " + header.type.name()
                            + " in heap \"" + heap.name() + "\"; restore after the loop");
                }
            }
        }
    }

    /** Starts a restore that {@linkplain #add adds} the collections one by one. */
    public void clearRows() {
        table.clear();
    }

    /** Returns a header for the caller to fill and {@linkplain #finishAdding hand back}. It allocates only in a dry run. */
    public Header add(long handle, CollectionType type, long position) {
        int slots = Handles.slot(handle) + 1;
        table.reserve(table.size() + 1, slots);
        pool.reserve(0, slots);
        table.add(handle, type, position);
        scratch.handle = handle;
        scratch.setType(type);
        regions.point(scratch, position);
        return scratch;
    }

    public void finishAdding(Header filled) {
        store(filled);
    }

    /** Ends a restore. Each header shows what is in its slot now, if that has its type, so old views work again. */
    public void afterRestore() {
        owner.restores++;
        LinkTable<Header> lists = pool.lists;
        for (Header header = lists.first(ATTACHED), next; header != null; header = next) {
            next = lists.after(header);
            int row = table.row(Handles.slot(header.handle));
            if (row != NONE && table.type(row).fingerprint() == header.type.fingerprint()) {
                table.load(row, header, regions);
            } else {
                end(header);
            }
        }
        // Views that were dropped can leave any number of headers parked, so it walks whichever there are fewer of.
        if (lists.size(PARKED) > table.size()) {
            for (int i = 0; i < table.size(); i++) {
                revive(table.slotAt(i));
            }
            return;
        }
        for (Header header = lists.first(PARKED), before = null; header != null; ) {
            revive(Handles.slot(header.handle));
            before = header.parked ? header : before;
            header = before == null ? lists.first(PARKED) : lists.after(before);
        }
    }

    private void revive(int slot) {
        int row = table.row(slot);
        Header header = row == NONE || pool.attached(slot) != null ? null : pool.unpark(slot, table.type(row));
        if (header != null) {
            table.load(row, header, regions);
        }
    }

    // Inspection

    long bookkeepingBytes() {
        return OWN_BYTES + table.bookkeepingBytes() + pool.bookkeepingBytes();
    }

    void verify(Allocator allocator) {
        table.verify();
        pool.verify();
        int found = 0;
        for (int slot = allocator.nextLive(0); slot != Allocator.NO_SLOT; slot = allocator.nextLive(slot + 1)) {
            Header header = peek(slot);
            if (header != null) {
                long position = allocator.position(slot);
                invariant(
                        has(slot)
                                && contains(allocator.handleOf(slot))
                                && header.handle == allocator.handleOf(slot)
                                && header.stamp != Header.DEAD
                                && header.segment.equals(regions.segment(position))
                                && header.offset == Regions.offset(position)
                                && (!hasRows || table.position(table.row(slot)) == position)
                                && header.bytes == allocator.requestedSize(slot),
                        "a collection and its block differ",
                        slot);
                found++;
            }
        }
        invariant(found == count(), "a collection outlived its block", found);
    }
}
