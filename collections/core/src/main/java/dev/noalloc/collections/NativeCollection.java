package dev.noalloc.collections;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.collections.internal.ViewRules;
import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A view of a collection that lives in a heap of a memory manager. The collection is named by its {@link #handle}; any
 * number of views may show it, and a view can be pointed at one collection after another.
 *
 * <p>Unless it says otherwise, a method allocates nothing on the Java heap, and changes nothing when it throws:
 *
 * <ul>
 *   <li>{@link dev.noalloc.memory.StaleHandleException} once the collection is closed or has expired;
 *   <li>{@link WrongThreadException} on a thread that does not own the heap;
 *   <li>{@link IndexOutOfBoundsException} for a bad index or range;
 *   <li>{@link IllegalStateException} if the view is unbound, if a job's claim forbids the access, or for a change of
 *       structure inside a loop over the collection.
 * </ul>
 *
 * <h2 id="roots">Roots</h2>
 *
 * <p>Each container's {@code root(heap, name, ...)} finds the collection with that {@linkplain
 * dev.noalloc.memory.MemoryManager#setRoot name}, whatever its heap and size, or else makes it. Each call for one name and type
 * returns the same view. It throws {@link IllegalArgumentException} if the root has another type, or snapshots leave the heap out.
 * It allocates, and takes a step for each root, so keep the view.
 *
 * <ul>
 *   <li>The view follows the name through every restore, load, seek and {@code setRoot}. A load or a {@code setRoot} that would give
 *       it another type throws {@link IllegalArgumentException}, and changes nothing.
 *   <li>A load of a state that never had the root makes it anew and empty, which changes the checksum. A {@link
 *       dev.noalloc.memory.Playback} does not add to its state.
 *   <li>A rollback to one of the manager's own snapshots is exact. If that is from before the first call, the view is stale until
 *       {@code root} is called again, as a frame that made the root does when it runs again.
 *   <li>It need not be closed. Neither it nor a block that its elements lead to by handles, in the heaps that snapshots cover, is a
 *       leak. If it is closed, it stays so until {@code root} is called again, or a state is restored in which it was open.
 * </ul>
 */
/*
 * On the path to an element, a failed test may only throw. One call that returns, once its branch has ever been taken,
 * stops the JIT compiler from lifting any check out of any loop. The compiler also inlines at most 8,000 bytes of
 * bytecode into one method, so each byte on that path shortens the longest method that stays fast.
 */
@SuppressWarnings("ReferenceEquality") // headers, gates and managers are their identities
public abstract class NativeCollection implements AutoCloseable {
    private static final int SHOWN_ELEMENTS = 16;
    private static final VarHandle LOOPS = loopsHandle();

    static {
        ViewBridge.install(new PublicViewBridge());
    }

    final ManagerAccess manager;
    final Layout layout;

    /** Set for a view that a job lends to a worker. */
    @Nullable
    ViewRules rules;

    /** The faults that refuse {@link #checkSize}. No claim hides the length of a collection that cannot change it. */
    final long sizeFaults;

    private final long fingerprint;

    private Header header;
    private long key = Header.UNBOUND;
    private long handle;

    /** The header's, when this view was counted there. */
    private int tenure;

    /** The first of the struct views that follow this one. Each has its own copy of the header and the key. */
    private @Nullable StructView structs;

    /** Whether the collection that this view was last pointed at was closed through it. */
    private boolean closedHere;

    NativeCollection(ManagerAccess manager, Layout layout) {
        this.manager = manager;
        this.layout = layout;
        sizeFaults = Gate.IDENTITY | (layout.isFixed() ? 0 : Gate.SIZE);
        fingerprint = layout.type.fingerprint();
        header = manager.noHeader();
    }

    /** A new, unbound view of the same class and type. */
    abstract NativeCollection twin();

    /** Prints the element at an index, for {@link #toString}. */
    abstract void appendElement(StringBuilder text, int index);

    /**
     * Points this view at a collection, in O(1). The one that it showed is not closed.
     *
     * @throws IllegalArgumentException if the handle is null, a raw block's, or a collection's of another type
     * @throws dev.noalloc.memory.StaleHandleException if that collection is closed or has expired
     */
    public final void bind(long handle) {
        Header h = header;
        if (rules != null || h.tenure != tenure || !h.heap.moveHeader(h, handle)) {
            changeHeader(handle);
            return;
        }
        long identity = h.key;
        key = identity;
        this.handle = handle;
        closedHere = false;
        for (StructView view = structs; view != null; view = view.next) {
            view.follow(identity);
        }
    }

    private void changeHeader(long handle) {
        Header old = header;
        Header found = rules == null && old.tenure == tenure ? old.heap.join(old, handle, fingerprint) : null;
        if (found == null) {
            point(find(handle));
            return;
        }
        tenure = found.tenure;
        show(found, found.identity());
    }

    private Header find(long handle) {
        HeapAccess heap = manager.heapOf(handle);
        ViewRules lent = rules;
        if (lent == null) {
            heap.owner().checkThread();
        } else {
            lent.checkRebind();
        }
        Header found = heap.header(handle);
        if (found.type.fingerprint() != fingerprint) {
            throw CollectionErrors.wrongType(found, layout.type);
        }
        return lent == null ? found : lent.admit(found);
    }

    /** The collection's name for life, through growth and compaction. It may be stored in a struct. */
    public final long handle() {
        return live().handle;
    }

    /** Whether this view is bound to a collection that is neither closed nor expired. Never throws. */
    public final boolean isLive() {
        return header.original().identity() == key;
    }

    /** The number of elements, in O(1). */
    public int size() {
        return checkAccess(Gate.SIZE).length();
    }

    /** Whether the size is 0. */
    public final boolean isEmpty() {
        return size() == 0;
    }

    /**
     * Frees the collection. Every view of it is stale afterwards. A second call on this view does nothing, so it may be
     * closed early in a try-with-resources. What a job closes is freed when the last claim on it ends.
     *
     * @throws dev.noalloc.memory.StaleHandleException if it was closed through another view, or has expired
     * @throws IllegalStateException if it is pinned, or is not the top block of its stack
     */
    @Override
    public final void close() {
        if (closedHere && !isLive()) {
            return;
        }
        Header h = checkStructural();
        if (rules != null && h.leased != null) {
            rules.close(h.leased);
            unbind();
        } else {
            h.heap.free(h);
        }
        closedHere = true;
    }

    /** Walks the collection's structure, and throws {@link IllegalStateException} if it is damaged. May allocate. */
    public final void verify() {
        Header h = checkReadAll();
        try {
            layout.check(h);
        } catch (IllegalStateException e) {
            throw new IllegalStateException(Names.of(h) + " is damaged: " + e.getMessage(), e);
        }
    }

    /** The type and the first elements, or why they cannot be read now. Allocates, and never throws. */
    @Override
    public final String toString() {
        StringBuilder text = new StringBuilder(layout.type.name());
        if (!isLive()) {
            return text.append(key == Header.UNBOUND ? "(unbound)" : "(stale)").toString();
        }
        try {
            int size = checkReadAll().length();
            text.append('[');
            for (int i = 0; i < Math.min(size, SHOWN_ELEMENTS); i++) {
                appendElement(text.append(i == 0 ? "" : ", "), i);
            }
            return text.append(size > SHOWN_ELEMENTS ? ", ... " + size + " in all]" : "]")
                    .toString();
        } catch (IllegalStateException | WrongThreadException e) {
            return layout.type.name() + "(" + e.getMessage() + ")";
        }
    }

    // Binding

    /** Makes an empty collection and points this view at it. */
    final Header open(Heap heap, int capacity) {
        return open(heap, capacity, 0);
    }

    /** The same, for a type whose block has more bytes than its capacity calls for. */
    final Header open(Heap heap, int capacity, long extraBytes) {
        HeapAccess access = Bridge.heap(heap);
        if (access.manager() != manager) {
            throw new IllegalArgumentException(heap + " belongs to another manager than this " + layout.type.name());
        }
        return open(access, capacity, extraBytes);
    }

    final Header open(HeapAccess access, int capacity, long extraBytes) {
        checkCapacity(capacity);
        if (rules != null) {
            rules.checkRebind();
        }
        int rounded = layout.round(capacity);
        Header h = access.create(layout.type, layout.bytes(rounded) + extraBytes, layout.alignment);
        h.capacity = rounded;
        layout.init(h);
        point(h);
        return h;
    }

    final void checkCapacity(int capacity) {
        if (capacity < 0 || capacity > layout.maxCapacity()) {
            throw CollectionErrors.badCapacity(layout, capacity);
        }
    }

    static ManagerAccess managerOf(Heap heap) {
        return Bridge.heap(heap).manager();
    }

    /** Shows a collection, or a lease of one, to whoever its gate admits. */
    final void point(Header h) {
        if (header != h || tenure != h.tenure) {
            int counted = h.addView();
            header.removeView(tenure);
            tenure = counted;
        }
        show(h, h.identity());
    }

    private void show(Header h, long identity) {
        // Storing a reference costs a barrier, and a view mostly meets the same pooled header again.
        if (header != h) {
            header = h;
        }
        key = identity;
        handle = h.handle;
        closedHere = false;
        for (StructView view = structs; view != null; view = view.next) {
            view.follow(h, identity);
        }
    }

    final void unbind() {
        header.removeView(tenure);
        show(manager.noHeader(), Header.UNBOUND);
    }

    /** Makes a struct view show whatever this view does. */
    final void addFollower(StructView view) {
        view.next = structs;
        structs = view;
        view.follow(header, key);
    }

    // Checks. Each public method starts with the narrowest one that covers it, and each returns the header.

    /** The header, with no check of the thread or of claims. */
    final Header live() {
        Header h = header;
        if (h.identity() != key) {
            throw gone();
        }
        return h;
    }

    /** The header, if this thread may make that kind of access through this view now. */
    final Header checkAccess(int access) {
        Header h = header;
        if ((h.faults(key) & (Gate.IDENTITY | access)) != 0) {
            throw refusal(access);
        }
        return h;
    }

    /** Checks the lifetime and the thread, but no claim. */
    final Header checkThread() {
        return checkAccess(0);
    }

    /** For the length and the capacity alone. */
    final Header checkSize() {
        Header h = header;
        if ((h.faults(key) & sizeFaults) != 0) {
            throw sizeRefusal();
        }
        return h;
    }

    // A failed check leaves compiled code, so a catch costs nothing.

    final Header checkReadAt(int index) {
        try {
            return header.checkRead(key, index);
        } catch (IndexOutOfBoundsException e) {
            throw refusalAt(Gate.READ, index);
        }
    }

    final Header checkWriteAt(int index) {
        try {
            return header.checkWrite(key, index);
        } catch (IndexOutOfBoundsException e) {
            throw refusalAt(Gate.WRITE, index);
        }
    }

    final Header checkReadRange(int index, int count) {
        return within(checkAccess(Gate.READ), index, count);
    }

    final Header checkWriteRange(int index, int count) {
        return within(checkAccess(Gate.WRITE), index, count);
    }

    /** For a search, a loop, or any other read that is not by index. */
    final Header checkReadAll() {
        return checkAccess(Gate.READ_ALL);
    }

    /** For a change of values, anywhere, that leaves each element where it is. */
    final Header checkWriteAll() {
        return checkAccess(Gate.WRITE_ALL);
    }

    /** For adding, removing or moving elements, or changing the capacity. */
    final Header checkStructural() {
        return checkOutsideLoops(Gate.WRITE_ALL);
    }

    /** As {@link #checkWriteAll}, for a call that also gives a value away. */
    final Header checkReadWrite() {
        return checkAccess(Gate.READ_ALL | Gate.WRITE_ALL);
    }

    /** As {@link #checkStructural}, for a call that also gives a value away. */
    final Header checkRemove() {
        return checkOutsideLoops(Gate.READ_ALL | Gate.WRITE_ALL);
    }

    /** {@link #checkAccess} and {@link #outsideLoops}, in one test. */
    final Header checkOutsideLoops(int access) {
        Header h = header;
        if (((h.faults(key) & (Gate.IDENTITY | access)) | h.loops) != 0) {
            throw CollectionErrors.insideLoop(checkAccess(access));
        }
        return h;
    }

    final Header outsideLoops(Header h) {
        if (h.loops != 0) {
            throw CollectionErrors.insideLoop(h);
        }
        return h;
    }

    /** For what only the heap's owner can do. */
    static Header unclaimed(Header h, String action) {
        if (isClaimed(h)) {
            throw CollectionErrors.inJob(h, action);
        }
        return h;
    }

    static boolean isClaimed(Header h) {
        return h.leased != null || h.claim != null || h.owner.claim() != null;
    }

    /** For a caller that may write: whether no other thread can be writing any of these indexes. */
    static boolean isSoleWriter(Header h, int index, int count) {
        if ((h.denied() & Gate.WRITE_ALL) == 0) {
            // A header of a shared heap admits any thread.
            return h.threadUnit != 0;
        }
        return h.hidden != 0 && index >= h.from && index - h.from <= h.length - count;
    }

    private Header within(Header h, int index, int count) {
        long first = (long) index - h.from;
        if ((first | count) < 0 || first > h.length - count) {
            throw outside(h, index, count);
        }
        return h;
    }

    // Loops

    /** Checks as {@link #checkReadAll} does, and refuses changes of structure until {@link #exitLoop}. */
    final Header enterLoop() {
        return enterLoop(checkReadAll());
    }

    /** The same, for a caller that has made its own check. */
    final Header enterLoop(Header h) {
        countLoop(h, 1);
        return h;
    }

    /** Follows each callback, which may have freed the collection, given it to a job, or rebound this view. */
    final void checkLoop(Header h, long loopStamp, int length) {
        // Headers are pooled, so a collection made in the callback may well have the same one.
        if (checkReadAll() != h || h.stamp != loopStamp || h.length() != length) {
            throw CollectionErrors.replacedInLoop(layout);
        }
    }

    final void exitLoop(Header h) {
        countLoop(h, -1);
    }

    /** Checks a range that is about to be sorted. A batch of a parallel-for may sort its own. */
    final Header beginSort(int index, int count) {
        Header h = within(checkAccess(Gate.READ | Gate.WRITE), index, count);
        if (mayChangeStructure(h)) {
            outsideLoops(h).removals++;
        }
        return h;
    }

    /** False in a batch of a parallel-for. */
    final boolean mayChangeStructure(Header h) {
        return (h.faults(key) & (Gate.IDENTITY | Gate.WRITE_ALL)) == 0;
    }

    /** As {@link #checkLoop}, after each call of a comparator. */
    final void checkSort(Header h, long sortStamp, int length) {
        if (checkAccess(Gate.READ | Gate.WRITE) != h || h.stamp != sortStamp || h.length() != length) {
            throw CollectionErrors.replacedInLoop(layout);
        }
    }

    private static void countLoop(Header h, int change) {
        if (h.owner.thread() == Thread.currentThread()) {
            h.owner.loops += change;
        }
        if (h.leased != null || (h.owner.isCurrent() && h.claim == null)) {
            h.loops += change;
        } else {
            // In a shared heap, several threads may loop at once.
            LOOPS.getAndAdd(h, change);
        }
    }

    private static VarHandle loopsHandle() {
        try {
            // Shrinkers recognise getDeclaredField and rename the literal with the field, but not findVarHandle.
            return MethodHandles.lookup().unreflectVarHandle(Header.class.getDeclaredField("loops"));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Header.loops is missing", e);
        }
    }

    // Messages

    private RuntimeException gone() {
        return key == Header.UNBOUND ? CollectionErrors.unbound(layout, rules) : header.heap.stale(handle, layout.type);
    }

    /** Says why an access was refused. */
    private RuntimeException refusal(int access) {
        Header h = live();
        if ((access & Gate.WRITE) != 0 && KeySorter.isAskingForKeys(h) && h.gate.admitsCaller()) {
            return CollectionErrors.insideSortKey(h);
        }
        return rules != null && rules.restricts(h) ? rules.refusal(h, access) : CollectionErrors.notNow(h, access);
    }

    final RuntimeException sizeRefusal() {
        return refusal((int) sizeFaults & Gate.SIZE);
    }

    private RuntimeException refusalAt(int access, int index) {
        Header h = checkAccess(access);
        return rules != null && index >= 0 && index < h.length()
                ? rules.outsideBatch(h, "index " + index)
                : CollectionErrors.outside(h, "index " + index);
    }

    private RuntimeException outside(Header h, int index, int count) {
        String range = "a range of " + count + " at index " + index;
        return rules != null && (index | count) >= 0 && index <= h.length() - count
                ? rules.outsideBatch(h, range)
                : CollectionErrors.outside(h, range);
    }
}
