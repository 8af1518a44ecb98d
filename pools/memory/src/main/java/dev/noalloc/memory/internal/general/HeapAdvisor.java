package dev.noalloc.memory.internal.general;

import dev.noalloc.memory.Blame.Advice;
import dev.noalloc.memory.Blame.Culprit;
import dev.noalloc.memory.Blame.Home;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.block.TagTotals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out from the tags' totals which tags would suit another kind of heap. */
public final class HeapAdvisor {
    /** A tag needs this many short-lived blocks before they count as a pattern. */
    private static final int MIN_SHORT_LIVES = 8;

    /** A smaller gain is about what partly filled slabs leave in any heap. */
    private static final long MIN_GAIN_BYTES = 4 << 10;

    private HeapAdvisor() {}

    public static List<Advice> advise(GeneralAllocator allocator, List<Culprit> culprits) {
        if (allocator.tags.clock() == 0) {
            return List.of();
        }
        Map<Tag, Long> oldBlocks = new HashMap<>();
        boolean anyUntagged = false;
        for (int slot = 0; slot < allocator.slots(); slot++) {
            Tag tag = allocator.tags.tag(slot);
            anyUntagged |= tag == null && allocator.keyOf(slot) != 0;
            if (tag != null && allocator.tags.age(slot) >= Limits.TEMP_JOB_FRAMES) {
                oldBlocks.merge(tag, 1L, Long::sum);
            }
        }
        List<TagTotals> tags = allocator.tags.allTotals();
        boolean anyLongLived =
                anyUntagged || !oldBlocks.isEmpty() || tags.stream().anyMatch(totals -> totals.freedLater() > 0);

        long allFrees = tags.stream().mapToLong(HeapAdvisor::frees).sum();
        long leastGain = Math.max(MIN_GAIN_BYTES, allocator.liveBytes() / 100);
        List<Advice> advice = new ArrayList<>();
        for (Culprit culprit : culprits) {
            Tag tag = culprit.tag();
            if (tag != null
                    && culprit.gainBytes() >= leastGain
                    && oldBlocks.containsKey(tag)
                    && madeFewHoles(allocator.tags.totalsFor(tag), allFrees)) {
                advice.add(advice(allocator.tags.totalsFor(tag), Home.OWN_HEAP, oldBlocks));
            }
        }
        tags.stream()
                .filter(totals -> anyLongLived && shortLived(totals) >= MIN_SHORT_LIVES)
                .sorted(Comparator.comparingLong(totals -> -shortLived(totals)))
                .map(totals -> advice(totals, totals.freedInFourFrames() == 0 ? Home.TEMP : Home.TEMP_JOB, oldBlocks))
                .forEach(advice::add);
        return advice.stream().limit(Limits.MAX_BLAME_ENTRIES).toList();
    }

    /**
     * Whether the tag has freed too few blocks to have made the holes around its blocks. Frees of untagged blocks are
     * not counted.
     */
    private static boolean madeFewHoles(TagTotals totals, long allFrees) {
        return 4 * frees(totals) < totals.liveBlocks() || 10 * frees(totals) < allFrees;
    }

    private static long frees(TagTotals totals) {
        return shortLived(totals) + totals.freedLater();
    }

    private static long shortLived(TagTotals totals) {
        return totals.freedInOneFrame() + totals.freedInFourFrames();
    }

    private static Advice advice(TagTotals totals, Home home, Map<Tag, Long> oldBlocks) {
        long longLived = totals.freedLater() + oldBlocks.getOrDefault(totals.tag(), 0L);
        return new Advice(totals.tag(), home, shortLived(totals), longLived);
    }
}
