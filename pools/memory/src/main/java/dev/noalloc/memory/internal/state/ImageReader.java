package dev.noalloc.memory.internal.state;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Spans;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.range.internal.HandleTable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads back what a {@link Capture} was given, and throws {@link IllegalStateException} at any value out of range. With a
 * {@link Listener} it makes a dry run: it fills a heap that has no memory, and reports where the contents are.
 */
public final class ImageReader extends WordReader {
    /** In place of the number that a collection's spans depend on, if all of its block is saved. */
    public static final int WHOLE = (int) StateSink.END;

    /** Hears what a dry run reads. */
    public interface Listener {
        /** A block, whose bytes start at an offset in the contents. */
        void item(int slot, long offset, int used);
    }

    private final @Nullable Listener listener;
    private final Spans spans = new Spans();

    private Catalog catalog = new Catalog();
    private List<CollectionType> types = List.of();
    private @Nullable Contents contents;

    private long contentOffset;
    private long contentEnd;

    public ImageReader(@Nullable Listener listener) {
        this.listener = listener;
    }

    /** The types are those of the catalog, resolved if it is a file's. */
    public ImageReader use(SavedState state, List<CollectionType> resolvedTypes, Contents source) {
        catalog = state.catalog();
        types = resolvedTypes;
        contents = source;
        useWords(state.words(), catalog.version);
        return this;
    }

    public int version() {
        return catalog.version;
    }

    public void open(Catalog.Part part) {
        openWords(part);
        contentOffset = part.firstByte;
        contentEnd = part.endByte;
    }

    public void openValues() {
        open(catalog.values);
    }

    public void close() {
        invariant(wordsLeft() == 0 && contentOffset == contentEnd, "state is left over", position());
    }

    /** Replaces all of a heap's state. */
    public void load(HeapCodec heap, Catalog.Section section) {
        Allocator allocator = heap.allocator();
        allocator.tags.clear(allocator);
        allocator.collections.clearRows();
        open(section);
        if (listener == null) {
            contents().seek(contentOffset);
        }
        heap.load(this);
        if (listener == null) {
            contents().flush();
        }
        close();
        allocator.collections.afterRestore();
    }

    private Contents contents() {
        return Objects.requireNonNull(contents);
    }

    // Handles

    public int generation() {
        return (int) word(1, HandleTable.MAX_GENERATION, "a generation");
    }

    /** A generation that slots or rows start from; version 1 has none. */
    public int floor() {
        return version() > Format.FIRST ? (int) word(0, HandleTable.MAX_FLOOR, "the floor") : 0;
    }

    /** Starts a table again, with every slot dead and in no list. */
    public void generations(HandleTable handles) {
        int reached = count(HandleTable.MAX_SLOTS, "the number of slots");
        int floor = floor();
        handles.clear(reached, floor, version() > Format.FIRST ? word(0, 1L << 62, "a count of frees") : 0);
        for (int slot = 0; slot < reached; slot++) {
            handles.age(slot, generation());
        }
        if (version() > Format.FIRST) {
            for (long slot = word(); slot != StateSink.END; slot = word()) {
                invariant(slot >= handles.size() && slot < HandleTable.MAX_SLOTS, "a slot is out of order", slot);
                handles.age((int) slot, generation());
            }
        }
    }

    public void freeSlots(HandleTable handles) {
        int last = HandleTable.NO_SLOT;
        for (long word = word(); word != StateSink.END; word = word()) {
            int slot = deadSlot(handles, word);
            handles.list(last, slot);
            last = slot;
        }
    }

    public static int deadSlot(HandleTable handles, long slot) {
        invariant(
                slot >= 0
                        && slot < handles.size()
                        && !handles.isLiveSlot((int) slot)
                        && handles.generationOf((int) slot) != 0,
                "a slot is wrong",
                slot);
        return (int) slot;
    }

    // Contents

