package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.bump.StackCodec;
import dev.noalloc.memory.internal.general.RangeWord;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Checksum;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.SectionKind;
import dev.noalloc.memory.internal.state.SnapshotImage;
import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.internal.state.SummingReader;

/**
 * Computes from an image the checksums that its manager had. It follows the words that docs/file-formats.md specifies just
 * far enough to find each block and value, and builds no heap.
 */
public final class ImageChecksum {
    private final SummingReader in = new SummingReader(spareHeader());
    private final Checksum total = new Checksum(true);
    private final long[] regionBytes = new long[RangeSpace.MAX_REGIONS];

    private final Checksum heapSum = new Checksum(true);
    private final Replicas replicas;

    ImageChecksum(Replicas replicas) {
        this.replicas = replicas;
    }

    private static Header spareHeader() {
        Catalog.Section empty = new Catalog.Section();
        empty.number = 1;
        empty.bytes = RangeSpace.GRANULE;
        AccessGuard nobody = new AccessGuard("no heap", false);
        return Header.create(SavedHeap.emptyHeap(empty, 0, null).allocator().port, nobody, nobody);
    }

    /** Returns the overall checksum. It leaves that and each part's in the catalog, so a second call costs nothing. */
    public static long of(SnapshotImage image) {
        Catalog catalog = image.catalog();
        synchronized (catalog) {
            if (!catalog.summed) {
                Origin.of(image).sum(image);
                catalog.summed = true;
            }
            return catalog.checksum;
        }
    }

    void sum(SnapshotImage image) {
        Catalog catalog = image.catalog();
        in.use(image, catalog.origin != null ? catalog.types : Source.of(image).types());
        try {
            total.start();
            for (int i = 0; i <= catalog.sectionCount(); i++) {
                Catalog.Part part = catalog.part(i);
                part.checksum = part instanceof Catalog.Section heap && heap.hasTables()
                        ? sum(replicas.of(image, heap))
                        : sum(part);
                total.word(part.checksum);
            }
            total.roots(catalog.roots);
            catalog.checksum = total.finish();
        } finally {
            in.forget();
        }
    }

    private long sum(HeapCodec replica) {
        heapSum.start();
        replica.save(heapSum);
        return heapSum.finish();
    }

    private long sum(Catalog.Part part) {
        try {
            in.open(part);
            if (!(part instanceof Catalog.Section heap)) {
                values();
            } else if (heap.kind == SectionKind.GENERAL) {
                generalHeap();
            } else {
                stack();
            }
            return in.finish();
        } catch (IllegalStateException | IndexOutOfBoundsException e) {
            throw SavedHeap.damaged(
                    part instanceof Catalog.Section heap ? heap.withoutSize() : "table of " + ValueTable.NAME, e);
        }
    }

    private void generalHeap() {
        long regions = in.next();
        for (int region = 0; region < regions; region++) {
            regionBytes[region] = in.next();
        }
        generations();
        for (int region = 0; region < regions; region++) {
            for (long start = 0; start < regionBytes[region]; ) {
                start += in.isVersion1() ? version1Range() : range(start);
            }
        }
        // The blocks in slabs: slot, position, alignment and size.
        while (in.next() != StateSink.END) {
            in.next(2);
            in.block(in.next());
        }
    }

    /** Returns its extent. */
    private long range(long start) {
        long word = in.next();
        long extent = RangeWord.extent(word);
        if (RangeWord.kind(word) != RangeWord.FREE) {
            in.next(); // A slab's cell size, or a block's slot.
        }
        if (RangeWord.kind(word) == RangeWord.BLOCK) {
            long padding = Sizes.alignUp(start, RangeWord.alignment(word)) - start;
            in.block(extent - padding - RangeWord.slack(word));
        }
        return extent;
    }

    private long version1Range() {
        long extent = in.next();
        long kind = in.next();
        if (kind != RangeWord.FREE) {
            in.next(2); // The alignment, and a slab's cell size or a block's slot.
        }
        if (kind == RangeWord.BLOCK) {
            in.block(in.next());
        }
        return extent;
    }

    private void stack() {
        long rows = in.next();
        in.next(in.isVersion1() ? 1 : 2); // The floor and the top.
        for (long row = 0; row < rows; row++) {
            in.next(); // The generation.
            long kind = in.next();
            if (kind == StackCodec.BLOCK) {
                in.next(3); // The top below it, its position and its alignment.
                in.block(in.next());
            } else if (kind == StackCodec.MARK) {
                in.next();
            }
        }
    }

    private void values() {
        for (long names = in.next(); names > 0; names--) {
            in.next(in.next());
        }
        for (long slots = generations(); slots > 0; slots--) {
            boolean live = in.next() != 0;
            if (live) {
                in.value(in.next());
            }
        }
    }

    /** Returns how many slots have one. */
    private long generations() {
        long slots = in.next();
        if (in.isVersion1()) {
            in.next(slots);
            return slots;
        }
        in.next(2); // The floor and the count of frees.
        in.next(slots);
        for (; in.next() != StateSink.END; slots++) {
            in.next();
        }
        return slots;
    }
}
