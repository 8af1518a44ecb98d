package dev.noalloc.memory;

import dev.noalloc.memory.internal.file.ChunkWriter;
import dev.noalloc.memory.internal.file.FileKind;
import dev.noalloc.memory.internal.snapshot.ImageChecksum;
import dev.noalloc.memory.internal.snapshot.Origin;
import dev.noalloc.memory.internal.snapshot.Snapshots;
import dev.noalloc.memory.internal.state.Capture;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.SavedState;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run to a file or a stream for {@link Playback}: a snapshot now and then, and each frame's input and checksums.
 *
 * <p>One that is created from a manager records its present state, and belongs to its thread. A game with rollback creates one
 * from a snapshot, and gives it each frame from the {@link RollbackRing} once that frame is confirmed. Any thread may use that kind.
 *
 * <p>Each frame goes to the operating system at once, so the file outlives a crash of the process; {@link #sync} makes
 * it outlive the machine's. After an {@link IOException}, or an input that cannot be read, the recorder is closed, and
 * the file plays up to that frame.
 */
public final class Recorder implements Closeable {
    /** Null if it was created from a snapshot. */
    private final @Nullable MemoryManager memory;

    private final int keyframeInterval;
    private final ChunkWriter out;
    private final ChunkWriter.Payload<Object> framePayload = this::writeFrame;

    /** The heaps that the recording began with, and their manager. */
    private final Catalog first = new Catalog();

    /** The frame that the next input belongs to. */
    private long frame;

    /** Holds the words of a keyframe that comes from a snapshot. */
    private final Capture words;

    private long keyframeAt;
    private long checksum;
    private final long[] partSums;
    private boolean closed;

    private Recorder(
            @Nullable MemoryManager memory, Catalog start, ChunkWriter out, int keyframeInterval, Capture words) {
        this.words = words;
        this.memory = memory;
        this.out = out;
        this.keyframeInterval = keyframeInterval;
        first.copyHeapsFrom(start);
        partSums = new long[start.sectionCount() + 1];
        frame = start.frame;
        keyframeAt = frame;
    }

    /**
     * Starts a recording at the present state, replacing {@code file} as {@link Snapshot#writeTo(Path)} does.
     *
     * @param keyframeInterval the frames from one snapshot to the next, and so the most that a seek has to play
     * @throws IllegalStateException if {@link MemoryManager#snapshot()} would
     */
    public static Recorder create(MemoryManager memory, Path file, int keyframeInterval) throws IOException {
        Capture start = capture(memory, keyframeInterval);
        return new Recorder(
                memory, start.catalog(), ChunkWriter.startRecording(file, start), keyframeInterval, new Capture());
    }

    /** As {@link #create(MemoryManager, Path, int)}. It flushes the stream after each frame, and closes it in the end. */
    public static Recorder create(MemoryManager memory, OutputStream stream, int keyframeInterval) throws IOException {
        Objects.requireNonNull(stream, "stream");
        Capture start = capture(memory, keyframeInterval);
        return new Recorder(
                memory,
                start.catalog(),
                ChunkWriter.start(stream, FileKind.RECORDING, start),
                keyframeInterval,
                new Capture());
    }

    /**
     * As {@link #create(MemoryManager, Path, int)}, but starts at a snapshot, which it does not keep. The frames follow by
     * {@link #record(Snapshot, ByteBuffer)}.
     *
     * @throws IllegalArgumentException if the snapshot is from a file of an earlier format version
     * @throws IllegalStateException if the snapshot is closed
     */
    public static Recorder create(Snapshot first, Path file, int keyframeInterval) throws IOException {
        try (SnapshotImage start = retain(first, keyframeInterval)) {
            Capture words = new Capture();
            ChunkWriter out = ChunkWriter.startRecording(file, Origin.of(start).transcribe(start, words));
            return new Recorder(null, start.catalog(), out, keyframeInterval, words);
        }
    }

    /** As {@link #create(Snapshot, Path, int)}. It flushes the stream after each frame, and closes it in the end. */
    public static Recorder create(Snapshot first, OutputStream stream, int keyframeInterval) throws IOException {
        Objects.requireNonNull(stream, "stream");
        try (SnapshotImage start = retain(first, keyframeInterval)) {
            Capture words = new Capture();
            ChunkWriter out = ChunkWriter.start(
                    stream, FileKind.RECORDING, Origin.of(start).transcribe(start, words));
            return new Recorder(null, start.catalog(), out, keyframeInterval, words);
        }
    }

    private static Capture capture(MemoryManager memory, int keyframeInterval) {
        checkInterval(keyframeInterval);
        memory.owner.checkThread();
        return memory.snapshots.capture();
    }

    private static SnapshotImage retain(Snapshot first, int keyframeInterval) {
        checkInterval(keyframeInterval);
        try (SnapshotImage start = Objects.requireNonNull(first, "first").retain()) {
            checkVersion(start.catalog());
            return start.retain();
        }
    }

    private static void checkInterval(int keyframeInterval) {
        if (keyframeInterval < 1) {
            throw new IllegalArgumentException("keyframeInterval must be at least 1, but is " + keyframeInterval);
        }
    }

    /** Playback would run the steps under that version's policy, and they have not been. */
    private static void checkVersion(Catalog snapshot) {
        if (snapshot.version != Format.CURRENT) {
            throw new IllegalArgumentException("the snapshot has format version " + snapshot.version
                    + ", and a recording has " + Format.CURRENT + "; restore it, and record a new snapshot");
        }
    }

    /**
     * Records the frame that {@link MemoryManager#endFrame} has just ended. Its input is the buffer's remaining bytes;
     * the position stays. So if the step has read the buffer, put its position back first. Costs a checksum and a write, and
     * allocates nothing. A keyframe that falls due while a block is pinned waits for a frame without pins.
     *
     * @throws IllegalArgumentException with nothing written, if the buffer has been read to its end; an empty input has a limit of 0
     * @throws IllegalStateException with nothing written, unless exactly one frame has ended since the last call, if
     *     a heap has left snapshots since the start, if {@link MemoryManager#checksum()} would, or if the recorder was created
     *     from a snapshot
     */
    public synchronized void record(ByteBuffer input) throws IOException {
        checkOpen();
        recordPresent(checkUnread(input));
    }

    /** As {@link #record(ByteBuffer)} for all of an array. */
    public synchronized void record(byte[] input) throws IOException {
        checkOpen();
        recordPresent(Objects.requireNonNull(input, "input"));
    }

    /**
     * Records a confirmed frame, given the state after it and its input: for frame {@code f}, {@code ring.get(f + 1)}. The buffer
     * is treated as by {@link #record(ByteBuffer)}. Costs a {@link Snapshot#checksum} and a write. It allocates only if that does,
     * or for a keyframe that is larger than any before and than what the ring has {@linkplain RollbackRing#reserve reserved}.
     *
     * @throws IllegalArgumentException with nothing written, if the snapshot is not of the next frame, is of another manager or has
     *     other heaps than the first, or if the buffer has been read to its end
     * @throws IllegalStateException with nothing written, if the snapshot is closed
     */
    public synchronized void record(Snapshot after, ByteBuffer input) throws IOException {
        checkOpen();
        recordSnapshot(after, checkUnread(input));
    }

    /** As {@link #record(Snapshot, ByteBuffer)} for all of an array. */
    public synchronized void record(Snapshot after, byte[] input) throws IOException {
        checkOpen();
        recordSnapshot(after, Objects.requireNonNull(input, "input"));
    }

    private static ByteBuffer checkUnread(ByteBuffer input) {
        Objects.requireNonNull(input, "input");
        if (input.position() > 0 && !input.hasRemaining()) {
            throw new IllegalArgumentException("the input has been read to its end, so none of its " + input.limit()
                    + " bytes would be recorded; rewind() it after the step, or set its limit to 0 for an empty input");
        }
        return input;
    }

    private void recordPresent(Object input) throws IOException {
        if (memory == null) {
            throw new IllegalStateException("the recorder was created from a snapshot, so it has no manager to ask;"
                    + " call record(snapshot, input) with the snapshot of frame " + (frame + 1));
        }
        if (memory.frame() != frame + 1) {
            throw new IllegalStateException("frame " + frame + " is the next to record, but the manager is in frame "
                    + memory.frame() + ", not " + (frame + 1) + "; call record() once after each endFrame(), or"
                    + " with rollback, record(snapshot, input) for each confirmed frame");
        }
        Snapshots state = memory.snapshots;
        if (state.parts() != partSums.length) {
            throw new IllegalStateException("a heap has left snapshots since the recording began, so it could not be"
                    + " played; build each asset manager before the recorder");
        }
        checksum = memory.checksum();
        for (int part = 0; part < partSums.length; part++) {
            partSums[part] = state.partSum(part);
        }
        write(input, isKeyframeDue() && !state.anyPinned() ? state.capture() : null);
    }

    private void recordSnapshot(Snapshot after, Object input) throws IOException {
        try (SnapshotImage image = Objects.requireNonNull(after, "after").retain()) {
            Catalog catalog = image.catalog();
            checkIsNext(catalog);
            checksum = ImageChecksum.of(image);
            for (int part = 0; part < partSums.length; part++) {
                partSums[part] = catalog.part(part).checksum;
            }
            write(input, isKeyframeDue() ? Origin.of(image).transcribe(image, words) : null);
        }
    }

    @SuppressWarnings("ReferenceEquality") // an origin is its identity
    private void checkIsNext(Catalog snapshot) {
        checkVersion(snapshot);
        if (!snapshot.hasSameHeapsAs(first)) {
            throw new IllegalArgumentException("the snapshot has " + snapshot.sections() + " where the recording began"
                    + " with " + first.sections() + "; record one manager, and build its asset managers first");
        }
        // A file does not say which manager it came from.
        if (snapshot.origin != first.origin && snapshot.origin != null && first.origin != null) {
            throw new IllegalArgumentException("the snapshot is of another manager than the one that the recording"
                    + " began with; give each manager a recorder of its own");
        }
        if (snapshot.frame != frame + 1) {
            throw new IllegalArgumentException("frame " + frame + " is the next to record, so the snapshot must be"
                    + " the state after it, of frame " + (frame + 1) + ", but is of frame " + snapshot.frame
                    + "; record each confirmed frame once, in order");
        }
    }

    private boolean isKeyframeDue() {
        return frame + 1 - keyframeAt >= keyframeInterval;
    }

    /** The input is a buffer or an array. Wrapping an array would allocate. */
    private void write(Object input, @Nullable SavedState keyframe) throws IOException {
        try {
            out.write(ChunkWriter.FRAME, framePayload, input);
            if (keyframe != null) {
                out.write(keyframe);
                keyframeAt = frame + 1;
            }
        } catch (IOException | RuntimeException | Error e) {
            abandon(e);
            throw e;
        }
        frame++;
    }

    private void writeFrame(Object input, ChunkWriter chunk) throws IOException {
        chunk.putLong(frame);
        chunk.putLong(checksum);
        chunk.putInt(partSums.length);
        for (long partSum : partSums) {
            chunk.putLong(partSum);
        }
        if (input instanceof byte[] array) {
            chunk.put(array);
        } else {
            chunk.put((ByteBuffer) input);
        }
    }

    /** Half a chunk may have been written. Anything after it, even the end chunk, would make the whole file unplayable. */
    private void abandon(Throwable failure) {
        closed = true;
        try (words) {
            out.close();
        } catch (IOException second) {
            failure.addSuppressed(second);
        }
    }

    /**
     * Waits until all that is recorded is on the disk. An interrupt does not stop it. It allocates if the recorder was given a stream.
     *
     * @throws UnsupportedOperationException with the recorder still open, unless it was given a {@link java.io.FileOutputStream}
     *     or a path of the default file system
     */
    public synchronized void sync() throws IOException {
        checkOpen();
        if (!out.canSync()) {
            throw new UnsupportedOperationException("the recorder cannot reach the file behind its stream; record to a"
                    + " Path or a FileOutputStream, or call force(true) on that file's channel yourself");
        }
        try {
            out.syncIfPossible();
        } catch (IOException e) {
            abandon(e);
            throw e;
        }
    }

    /** Marks the recording as whole, and syncs if it can. Works after the manager is closed; a second call does nothing. */
    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        if (memory != null && !memory.owner.isClosed()) {
            memory.owner.checkThread();
        }
        closed = true;
        try (out;
                words) {
            out.write(ChunkWriter.END, (nothing, chunk) -> {}, this);
            out.syncIfPossible();
        }
    }

    private void checkOpen() {
        if (memory != null) {
            memory.owner.checkThread();
        }
        if (closed) {
            throw new IllegalStateException("the recorder is closed");
        }
    }
}
