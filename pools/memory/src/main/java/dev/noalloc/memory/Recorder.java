package dev.noalloc.memory;

import dev.noalloc.memory.internal.file.ChunkWriter;
import dev.noalloc.memory.internal.file.FileKind;
import dev.noalloc.memory.internal.snapshot.Snapshots;
import dev.noalloc.memory.internal.state.Capture;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Writes a run to a file or a stream for {@link Playback}: a snapshot now and then, and each frame's input and checksums. It
 * belongs to the manager's thread.
 *
 * <p>Each frame goes to the operating system at once, so the file outlives a crash of the process; {@link #sync} makes
 * it outlive the machine's. After an {@link IOException}, or an input that cannot be read, the recorder is closed, and
 * the file plays up to that frame.
 */
public final class Recorder implements Closeable {
    private final MemoryManager memory;
    private final int keyframeInterval;
    private final int parts;
    private final ChunkWriter out;
    private final ChunkWriter.Payload framePayload = this::writeFrame;

    /** The frame that the next input belongs to. */
    private long frame;

    private long keyframeAt;
    private ByteBuffer wrapper = ByteBuffer.allocate(0);
    private ByteBuffer input = wrapper;
    private long checksum;
    private boolean closed;

    private Recorder(MemoryManager memory, ChunkWriter out, int keyframeInterval) {
        this.memory = memory;
        this.out = out;
        this.keyframeInterval = keyframeInterval;
        parts = memory.snapshots.parts();
        frame = memory.frame();
        keyframeAt = frame;
    }

    /**
     * Starts a recording at the present state, replacing {@code file} as {@link Snapshot#writeTo(Path)} does.
     *
     * @param keyframeInterval the frames from one snapshot to the next, and so the most that a seek has to play
     * @throws IllegalStateException if {@link MemoryManager#snapshot()} would
     */
    public static Recorder create(MemoryManager memory, Path file, int keyframeInterval) throws IOException {
        return new Recorder(
                memory, ChunkWriter.startRecording(file, start(memory, keyframeInterval)), keyframeInterval);
    }

    /** As {@link #create(MemoryManager, Path, int)}. It flushes the stream after each frame, and closes it in the end. */
    public static Recorder create(MemoryManager memory, OutputStream stream, int keyframeInterval) throws IOException {
        Objects.requireNonNull(stream, "stream");
        return new Recorder(
                memory,
                ChunkWriter.start(stream, FileKind.RECORDING, start(memory, keyframeInterval)),
                keyframeInterval);
    }

    private static Capture start(MemoryManager memory, int keyframeInterval) {
        if (keyframeInterval < 1) {
            throw new IllegalArgumentException("keyframeInterval must be at least 1, but is " + keyframeInterval);
        }
        memory.owner.checkThread();
        return memory.snapshots.capture();
    }

    /**
     * Records the frame that {@link MemoryManager#endFrame} has just ended. Its input is the buffer's remaining bytes;
     * the position stays. So if the step has read the buffer, put its position back first. Costs a checksum and a write, and
     * allocates only for a keyframe. One that falls due while a block is pinned waits for a frame without pins.
     *
     * @throws IllegalArgumentException with nothing written, if the buffer has been read to its end; an empty input has a limit of 0
     * @throws IllegalStateException with nothing written, unless exactly one frame has ended since the last call, if
     *     a heap has left snapshots since the start, or if {@link MemoryManager#checksum()} would
     */
    public void record(ByteBuffer input) throws IOException {
        checkOpen();
        Objects.requireNonNull(input, "input");
        if (input.position() > 0 && !input.hasRemaining()) {
            throw new IllegalArgumentException("the input has been read to its end, so none of its " + input.limit()
                    + " bytes would be recorded; rewind() it after the step, or set its limit to 0 for an empty input");
        }
        if (memory.frame() != frame + 1) {
            throw outOfStep();
        }
        if (memory.snapshots.parts() != parts) {
            throw new IllegalStateException("a heap has left snapshots since the recording began, so it could not be"
                    + " played; build each asset manager before the recorder");
        }
        checksum = memory.checksum();
        boolean keyframeDue = frame + 1 - keyframeAt >= keyframeInterval && !memory.snapshots.anyPinned();
        Capture keyframe = keyframeDue ? memory.snapshots.capture() : null;
        this.input = input;
        try {
            out.write(ChunkWriter.FRAME, framePayload);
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

    /** Half a chunk may have been written. Anything after it, even the end chunk, would make the whole file unplayable. */
    private void abandon(Throwable failure) {
        closed = true;
        try {
            out.close();
        } catch (IOException second) {
            failure.addSuppressed(second);
        }
    }

    /** As {@link #record(ByteBuffer)} for all of an array. Allocates unless it is the same array as last time. */
    @SuppressWarnings({"ByteBufferBackingArray", "ReferenceEquality"}) // asks only whether it is the same array
    public void record(byte[] input) throws IOException {
        if (wrapper.array() != input) {
            wrapper = ByteBuffer.wrap(input);
        }
        record(wrapper);
    }

    private void writeFrame(ChunkWriter chunk) throws IOException {
        Snapshots state = memory.snapshots;
        chunk.putLong(frame);
        chunk.putLong(checksum);
        chunk.putInt(state.parts());
        for (int part = 0; part < state.parts(); part++) {
            chunk.putLong(state.partSum(part));
        }
        chunk.put(input);
    }

    /**
     * Waits until all that is recorded is on the disk. An interrupt does not stop it. It allocates if the recorder was given a stream.
     *
     * @throws UnsupportedOperationException with the recorder still open, unless it was given a {@link java.io.FileOutputStream}
     *     or a path of the default file system
     */
    public void sync() throws IOException {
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
    public void close() throws IOException {
        if (closed) {
            return;
        }
        if (!memory.owner.isClosed()) {
            memory.owner.checkThread();
        }
        closed = true;
        try (out) {
            out.write(ChunkWriter.END, chunk -> {});
            out.syncIfPossible();
        }
    }

    private void checkOpen() {
        memory.owner.checkThread();
        if (closed) {
            throw new IllegalStateException("the recorder is closed");
        }
    }

    private IllegalStateException outOfStep() {
        return new IllegalStateException("frame " + frame + " is the next to record, but the manager is in frame "
                + memory.frame() + ", not " + (frame + 1) + "; call record() once after each endFrame(), and not for"
                + " frames that are played again after a rollback");
    }
}
