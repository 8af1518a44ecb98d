package dev.noalloc.memory.internal.diagnostics;

import static dev.noalloc.memory.internal.Sizes.count;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.LeakException;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.internal.block.Allocator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What was live as a manager closed and no root view led to, grouped by heap, tag and, in diagnostic mode, allocation site. */
public final class LeakReport {
    private static final int EXAMPLES_A_GROUP = 3;
    private static final int GROUPS_A_HEAP = 20;

    private static final class Group {
        final String title;
        final String site;
        final List<String> examples = new ArrayList<>();
        long blocks;
        long bytes;

        Group(String title, String site) {
            this.title = title;
            this.site = site;
        }
    }

    private final Reachable fromRoots;
    private final StringBuilder lines = new StringBuilder();
    private long blocks;
    private long bytes;

    public LeakReport(Reachable fromRoots) {
        this.fromRoots = fromRoots;
    }

    public void add(Allocator heap) {
        Map<String, Group> groups = new LinkedHashMap<>();
        for (int slot = 0, slots = heap.slots(); slot < slots; slot++) {
            if (heap.keyOf(slot) != 0 && !fromRoots.contains(heap, slot)) {
                Tag tag = heap.tags.tag(slot);
                String title = tag == null ? "untagged" : tag.toString();
                String site = heap.history(heap.handleOf(slot), "    ");
                Group group = groups.computeIfAbsent(title + site, key -> new Group(title, site));
                if (group.blocks++ < EXAMPLES_A_GROUP) {
                    group.examples.add(heap.describe(slot));
                }
                group.bytes += heap.requestedSize(slot);
                bytes += heap.requestedSize(slot);
                blocks++;
            }
        }
        groups.values().stream()
                .sorted(Comparator.comparingLong(group -> -group.bytes))
                .limit(GROUPS_A_HEAP)
                .forEach(group -> append(heap, group));
        if (groups.size() > GROUPS_A_HEAP) {
            lines.append("\n  " + heap + ": " + count(groups.size() - GROUPS_A_HEAP, "smaller group"));
        }
    }

    private void append(Allocator heap, Group group) {
        lines.append(
                "\n  " + heap + ", " + group.title + ": " + count(group.blocks, "block") + ", " + format(group.bytes));
        lines.append(group.site);
        group.examples.forEach(example -> lines.append("\n    ").append(example));
        if (group.blocks > EXAMPLES_A_GROUP) {
            lines.append("\n    and " + (group.blocks - EXAMPLES_A_GROUP) + " more");
        }
    }

    public void throwIfAny() {
        if (blocks > 0) {
            throw new LeakException(
                    count(blocks, "block") + " (" + format(bytes) + ") leaked; free them before close():" + lines,
                    blocks,
                    bytes);
        }
    }
}
