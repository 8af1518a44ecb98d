package dev.noalloc.jobs;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A larger copy, in scratch memory, of a list or a multimap that one run's appends do not fit in. Later runs use it in the
 * collection's place, so that only {@code complete} needs to touch the heap. See {@link StandIns}.
 */
final class StandIn {
    /** How many runs and lists refer to it. At 0 it can serve another run. Kept by the manager's thread. */
    int users;

    /** Whether the run that it was taken for has been completed. Kept by the manager's thread. */
    boolean completed;

    /** Whether it has the collection's contents. Most runs fit, and leave their stand-in empty. */
    boolean filled;

    /** Gives the type. It may be bound to anything by now. */
    private final NativeCollection view;

    /** The copy is a lease that no view points at. */
    private final Leases leases = new Leases();

    private final NativeBuffer scratch = new NativeBuffer();
    private @Nullable Header original;
    private @Nullable Header copy;

    StandIn(NativeCollection view) {
        this.view = view;
    }

    /** Takes it for a run that is being scheduled. */
    void reset(Header collection) {
        original = collection;
        completed = false;
        filled = false;
    }

    /** The collection's own header. */
    Header original() {
        return Objects.requireNonNull(original);
    }

    Header copy() {
        return Objects.requireNonNull(copy);
    }

    /** Does all that can fail in {@link #fill}. The source is the collection, or an earlier stand-in for it. */
    void reserve(Header source, int capacity) {
        long bytes = ViewBridge.get().blockBytes(view, source, capacity);
        scratch.reserve(AppendBuffer.withSlack(bytes));
        Header larger = leases.start(copy, source, 0);
        larger.capacity = capacity;
        larger.bytes = bytes;
        larger.moveTo(scratch.region(), 0);
        copy = larger;
    }

    Header fill(Header source) {
        copyContents(source, copy());
        filled = true;
        return copy();
    }

    /** Gives the collection this capacity, but not yet these contents. Changes nothing if its heap refuses. */
    void growOriginal() {
        Header collection = original();
        int before = collection.capacity;
        collection.heap.resizeClaimed(collection, copy().bytes);
        collection.capacity = copy().capacity;
        ViewBridge.get().afterGrow(view, collection, before);
    }

    void copyBack() {
        copyContents(copy(), original());
    }

    /** The target has at least the source's capacity. */
    private void copyContents(Header source, Header target) {
        MemorySegment.copy(source.segment, source.offset, target.segment, target.offset, source.bytes);
        target.copyWords(source);
        target.removals = source.removals;
        if (target.capacity != source.capacity) {
            Bytes.zero(target.segment, target.offset + source.bytes, target.bytes - source.bytes);
            ViewBridge.get().afterGrow(view, target, source.capacity);
        }
    }

    void close() {
        scratch.close();
    }
}
