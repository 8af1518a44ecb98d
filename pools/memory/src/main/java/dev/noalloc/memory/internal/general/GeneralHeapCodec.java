package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.range.internal.Tlsf.NONE;

import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.SectionKind;
import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import dev.noalloc.memory.range.internal.TlsfLoader;

/**
 * A general heap's state. Everything is named by slot or by position, never by a row of the allocator's tables, and
 * nothing that the allocator decides may depend on a row's number.
 */
public final class GeneralHeapCodec implements HeapCodec {
    // What a range holds.
    static final int FREE = 0;
    static final int BLOCK = 1;
    static final int SLAB = 2;

    // A range's word = [bytes / 8][unused bytes of a block:4][log2 of the alignment:5][what it holds:2]
    private static final int ALIGNMENT_SHIFT = 2;
    private static final int SLACK_SHIFT = 7;
    private static final int EXTENT_SHIFT = 8;
    private static final int SLACK_MASK = 15;

    private final GeneralAllocator allocator;
    private final HandleTable handles;
    private final RangeSpace space;
    private final Tlsf ranges;
    private final Slabs slabs;
    private final TlsfLoader loader;

    /** By region, the sizes that the snapshot being read has. */
    private long[] regionBytes = {};

    public GeneralHeapCodec(GeneralAllocator allocator) {
        this.allocator = allocator;
        handles = allocator.handles;
        space = allocator.space;
        ranges = space.ranges;
        slabs = allocator.slabs;
        loader = new TlsfLoader(ranges);
        use(Policy.CURRENT);
    }

    @Override
    public Allocator allocator() {
        return allocator;
    }

    @Override
    public long sizeBytes() {
        return space.budgetBytes;
    }

    @Override
    public void use(Policy policy) {
        ranges.policy = policy;
        handles.startsOver = policy.forgetsUnusedSlots();
    }

    @Override
    public SectionKind kind() {
        return SectionKind.GENERAL;
    }

    @Override
    public void save(StateSink out) {
        int regions = space.regionLimit();
        while (regions > 0 && space.span(regions - 1) == NONE) {
            regions--;
        }
        out.word(regions);
        for (int region = 0; region < regions; region++) {
            out.word(allocator.regions.bytes(region));
        }
        out.generations(handles);
        for (int region = 0; region < regions; region++) {
            int span = space.span(region);
            for (int range = ranges.above(span); range != span; range = ranges.above(range)) {
                saveRange(out, range);
            }
        }
        saveCells(out);
        saveOrder(out);
    }

    private void saveRange(StateSink out, int range) {
        int user = ranges.user(range);
        int kind = ranges.isFree(range) ? FREE : Slabs.isSlab(user) ? SLAB : BLOCK;
        long alignment = kind == FREE ? 1 : ranges.alignment(range);
        long bytes = kind == BLOCK ? allocator.size(user) : 0;
        if (out.version > Format.FIRST) {
            long slack = kind == BLOCK ? ranges.bytes(range) - bytes : 0;
            out.word(pack(ranges.extent(range), slack, alignment, kind));
        } else {
            out.word(ranges.extent(range));
            out.word(kind);
            if (kind != FREE) {
                out.word(alignment);
            }
        }
        if (kind == SLAB) {
            out.word(slabs.cellBytes(Slabs.cell(Slabs.ofUser(user), 0)));
        } else if (kind == BLOCK) {
            out.word(user);
            if (out.version == Format.FIRST) {
                out.word(bytes);
            }
            out.block(allocator, user, ranges.offset(range), bytes);
        }
    }

    /** One word in place of four, because the number of words is most of the cost of a small block. */
    private static long pack(long extent, long slack, long alignment, int kind) {
        return extent << EXTENT_SHIFT
                | slack << SLACK_SHIFT
                | (long) Long.numberOfTrailingZeros(alignment) << ALIGNMENT_SHIFT
                | kind;
    }