    /** The serialised form of a managed value. */
    public byte[] value() {
        byte[] value = new byte[(int) word(0, Math.min(contentEnd - contentOffset, Limits.MAX_ARRAY_LENGTH), "a size")];
        contents().seek(contentOffset);
        contents().copy(MemorySegment.ofArray(value), 0, value.length);
        contents().flush();
        contentOffset += value.length;
        return value;
    }

    /** The counterpart of {@link StateSink#block}; returns whether the block is a collection. */
    public boolean block(Allocator allocator, int slot, long position, long bytes) {
        long requested = bytes - allocator.guardBytes;
        invariant(requested >= 0, "a block has no room for its guard", slot);
        int type = (int) word(0, types.size(), "a type");
        Header header = type == 0 ? null : header(allocator, slot, types.get(type - 1), position, requested);
        int used = header == null || version() == Format.FIRST
                ? WHOLE
                : (int) word(WHOLE, header.capacity, "the part of a collection that is saved");
        tag(allocator, slot, requested);
        if (listener != null) {
            listener.item(slot, contentOffset, used);
            passOver(slot, header, used, bytes);
            return header != null;
        }
        MemorySegment segment = allocator.regions.segment(position);
        if (header == null || used == WHOLE) {
            contents().copy(segment, Regions.offset(position), bytes);
            contentOffset += bytes;
        } else {
            contentOffset += fill(header, used, contents(), spans);
            Bytes.fill(segment, Regions.offset(position) + requested, allocator.guardBytes, Limits.GUARD_FILL);
        }
        return header != null;
    }

    /** Fills a collection of which only the spans were saved, and returns their bytes. */
    public static long fill(Header header, int used, Contents contents, Spans spans) {
        StoredForm form = Objects.requireNonNull(header.type.form());
        form.spans(header, used, spans.clear());
        long bytes = 0;
        for (int i = 0; i < spans.count(); i++) {
            contents.copy(header.segment, header.offset + spans.offset(i), spans.bytes(i));
            bytes += spans.bytes(i);
        }
        contents.flush();
        form.rebuild(header, used);
        return bytes;
    }

    private void passOver(int slot, @Nullable Header header, int used, long bytes) {
        StoredForm form = header == null ? null : header.type.form();
        long savedBytes = bytes;
        if (header != null && form != null) {
            form.checkHeader(header);
            if (used != WHOLE) {
                form.spans(header, used, spans.clear());
                savedBytes = 0;
                for (int i = 0; i < spans.count(); i++) {
                    long offset = spans.offset(i);
                    boolean inside = offset >= 0 && spans.bytes(i) > 0 && spans.bytes(i) <= header.bytes - offset;
                    invariant(inside, "a saved part is outside its collection", slot);
                    savedBytes += spans.bytes(i);
                }
            }
        }
        invariant(form != null || used == WHOLE, "a block is not saved whole", slot);
        invariant(savedBytes <= contentEnd - contentOffset, "the contents end early", slot);
        contentOffset += savedBytes;
    }

    private Header header(Allocator allocator, int slot, CollectionType type, long position, long bytes) {
        allocator.track(slot);
        Header header = allocator.collections.add(
                allocator.prefix | Handles.COLLECTION | allocator.keyOf(slot), type, position);
        header.bytes = bytes;
        readHeader(header);
        invariant(header.stamp > 0, "a stamp is not positive", header.stamp);
        allocator.collections.finishAdding(header);
        return header;
    }

    private void tag(Allocator allocator, int slot, long bytes) {
        int number = (int) word(0, catalog.tagNames.length - 1L, "a tag");
        if (number == 0) {
            return;
        }
        String name = catalog.tagNames[number];
        if (name == null) {
            throw new IllegalStateException("tag " + number + " has no name");
        }
        long birthFrame = word(0, catalog.frame, "a birth frame");
        allocator.track(slot);
        allocator.tags.set(slot, allocator.context.tags.intern(name), bytes, birthFrame);
    }
}
