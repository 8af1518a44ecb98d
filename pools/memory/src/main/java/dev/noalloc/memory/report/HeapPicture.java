package dev.noalloc.memory.report;

import dev.noalloc.memory.Blame;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapStats;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.TagStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A copy of all that a report shows of one heap. */
record HeapPicture(
        String kind,
        HeapStats stats,
        OptionalLong stackUsedBytes,
        List<TagUse> tags,
        List<Block> blocks,
        List<Extent> structure,
        @Nullable Blame blame) {

    record TagUse(Tag tag, long liveBlocks, long liveBytes, long peakLiveBytes) {}

    record Block(
            int region, long offset, long bytes, @Nullable Tag tag, long ageFrames) {}

    static HeapPicture of(Heap heap, long frame) {
        List<Block> blocks = new ArrayList<>();
        List<Extent> structure = new ArrayList<>();
        for (Extent extent : heap.walk()) {
            if (extent.kind() == Extent.Kind.BLOCK) {
                blocks.add(block(heap, extent, frame));
            } else {
                structure.add(extent);
            }
        }
        List<TagUse> tags = heap.tagStats().stream()
                .map(HeapPicture::use)
                .sorted(Comparator.comparingLong(use -> -use.liveBytes))
                .toList();
        Blame blame = heap instanceof GeneralHeap general ? general.blame() : null;
        OptionalLong used = heap instanceof StackHeap end ? OptionalLong.of(end.usedBytes()) : OptionalLong.empty();
        return new HeapPicture(kindOf(heap), heap.stats(), used, tags, blocks, structure, blame);
    }

    private static Block block(Heap heap, Extent extent, long frame) {
        try {
            Tag tag = heap.tagOf(extent.handle());
            long age = tag == null ? -1 : Math.max(0, frame - heap.birthFrameOf(extent.handle()));
            return new Block(extent.region(), extent.offset(), extent.bytes(), tag, age);
        } catch (StaleHandleException freedByAnotherThread) {
            return new Block(extent.region(), extent.offset(), extent.bytes(), null, -1);
        }
    }

    private static TagUse use(TagStats totals) {
        return new TagUse(totals.tag(), totals.liveBlocks(), totals.liveBytes(), totals.peakLiveBytes());
    }

    private static String kindOf(Heap heap) {
        if (heap instanceof GeneralHeap general) {
            return general.isShared() ? "shared" : "general";
        }
        return heap instanceof FrameHeap ? "frame" : "stack";
    }

    boolean wasUsed() {
        return stats.peakLiveBytes() > 0 || stats.liveBlocks() > 0;
    }
}
