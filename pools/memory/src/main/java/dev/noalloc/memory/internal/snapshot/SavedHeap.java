package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.Spans;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.bump.StackAllocator;
import dev.noalloc.memory.internal.bump.StackCodec;
import dev.noalloc.memory.internal.general.GeneralAllocator;
import dev.noalloc.memory.internal.general.GeneralHeapCodec;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One heap of a snapshot, loaded into an allocator that has no memory. In this dry run, the code that restores a
 * snapshot also checks it, and takes it apart for a conversion or a comparison.
 */
final class SavedHeap implements ImageReader.Listener {
    final Catalog.Section section;
    final HeapCodec codec;
    final Allocator allocator;

    /** The heap's slots in the order of their contents, with the offset of each and the part of it that is saved. */
    private int[] slots = {};

    private long[] offsets = {};
    private int[] usedCounts = {};
    private int items;

    private final boolean withRawBlocks;
    private final Spans spans = new Spans();

    private SavedHeap(Catalog.Section section, HeapCodec codec, boolean withRawBlocks) {
        this.section = section;
        this.codec = codec;
        this.withRawBlocks = withRawBlocks;
        allocator = codec.allocator();
    }

    /**
     * Loads and verifies each heap. Its items are its collections and, if asked for, its raw blocks, which take 16 bytes of
     * Java heap each.
     */
    static List<SavedHeap> readAll(Source source, boolean withRawBlocks) {
        List<SavedHeap> heaps = new ArrayList<>();
        HeapCodec previous = null;
        for (Catalog.Section section : source.catalog().sections()) {
            previous = emptyHeap(section, source.catalog().frame, previous);
            SavedHeap heap = new SavedHeap(section, previous, withRawBlocks);
            try {
                source.open(new ImageReader(heap)).load(previous, section);
                heap.allocator.verifyPlacement();
            } catch (IllegalStateException e) {
                throw damaged(heap.allocator.toString(), e);
            }
            heaps.add(heap);
        }
        return heaps;
    }

    /** A heap that belongs to no manager. The far end of a stack needs the other as {@code previous}. */
    static HeapCodec emptyHeap(Catalog.Section section, long frame, @Nullable HeapCodec previous) {
        HeapContext context = new HeapContext(section.guarded ? Limits.GUARD_BYTES : 0, null);
        context.clock.restoreTo(frame);
        int number = section.number;
        HeapCodec heap = switch (section.kind) {
            case GENERAL ->
                new GeneralHeapCodec(new GeneralAllocator(context, number, section.name, section.bytes, false));
            case STACK -> new StackCodec(new StackAllocator(context, number, section.name, section.bytes, null));
            case OPPOSITE ->
                new StackCodec(new StackAllocator(context, number, section.name, section.bytes, (StackAllocator)
                        Objects.requireNonNull(previous).allocator()));
        };
        heap.allocator().tags.joinSnapshots();
        return heap;
    }

    @Override
    public void item(int slot, long offset, int used) {
        if (!withRawBlocks && !allocator.collections.has(slot)) {
            return;
        }
        if (items == slots.length) {
            int length = Math.max(16, items + items / 2);
            slots = Arrays.copyOf(slots, length);
            offsets = Arrays.copyOf(offsets, length);
            usedCounts = Arrays.copyOf(usedCounts, length);
        }
        slots[items] = slot;
        offsets[items] = offset;
        usedCounts[items++] = used;
    }

    int items() {
        return items;
    }

    int slot(int item) {
        return slots[item];
    }

    @Nullable
    Header header(int item) {
        return allocator.collections.header(slots[item]);
    }

    /** Copies an item, without its guard, to where it should be. A collection's header then points there. */
    void read(int item, Contents contents, MemorySegment target, long offset) {
        Header header = header(item);
        if (header != null) {
            header.moveTo(target, offset);
        }
        contents.seek(offsets[item]);
        if (header != null && usedCounts[item] != ImageReader.WHOLE) {
            ImageReader.fill(header, usedCounts[item], contents, spans);
        } else {
            contents.copy(target, offset, allocator.requestedSize(slots[item]));
            contents.flush();
        }
    }

    /** Copies an item to the start of a scratch buffer, and checks it if it is a collection. */
    MemorySegment readAndCheck(int item, Contents contents, NativeBuffer scratch) {
        long bytes = allocator.requestedSize(slots[item]);
        if (bytes > scratch.capacity()) {
            long doubled = Math.min(2 * scratch.capacity(), bytes + (1 << 20));
            scratch.close();
            scratch.reserve(Math.max(bytes, doubled));
        }
        read(item, contents, scratch.segment(), 0);
        Header header = header(item);
        if (header != null) {
            check(header);
        }
        return scratch.segment();
    }

    void check(Header header) {
        StoredForm form = header.type.form();
        try {
            if (form != null) {
                form.check(header);
            }
        } catch (IllegalStateException | IndexOutOfBoundsException e) {
            throw damaged(describe(header), e);
        }
    }

    void checkStamps() {
        long[] stamps = IntStream.range(0, items)
                .mapToObj(this::header)
                .filter(Objects::nonNull)
                .mapToLong(header -> header.stamp)
                .sorted()
                .toArray();
        for (int i = 1; i < stamps.length; i++) {
            if (stamps[i] == stamps[i - 1]) {
                throw damaged(allocator.toString(), new IllegalStateException("two collections have one stamp"));
            }
        }
    }

    String describe(Header header) {
        return Handles.describe(header.handle) + " (" + header.type.name() + ") of " + allocator;
    }

    static SnapshotException damaged(String subject, RuntimeException fault) {
        return new SnapshotException("the snapshot's " + subject + " is damaged: " + fault.getMessage(), fault);
    }
}
