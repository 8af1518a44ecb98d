package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.CollectionChecker.Converter;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.SectionKind;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Moves a saved heap's blocks into a new heap that is declared as today's is, and converts its collections on the way.
 * Handles, tags and stamps stay. Places do not.
 */
final class Repacker implements HeapCodec.Resizer {
    private final SavedHeap saved;
    private final Map<CollectionType, Converter> converters;
    private final HeapCodec target;

    Repacker(SavedHeap saved, Map<CollectionType, Converter> converters, HeapCodec target) {
        this.saved = saved;
        this.converters = converters;
        this.target = target;
    }

    @Override
    public long bytes(int slot) {
        Header header = saved.allocator.collections.header(slot);
        Converter converter = header == null ? null : converters.get(header.type);
        long bytes = header != null && converter != null
                ? converter.bytes(header.capacity)
                : saved.allocator.requestedSize(slot);
        return bytes + target.allocator().guardBytes;
    }

    @Override
    public long alignment(int slot) {
        Header header = saved.allocator.collections.header(slot);
        Converter converter = header == null ? null : converters.get(header.type);
        return converter != null ? converter.alignment() : saved.allocator.alignment(slot);
    }

    void run(Contents contents, NativeBuffer scratch) {
        if (!target.repack(saved.codec, this)) {
            long bytes = IntStream.range(0, saved.items())
                    .mapToLong(item -> bytes(saved.slot(item)))
                    .sum();
            throw new SnapshotException("the snapshot's " + saved.allocator + " does not fit in the "
                    + Sizes.format(target.sizeBytes()) + " that it has now: its blocks take "
                    + Sizes.format(bytes) + " before padding"
                    + (target.kind() == SectionKind.GENERAL
                            ? "; raise its budget"
                            : ", beside those of the other end; raise its capacity"));
        }
        for (int item = 0; item < saved.items(); item++) {
            move(item, contents, scratch);
        }
    }

    private void move(int item, Contents contents, NativeBuffer scratch) {
        Allocator heap = target.allocator();
        int slot = saved.slot(item);
        long position = heap.position(slot);
        MemorySegment segment = heap.regions.segment(position);
        long offset = Regions.offset(position);
        Header from = saved.header(item);
        Converter converter = from == null ? null : converters.get(from.type);
        if (from != null && converter != null) {
            saved.readAndCheck(item, contents, scratch);
            Header to = open(from, converter.type(), slot);
            try {
                converter.convert(from, to);
            } catch (IllegalArgumentException e) {
                throw new SnapshotException("cannot migrate " + saved.describe(from) + ": " + e.getMessage(), e);
            }
        } else {
            saved.read(item, contents, segment, offset);
            if (from != null) {
                saved.check(from);
                open(from, from.type, slot).copyWords(from);
            }
        }
        Bytes.fill(segment, offset + heap.requestedSize(slot), heap.guardBytes, Limits.GUARD_FILL);
        Tag tag = saved.allocator.tags.tag(slot);
        if (tag != null) {
            heap.tags.set(slot, tag, heap.requestedSize(slot), saved.allocator.tags.birthFrame(slot));
        }
    }

    @SuppressWarnings("ReferenceEquality") // a converter makes a new type
    private Header open(Header from, CollectionType type, int slot) {
        Header to = target.allocator().makeCollection(slot, type);
        // A view of the old struct must not be revived over the new one.
        to.setStamp(type == from.type ? from.stamp : to.stamp);
        to.capacity = from.capacity;
        return to;
    }
}
