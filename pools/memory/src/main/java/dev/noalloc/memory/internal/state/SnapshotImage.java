package dev.noalloc.memory.internal.state;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.Region;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.TableCopy;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * All that a snapshot holds. Its buffer has the words, a list of <em>gaps</em>, the contents, and the heaps that are saved as tables. A gap is padding
 * between two blocks that was copied with them, so that one copy could cover both. A file leaves the gaps out.
 */
public final class SnapshotImage implements SavedState, AutoCloseable {
    private static final int MAX_GAP_BYTES = 31;

    /** There is room for one gap in this many bytes of contents. Past that, each gap starts a new copy. */
    private static final int CONTENT_BYTES_A_GAP = 512;

    /** So that a reserved snapshot has room for a few tags that come later. */
    private static final int FIRST_CONSTANTS = 64;

    /** Its place among the snapshots of its manager, from 1. It is 0 if it was read from a file. */
    public long serial;

    /** The size of state that it has been reserved for, or 0. */
    long reservedBytes;

    private final Catalog catalog = new Catalog();
    private final NativeBuffer buffer = new NativeBuffer();

    /** How many snapshots and running calls use it. The snapshot that it belongs to may overwrite it only if that is 1. */
    private final AtomicInteger users = new AtomicInteger(1);

    /** The objects that the tables refer to. */
    private final ArrayList<Object> constants = new ArrayList<>(FIRST_CONSTANTS);

    private long gapsAt;

    /** Each is {@code [offset in the contents:59][bytes:5]}, in ascending order. */
    private int gapCount;

    private int maxGaps;
    private long dataAt;
    private long filledBytes;
    private long contentOffset;

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public MemorySegment words() {
        return buffer.segment();
    }

    /** Without the gaps. */
    public long sizeBytes() {
        return catalog.wordBytes() + catalog.contentBytes() + catalog.tableBytes();
    }

    public int gapCount() {
        return gapCount;
    }

    public SnapshotImage retain() {
        users.incrementAndGet();
        return this;
    }

    public boolean isShared() {
        return users.get() > 1;
    }

