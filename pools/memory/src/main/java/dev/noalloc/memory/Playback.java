package dev.noalloc.memory;

import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.file.ChunkReader;
import dev.noalloc.memory.internal.file.ChunkWriter;
import dev.noalloc.memory.internal.file.FileKind;
import dev.noalloc.memory.internal.file.RecordingIndex;
import dev.noalloc.memory.internal.file.SnapshotCodec;
import dev.noalloc.memory.internal.snapshot.Snapshots;
import dev.noalloc.memory.internal.state.Roots;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Plays a {@link Recorder}'s file: restores a keyframe, gives each frame's input to the program's step, and compares
 * the checksums. The manager's {@link MemoryManager#frame} is always the frame that plays next. It belongs to the
 * manager's thread.
 *
 * <p>A recording of an earlier format version is checked with that version's checksum, and while its step runs, heaps and
 * collections place, move and grow their blocks as they did then.
 *
 * <p>A container's {@code root} that the recorded state lacks is not added to it, since every checksum would then differ. Its view
 * shows an empty collection at the start of each frame, until the step calls {@code root} or the playback is closed.
 */
public final class Playback implements Closeable {
    private final MemoryManager memory;
    private final Consumer<ByteBuffer> step;
    private final ChunkReader in;
    private final RecordingIndex index;
    private final long[] partSums;

    private MemorySegment inputBytes = MemorySegment.ofArray(new byte[0]);
    private ByteBuffer input = inputBytes.asByteBuffer().asReadOnlyBuffer();
    private long frame;

    /** False after a failure, when the manager's state is no longer the recording's. */
    private boolean onTrack;

    private boolean inStep;
    private boolean closed;

    private Playback(MemoryManager memory, ChunkReader in, Consumer<ByteBuffer> step) throws IOException {
        this.memory = memory;
        this.in = in;
        this.step = Objects.requireNonNull(step, "step");
        index = new RecordingIndex(in);
        partSums = new long[memory.snapshots.parts()];
        seek(index.firstFrame());
        countIfOld(1);
    }

    private void countIfOld(int change) {
        if (!Policy.of(in.version()).saltsUnsavedHandles()) {
            memory.port.countOldRecordings(change);
        }
    }

    /**
     * Checks the CRCs of the whole file, and restores its first keyframe. Allocates.
     *
     * @param step runs one frame, given its input as a read-only, big-endian buffer that is valid during the call. It
     *     may end with {@link MemoryManager#endFrame}; if it does not, playback calls that.
     * @throws SnapshotException with the manager as it was, if the file is no recording, is damaged, or does not suit
     *     this manager or this program
     */
    public static Playback open(MemoryManager memory, Path file, Consumer<ByteBuffer> step) throws IOException {
        memory.owner.checkThread();
        return open(memory, ChunkReader.open(file, FileKind.RECORDING), step);
    }

    /**
     * As {@link #open(MemoryManager, Path, Consumer)}. So that it can seek, it reads the stream to its end and keeps that in
     * native memory until {@link #close}. It leaves the stream open.
     *
     * @param maxBytes a longer stream is refused
     */
    public static Playback open(MemoryManager memory, InputStream stream, long maxBytes, Consumer<ByteBuffer> step)
            throws IOException {
        memory.owner.checkThread();
        Checks.notNegative(maxBytes, "maxBytes");
        return open(
                memory, ChunkReader.open(Objects.requireNonNull(stream, "stream"), maxBytes, FileKind.RECORDING), step);
    }

    /** As {@link #open(MemoryManager, InputStream, long, Consumer)}, for a stream of any length. */
    public static Playback open(MemoryManager memory, InputStream stream, Consumer<ByteBuffer> step)
            throws IOException {
        return open(memory, stream, Long.MAX_VALUE, step);
    }

    private static Playback open(MemoryManager memory, ChunkReader in, Consumer<ByteBuffer> step) throws IOException {
        try {
            return new Playback(memory, in, step);
        } catch (IOException | RuntimeException | Error e) {
            in.close();
            throw e;
        }
    }

    /** The frame in which the recording starts. */
    public long firstFrame() {
        return index.firstFrame();
    }

    /** The frame that follows the last whole one that was recorded. */
    public long frameLimit() {
        return index.endFrame;
    }

    /** Whether the recorder was never closed or the file has lost its end, so that frames may be missing. */
    public boolean isCutShort() {
        return !index.whole;
    }

