package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.jfr.Jfr;
import dev.noalloc.memory.internal.jfr.Throttle;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The allocator of one heap. This class has what all kinds share: checks, zeroing, holds, tags and collections. A
 * subclass decides where blocks go, and names each by a <em>slot</em>. The caller has checked the thread, and has the
 * lock of a shared heap.
 *
 * <p>Each kind has a short path for its usual case: {@link #allocateQuickly}, {@link #freeQuickly} and {@link #remember}.
 * One that declines has changed nothing, and leaves the call to the full path, which gives the same handles and places.
 */
public abstract class Allocator {
    public static final int NO_SLOT = -1;

    public final HeapContext context;
    public final String name;
    /** Tells the heaps of a manager apart for life. It is also the heap's number, until a restore needs that for another. */
    public final int serial;

    /** The heap's number and, while that is in use, its salt. {@code handle = prefix ^ key} */
    public long prefix;

    public boolean preallocated;
    public final AccessGuard owner;
    public final Regions regions;
    public final LastBlock lastBlock;
    public final HoldCounts holds = new HoldCounts();
    public final BlockTags tags;
    public final HeapCollections collections;
    public final HeapAccess port;

    /** The bytes that follow each block in diagnostic mode. They count towards its {@link #size}. */
    public final int guardBytes;

    @Nullable
    public BlockObserver diagnostics;

    private final Throttle exhaustions = new Throttle();
    long refusals;

    /** Until a block is held, tagged or a collection, freeing need not look at those tables. */
    private boolean tracked;

    /** 0 while snapshots cover the heap. */
    protected long salt;

    /** Set once the heap has issued handles both with its salt and without. A block then answers to either form. */
    private boolean hasTwoForms;

    public Allocator(HeapContext context, int number, String name, boolean shared, @Nullable Regions regions) {
        this.context = context;
        this.name = name;
        prefix = Handles.prefix(number);
        serial = number;
        guardBytes = context.guardBytes;
        tags = new BlockTags(context.clock);
        owner = new AccessGuard(subject(name), shared);
        this.regions = regions != null ? regions : new Regions(name);
        lastBlock = regions != null ? regions.oppositeLastBlock : this.regions.lastBlock;
        CollectionPort access = new CollectionPort(this);
        port = access;
        collections = access.collections;
    }

    /** Returns the new block's handle, or 0 to decline. The caller has checked the request. */
    public abstract long allocateQuickly(long bytes, long alignment, boolean zeroed);

    /** Returns false to decline. */
    public abstract boolean freeQuickly(long handle);

    /** Makes a live block the {@link #lastBlock}, or returns false to decline. */
    public abstract boolean remember(long block);

    /** Finds room and returns the new block's key, or 0. A collection is never put in a slab. */
    public abstract long place(long bytes, long alignment, boolean collection);

    /** Gives a block another size, keeping its contents; false if there is no room. */
    public abstract boolean resize(int slot, long bytes, boolean collection);

    /** False if this kind of heap cannot grow the block now, whatever room it has. */
    public boolean mayGrow(int slot) {
        return true;
    }

    /** Throws if this kind of heap cannot free the block now. */
    public void checkFree(int slot) {}

    public abstract void release(int slot);

    /** Whether a key is a live block's. Bits beyond the key do not count. */
    public abstract boolean contains(long key);

    public abstract long position(int slot);

    public abstract long size(int slot);

    /** The size without the guard. */
    public final long requestedSize(int slot) {
        return size(slot) - guardBytes;
    }

    public abstract long alignment(int slot);

    /** The key of the live block in a slot, or 0. */
    public abstract long keyOf(int slot);

    /** One more than the highest slot that can be live. */
    public abstract int slots();

    /** The first slot from {@code from} up that has a live block, or {@link #NO_SLOT}. */
    public int nextLive(int from) {
        for (int slot = from, slots = slots(); slot < slots; slot++) {
            if (keyOf(slot) != 0) {
                return slot;
            }
        }
        return NO_SLOT;
    }

    /** Whether none of its handles is live. */
    public boolean isEmpty() {
        return nextLive(0) == NO_SLOT;
    }

    /** Ends a sentence about a stale handle, such as {@code was freed}. */
    public abstract String whyStale(long handle);

    public abstract HeapExhaustedException exhausted(long bytes, long alignment);

    /** Returns one more than the highest slot that so many blocks can take. */
    public abstract int reserveTables(int blockCount);

    /** Whether blocks end by themselves, so that one that is live at the end is no leak. */
    public abstract boolean blocksExpire();

    /** How a block's end is worded in diagnostic messages, such as {@code freed}. */
    public abstract String endVerb();

    /** At least one more than the slot that the next block will take. */
    public abstract int slotsAfterNext();

    public abstract void reserveMemory();

    /**
     * Fills in the figures that need no walk. Any thread may call it while the owner works, so it must write nothing to
     * the heap, and end whatever it reads.
     */
    public abstract void measure(HeapFigures stats);

    /** Adds the live blocks, if {@link #measure} has no count of them. Any thread may call it, on the same terms. */
    public void countBlocks(HeapFigures stats) {}

    /** Replaces the estimates of {@link #measure} by exact figures. */
    public void refine(HeapFigures stats) {}

    /** Adds everything but the blocks. */
    public abstract void listStructure(List<Extent> extents);

    public abstract void verifyPlacement();

    /** Notes that ending a block will take work. Called before it is held, tagged or made a collection. */
    public void track(int slot) {
        tracked = true;
    }

    public void holdChanged(int slot, int change) {}

    // Allocation

    public final long tryAllocate(long bytes, long alignment, boolean zeroed) {
        Checks.request(bytes, alignment, Limits.MAX_ALIGNMENT);
        long key = placeOrReport(bytes, alignment, false);
        if (key == 0) {
            return 0;
        }
        if (zeroed) {
            zeroNew(Handles.slot(key), bytes);
        }
        return prefix ^ key;
    }

    /** Returns 0 if the heap has no room, and throws if the system refuses it a region. */
    private long placeOrReport(long bytes, long alignment, boolean collection) {
        long key;
        try {
            key = diagnostics == null
                    ? place(bytes, alignment, collection)
                    : diagnostics.place(bytes, alignment, collection);
        } catch (HeapExhaustedException refusedBySystem) {
            reportExhaustion(bytes, alignment);
            throw refusedBySystem;
        }
        if (key == 0) {
            reportExhaustion(bytes, alignment);
        }
        return key;
    }

    private void reportExhaustion(long bytes, long alignment) {
        refusals++;
        if (Jfr.recordsExhaustion() && exhaustions.admit(System.nanoTime())) {
            Jfr.exhausted(Inspection.stats(this, new HeapFigures()), bytes, alignment, exhaustions.takeSkipped());
        }
    }

    public final long allocate(long bytes, long alignment, boolean zeroed) {
        Checks.request(bytes, alignment, Limits.MAX_ALIGNMENT);
        long block = allocateQuickly(bytes, alignment, zeroed);
        return block != 0 ? block : allocateAnywhere(bytes, alignment, zeroed);
    }

    public final long allocateAnywhere(long bytes, long alignment, boolean zeroed) {
        long block = tryAllocate(bytes, alignment, zeroed);
        if (block == 0) {
            throw exhausted(bytes, alignment);
        }
        return block;
    }

    /** The tables grow first, so that running out of Java heap cannot leave a block behind. */
    public final long allocateTagged(long bytes, long alignment, Tag tag) {
        Checks.request(bytes, alignment, Limits.MAX_ALIGNMENT);
        tags.makeRoom(slotsAfterNext(), tag);
        long block = allocate(bytes, alignment, true);
        setTag(Handles.slot(block), tag);
        return block;
    }

    protected Header create(CollectionType type, long bytes, long alignment) {
        Checks.request(bytes, alignment, Limits.MAX_ALIGNMENT);
        makeRoomForHeader(type, slotsAfterNext());
        long key = placeOrReport(bytes, alignment, true);
        if (key == 0) {
            throw exhausted(bytes, alignment);
        }
        int slot = Handles.slot(key);
        long position = position(slot);
        zero(position, bytes);
        track(slot);
        return openHeader(type, key, position, bytes);
    }

    protected final void makeRoomForHeader(CollectionType type, int slots) {
        collections.makeRoom(type, slots);
    }

    protected final Header openHeader(CollectionType type, long key, long position, long bytes) {
        tracked = true;
        return collections.open((prefix ^ key) | Handles.COLLECTION, type, position, bytes);
    }

    /** Makes the live block in a slot an empty collection. */
    public final Header makeCollection(int slot, CollectionType type) {
        makeRoomForHeader(type, slot + 1);
        return openHeader(type, keyOf(slot), position(slot), requestedSize(slot));
    }

    public final void reallocate(int slot, long bytes) {
        Checks.notNegative(bytes, "bytes");
        checkNotHeld(slot, "resize");
        if (!resizeIfRoom(slot, bytes)) {
            reportExhaustion(bytes, alignment(slot));
            throw exhausted(bytes, alignment(slot));
        }
    }

    /**
     * For a caller that can do with less, so false counts as no refusal. Explaining one may take a walk of the whole heap. It
     * throws only what the test kit injects, which a smaller try must not hide.
     */
    final boolean tryReallocate(int slot, long bytes) {
        try {
            return !isHeld(slot) && (bytes <= requestedSize(slot) || mayGrow(slot)) && resizeIfRoom(slot, bytes);
        } catch (HeapExhaustedException refused) {
            if (context.allocationHook != null) {
                throw refused;
            }
            return false;
        }
    }

    /** Returns false if the heap has no room, and throws if the system refuses it a region. */
    private boolean resizeIfRoom(int slot, long bytes) {
        lastBlock.forget();
        long before = requestedSize(slot);
        boolean collection = collections.has(slot);
        if (!(diagnostics == null ? resize(slot, bytes, collection) : diagnostics.resize(slot, bytes, collection))) {
            return false;
        }
        long position = position(slot);
        if (bytes > before) {
            zero(position + before, bytes - before);
        }
        tags.resized(slot, bytes - before);
        if (collection) {
            collections.resized(slot, position, bytes);
        }
        return true;
    }

    public final void free(long handle) {
        int slot = slotOf(handle);
        checkFree(slot);
        if (tracked) {
            checkNotHeld(slot, "free");
            if (diagnostics != null) {
                diagnostics.check(slot);
            }
            untrack(slot);
        }
        lastBlock.forget();
        release(slot);
    }

    protected void free(Header header) {
        free(header.handle);
    }

    /** Whether the block in a live slot has no hold, tag, header or guard, so that only its place is to be given up. */
    protected final boolean isPlain(int slot) {
        return !tracked || (!collections.has(slot) && isUnwatched(slot));
    }

    private boolean isUnwatched(int slot) {
        return diagnostics == null && !holds.isHeld(slot) && !tags.has(slot);
    }

    /** Ends a scratch collection but for its place. Declines if it has ended, or has a hold, a tag or a guard. */
    protected final boolean closeQuickly(Header header) {
        return isUnwatched(Handles.slot(header.handle)) && collections.closeScratch(header);
    }

    /** Ends a block's tag and its life as a collection. */
    public final void untrack(int slot) {
        if (diagnostics != null) {
            diagnostics.ending(slot);
        }
        tags.remove(slot, requestedSize(slot));
        collections.close(slot);
    }

    public void zeroNew(int slot, long bytes) {
        zero(position(slot), bytes);
    }

    public final void zero(long position, long bytes) {
        regions.zero(position, bytes);
        keepAlive();
    }

    /** Follows an access to the heap's memory, which is freed once nothing can reach the manager. */
    @SuppressWarnings("ReachabilityFenceUsage") // an access that throws has touched no memory
    public final void keepAlive() {
        Reference.reachabilityFence(this);
    }

    // Handles

    public final boolean isLive(long handle) {
        if (Handles.isBlockOf(prefix, handle)) {
            return hasBlock(handle) && (!tracked || !collections.has(Handles.slot(handle)));
        }
        return isCollection(handle);
    }

    private boolean hasBlock(long handle) {
        return contains(handle ^ prefix) || hasOtherForm(handle);
    }

    private boolean hasOtherForm(long handle) {
        return hasTwoForms && contains(handle ^ prefix ^ salt);
    }

    final boolean isCollection(long handle) {
        return collections.contains(handle) || (hasTwoForms && collections.contains(handle ^ salt));
    }

    /** The slot of a live block or collection. */
    public final int slotOf(long handle) {
        if (!isLive(handle)) {
            throw HeapErrors.handle(this, handle);
        }
        return Handles.slot(handle);
    }

    /** The slot of a live block that is not a collection. */
    public final int slotOfBlock(long block) {
        if (!Handles.isBlockOf(prefix, block) || !hasBlock(block)) {
            throw HeapErrors.handle(this, block);
        }
        return Handles.slot(block);
    }

    /** The position of {@code bytes}, which is not negative, at {@code offset} in a block. */
    public final long locate(long block, long offset, long bytes, boolean write) {
        int slot = slotOfBlock(block);
        long size = requestedSize(slot);
        if (offset < 0 || offset > size - bytes) {
            throw HeapErrors.outOfBounds(this, block, offset, bytes, size);
        }
        if (write && diagnostics != null) {
            diagnostics.writing(slot, offset, bytes);
        }
        return position(slot) + offset;
    }

    /** The handle of the live block or collection in a slot, or 0. */
    public final long handleOf(int slot) {
        long key = keyOf(slot);
        return key == 0 ? 0 : (prefix ^ key) | (collections.has(slot) ? Handles.COLLECTION : 0);
    }

    /** Keeps the salt. */
    final void setNumber(int number) {
        lastBlock.forget();
        prefix = Handles.prefix(number) | (prefix & salt);
    }

    /** For a heap that snapshots do not cover, before it has a block. */
    public final void addSalt() {
        salt = Handles.newSalt();
        prefix ^= salt;
    }

    /** Says which form of handle the heap issues from now on. Those that it has issued stay valid. */
    public final void useSalt(boolean salted) {
        long wanted = salted ? salt : 0;
        if ((prefix & salt) != wanted && !owner.isClosed()) {
            hasTwoForms = true;
            prefix ^= salt;
            collections.flipHandles(salt);
        }
    }

    /** The same value for both forms of a handle. It is the salted one, unless its slot has had half of its generations. */
    public final long stableForm(long handle) {
        return Math.max(handle, handle ^ salt);
    }

    /** A block's handle as the heap would issue it now. */
    final long presentForm(long block) {
        return hasOtherForm(block) ? block ^ salt : block;
    }

    // Holds and tags

    public final void hold(int slot, boolean pin) {
        track(slot);
        holds.add(slot, pin);
        holdChanged(slot, 1);
        if (pin && diagnostics != null) {
            diagnostics.pinning(slot);
        }
    }

    public final MemorySegment pin(int slot) {
        long position = position(slot);
        MemorySegment segment = regions.segment(position).asSlice(Regions.offset(position), requestedSize(slot));
        hold(slot, true);
        return segment;
    }

    public final long address(int slot) {
        return regions.address(position(slot));
    }

    public final void unhold(int slot, boolean pin) {
        if (!holds.remove(slot, pin)) {
            throw new IllegalStateException(describe(slot) + " is not pinned");
        }
        holdChanged(slot, -1);
        if (pin && diagnostics != null) {
            diagnostics.unpinned(slot);
        }
    }

    /** Reports damage only once the pin is gone, or a {@code finally} that unpins would leave the block held. */
    public final void unpin(int slot) {
        unhold(slot, true);
        if (diagnostics != null) {
            diagnostics.throwIfDamaged();
        }
    }

    public final boolean isHeld(int slot) {
        return holds.isHeld(slot);
    }

    public final void checkNotHeld(int slot, String action) {
        if (holds.isHeld(slot)) {
            throw HeapErrors.held(this, slot, action);
        }
    }

    /** Throws if a pin or a job holds any of the heap. */
    public final void checkNothingHeld(String action) {
        owner.check(true);
        if (holds.any()) {
            throw HeapErrors.held(this, holds.first(), action);
        }
    }

    /** Throws if a job may be changing any of the heap or, with {@code pinsToo}, a pin holds any. */
    public final void checkReadable(String action, boolean pinsToo) {
        owner.check(false);
        owner.checkNoOpenChange(action);
        Header written = holds.anyJob() ? collections.firstWritten() : null;
        if (written != null) {
            throw HeapErrors.held(this, Handles.slot(written.handle), action);
        }
        if (pinsToo && holds.anyPin()) {
            throw HeapErrors.held(this, holds.firstPinned(), action);
        }
    }

    /** Throws if a job holds any of the heap. */
    public final void checkNoJob(String action) {
        owner.check(true);
        if (holds.anyJob()) {
            throw new IllegalStateException(
                    "cannot " + action + ": a job holds part of " + this + "; complete the job first");
        }
    }

    public final void setTag(int slot, Tag tag) {
        track(slot);
        tags.set(slot, tag, requestedSize(slot), tags.clock());
    }

    /** Sizes the tables for that many live blocks, of which some may be collections, held or tagged. */
    public final void reserve(int blockCount, int collectionCount) {
        int slots = reserveTables(blockCount);
        if (collectionCount > 0) {
            collections.reserve(collectionCount, slots);
        }
        if (tracked || collectionCount > 0) {
            holds.reserve(slots);
            tags.reserve(slots);
        }
    }

    /** Sizes the tables of collections and tags for all that another heap holds. */
    public final void reserveLike(Allocator other) {
        if (other.collections.count() > 0) {
            collections.reserveLike(other.collections, other.slots());
        }
        for (TagTotals totals : other.tags.allTotals()) {
            tags.reserve(other.slots());
            tags.totalsFor(context.tags.intern(totals.tag().name()));
        }
    }

    /** A region that I/O is still using stays until {@link Regions#closeAll} is called again. */
    public final void close() {
        owner.close();
        collections.closeAll();
        regions.closeAll();
    }

    // Messages

    /** Where a block began and ended, as lines to follow a message; nothing outside diagnostic mode. */
    public final String history(long handle, String indent) {
        return diagnostics == null ? "" : diagnostics.history(stableForm(handle), indent);
    }

    public final String describe(int slot) {
        Tag tag = tags.tag(slot);
        return Handles.describe(handleOf(slot)) + " ("
                + (collections.has(slot) ? collections.type(slot).name() + ", " : "") + format(requestedSize(slot))
                + (tag == null ? "" : ", " + tag) + ") of " + this;
    }

    /** The header of a live collection. */
    @SuppressWarnings("ReferenceEquality") // a thread is its identity
    final Header header(long handle) {
        int slot = slotOf(handle);
        Header header =
                owner.thread() == Thread.currentThread() ? collections.header(slot) : collections.headerOrCopy(slot);
        if (header == null) {
            throw new IllegalArgumentException(describe(slot) + " is a raw block, not a collection");
        }
        return header;
    }

    static String subject(String name) {
        return "heap \"" + name + "\"";
    }

    @Override
    public final String toString() {
        return subject(name);
    }
}
