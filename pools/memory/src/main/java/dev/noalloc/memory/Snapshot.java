package dev.noalloc.memory;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Sizes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a manager's covered heaps and roots, from {@link MemoryManager#snapshot()}. It can be restored any number
 * of times, also into another manager with the same heaps. Its memory goes back to the system when it is collected. It
 * serves one thread at a time and does not check that.
 */
public final class Snapshot {
    /** One heap: what the manager must have, and where its state starts. */
    static final class Section {
        String name = "";
        int number;
        boolean stack;
        long bytes;
        int firstWord;
        long firstByte;

        Section describe(CoveredHeap heap) {
            name = heap.blocks().name;
            number = Handles.heap(heap.blocks().prefix);
            stack = heap instanceof StackState;
            bytes = heap.sizeBytes();
            return this;
        }

        boolean matches(CoveredHeap heap) {
            return name.equals(heap.blocks().name)
                    && number == Handles.heap(heap.blocks().prefix)
                    && stack == (heap instanceof StackState)
                    && bytes == heap.sizeBytes();
        }

        @Override
        public String toString() {
            return (stack ? "stack" : "general") + " heap \"" + name + "\" of " + bytes + " bytes as number " + number;
        }
    }

    /** Only the first {@link #sectionCount} are in use. */
    final List<Section> sections = new ArrayList<>();

    int sectionCount;

    long[] words = {};
    int wordCount;

    /** The contents of the blocks, end to end, in the order that the words name them. */
    MemorySegment data = MemorySegment.NULL;

    long dataBytes;

    /** A block's words give its type as an index into this, plus one. */
    final List<CollectionType> types = new ArrayList<>();

    /** A block's words give its tag as an index into this; 0 is no tag. */
    @Nullable
    String[] tagNames = {};

    final Roots roots = new Roots();

    /** The manager that wrote it, which can skip the checks that any other makes. Null if read from a file. */
    @Nullable
    MemoryManager origin;

    /** False while being written, and so after a failure to write it. */
    boolean complete;

    final SnapshotWriter writer = new SnapshotWriter(this);
    final SnapshotReader reader = new SnapshotReader(this, false);

    Snapshot() {}

    /** The bytes of state that it holds: block contents and allocator state. */
    public long sizeBytes() {
        return dataBytes + (long) wordCount * Long.BYTES;
    }

    @Override
    public String toString() {
        return "Snapshot[" + Sizes.count(sectionCount, "heap") + ", " + Sizes.format(sizeBytes()) + "]";
    }
}
