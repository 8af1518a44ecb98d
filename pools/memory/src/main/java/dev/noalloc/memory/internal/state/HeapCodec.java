package dev.noalloc.memory.internal.state;

import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;

/**
 * The saving and loading of one heap's state. docs/file-formats.md specifies the words. Where a method takes a
 * {@code saved} heap, that is one of the same kind which a dry run has filled.
 */
public interface HeapCodec {
    /** What a block becomes as it is repacked. */
    interface Resizer {
        /** With its guard. */
        long bytes(int slot);

        long alignment(int slot);
    }

    Allocator allocator();

    SectionKind kind();

    /** Heaps are saved and summed in the order of this: the heap's number, or that of its stack's low end. */
    default int orderNumber() {
        return Handles.heap(allocator().prefix);
    }

    /** The budget or capacity. */
    long sizeBytes();

    void use(Policy policy);

    void save(StateSink out);

    /**
     * In place of {@link #save}, if the heap is better saved by {@link #copyTables} now: gives just the words that
     * {@link #prepare} reads, and returns true.
     */
    default boolean trySaveAsTables(StateSink out) {
        return false;
    }

    /** Measures, saves or restores the state of a heap for which {@link #trySaveAsTables} returned true. */
    default void copyTables(TableCopy copy) {}

    /** Takes, and {@linkplain Regions#stage stages}, the memory that {@link #load} will need. */
    void prepare(ImageReader in);

    /** Replaces all of the heap's state. */
    void load(ImageReader in);

    /** Whether the blocks of a saved heap can have their places in this one, whose size may be another. */
    boolean keepsPlacesOf(HeapCodec saved);

    /** Grows the tables, so that loading the saved heap's state will not allocate. */
    void reserveFor(HeapCodec saved);

    /**
     * Fills this new heap with blocks that have the saved heap's handles, in places of its own. Returns false if they do
     * not fit.
     */
    boolean repack(HeapCodec saved, Resizer resizer);
}
