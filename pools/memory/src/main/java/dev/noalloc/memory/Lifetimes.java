package dev.noalloc.memory;

import dev.noalloc.memory.Blame.Advice;
import dev.noalloc.memory.Blame.Culprit;
import dev.noalloc.memory.Blame.Home;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads from the tags' totals which of them would suit another kind of heap. */
final class Lifetimes {
    /** Fewer short lives than this are chance, not a habit. */
    private static final int MIN_SHORT_LIVES = 8;

    private Lifetimes() {}

    static List<Advice> advise(GeneralBlocks blocks, List<Culprit> culprits) {
        if (blocks.labels.clock() == 0) {
            return List.of();
        }
        Map<Tag, Long> oldBlocks = new HashMap<>();
        boolean anyUntagged = false;
        for (int slot = 0; slot < blocks.slots(); slot++) {
            Tag tag = blocks.labels.tag(slot);
            anyUntagged |= tag == null && blocks.keyOf(slot) != 0;
            if (tag != null && blocks.labels.age(slot) >= MemoryManager.TEMP_JOB_FRAMES) {
                oldBlocks.merge(tag, 1L, Long::sum);
            }
        }
        List<TagStats> tags = blocks.labels.allTotals();
        boolean anyLongLived =
                anyUntagged || !oldBlocks.isEmpty() || tags.stream().anyMatch(totals -> totals.freedLater() > 0);

        long allFrees = tags.stream().mapToLong(Lifetimes::frees).sum();
        List<Advice> advice = new ArrayList<>();
        for (Culprit culprit : culprits) {
            Tag tag = culprit.tag();
            if (tag != null && oldBlocks.containsKey(tag) && madeFewHoles(blocks.labels.totalsFor(tag), allFrees)) {
                advice.add(advice(blocks.labels.totalsFor(tag), Home.OWN_HEAP, oldBlocks));
            }
        }
        tags.stream()
                .filter(totals -> anyLongLived && shortLived(totals) >= MIN_SHORT_LIVES)
                .sorted(Comparator.comparingLong(totals -> -shortLived(totals)))
                .map(totals -> advice(totals, totals.freedInFourFrames() == 0 ? Home.TEMP : Home.TEMP_JOB, oldBlocks))
                .forEach(advice::add);
        return advice.stream().limit(Blame.MAX_ENTRIES).toList();
    }

    /** Whether the tag has freed too little to have made the holes that it keeps apart. Untagged frees are unknown. */
    private static boolean madeFewHoles(TagStats totals, long allFrees) {
        return 4 * frees(totals) < totals.liveBlocks() || 10 * frees(totals) < allFrees;
    }

    private static long frees(TagStats totals) {
        return shortLived(totals) + totals.freedLater();
    }

    private static long shortLived(TagStats totals) {
        return totals.freedInOneFrame() + totals.freedInFourFrames();
    }

    private static Advice advice(TagStats totals, Home home, Map<Tag, Long> oldBlocks) {
        long longLived = totals.freedLater() + oldBlocks.getOrDefault(totals.tag(), 0L);
        return new Advice(totals.tag(), home, shortLived(totals), longLived);
    }
}
