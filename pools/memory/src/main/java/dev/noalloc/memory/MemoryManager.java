package dev.noalloc.memory;

import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Cleanup;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.bump.FrameAllocator;
import dev.noalloc.memory.internal.file.ChunkReader;
import dev.noalloc.memory.internal.file.ChunkWriter;
import dev.noalloc.memory.internal.file.FileKind;
import dev.noalloc.memory.internal.file.SnapshotCodec;
import dev.noalloc.memory.internal.snapshot.Restorer;
import dev.noalloc.memory.internal.snapshot.Snapshots;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A set of named heaps with one owner and one frame counter.
 *
 * <p>It belongs to the thread that built it; any other gets {@link WrongThreadException}, except from a shared heap and
 * from the methods here that only look something up. After {@link #close} every method throws
 * {@link IllegalStateException}. A handle from another manager is stale here if its heap is outside snapshots. Any other is not
 * checked for: if the two managers were built and used alike, it names a block of this one.
 *
 * <p>If it is never closed, its memory is freed once nothing refers to it or to any of its heaps or views, and a warning is logged.
 */
public final class MemoryManager implements AutoCloseable {
    private static final String PERSISTENT = "persistent";
    private static final String TEMP = "temp";
    private static final String TEMP_JOB = "tempJob";

    static {
        Bridge.install(new PublicBridge());
    }

    final AccessGuard owner = new AccessGuard("the memory manager", false);
    final ManagerPort port = new ManagerPort(this);

    final FrameObservers observers = new FrameObservers(this);
    final Timeline timeline = new Timeline();
    final Reclaimer reclaimer = new Reclaimer();
    final Snapshots snapshots;
    final Restorer restorer;
    final HeapContext context;

    /** In the order of declaration, both ends of each stack included. */
    final Heap[] declared;

    final FrameAllocator[] frameHeaps;
    final long spillBudgetBytes;

    private final @Nullable Heap[] bySerial = new Heap[Handles.MAX_HEAPS + 1];
    private final HeapNames names;
    private final GeneralHeap persistent;
    private final FrameHeap temp;
    private final FrameHeap tempJob;

    private MemoryManager(HeapPlan plan) {
        context = new HeapContext(plan.diagnostic ? Limits.GUARD_BYTES : 0, port);
        spillBudgetBytes = plan.spillBudgetBytes;
        declared = plan.declareHeaps(this);
        Arrays.stream(declared).forEach(this::register);
        names = new HeapNames(declared);
        snapshots = new Snapshots(
                context,
                Arrays.stream(declared)
                        .map(Heap::newCodec)
                        .filter(Objects::nonNull)
                        .toList(),
                plan.saveVersion);
        frameHeaps = Arrays.stream(declared)
                .filter(FrameHeap.class::isInstance)
                .map(Heap::allocator)
                .toArray(FrameAllocator[]::new);
        Arrays.stream(declared)
                .map(Heap::allocator)
                .filter(heap -> !snapshots.covers(heap))
                .forEach(Allocator::addSalt);
        restorer = new Restorer(snapshots, port);
        persistent = generalHeap(PERSISTENT);
        temp = frameHeap(TEMP);
        tempJob = frameHeap(TEMP_JOB);
        setThread(Thread.currentThread());
    }

    void register(Heap heap) {
        bySerial[heap.allocator().serial] = heap;
        context.register(heap.allocator());
        reclaimer.add(heap.allocator());
    }

    /** A manager with only {@link #persistent}, {@link #temp} and {@link #tempJob}, at their default sizes. */
    public static MemoryManager create() {
        return builder().build();
    }

    /**
     * Whether native collections read and write memory directly, which is several times as fast in long methods. That
     * takes the JVM flag {@code --add-opens=java.base/jdk.internal.misc=ALL-UNNAMED}, or on the module path
     * {@code =dev.noalloc.memory}. Results and checks are the same either way.
     */
    public static boolean hasDirectAccess() {
        return Header.DIRECT;
    }

    /** Starts from the heaps of {@link #create}. */
    public static Builder builder() {
        return new Builder();
    }

    /** The general heap that every manager has. */
    public GeneralHeap persistent() {
        checkOpen();
        return persistent;
    }

    /** The frame heap whose blocks last until the next {@link #endFrame}. */
    public FrameHeap temp() {
        checkOpen();
        return temp;
    }

    /** The frame heap whose blocks last four frames: one made in frame n expires as frame n + 3 ends. */
    public FrameHeap tempJob() {
        checkOpen();
        return tempJob;
    }

    /** The general or shared heap of that name, or {@link IllegalArgumentException}. */
    public GeneralHeap generalHeap(String name) {
        return named(name, GeneralHeap.class);
    }

    /** The low end of the stack of that name, or {@link IllegalArgumentException}. */
    public StackHeap stackHeap(String name) {
        return named(name, StackHeap.class);
    }

    /** The frame heap of that name, or {@link IllegalArgumentException}. */
    public FrameHeap frameHeap(String name) {
        return named(name, FrameHeap.class);
    }

    private <H extends Heap> H named(String name, Class<H> kind) {
        checkOpen();
        return names.get(Objects.requireNonNull(name, "name"), kind);
    }

    /** Every heap in the order of declaration, a stack's low end before its opposite. Allocates the list. */
    public List<Heap> heaps() {
        checkOpen();
        return List.of(declared);
    }

    /** The heap that a handle names, whether or not it is still live, or {@link IllegalArgumentException}. */
    public Heap heapOf(long handle) {
        checkOpen();
        return Objects.requireNonNull(bySerial[context.require(handle).serial]);
    }

    /** Frees a block or a collection of any heap, as {@link Heap#free} does. */
    public void free(long handle) {
        heapOf(handle).free(handle);
    }

    /** The one tag with that name. Allocates the first time; any thread may call it. */
    public Tag tag(String name) {
        checkOpen();
        return context.tags.intern(Objects.requireNonNull(name, "name"));
    }

    /** Every tag, in the order of first use. Allocates the list. */
    public List<Tag> tags() {
        checkOpen();
        return context.tags.list();
    }

    /** How many frames have ended. A {@link #restore} sets it to what it was at the snapshot. */
    public long frame() {
        checkOpen();
        return context.clock.frame();
    }

    /**
     * Expires the oldest frame of each frame heap. Plain blocks cost nothing here, however many; each collection,
     * spill and tagged block takes a step. Then calls the listeners of {@linkplain GeneralHeap#watch watched} heaps.
     *
     * @throws IllegalStateException if a block that is due is held; then none expires
     */
    public void endFrame() {
        owner.checkThread();
        for (FrameAllocator heap : frameHeaps) {
            heap.checkEndFrame();
        }
        observers.frameEnding();
        for (FrameAllocator heap : frameHeaps) {
            heap.endFrame();
        }
        context.clock.endFrame();
        observers.frameEnded();
    }

    /**
     * A copy of the roots, the {@link ManagedValues} and every general and stack heap that is not shared or excluded. Costs what is in use.
     * Allocates; {@link #snapshot(Snapshot)} does not.
     *
     * @throws IllegalStateException if a pin holds any of that memory or a job writes it, a {@code removeIf} is part way through
     *     a list or queue in it, or a root names a heap that has left snapshots
     */
    public Snapshot snapshot() {
        NativeBuffer.collectIfManyAreOpen();
        return snapshot(new Snapshot(new SnapshotImage(), false));
    }

    /** Overwrites and returns a snapshot. It allocates only if the state has outgrown it, or something else is using it. */
    public Snapshot snapshot(Snapshot reused) {
        owner.checkThread();
        Objects.requireNonNull(reused, "reused").overwrite(snapshots.captureForRollback(), timeline.nextSerial());
        keepAlive();
        return reused;
    }

    /**
     * Puts the covered heaps, managed values, roots and {@link #frame} back as they were, and expires the blocks of the
     * frame heaps. The same calls then give the same handles again, so a handle kept from the abandoned future may come to
     * name a new block. A {@link RollbackRing} drops the frames that did not lead to the snapshot.
     *
     * <p>Heaps are matched by name. Their sizes, their order and diagnostic mode may have changed, and one that the snapshot
     * lacks is emptied. Allocates only for a snapshot of another manager or from a file, which it checks first, for managed
     * values, and for regions that the heap no longer has.
     *
     * @throws SnapshotException if the snapshot is damaged, does not fit in these heaps, or has a struct that has changed
     * @throws IllegalArgumentException if it gives a container's {@code root} another type
     * @throws IllegalStateException if a pin or a job holds any of that memory
     */
    public void restore(Snapshot snapshot) {
        restoreWith(snapshot, null);
    }

    /**
     * As {@link #restore(Snapshot)}, and converts the structs that have changed. Handles stay valid, but views of the
     * converted collections must be bound again, unless they are from {@code root}. Allocates.
     *
     * @throws SnapshotException also if converting would lose data
     */
    public void restore(Snapshot snapshot, Migration migration) {
        restoreWith(snapshot, migration.rules);
    }

    private void restoreWith(Snapshot snapshot, @Nullable MigrationRules rules) {
        owner.checkThread();
        try (SnapshotImage image = Objects.requireNonNull(snapshot, "snapshot").retain()) {
            restorer.restore(image, rules);
        }
    }

    /** Writes the file that {@code snapshot().writeTo(file)} would, straight from the heaps and with no copy of the state. */
    public void saveTo(Path file) throws IOException {
        owner.checkThread();
        ChunkWriter.save(file, snapshots.capture());
        keepAlive();
    }

    /**
     * Does what {@code restore(Snapshot.readFrom(file))} would, but reads straight into the heaps. So that a failure changes
     * nothing, it keeps a copy of what they held before until it is done. If they held collections, it first checks the saved
     * ones, in a copy of one at a time.
     */
    public void loadFrom(Path file) throws IOException {
        load(file, null);
    }

    /** As {@link #loadFrom(Path)}, and converts as {@link #restore(Snapshot, Migration)} does. */
    public void loadFrom(Path file, Migration migration) throws IOException {
        load(file, migration.rules);
    }

    private void load(Path file, @Nullable MigrationRules rules) throws IOException {
        owner.checkThread();
        try (ChunkReader in = ChunkReader.open(file, FileKind.SNAPSHOT);
                SnapshotImage image = new SnapshotImage()) {
            Contents contents = SnapshotCodec.readWords(image, in);
            in.checkAtEnd();
            restorer.load(image, contents, rules);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /**
     * A hash of all that a snapshot would hold but tags, unused capacity and the frame: equal for equal histories in any process, provided that
     * uninitialised blocks were written whole. Costs what is in use.
     *
     * @throws IllegalStateException if a job writes any of that memory, or a {@code removeIf} is part way through it
     */
    public long checksum() {
        owner.checkThread();
        long sum = snapshots.checksum(Format.CURRENT);
        keepAlive();
        return sum;
    }

    /** As {@link #checksum()} for one heap; {@link IllegalArgumentException} if snapshots do not cover it. */
    public long checksum(Heap heap) {
        owner.checkThread();
        long sum = snapshots.checksum(heap.allocator());
        keepAlive();
        return sum;
    }

    /**
     * Names a live handle of a covered heap or a managed value, so that it can be found after a restore. Handle 0 removes the name.
     * What it names must still be freed, unless the view of a container's {@code root} has that name and so moves to it.
     *
     * @throws IllegalArgumentException if snapshots leave the handle's heap out, or that view is open and of another type
     */
    public void setRoot(String name, long handle) {
        owner.checkThread();
        snapshots.setRoot(Objects.requireNonNull(name, "name"), handle);
    }

    /** The handle with that name, or {@link IllegalArgumentException}. */
    public long root(String name) {
        owner.checkThread();
        return snapshots.roots.require(Objects.requireNonNull(name, "name"));
    }

    /** Whether a handle has that name. */
    public boolean hasRoot(String name) {
        owner.checkThread();
        return snapshots.roots.get(Objects.requireNonNull(name, "name")) != 0;
    }

    /**
     * Gives the manager up, so that another thread can {@link #attach} it.
     *
     * @throws IllegalStateException if a job holds memory, or inside an asset's loader or a {@code removeIf}
     */
    public void detach() {
        synchronized (owner) {
            owner.checkThread();
            for (Heap heap : declared) {
                synchronized (heap.allocator()) {
                    heap.allocator().checkNoJob("detach the manager");
                    heap.owner.checkNoOpenChange("detach the manager");
                    if (heap.owner.runningLoaders != 0) {
                        throw new IllegalStateException(
                                "cannot detach the manager inside an asset's loader; do it once that has returned");
                    }
                }
            }
            port.checkNoJobs("detach the manager");
            setThread(null);
        }
    }

    /**
     * Makes the calling thread the owner. It sees all that the last owner wrote before {@link #detach}, or before that
     * thread ended.
     *
     * @throws WrongThreadException if another live thread has the manager
     */
    public void attach() {
        synchronized (owner) {
            checkOpen();
            Thread last = owner.thread();
            if (last == null || !last.isAlive()) {
                setThread(Thread.currentThread());
            }
            owner.checkThread();
        }
    }

    private void setThread(@Nullable Thread thread) {
        owner.setThread(thread);
        for (Heap heap : declared) {
            heap.owner.setThread(thread);
        }
    }

    /** Calls {@link Heap#verify} on every heap. */
    public void verify() {
        owner.checkThread();
        for (Heap heap : declared) {
            heap.verify();
        }
        snapshots.values.verify();
    }

    /**
     * Frees all memory. Any thread may call it once the owner has ended. A second call does nothing, unless memory is left.
     *
     * @throws LeakException afterwards, if a general or stack heap had live blocks, other than the containers' {@code root}s and
     *     what they lead to
     * @throws IllegalStateException with nothing changed, if a pin or a job holds memory; or afterwards, if a channel or a
     *     native call still uses an unpinned segment, whose region is then left until the next call
     */
    @Override
    public void close() {
        close(true);
    }

    /** As {@link #close}, but live blocks are no error. It is for a program that is shutting down. */
    public void closeWithoutLeakCheck() {
        close(false);
    }

    private void close(boolean reportLeaks) {
        if (owner.isClosed()) {
            Shutdown.freeRemainingRegions(this);
            return;
        }
        Thread last = owner.thread();
        if (last == null || last.isAlive()) {
            owner.checkThread();
            Shutdown.run(this, reportLeaks);
            return;
        }
        synchronized (owner) {
            attach();
            try {
                Shutdown.run(this, reportLeaks);
            } finally {
                // If the close was refused, any thread may still take the manager over.
                setThread(last);
            }
        }
    }

    private void keepAlive() {
        persistent.allocator.keepAlive();
    }

    private void checkOpen() {
        if (owner.isClosed()) {
            throw new IllegalStateException("the memory manager is closed");
        }
    }

    /**
     * Declares a manager's heaps. Each takes its memory when it first needs it, unless {@linkplain #preallocate told
     * otherwise}. A name that is taken, or a size outside 1 to {@link Heap#MAX_BYTES}, is refused with
     * {@link IllegalArgumentException}.
     */
    public static final class Builder {
        private final HeapPlan plan = new HeapPlan();

        private Builder() {
            persistent(4L << 30).temp(4L << 20).tempJob(1L << 20);
        }

        /** Sets the budget of {@link MemoryManager#persistent}; 4 GiB by default. */
        public Builder persistent(long budgetBytes) {
            plan.put(new HeapSpec(PERSISTENT, HeapSpec.Kind.GENERAL, budgetBytes, 0));
            return this;
        }

        /** Sets the size of {@link MemoryManager#temp}; 4 MiB by default. */
        public Builder temp(long bytesPerFrame) {
            plan.put(new HeapSpec(TEMP, HeapSpec.Kind.FRAME, bytesPerFrame, 1));
            return this;
        }

        /** Sets the size of each of the four frames of {@link MemoryManager#tempJob}; 1 MiB by default. */
        public Builder tempJob(long bytesPerFrame) {
            plan.put(new HeapSpec(TEMP_JOB, HeapSpec.Kind.FRAME, bytesPerFrame, Limits.TEMP_JOB_FRAMES));
            return this;
        }

        /** Adds a heap for blocks of any lifetime, which takes at most {@code budgetBytes}. */
        public Builder generalHeap(String name, long budgetBytes) {
            plan.add(new HeapSpec(name, HeapSpec.Kind.GENERAL, budgetBytes, 0));
            return this;
        }

        /**
         * Adds a general heap that any thread or job may use, at the price of a lock in each call. Threads that use the
         * same block or collection must still order their accesses. It cannot be compacted.
         */
        public Builder sharedHeap(String name, long budgetBytes) {
            plan.add(new HeapSpec(name, HeapSpec.Kind.SHARED, budgetBytes, 0));
            return this;
        }

        /** Adds a stack, whose two ends share {@code capacityBytes}. */
        public Builder stackHeap(String name, long capacityBytes) {
            plan.add(new HeapSpec(name, HeapSpec.Kind.STACK, capacityBytes, 0));
            return this;
        }

        /** Adds a heap whose blocks last {@code lifeFrames}. It takes {@code bytesPerFrame} for each of them. */
        public Builder frameHeap(String name, long bytesPerFrame, int lifeFrames) {
            plan.add(new HeapSpec(name, HeapSpec.Kind.FRAME, bytesPerFrame, lifeFrames));
            return this;
        }

        /** Sets how much each frame heap may take for spills; 1 GiB by default. */
        public Builder spillBudget(long budgetBytes) {
            HeapSpec.checkBytes("the spill budget", budgetBytes, Heap.MAX_BYTES);
            plan.spillBudgetBytes = budgetBytes;
            return this;
        }

        /** Has a heap that is already declared take all its memory in {@link #build}, as one region. */
        public Builder preallocate(String name) {
            plan.preallocate(name);
            return this;
        }

        /** Leaves a heap that is already declared out of snapshots and checksums, as for caches and render data. */
        public Builder excludeFromSnapshots(String name) {
            plan.excludeFromSnapshots(name);
            return this;
        }

        /**
         * Sets the program's own version of its data, which every snapshot, save and recording gets; 0 by default. Raise it
         * with each release that needs a {@link Migration}. A save of a higher version is refused. So is one of a lower
         * version that holds structs, unless it is loaded with a migration.
         */
        public Builder saveVersion(int version) {
            Checks.notNegative(version, "version");
            plan.saveVersion = version;
            return this;
        }

        /**
         * Turns on diagnostic mode, which is slow and allocates. Leak and stale-handle messages then say where blocks
         * were allocated and freed. A write past a block or after its unpin makes the next {@code unpin}, {@code free},
         * {@code reallocate}, {@code endFrame}, {@code verify} or {@code close} that sees it throw
         * {@link IllegalStateException}. Handles stay the same, but each block takes 16 bytes more, so checksums differ.
         */
        public Builder diagnostics() {
            plan.diagnostic = true;
            return this;
        }

        /**
         * Writes each allocation, resize and free of a heap that is already declared to a file, with its caller, in the
         * format of glibc's {@code mtrace}. Slow, and allocates. If the file cannot be written, {@link #build} or else
         * {@link MemoryManager#close} throws {@link UncheckedIOException}. A heap has one trace, and a file one heap.
         */
        public Builder recordTrace(String name, Path file) {
            plan.recordTrace(name, file);
            return this;
        }

        /**
         * A manager that belongs to the calling thread.
         *
         * @throws HeapExhaustedException if the system refuses the memory of a preallocated heap
         */
        public MemoryManager build() {
            MemoryManager manager = new MemoryManager(plan);
            Cleanup.CLEANER.register(manager, manager.reclaimer);
            plan.start(manager);
            manager.observers.started();
            return manager;
        }
    }
}
