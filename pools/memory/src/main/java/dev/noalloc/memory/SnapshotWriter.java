package dev.noalloc.memory;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Sizes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills one snapshot, again and again, growing its buffers only when the state has outgrown them. */
final class SnapshotWriter extends StateSink {
    static final int MAX_WORDS = Integer.MAX_VALUE - 8;
    static final int DATA_ALIGNMENT = 64;

    private final Snapshot snapshot;
    private final Copier copier = new Copier();

    private int wordCount;
    private long dataBytes;

    /** The bytes of contents that the data has room for, beside their gaps. */
    private long contentRoom;

    /** The position at which the last block ended. */
    private long lastEnd;

    SnapshotWriter(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** Makes room for the contents before it touches what the snapshot holds. */
    void start(MemoryManager manager, long contentBytes) {
        copier.forget();
        if (contentBytes > contentRoom) {
            // A first use takes what it needs; a reused one has room to grow, or it would reallocate every frame.
            long room = contentBytes + (snapshot.complete ? contentBytes / 8 : 0);
            snapshot.data = Arena.ofAuto().allocate(room + snapshot.gaps.reserve(room), DATA_ALIGNMENT);
            contentRoom = room;
        }
        snapshot.complete = false;
        snapshot.origin = manager;
        snapshot.frame = manager.currentFrame();
        snapshot.sectionCount = 0;
        snapshot.types.clear();
        snapshot.gaps.clear();
        Arrays.fill(snapshot.tagNames, null);
        wordCount = 0;
        dataBytes = 0;
    }

    void save(CoveredHeap heap) {
        if (snapshot.sectionCount == snapshot.sections.size()) {
            snapshot.sections.add(new Snapshot.Section());
        }
        Snapshot.Section section = snapshot.sections.get(snapshot.sectionCount++);
        begin(section.describe(heap));
        heap.save(this);
        copier.flush();
        end(section);
    }

    void finish(ValueTable values, Roots roots) {
        begin(snapshot.values);
        values.save(this);
        end(snapshot.values);
        snapshot.roots.copyFrom(roots);
        snapshot.complete = true;
    }

    private void begin(Snapshot.Span span) {
        span.firstWord = wordCount;
        span.firstByte = dataBytes;
        span.firstGap = snapshot.gaps.count();
        lastEnd = Long.MAX_VALUE;
    }

    private void end(Snapshot.Span span) {
        span.endWord = wordCount;
        span.endByte = dataBytes;
        span.endGap = snapshot.gaps.count();
    }

    @Override
    void word(long value) {
        if (wordCount == snapshot.words.length) {
            grow();
        }
        snapshot.words[wordCount++] = value;
    }

    private void grow() {
        if (wordCount == MAX_WORDS) {
            throw new IllegalStateException("the heaps have too many blocks for one snapshot; exclude some of them");
        }
        snapshot.words = Arrays.copyOf(snapshot.words, Math.clamp(2L * wordCount, 256, MAX_WORDS));
    }

    @Override
    void contents(MemorySegment segment, long offset, long bytes) {
        MemorySegment.copy(segment, offset, snapshot.data, dataBytes, bytes);
        dataBytes += bytes;
    }

    @Override
    void blockContents(MemorySegment segment, long position, long bytes) {
        if (bytes == 0) {
            return;
        }
        long gap = snapshot.gaps.tryAdd(dataBytes, position - lastEnd) ? position - lastEnd : 0;
        copier.copy(segment, Regions.offset(position) - gap, snapshot.data, dataBytes, gap + bytes);
        dataBytes += gap + bytes;
        lastEnd = position + bytes;
    }

    @Override
    void type(@Nullable CollectionType type) {
        word(type == null ? 0 : indexOf(type) + 1);
    }

    private int indexOf(CollectionType type) {
        List<CollectionType> types = snapshot.types;
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).fingerprint() == type.fingerprint()) {
                return i;
            }
        }
        types.add(type);
        return types.size() - 1;
    }

    @Override
    void stamp(long stamp) {
        word(stamp);
    }

    @Override
    void label(@Nullable Tag tag, long birthFrame) {
        if (tag == null) {
            word(0);
            return;
        }
        int length = snapshot.tagNames.length;
        if (tag.number >= length) {
            snapshot.tagNames = Arrays.copyOf(snapshot.tagNames, Sizes.grown(length, tag.number + 1, Tag.MAX_TAGS + 1));
        }
        snapshot.tagNames[tag.number] = tag.name();
        word(tag.number);
        word(birthFrame);
    }
}