    /**
     * Plays one frame, or returns false at the end. Allocates only for an input larger than any before.
     *
     * @throws DivergenceException if the state is not the recorded one afterwards
     * @throws IllegalStateException after a divergence or an exception from the step, until the next {@link #seek}
     */
    public boolean playFrame() throws IOException {
        checkUsable();
        if (!onTrack || memory.frame() != frame) {
            throw new IllegalStateException("the manager has left the recording at frame " + frame + "; seek() first");
        }
        if (frame == index.endFrame) {
            return false;
        }
        onTrack = false;
        long checksum = readFrame();
        runStep();
        showMissingRoots();
        if (memory.snapshots.checksum(in.version()) != checksum) {
            throw divergence();
        }
        frame++;
        onTrack = true;
        return true;
    }

    /** Calls {@link #playFrame} until the end. */
    public void playToEnd() throws IOException {
        while (playFrame()) {
            // The test does the work.
        }
    }

    /**
     * Goes to the start of any frame from {@link #firstFrame} to {@link #frameLimit}: restores the last keyframe that is
     * not after it, and plays on from there. Allocates.
     *
     * @throws SnapshotException with the manager as it was, if that keyframe is damaged
     * @throws DivergenceException if a frame on the way differs
     */
    public void seek(long target) throws IOException {
        checkUsable();
        if (target < firstFrame() || target > frameLimit()) {
            throw new IllegalArgumentException("frame " + target + " is outside the recording, which runs from "
                    + firstFrame() + " to " + frameLimit());
        }
        long resumeAt = in.nextChunk();
        try {
            in.seek(index.keyframeFor(target));
            try (SnapshotImage keyframe = SnapshotCodec.read(in)) {
                memory.snapshots.checkPlayable(keyframe);
                memory.restorer.restoreKeyframe(keyframe);
            }
            resumeAt = in.nextChunk();
        } finally {
            in.seek(resumeAt);
        }
        frame = memory.frame();
        showMissingRoots();
        onTrack = true;
        while (frame < target) {
            playFrame();
        }
    }

    private void showMissingRoots() {
        memory.snapshots.rootViews.showPlaceholders(memory.temp().allocator().port);
    }

    /** Returns the frame's overall checksum. */
    private long readFrame() throws IOException {
        while (in.enter() != ChunkWriter.FRAME) {
            // Passes over a keyframe.
        }
        in.getLong(frame, frame, "a frame's number");
        long checksum = in.getLong();
        in.getInt(partSums.length, partSums.length, "a frame's number of checksums");
        for (int part = 0; part < partSums.length; part++) {
            partSums[part] = in.getLong();
        }
        int bytes = (int) in.within(in.remaining(), 0, Limits.MAX_ARRAY_LENGTH, "an input's size");
        if (bytes > input.capacity()) {
            inputBytes = MemorySegment.ofArray(new byte[bytes]);
            input = inputBytes.asByteBuffer().asReadOnlyBuffer();
        }
        in.get(inputBytes, 0, bytes);
        input.clear().limit(bytes).order(ByteOrder.BIG_ENDIAN);
        return checksum;
    }

    private void runStep() {
        inStep = true;
        memory.snapshots.use(Policy.of(in.version()));
        try {
            step.accept(input);
            // Inside the policy, because a watch may compact as the frame ends.
            if (memory.frame() == frame) {
                memory.endFrame();
            }
        } finally {
            memory.snapshots.use(Policy.CURRENT);
            inStep = false;
        }
        if (memory.frame() != frame + 1) {
            throw new IllegalStateException(
                    "the step went from frame " + frame + " to " + memory.frame() + "; it must run one frame");
        }
    }

    private DivergenceException divergence() {
        Snapshots state = memory.snapshots;
        int part = 0;
        while (part < partSums.length && partSums[part] == state.partSum(part)) {
            part++;
        }
        String name = part < partSums.length ? state.partName(part) : Roots.NAME;
        return new DivergenceException(
                frame,
                name,
                "frame " + frame + " differs from the recording in "
                        + (part < partSums.length - 1 ? "heap \"" + name + "\"" : "the " + name)
                        + "; the step has changed, or depends on something outside its input and the snapshots");
    }

    private void checkUsable() {
        memory.owner.checkThread();
        if (closed || inStep) {
            throw new IllegalStateException(closed ? "the playback is closed" : "a step may not play or seek");
        }
    }

    /** Closes the file, frees its memory, and makes the roots that the recording lacked. A second call does nothing. */
    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (in) {
            countIfOld(-1);
            if (memory.owner.isCurrent()) {
                memory.snapshots.rootViews.makeAbsent();
            }
        }
    }
}
