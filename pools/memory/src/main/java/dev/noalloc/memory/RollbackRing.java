package dev.noalloc.memory;

import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.state.Capture;
import dev.noalloc.memory.internal.state.SnapshotImage;

/**
 * The snapshots of the last few frames, each under the {@link MemoryManager#frame} in which it was saved. It reuses
 * them, so once it has gone round it allocates only as {@link MemoryManager#snapshot(Snapshot)} does. It belongs to the
 * manager's thread, and a refused call changes nothing.
 *
 * <p>It holds only frames that led to the present state. Any restore drops those that were saved after the restored snapshot. A load,
 * a seek, a migration or a snapshot of another manager drops them all.
 *
 * <p>{@link #close} frees its native memory at once. If it is never closed, that is freed once it has been collected.
 */
public final class RollbackRing implements AutoCloseable {
    /** The most frames that a ring can keep. */
    public static final int MAX_CAPACITY = 1 << 16;

    private final MemoryManager memory;
    private final Snapshot[] ring;

    private int oldest;
    private int size;

    private RollbackRing(MemoryManager memory, int capacity) {
        this.memory = memory;
        ring = new Snapshot[capacity];
        for (int i = 0; i < capacity; i++) {
            ring[i] = new Snapshot(new SnapshotImage(), true);
        }
    }

    /** An empty ring for that many snapshots, from 1 to {@link #MAX_CAPACITY}. Each takes memory when first used. */
    public static RollbackRing create(MemoryManager memory, int capacity) {
        memory.owner.checkThread();
        if (capacity < 1 || capacity > MAX_CAPACITY) {
            throw new IllegalArgumentException("capacity must be from 1 to " + MAX_CAPACITY + ", but is " + capacity);
        }
        NativeBuffer.collectIfManyAreOpen();
        RollbackRing ring = new RollbackRing(memory, capacity);
        memory.timeline.add(ring);
        return ring;
    }

    /**
     * Takes the memory for snapshots whose {@link Snapshot#sizeBytes} is up to {@code sizeBytes}, so that {@link #save}
     * allocates nothing while the state grows to that. It takes a little more than that size for each frame, and twice that size
     * for the manager and for each {@link Recorder} of its snapshots. It also takes a second set of each general heap's tables, for
     * {@link Snapshot#checksum}, so call it after {@link Heap#reserve}. The frames that it holds stay.
     *
     * @throws IllegalStateException if {@link MemoryManager#snapshot()} would
     */
    public void reserve(long sizeBytes) {
        memory.owner.checkThread();
        HeapSpec.checkBytes("the size to reserve", sizeBytes, Heap.MAX_BYTES);
        Capture state = memory.snapshots.captureForRollback();
        for (Snapshot snapshot : ring) {
            snapshot.reserve(state, sizeBytes);
        }
        memory.snapshots.reserveReplicas();
    }

    /**
     * Saves the present state, in place of any of this frame or a later one, or else of the oldest if the ring is full.
     *
     * @throws IllegalStateException if {@link MemoryManager#snapshot()} would
     */
    public void save() {
        int kept = countBefore(memory.frame());
        memory.snapshot(at(kept));
        if (kept == ring.length) {
            oldest = (oldest + 1) % ring.length;
        } else {
            size = kept + 1;
        }
    }

    /**
     * {@linkplain MemoryManager#restore Restores} the snapshot of a frame, which stays, and drops the later ones.
     *
     * @throws IllegalArgumentException if the ring does not have that frame
     */
    public void rollBackTo(long frame) {
        memory.restore(get(frame));
    }

    void dropLaterThan(long serial) {
        while (size > 0 && at(size - 1).serial() > serial) {
            size--;
        }
    }

    /**
     * The snapshot of a frame, to sum, record, write or compare. A later {@link #save} overwrites it, so give another thread its
     * {@link Snapshot#copy}.
     *
     * @throws IllegalArgumentException if the ring does not have that frame
     */
    public Snapshot get(long frame) {
        if (!contains(frame)) {
            throw missing(frame);
        }
        return at(countBefore(frame));
    }

    /** Whether it has that frame. Linear in the number of later ones. */
    public boolean contains(long frame) {
        int index = countBefore(frame);
        return index < size && at(index).frame() == frame;
    }

    /** The earliest frame that it has, or -1 if it is empty. */
    public long oldestFrame() {
        return size() == 0 ? -1 : at(0).frame();
    }

    /** The latest frame that it has, or -1 if it is empty. */
    public long newestFrame() {
        return size() == 0 ? -1 : at(size - 1).frame();
    }

    /** How many frames it has. */
    public int size() {
        memory.owner.checkThread();
        return size;
    }

    /** Forgets every frame, and keeps the memory. */
    public void clear() {
        memory.owner.checkThread();
        size = 0;
    }

    /** Frees every snapshot, after which none can be saved. Works after the manager is closed; a second call does nothing. */
    @Override
    public void close() {
        if (!memory.owner.isClosed()) {
            memory.owner.checkThread();
            memory.timeline.remove(this);
        }
        size = 0;
        for (Snapshot snapshot : ring) {
            snapshot.free();
        }
    }

    private int countBefore(long frame) {
        int count = size();
        while (count > 0 && at(count - 1).frame() >= frame) {
            count--;
        }
        return count;
    }

    private Snapshot at(int index) {
        return ring[(oldest + index) % ring.length];
    }

    private IllegalArgumentException missing(long frame) {
        return new IllegalArgumentException("frame " + frame + " is not in " + this + "; "
                + (size == ring.length && frame < oldestFrame()
                        ? "give it more capacity"
                        : "a load empties the ring; otherwise call save() in each frame"));
    }

    @Override
    public String toString() {
        String frames = size == 0
                ? ""
                : ", frames " + at(0).frame() + " to " + at(size - 1).frame();
        return "RollbackRing[" + size + " of " + ring.length + frames + "]";
    }
}
