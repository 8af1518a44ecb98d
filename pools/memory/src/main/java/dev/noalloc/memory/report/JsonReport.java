package dev.noalloc.memory.report;

import dev.noalloc.memory.Blame;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.HeapStats;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.report.HeapPicture.Block;
import dev.noalloc.memory.report.MemoryHistory.Figure;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A report as JSON. Blocks and holes are stored by column, which keeps a million of them small and quick to read. */
final class JsonReport {
    private static final int VERSION = 1;

    private final JsonWriter json = new JsonWriter();
    private final Map<Tag, Integer> tagIndexes = new HashMap<>();

    private JsonReport(List<Tag> tags) {
        tags.forEach(tag -> tagIndexes.put(tag, tagIndexes.size()));
    }

    static String of(
            String title, long frame, List<Tag> tags, List<HeapPicture> heaps, @Nullable MemoryHistory history) {
        JsonReport report = new JsonReport(tags);
        JsonWriter json = report.json;
        return json.object(() -> {
                    json.put("version", VERSION).put("title", title).put("frame", frame);
                    json.key("tags").texts(tags.stream().map(Tag::name).toList());
                    json.key("heaps")
                            .objects(IntStream.range(0, heaps.size()).boxed().toList(), index -> {
                                report.heap(heaps.get(index));
                                if (history != null) {
                                    json.key("history").object(() -> report.history(history, index, heaps.get(index)));
                                }
                            });
                })
                .toString();
    }

    private void heap(HeapPicture heap) {
        json.put("name", heap.stats().name()).put("kind", heap.kind());
        heap.stackUsedBytes().ifPresent(bytes -> json.put("usedBytes", bytes));
        json.key("stats").object(() -> stats(heap.stats()));
        json.key("tags")
                .objects(
                        heap.tags(),
                        use -> json.put("tag", index(use.tag()))
                                .put("liveBlocks", use.liveBlocks())
                                .put("liveBytes", use.liveBytes())
                                .put("peakLiveBytes", use.peakLiveBytes()));
        holeSizes(heap.structure());
        Blame blame = heap.blame();
        if (blame != null) {
            json.key("blame").object(() -> blame(blame));
        }
        regions(heap);
    }

    private void stats(HeapStats stats) {
        json.put("budgetBytes", stats.budgetBytes())
                .put("reservedBytes", stats.reservedBytes())
                .put("liveBlocks", stats.liveBlocks())
                .put("liveBytes", stats.liveBytes())
                .put("peakLiveBytes", stats.peakLiveBytes())
                .put("freeBytes", stats.freeBytes())
                .put("largestFreeRangeBytes", stats.largestFreeRangeBytes())
                .put("holes", stats.holes())
                .put("holeBytes", stats.holeBytes())
                .put("slabFreeBytes", stats.slabFreeBytes())
                .put("footprintBytes", stats.footprintBytes())
                .put("bookkeepingBytes", stats.bookkeepingBytes())
                .put("spills", stats.spills())
                .put("spilledBytes", stats.spilledBytes());
        json.key("fragmentation").number(stats.fragmentation());
        json.key("waste").number(stats.waste());
    }

    private void holeSizes(List<Extent> structure) {
        var byPowerOfTwo = ofKind(structure, Extent.Kind.HOLE).stream()
                .collect(Collectors.groupingBy(
                        hole -> Long.highestOneBit(hole.bytes()),
                        TreeMap::new,
                        Collectors.summarizingLong(Extent::bytes)));
        json.key("holeSizes")
                .objects(
                        byPowerOfTwo.entrySet(),
                        bar -> json.put("fromBytes", bar.getKey())
                                .put("holes", bar.getValue().getCount())
                                .put("bytes", bar.getValue().getSum()));
    }

