package dev.noalloc.memory;

import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.file.ChunkReader;
import dev.noalloc.memory.internal.file.ChunkWriter;
import dev.noalloc.memory.internal.file.FileKind;
import dev.noalloc.memory.internal.file.SnapshotCodec;
import dev.noalloc.memory.internal.snapshot.ImageChecksum;
import dev.noalloc.memory.internal.snapshot.Replicas;
import dev.noalloc.memory.internal.snapshot.SnapshotDiff;
import dev.noalloc.memory.internal.state.Capture;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a manager's covered heaps, managed values and roots, from {@link MemoryManager#snapshot()}. It can be restored
 * any number of times, also into another manager.
 *
 * <p>It owns native memory, which {@link #close} frees at once. If it is never closed, that memory is freed once the
 * snapshot has been collected. Any thread may use it. A call that has begun works on the frame that the snapshot had then,
 * even if it is reused or closed meanwhile.
 */
public final class Snapshot implements AutoCloseable {
    /** Whether only a {@link RollbackRing} may close it. */
    private final boolean lent;

    /** Null once it is closed. */
    private @Nullable SnapshotImage image;

    private long frame;
    private long sizeBytes;
    private long serial;

    Snapshot(SnapshotImage image, boolean lent) {
        this.lent = lent;
        hold(image);
    }

    private void hold(SnapshotImage filled) {
        image = filled;
        frame = filled.catalog().frame;
        sizeBytes = filled.sizeBytes();
        serial = filled.serial;
    }

    /**
     * Reads a file that {@link #writeTo} wrote, and checks its lengths and CRC. Takes memory in proportion to the file's
     * size. {@link MemoryManager#restore} checks what it holds.
     *
     * @throws SnapshotException if it is no snapshot, is cut short or damaged, or has a newer format
     */
    public static Snapshot readFrom(Path file) throws IOException {
        NativeBuffer.collectIfManyAreOpen();
        try (ChunkReader in = ChunkReader.open(file, FileKind.SNAPSHOT);
                SnapshotImage image = SnapshotCodec.read(in)) {
            in.checkAtEnd();
            return new Snapshot(image.retain(), false);
        }
    }

    /**
     * As {@link #readFrom(Path)}. It reads exactly one snapshot, and leaves the stream open. It takes memory only for bytes
     * that have arrived, whatever length the stream claims.
     */
    public static Snapshot readFrom(InputStream stream) throws IOException {
        return readFrom(stream, Long.MAX_VALUE);
    }

    /** As {@link #readFrom(InputStream)}, but refuses a snapshot of more than {@code maxBytes} before it reads on. */
    public static Snapshot readFrom(InputStream stream, long maxBytes) throws IOException {
        Objects.requireNonNull(stream, "stream");
        Checks.notNegative(maxBytes, "maxBytes");
        NativeBuffer.collectIfManyAreOpen();
        try (ChunkReader in = ChunkReader.open(stream, maxBytes, FileKind.SNAPSHOT)) {
            return new Snapshot(SnapshotCodec.read(in), false);
        }
    }

    /**
     * Writes to a temporary name beside {@code file}, syncs, and renames, so that a crash leaves the old file or the new
     * one. As {@link java.nio.file.Files#write} does, it follows a link and refuses a read-only file. It does not use the
     * manager, and an interrupt does not stop it. Allocates.
     */
    public void writeTo(Path file) throws IOException {
        try (SnapshotImage held = retain();
                Capture words = new Capture()) {
            ChunkWriter.save(file, new Replicas().transcribe(held, words));
        }
    }

    /** Writes the bytes that a file would have, flushes the stream and leaves it open. Allocates. */
    public void writeTo(OutputStream stream) throws IOException {
        try (SnapshotImage held = retain();
                Capture words = new Capture()) {
            ChunkWriter.start(
                    Objects.requireNonNull(stream, "stream"),
                    FileKind.SNAPSHOT,
                    new Replicas().transcribe(held, words));
        }
    }

    /**
     * Another snapshot of this frame, in O(1), as to hand to a thread that saves it. The two share their memory until one
     * is reused, which then takes new memory. Close it when done.
     */
    public Snapshot copy() {
        return new Snapshot(retain(), false);
    }

    /**
     * What {@link MemoryManager#checksum()} gave when it was taken. Taking a snapshot sums nothing, so a game pays only for the
     * frames that it compares. The first call for a frame costs about as much as the manager's, and later ones O(1). It allocates
     * only in the first call for a manager's snapshots, once that manager's tables have grown, and for a snapshot from a file.
     * Without {@link RollbackRing#reserve}, it also does when a heap is first dense enough to be saved by copying its tables.
     *
     * <p>A file of an earlier format version gives the checksum of the release that wrote it.
     *
     * @throws SnapshotException if it is from a file, and too damaged to sum. Only a restore checks all that it holds.
     */
    public long checksum() {
        try (SnapshotImage held = retain()) {
            return ImageChecksum.of(held);
        }
    }

    /**
     * The first thing that would give the two another checksum: heaps in order, blocks before the allocator's own state,
     * then managed values, then roots. Allocates, and costs about as much as two restores from a file.
     *
     * @throws SnapshotException if either is damaged, or if they have different heaps
     */
    public Optional<Difference> firstDifference(Snapshot other) {
        try (SnapshotImage ours = inWords();
                SnapshotImage theirs = other.inWords()) {
            return Optional.ofNullable(SnapshotDiff.first(ours, theirs));
        }
    }

    /** What {@link MemoryManager#frame} was when it was taken, and will be after a restore. */
    public synchronized long frame() {
        return frame;
    }

    /** The bytes of state that it holds: block contents, managed values and allocator state. */
    public synchronized long sizeBytes() {
        return sizeBytes;
    }

    /**
     * Frees its memory, once the calls that are using it have ended. Any other use then throws
     * {@link IllegalStateException}. A second call does nothing, and nor does one on a snapshot that belongs to a ring.
     */
    @Override
    public void close() {
        if (!lent) {
            free();
        }
    }

    synchronized long serial() {
        return serial;
    }

    synchronized void free() {
        if (image != null) {
            image.close();
        }
        image = null;
    }

    /** The caller closes the result. */
    synchronized SnapshotImage retain() {
        return open().retain();
    }

    private SnapshotImage inWords() {
        try (SnapshotImage held = retain()) {
            return Replicas.inWords(held);
        }
    }

    private SnapshotImage open() {
        if (image == null) {
            throw new IllegalStateException("the snapshot is closed");
        }
        return image;
    }

    /** If it cannot grow, it is as it was. */
    synchronized void overwrite(Capture state, long newSerial) {
        SnapshotImage old = open();
        if (!old.isShared()) {
            state.copyTo(old);
            old.serial = newSerial;
            hold(old);
            return;
        }
        try (SnapshotImage own = new SnapshotImage()) {
            own.reserveLike(old);
            state.copyTo(own);
            own.serial = newSerial;
            hold(own.retain());
        }
        old.close();
    }

    /** A snapshot that shares its memory is left as it is, since its next overwrite allocates anyway. */
    synchronized void reserve(Capture state, long bytes) {
        if (!open().isShared()) {
            state.reserve(open(), bytes);
        }
    }

    @Override
    public synchronized String toString() {
        return image == null
                ? "Snapshot[closed]"
                : "Snapshot[frame " + frame + ", " + Sizes.count(image.catalog().sectionCount(), "heap") + ", "
                        + Sizes.format(sizeBytes) + "]";
    }
}
