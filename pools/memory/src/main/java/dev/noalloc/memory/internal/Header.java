package dev.noalloc.memory.internal;

import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The one Java object behind a collection that is in use. Views read it on every access, so they follow growth and compaction.
 *
 * <p>Headers are pooled by heap. A view keeps the {@link #key} that it saw when bound, and is stale once the two differ.
 * All that decides which thread may pass is in the header and not in the view, so a race on a view cannot mix the rights
 * of two collections. A job's view has a <em>lease</em> for that reason: a private copy with the job's gate and range.
 */
public abstract class Header extends BlockMemory {
    /** Whether this JVM has the direct back end. */
    public static final boolean DIRECT = isDirectAccessAllowed();

    /** The stamp and the key of a header in the pool. */
    public static final long DEAD = 0;

    /** The key of a view that matches no header. */
    public static final long UNBOUND = 2 * Gate.UNIT;

    public static final CollectionType NO_TYPE = new CollectionType("nothing", 0);

    /** Only so many of the lowest bits of {@link #removals} are kept while a collection has no header. */
    public static final int REMOVALS_BITS = 23;

    public static final int REMOVALS_MASK = (1 << REMOVALS_BITS) - 1;

    /** Set in every live key, so none is {@link #DEAD} or {@link #UNBOUND}. */
    private static final long LIVE = Gate.UNIT;

    /** An odd multiple of {@link #UNBOUND}. It is larger than any stride's key, so a fault of each kind cannot cancel. */
    private static final long KEY_STEP = 0xD049BB133111EB00L;

    /** Keeps a file from choosing a stamp that gives its collection the key of one of another type. */
    private static final long SECRET = new SplittableRandom().nextLong();

    /** Dropped views stay counted. If the count wrapped round, a view could take the header from under another. */
    private static final int MAX_VIEWS = 1 << 30;

    // Read at every access.
    /** Tells the collection and its type from all others, and says what a claim or a lease denies. See {@link Gate}. */
    public long key;

    public final Gate gate;

    /** The gate's, one load nearer. */
    public final long threadUnit;

    /** A view may touch {@link #length} indexes, starting at this one. It is 0 but in the lease of a batch. */
    public int from;

    /** In the lease of a batch, how many elements are outside the batch, and so left out of {@link #length}. */
    public int hidden;

    // Kept by the heap.
    public HeapAccess heap;
    public AccessGuard owner;
    public long handle;
    public CollectionType type = NO_TYPE;

    /** Tells this collection from every other that the heap has had or will have. Set it with {@link #setStamp}. */
    public long stamp;

    /** Its place in the heap's pool, from 1, and that of the next header of the same slot, or 0. */
    public int number;

    public int nextInChain;

    /** Rises each time it returns to the pool. A view that was bound before that is not among its {@link #views}. */
    public int tenure;

    /** How many views point here, stale ones included. A view that is dropped while bound stays counted. */
    public int views;

    /** Whether a snapshot may hold a collection that one of those views shows. */
    public boolean saved;

    /** Whether the collection has ended, and the header waits for a restore to revive it. */
    public boolean parked;

    // Kept by the collection; zero at birth, and saved by snapshots.
    public int length;
    public int capacity;
    public long word0;
    public long word1;
    public long word2;
    public long word3;

    // Kept by views and jobs; never saved.
    /** How many loops are running over the collection. */
    public int loops;

    /**
     * Rises with each removal and reordering. Any other change of structure raises the length, so the two together
     * tell an iterator of every change, and adding need not count.
     */
    public int removals;

    /** Whether the collection is part way through a change; {@link AccessGuard#openChanges} counts those that are. */
    public boolean changeOpen;

    public AccessGuard.@Nullable Claim claim;

    /** In a lease, the header that it is a copy of. */
    public @Nullable Header leased;

    /** Whether a lease has been started, and not ended since. */
    public boolean leaseOpen;

    /** The batch that last bound a view to the collection, under a claim on the whole heap. It may be of an earlier job. */
    public long visitor;

    /** Whether a job has closed the collection, which is freed when the last claim on it ends. */
    public boolean closing;

    Header(HeapAccess heap, AccessGuard owner, Gate gate) {
        this.heap = heap;
        this.owner = owner;
        this.gate = gate;
        threadUnit = gate.threadUnit;
    }

    /** A header without a collection. */
    public static Header create(HeapAccess heap, AccessGuard owner, Gate gate) {
        return DIRECT ? DirectHeader.of(heap, owner, gate) : SegmentHeader.of(heap, owner, gate);
    }

    private static boolean isDirectAccessAllowed() {
        try {
            return Object.class.getModule().isExported("jdk.internal.misc", Header.class.getModule())
                    && DirectMemory.works();
        } catch (LinkageError | InternalError changedInThisJdk) {
            return false;
        }
    }

    /** What keeps the calling thread from using this header through a view with that key. See {@link Gate}. */
    public final long faults(long viewKey) {
        return (key ^ viewKey) | (gate.key ^ Thread.currentThread().threadId() * threadUnit);
    }

    // The JIT compiler inlines at most 8,000 bytes of bytecode into one method, so these two are written for the least
    // of it. They spell out faults(), and test it with checkIndex, which is shorter than an if.

    /** Returns this, or throws {@link IndexOutOfBoundsException} for any fault. The caller then works out which. */
    public final Header checkRead(long viewKey, int index) {
        Objects.checkIndex((key ^ viewKey) | (gate.key ^ Thread.currentThread().threadId() * threadUnit), Gate.READ);
        Objects.checkIndex(index - from, length);
        return this;
    }

    /** The same, for writing. */
    public final Header checkWrite(long viewKey, int index) {
        Objects.checkIndex(
                ((key ^ viewKey) | (gate.key ^ Thread.currentThread().threadId() * threadUnit)) & Gate.WRITE_FAULTS, 1);
        Objects.checkIndex(index - from, length);
        return this;
    }

    /** The key without its denials, which is what a view of the present collection has. */
    public final long identity() {
        return key & Gate.IDENTITY;
    }

    @SuppressWarnings("ReferenceEquality") // storing a reference costs a barrier
    public final void setType(CollectionType newType) {
        if (type != newType) {
            type = newType;
        }
    }

    /** Leaves it without a collection, so every view of it is stale. */
    public final void empty() {
        stamp = DEAD;
        key = DEAD;
        truncate(0);
        bytes = 0;
        capacity = 0;
        word0 = 0;
        word1 = 0;
        word2 = 0;
        word3 = 0;
    }

    /** Gives the collection its stamp, and the key that goes with that stamp and its present type. */
    public final void setStamp(long newStamp) {
        long salt = (type.fingerprint() ^ SECRET) * 0x9E3779B97F4A7C15L;
        salt = (salt ^ (salt >>> 32)) * 0xBF58476D1CE4E5B9L;
        stamp = newStamp;
        key = (newStamp + (salt ^ (salt >>> 32))) * KEY_STEP | LIVE;
    }

    /** As {@link #setStamp}, for a header that shows a collection of the same type, and denies nothing. */
    public final void restamp(long newStamp) {
        key += (newStamp - stamp) * KEY_STEP;
        stamp = newStamp;
    }

    /** The kinds of access that a claim or a lease denies. */
    public final int denied() {
        return (int) key & Gate.ANY;
    }

    public final void deny(int kinds) {
        key = identity() | kinds;
    }

    /** Whether it has a collection that one view shows, and that no loop or claim uses. */
    public final boolean hasOneUser() {
        return ((views ^ 1) | loops | (((int) key ^ (int) LIVE) & ((int) LIVE | Gate.ANY))) == 0;
    }

    /** Counts a view that points here now, and returns the tenure that it is counted in. */
    public final int addView() {
        if (threadUnit == 0) {
            return heap.addView(this);
        }
        views = Math.min(views + 1, MAX_VIEWS);
        return tenure;
    }

    /** Counts a view that no longer does. */
    public final void removeView(int viewTenure) {
        if (leased != null) {
            views--;
        } else if (viewTenure == tenure) {
            heap.removeView(this, viewTenure);
        }
    }

    /** The collection's own header: this one, unless it is a lease. */
    public final Header original() {
        return leased == null ? this : leased;
    }

    /** The number of elements in the whole collection. */
    public final int length() {
        return length + hidden;
    }

    /** Takes the length and the four words of another collection. */
    public final void copyWords(Header other) {
        length = other.length;
        word0 = other.word0;
        word1 = other.word1;
        word2 = other.word2;
        word3 = other.word3;
    }

    /** Raises the length. Even threads that race in a shared heap cannot take it past the capacity. */
    public final void extend(int count) {
        length = (int) Math.min((long) length + count, capacity);
    }

    /** Lowers the length by one, and returns the index that the last element had. */
    public final int dropLast() {
        removals++;
        return --length;
    }

    /** Lowers the length to {@code kept}. */
    public final void truncate(int kept) {
        removals++;
        length = kept;
    }
}