    /** Undoes a {@link #retain} or the construction. The last call frees the memory. */
    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            buffer.close();
        }
    }

    // Filling

    /** Ensures that a state with that catalog and that many bytes fits. If it must grow, what it held is lost. */
    void reserve(Catalog like, long sizeBytes, int constantCount) {
        catalog.reserveFor(like);
        constants.ensureCapacity(constantCount);
        long needed = bufferBytes(sizeBytes);
        if (needed > buffer.capacity()) {
            // A first use takes what it needs; a reused one has room to grow, or it would reallocate every frame.
            buffer.reserve(buffer.capacity() > 0 ? needed + needed / 8 : needed);
        }
    }

    /** Gives a new image the room of one that it replaces, so that a ring stays reserved. */
    public void reserveLike(SnapshotImage other) {
        buffer.reserve(other.buffer.capacity());
        reservedBytes = other.reservedBytes;
    }

    /** As {@link #reserve}, but keeps what it holds. */
    void reserveKeeping(Catalog like, long sizeBytes, int constantCount) {
        catalog.reserveFor(like);
        constants.ensureCapacity(constantCount);
        buffer.grow(bufferBytes(sizeBytes), buffer.capacity(), 0);
        reservedBytes = Math.max(reservedBytes, sizeBytes);
    }

    private static long bufferBytes(long sizeBytes) {
        return sizeBytes + sizeBytes / CONTENT_BYTES_A_GAP * (Long.BYTES + MAX_GAP_BYTES) + 3 * 64;
    }

    /** Copies a catalog and its words. The contents follow by {@link #append}. Needs {@link #reserve}. */
    void start(Catalog source, MemorySegment sourceWords) {
        catalog.copyFrom(source);
        constants.clear();
        MemorySegment.copy(sourceWords, 0, buffer.segment(), 0, source.wordBytes());
        layOut((int) Math.min(source.contentBytes() / CONTENT_BYTES_A_GAP, Integer.MAX_VALUE));
    }

    private void layOut(int gaps) {
        maxGaps = gaps;
        gapCount = 0;
        gapsAt = Sizes.alignUp(catalog.wordBytes(), Long.BYTES);
        dataAt = Sizes.alignUp(gapsAt + (long) gaps * Long.BYTES, 64);
        filledBytes = 0;
        contentOffset = 0;
    }

    /** {@code distance} is how far the bytes lie beyond the last ones, if what is between may be copied too. */
    void append(Copier copier, MemorySegment source, long offset, long bytes, long distance) {
        long gap = 0;
        if (distance > 0 && distance <= MAX_GAP_BYTES && gapCount < maxGaps) {
            gap = distance;
            buffer.segment().set(Bytes.LONG, gapsAt + (long) gapCount++ * Long.BYTES, contentOffset << 5 | gap);
        }
        copier.copy(source, offset - gap, buffer.segment(), dataAt + filledBytes, gap + bytes);
        filledBytes += gap + bytes;
        contentOffset += bytes;
    }

    /** Follows the contents, for each heap in turn that is saved as tables. */
    void appendTables(TableCopy copy, HeapCodec heap, Catalog.Section section) {
        section.tablesAt = Sizes.alignUp(dataAt + filledBytes, 64);
        section.firstConstant = constants.size();
        heap.copyTables(copy.save(buffer.segment(), section.tablesAt, constants));
        filledBytes = copy.offset() - dataAt;
    }

    /** For a file, once the catalog is filled: makes room for the words, and returns where they go. */
    public MemorySegment allocate(boolean withContents) {
        layOut(0);
        buffer.reserve(dataAt + (withContents ? catalog.contentBytes() : 0));
        return buffer.segment();
    }

    /** Where in the buffer the contents start. */
    public long contentsAt() {
        return dataAt;
    }

    // Reading

    public TableCopy openTables(TableCopy copy, Catalog.Section section) {
        return copy.restore(buffer.segment(), section.tablesAt, constants, section.firstConstant);
    }

    public Region region() {
        return buffer.region();
    }

    private long gapOffset(int gap) {
        return gap < gapCount ? gapEntry(gap) >>> 5 : Long.MAX_VALUE;
    }

    private long gapBytes(int gap) {
        return gapEntry(gap) & MAX_GAP_BYTES;
    }

    private long gapEntry(int gap) {
        return buffer.segment().get(Bytes.LONG, gapsAt + (long) gap * Long.BYTES);
    }

    @Override
    public void writeContents(Output out) throws IOException {
        long written = 0;
        long at = dataAt;
        for (int gap = 0; gap < gapCount; gap++) {
            long bytes = gapOffset(gap) - written;
            out.put(buffer.segment(), at, bytes);
            written += bytes;
            at += bytes + gapBytes(gap);
        }
        out.put(buffer.segment(), at, catalog.contentBytes() - written);
    }

    /** Reads the contents of one image after another. */
    public static final class Cursor implements Contents {
        private final Copier copier = new Copier();

        /** Whether a gap goes back to the heap with its blocks. That is right only if each returns to its saved place. */
        private final boolean copiesGaps;

        private @Nullable SnapshotImage image;
        private long offset;
        private long at;
        private int gap;
        private long nextGapOffset;

        public Cursor(boolean copiesGaps) {
            this.copiesGaps = copiesGaps;
        }

        /** Null lets go of the last one. */
        public Cursor open(@Nullable SnapshotImage source) {
            image = source;
            offset = Long.MAX_VALUE;
            copier.forget();
            return this;
        }

        /** Passes the gaps on the way, so a series of seeks is cheap only if it goes forward. */
        @Override
        public void seek(long target) {
            SnapshotImage source = Objects.requireNonNull(image);
            if (target < offset) {
                offset = 0;
                at = source.dataAt;
                gap = 0;
            }
            at += target - offset;
            offset = target;
            while (source.gapOffset(gap) < target) {
                at += source.gapBytes(gap++);
            }
            nextGapOffset = source.gapOffset(gap);
        }

        @Override
        public void copy(MemorySegment target, long targetOffset, long bytes) {
            if (bytes == 0) {
                return;
            }
            long gapAt = at;
            long from = pass(bytes);
            long before = copiesGaps ? from - gapAt : 0;
            MemorySegment source = Objects.requireNonNull(image).buffer.segment();
            copier.copy(source, from - before, target, targetOffset - before, before + bytes);
        }

        /** How many of the next bytes lie together. */
        long bytesInRun() {
            return (nextGapOffset == offset ? Objects.requireNonNull(image).gapOffset(gap + 1) : nextGapOffset)
                    - offset;
        }

        /** Moves on as {@link #copy} would, and returns where in the buffer those bytes are. */
        long pass(long bytes) {
            if (bytes != 0 && nextGapOffset == offset) {
                SnapshotImage source = Objects.requireNonNull(image);
                at += source.gapBytes(gap++);
                nextGapOffset = source.gapOffset(gap);
            }
            at += bytes;
            offset += bytes;
            return at - bytes;
        }

        @Override
        public void flush() {
            copier.flush();
        }
    }
}