    private void blame(Blame blame) {
        json.key("culprits").objects(blame.culprits(), this::culprit);
        json.key("walls")
                .objects(
                        blame.walls(),
                        wall -> json.put("region", wall.region())
                                .put("offset", wall.offset())
                                .put("bytes", wall.bytes())
                                .put("blocks", wall.blocks())
                                .put("handle", "0x" + Long.toHexString(wall.handle()))
                                .put("tag", index(wall.tag()))
                                .put("ageFrames", wall.ageFrames())
                                .put("opensBytes", wall.opensBytes())
                                .put("gainBytes", wall.gainBytes()));
        json.key("advice")
                .objects(
                        blame.advice(),
                        advice -> json.put("tag", index(advice.tag()))
                                .put("home", advice.home().name().toLowerCase(Locale.ROOT))
                                .put("shortLived", advice.shortLived())
                                .put("longLived", advice.longLived())
                                .put("text", advice.toString()));
    }

    private void culprit(Blame.Culprit culprit) {
        json.put("tag", index(culprit.tag()))
                .put("opensBytes", culprit.opensBytes())
                .put("gainBytes", culprit.gainBytes())
                .put("blocks", culprit.blocks())
                .put("bytes", culprit.bytes())
                .put("otherBlocks", culprit.otherBlocks())
                .put("walls", culprit.walls());
        json.key("ages")
                .objects(
                        culprit.ages(),
                        group -> json.put("youngestFrames", group.youngestFrames())
                                .put("oldestFrames", group.oldestFrames())
                                .put("blocks", group.blocks())
                                .put("bytes", group.bytes()));
    }

    private void regions(HeapPicture heap) {
        Map<Integer, List<Block>> blocks = heap.blocks().stream().collect(Collectors.groupingBy(Block::region));
        Map<Integer, List<Extent>> structure = heap.structure().stream().collect(Collectors.groupingBy(Extent::region));
        TreeSet<Integer> regions = new TreeSet<>(blocks.keySet());
        regions.addAll(structure.keySet());
        json.key("regions").objects(regions, region -> {
            json.put("region", region);
            json.key("blocks").object(() -> blocks(blocks.getOrDefault(region, List.of())));
            List<Extent> extents = structure.getOrDefault(region, List.of());
            extents("slabs", ofKind(extents, Extent.Kind.SLAB));
            extents("holes", ofKind(extents, Extent.Kind.HOLE));
            extents("tails", ofKind(extents, Extent.Kind.TAIL));
        });
    }

    private void blocks(List<Block> blocks) {
        json.key("offset").numbers(blocks.size(), i -> blocks.get(i).offset());
        json.key("bytes").numbers(blocks.size(), i -> blocks.get(i).bytes());
        json.key("tag").numbers(blocks.size(), i -> index(blocks.get(i).tag()));
        json.key("ageFrames").numbers(blocks.size(), i -> blocks.get(i).ageFrames());
    }

    private void extents(String name, List<Extent> extents) {
        json.key(name).object(() -> {
            json.key("offset").numbers(extents.size(), i -> extents.get(i).offset());
            json.key("bytes").numbers(extents.size(), i -> extents.get(i).bytes());
        });
    }

    private void history(MemoryHistory history, int heap, HeapPicture picture) {
        long[] frames = history.frames();
        json.key("frame").numbers(frames.length, i -> frames[i]);
        json.key("liveBytes").numbers(history.values(heap, Figure.LIVE_BYTES));
        json.key("reservedBytes").numbers(history.values(heap, Figure.RESERVED_BYTES));
        json.key("fragmentation").numbers(history.values(heap, Figure.FRAGMENTATION));
        json.key("waste").numbers(history.values(heap, Figure.WASTE));
        if (picture.kind().equals("frame")) {
            json.key("usedBytes").numbers(history.values(heap, Figure.USED_BYTES));
        }
        json.put("samplesPerPoint", history.samplesPerPoint());
        if (frames.length > 0) {
            PeakTime peak = history.peakTime(heap, picture.stats().peakLiveBytes());
            json.key("peak")
                    .object(() -> json.put("point", peak.sample / history.samplesPerPoint())
                            .put("frame", peak.frame)
                            .put("afterFrame", peak.afterFrame)
                            .put("sampled", peak.sampled));
        }
    }

    private static List<Extent> ofKind(List<Extent> extents, Extent.Kind kind) {
        return extents.stream().filter(extent -> extent.kind() == kind).toList();
    }

    private int index(@Nullable Tag tag) {
        return tag == null ? -1 : tagIndexes.getOrDefault(tag, -1);
    }
}