    private void saveCells(StateSink out) {
        for (int slot = handles.nextWithState(0); slot != HandleTable.NO_SLOT; slot = handles.nextWithState(slot + 1)) {
            if (allocator.cell(slot) != Slabs.NONE) {
                long position = allocator.position(slot);
                long bytes = allocator.size(slot);
                out.word(slot);
                out.word(position);
                out.word(allocator.alignment(slot));
                out.word(bytes);
                out.block(allocator, slot, position, bytes);
            }
        }
        out.word(StateSink.END);
    }

    /** The order in which free things are reused, which is what makes a replay give the same handles and places. */
    private void saveOrder(StateSink out) {
        out.freeSlots(handles);
        for (int range = ranges.firstFree(); range != NONE; range = ranges.nextFree(range)) {
            out.word(ranges.start(range));
        }
        out.word(StateSink.END);
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            for (int slab = slabs.firstPartial(sizeClass); slab != Slabs.NONE; slab = slabs.nextPartial(slab)) {
                out.word(slabs.position(Slabs.cell(slab, 0)));
            }
        }
        out.word(StateSink.END);
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            if (slabs.rangeFrees(sizeClass) != 0) {
                out.word(SizeClasses.cellBytes(sizeClass));
                out.word(slabs.rangeFrees(sizeClass));
            }
        }
        out.word(StateSink.END);
        int cursor = allocator.compactor.cursor();
        out.word(cursor == NONE ? StateSink.END : ranges.start(cursor));
        out.word(allocator.compactor.merger.nextSlot);
    }

    @Override
    public void prepare(ImageReader in) {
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

    @Override
    public void load(ImageReader in) {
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
            long extent = (word >>> EXTENT_SHIFT) & -RangeSpace.GRANULE;
            invariant(extent > 0 && extent <= end - start, "a range's size is impossible", extent);
            if ((word & 3) == FREE) {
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
        int kind = (int) in.word(FREE, SLAB, "a range's kind");
        return pack(extent, 0, kind == FREE ? 1 : in.alignment(RangeSpace.GRANULE, Limits.MAX_ALIGNMENT), kind);
    }

    private void loadUsed(ImageReader in, long word, long start, long end) {
        long kind = word & 3;
        long alignment = 1L << ((word >>> ALIGNMENT_SHIFT) & 31);
        invariant(
                kind <= SLAB && alignment >= RangeSpace.GRANULE && alignment <= Limits.MAX_ALIGNMENT,
                "a range's kind or alignment is impossible",
                start);
        int range = loader.addUsed(start, alignment);
        long position = ranges.offset(range);
        if (kind == SLAB) {
            int sizeClass = sizeClass(in.word());
            long cells = (end - position) / SizeClasses.cellBytes(sizeClass);
            invariant(cells >= 1 && cells <= 64, "a slab has too few or too many cells", start);
            invariant(alignment == Slabs.alignment(sizeClass), "a slab's alignment is wrong", start);
            loader.setUser(range, Slabs.asUser(slabs.adopt(range, sizeClass, (int) cells)));
        } else {
            int slot = ImageReader.deadSlot(handles, in.word());
            long bytes =
                    in.version() > Format.FIRST ? end - position - ((word >>> SLACK_SHIFT) & SLACK_MASK) : in.word();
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

    @Override
    public boolean keepsPlacesOf(HeapCodec saved) {
        long regionsBytes = saved.sizeBytes() - ((GeneralHeapCodec) saved).space.untakenBytes();
        // A preallocated heap must stay one region of its whole budget.
        return saved.sizeBytes() == sizeBytes() || (regionsBytes <= sizeBytes() && !allocator.preallocated);
    }

    @Override
    public void reserveFor(HeapCodec saved) {
        allocator.reserveFor(((GeneralHeapCodec) saved).allocator);
    }

    @Override
    public boolean repack(HeapCodec saved, Resizer resizer) {
        return new GeneralHeapPacker(((GeneralHeapCodec) saved).allocator, allocator, resizer).pack();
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
