package dev.noalloc.memory;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Sizes;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a manager's covered heaps, managed values and roots, from {@link MemoryManager#snapshot()}. It can be
 * restored any number of times, also into another manager with the same heaps.
 *
 * <p>Its memory counts as direct memory, and goes back to the system when it is collected. It serves one thread at a
 * time, which need not be the manager's, and does not check that.
 */
public final class Snapshot {
    /** Where the state of one heap, or of the managed values, lies in {@link #words} and {@link #data}. */
    static class Span {
        int firstWord;
        int endWord;
        long firstByte;
        long endByte;
        int firstGap;
        int endGap;
    }

    enum Kind {
        GENERAL,
        STACK,
        OPPOSITE
    }

    /** One heap, as the manager must have it. */
    static final class Section extends Span {
        String name = "";
        int number;
        Kind kind = Kind.GENERAL;
        boolean guarded;
        long bytes;

        Section describe(CoveredHeap heap) {
            name = heap.blocks().name;
            number = Handles.heap(heap.blocks().prefix);
            kind = heap.kind();
            guarded = heap.blocks().guardBytes != 0;
            bytes = heap.sizeBytes();
            return this;
        }

        boolean matches(CoveredHeap heap) {
            return name.equals(heap.blocks().name)
                    && number == Handles.heap(heap.blocks().prefix)
                    && kind == heap.kind()
                    && guarded == (heap.blocks().guardBytes != 0)
                    && bytes == heap.sizeBytes();
        }

        @Override
        public String toString() {
            return (kind == Kind.GENERAL ? "general" : "stack") + " heap \"" + name + "\" of " + bytes
                    + " bytes as number " + number + (guarded ? " in diagnostic mode" : "");
        }
    }

    long frame;

    /** Only the first {@link #sectionCount} are in use. */
    final List<Section> sections = new ArrayList<>();

    int sectionCount;

    /** Follows the last section. */
    final Span values = new Span();

    long[] words = {};

    /** The contents of the blocks and values, end to end, in the order that the words name them. */
    MemorySegment data = MemorySegment.NULL;

    /** A block's words give its type as an index into this, plus one. */
    final List<CollectionType> types = new ArrayList<>();

    /** A block's words give its tag as an index into this; 0 is no tag. */
    @Nullable
    String[] tagNames = {};

    final Gaps gaps = new Gaps();
    final Roots roots = new Roots();

    /** The manager that wrote it, which can skip the checks that any other makes. Null if read from a file. */
    @Nullable
    MemoryManager origin;

    /** False while being written, and so after a failure to write it. */
    boolean complete;

    final SnapshotWriter writer = new SnapshotWriter(this);
    final SnapshotReader reader = new SnapshotReader(this, null);

    Snapshot() {}

    /**
     * Reads a file that {@link #writeTo} wrote, and checks its lengths and CRC. Takes memory in proportion to the
     * file's size. {@link MemoryManager#restore} checks what it holds.
     *
     * @throws SnapshotException if it is no snapshot, is cut short or damaged, or has a newer format
     */
    public static Snapshot readFrom(Path file) throws IOException {
        try (ChunkReader in = ChunkReader.open(file, FileKind.SNAPSHOT)) {
            in.enter(ChunkWriter.STATE);
            Snapshot snapshot = SnapshotCodec.read(in);
            if (!in.atEnd()) {
                throw in.damaged("there are bytes after the snapshot");
            }
            return snapshot;
        }
    }

    /**
     * Writes to a temporary name beside {@code file}, syncs, and renames, so that a crash leaves the old file or the
     * new one. It does not use the manager, so another thread may do it. Allocates.
     */
    public void writeTo(Path file) throws IOException {
        checkComplete();
        ChunkWriter.replace(file, FileKind.SNAPSHOT, this).close();
    }

    /**
     * The first thing that would give the two another checksum: heaps in the order of declaration, blocks before the
     * allocator's own state, then managed values, then roots. Allocates, and costs about as much as two restores.
     *
     * @throws SnapshotException if either is damaged, or if they have different heaps
     */
    public Optional<Difference> firstDifference(Snapshot other) {
        checkComplete();
        other.checkComplete();
        return Optional.ofNullable(SnapshotDiff.first(this, other));
    }

    /** What {@link MemoryManager#frame} was when it was taken, and will be after a restore. */
    public long frame() {
        return frame;
    }

    /** The bytes of state that it holds: block contents, managed values and allocator state. */
    public long sizeBytes() {
        return values.endByte - gaps.bytes(0, gaps.count()) + (long) values.endWord * Long.BYTES;
    }

    void checkComplete() {
        if (!complete) {
            throw new SnapshotException("the snapshot is incomplete: the call that was filling it failed");
        }
    }

    @Override
    public String toString() {
        return "Snapshot[frame " + frame + ", " + Sizes.count(sectionCount, "heap") + ", " + Sizes.format(sizeBytes())
                + "]";
    }
}
