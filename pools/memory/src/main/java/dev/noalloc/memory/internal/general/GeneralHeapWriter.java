package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.range.internal.Tlsf.NONE;

import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import org.jspecify.annotations.Nullable;

/** Gives a general heap's state to a snapshot or a checksum. */
final class GeneralHeapWriter {
    private final GeneralAllocator allocator;
    private final HandleTable handles;
    private final RangeSpace space;
    private final Tlsf ranges;
    private final Slabs slabs;

    /** In a replica, by region: what turns a block's position into that of its contents. */
    long @Nullable [] shifts;

    GeneralHeapWriter(GeneralAllocator allocator) {
        this.allocator = allocator;
        handles = allocator.handles;
        space = allocator.space;
        ranges = space.ranges;
        slabs = allocator.slabs;
    }

    /** Returns how many there are. */
    int saveRegions(StateSink out) {
        int regions = space.regionLimit();
        while (regions > 0 && space.span(regions - 1) == NONE) {
            regions--;
        }
        out.word(regions);
        for (int region = 0; region < regions; region++) {
            out.word(allocator.regions.bytes(region));
        }
        return regions;
    }

    void save(StateSink out) {
        int regions = saveRegions(out);
        out.generations(handles);
        for (int region = 0; region < regions; region++) {
            int span = space.span(region);
            for (int range = ranges.above(span); range != span; range = ranges.above(range)) {
                int user = ranges.user(range);
                if (ranges.isFree(range) || Slabs.isSlab(user)) {
                    saveOtherRange(out, range, user);
                } else {
                    saveBlockRange(out, range, user);
                }
            }
        }
        saveCells(out);
        saveOrder(out);
    }

    private void saveBlockRange(StateSink out, int range, int slot) {
        long position = ranges.offset(range);
        long slack = allocator.slackInRange(slot);
        long bytes = ranges.end(range) - position - slack;
        saveRange(out, ranges.extent(range), slack, ranges.alignment(range), RangeWord.BLOCK);
        out.word(slot);
        if (out.version == Format.FIRST) {
            out.word(bytes);
        }
        saveBlock(out, slot, position, bytes);
    }

    private void saveOtherRange(StateSink out, int range, int user) {
        if (ranges.isFree(range)) {
            saveRange(out, ranges.extent(range), 0, 1, RangeWord.FREE);
        } else {
            saveRange(out, ranges.extent(range), 0, ranges.alignment(range), RangeWord.SLAB);
            out.word(slabs.cellBytes(Slabs.cell(Slabs.ofUser(user), 0)));
        }
    }

    private static void saveRange(StateSink out, long extent, long slack, long alignment, int kind) {
        if (out.version > Format.FIRST) {
            out.word(RangeWord.of(extent, slack, alignment, kind));
            return;
        }
        out.word(extent);
        out.word(kind);
        if (kind != RangeWord.FREE) {
            out.word(alignment);
        }
    }

    private void saveBlock(StateSink out, int slot, long position, long bytes) {
        long contents = position;
        if (shifts != null) {
            contents += shifts[Regions.region(position)];
            allocator.collections.moved(slot, contents);
        }
        out.block(allocator, slot, contents, bytes);
    }

    private void saveCells(StateSink out) {
        int first = slabs.rows() == 1 ? HandleTable.NO_SLOT : handles.nextWithState(0);
        for (int slot = first; slot != HandleTable.NO_SLOT; slot = handles.nextWithState(slot + 1)) {
            if (allocator.cell(slot) != Slabs.NONE) {
                long position = allocator.position(slot);
                long bytes = allocator.size(slot);
                out.word(slot);
                out.word(position);
                out.word(allocator.alignment(slot));
                out.word(bytes);
                saveBlock(out, slot, position, bytes);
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
}
