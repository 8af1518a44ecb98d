package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.range.internal.Tlsf.NONE;

import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import dev.noalloc.memory.range.internal.TlsfLoader;

/** Replaces a general heap's state with a saved one, and checks that as it goes. */
final class GeneralHeapLoader {
    private final GeneralAllocator allocator;
    private final HandleTable handles;
    private final RangeSpace space;
    private final Tlsf ranges;
    private final Slabs slabs;
    private final TlsfLoader loader;

    /** By region, the sizes that the snapshot being read has. */
    private long[] regionBytes = {};

    GeneralHeapLoader(GeneralAllocator allocator) {
        this.allocator = allocator;
        handles = allocator.handles;
        space = allocator.space;
        ranges = space.ranges;
        slabs = allocator.slabs;
        loader = new TlsfLoader(ranges);
    }

    void prepare(ImageReader in) {
        readRegions(in);
        for (int region = 0; region < RangeSpace.MAX_REGIONS; region++) {
            allocator.regions.stage(region, regionBytes[region]);
        }
    }

    private void readRegions(ImageReader in) {
        if (regionBytes.length == 0) {
            regionBytes = new long[RangeSpace.MAX_REGIONS];
        }
        int regions = in.count(RangeSpace.MAX_REGIONS, "the number of regions");
        long budget = space.budgetBytes;
        for (int region = 0; region < RangeSpace.MAX_REGIONS; region++) {
            regionBytes[region] = region < regions ? in.word(0, budget, "a region's size") : 0;
            budget -= regionBytes[region];
        }
    }

    void load(ImageReader in) {
        readRegions(in);
        allocator.clear();
        loader.clear();
        in.generations(handles);
        for (int region = 0; region < RangeSpace.MAX_REGIONS; region++) {
            allocator.regions.adopt(region, regionBytes[region]);
            if (regionBytes[region] != 0 || space.span(region) != NONE) {
                space.adopt(region, regionBytes[region] == 0 ? NONE : loadRegion(in, region));
            }
        }
        loadCells(in);
        loadOrder(in);
    }

    private int loadRegion(ImageReader in, int region) {
        long start = Regions.position(region, 0);
        long end = start + regionBytes[region];
        while (start < end) {
            long word = in.version() > Format.FIRST ? in.word() : readVersion1Range(in);
            long extent = RangeWord.extent(word);
            invariant(extent > 0 && extent <= end - start, "a range's size is impossible", extent);
            if (RangeWord.kind(word) == RangeWord.FREE) {
                loader.addFree(start);
            } else {
                loadUsed(in, word, start, start + extent);
            }
            start += extent;
        }
        return loader.endSpan(end);
    }

    private static long readVersion1Range(ImageReader in) {
        long extent = in.word(RangeSpace.GRANULE, Limits.MAX_HEAP_BYTES, "a range's size");
        invariant(extent % RangeSpace.GRANULE == 0, "a range's size is no multiple of 8", extent);
        int kind = (int) in.word(RangeWord.FREE, RangeWord.SLAB, "a range's kind");
        return RangeWord.of(
                extent, 0, kind == RangeWord.FREE ? 1 : in.alignment(RangeSpace.GRANULE, Limits.MAX_ALIGNMENT), kind);
    }

    private void loadUsed(ImageReader in, long word, long start, long end) {
        int kind = RangeWord.kind(word);
        long alignment = RangeWord.alignment(word);
        invariant(
                kind <= RangeWord.SLAB && alignment >= RangeSpace.GRANULE && alignment <= Limits.MAX_ALIGNMENT,
                "a range's kind or alignment is impossible",
                start);
        int range = loader.addUsed(start, alignment);
        long position = ranges.offset(range);
        if (kind == RangeWord.SLAB) {
            int sizeClass = sizeClass(in.word());
            long cells = (end - position) / SizeClasses.cellBytes(sizeClass);
            invariant(cells >= 1 && cells <= 64, "a slab has too few or too many cells", start);
            invariant(alignment == Slabs.alignment(sizeClass), "a slab's alignment is wrong", start);
            loader.setUser(range, Slabs.asUser(slabs.adopt(range, sizeClass, (int) cells)));
        } else {
            int slot = ImageReader.deadSlot(handles, in.word());
            long bytes = in.version() > Format.FIRST ? end - position - RangeWord.slack(word) : in.word();
            invariant(
                    bytes >= 0 && bytes <= end - position && RangeSpace.round(bytes) == end - position,
                    "a block does not fill its range",
                    start);
            loader.setUser(range, slot);
            allocator.adoptRange(slot, range, bytes);
            in.block(allocator, slot, position, bytes);
        }
    }

    private void loadCells(ImageReader in) {
        for (long word = in.word(); word != StateSink.END; word = in.word()) {
            int slot = ImageReader.deadSlot(handles, word);
            long position = in.word();
            int cell = slabs.adoptCell(slabAt(position), position);
            int cellBytes = slabs.cellBytes(cell);
            long alignment = in.alignment(RangeSpace.GRANULE, Slabs.alignment(slabs.sizeClass(cell)));
            long bytes = in.word(0, cellBytes, "a block's size");
            allocator.adoptCell(slot, cell, bytes, alignment);
            invariant(!in.block(allocator, slot, position, bytes), "a collection is in a slab", slot);
        }
    }

    private void loadOrder(ImageReader in) {
        in.freeSlots(handles);
        for (long start = in.word(); start != StateSink.END; start = in.word()) {
            loader.list(start);
        }
        loader.finish();
        int lastSlab = Slabs.NONE;
        for (long position = in.word(); position != StateSink.END; position = in.word()) {
            int slab = slabAt(position);
            slabs.adoptPartial(lastSlab, slab);
            lastSlab = slab;
        }
        for (long cellBytes = in.word(); cellBytes != StateSink.END; cellBytes = in.word()) {
            slabs.setRangeFrees(sizeClass(cellBytes), (int) in.word(1, Integer.MAX_VALUE - 1, "a count of frees"));
        }
        long cursor = in.word();
        allocator.compactor.setCursor(cursor == StateSink.END ? NONE : usedAt(cursor));
        allocator.compactor.merger.nextSlot =
                (int) in.word(0, HandleTable.MAX_SLOTS, "the slot at which compaction resumes");
    }

    private int usedAt(long position) {
        int range = loader.rangeAt(position);
        invariant(ranges.isUsed(range), "a position is in no used range", position);
        return range;
    }

    private int slabAt(long position) {
        int user = ranges.user(usedAt(position));
        invariant(Slabs.isSlab(user), "a position is in no slab", position);
        return Slabs.ofUser(user);
    }

    private static int sizeClass(long cellBytes) {
        int sizeClass = SizeClasses.of(Math.clamp(cellBytes, 0, SizeClasses.MAX_BYTES), 8);
        invariant(SizeClasses.cellBytes(sizeClass) == cellBytes, "a cell size is unknown", cellBytes);
        return sizeClass;
    }
}
