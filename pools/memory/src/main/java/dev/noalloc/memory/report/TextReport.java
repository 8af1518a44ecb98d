package dev.noalloc.memory.report;

import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.Blame;
import dev.noalloc.memory.HeapStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A report as a short table: the heaps that have been used, their largest tags, and the top of the blame. */
final class TextReport {
    private static final int TAGS_A_HEAP = 5;
    private static final int BLAME_A_HEAP = 3;
    private static final List<String> HEADINGS =
            List.of("heap, tag", "blocks", "live", "peak", "free", "largest", "holes", "fragmentation", "waste");

    private TextReport() {}

    static String of(String title, long frame, List<HeapPicture> heaps) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        heaps.stream().filter(HeapPicture::wasUsed).forEach(heap -> addRows(heap, rows));
        StringBuilder out = new StringBuilder(printable(title) + ", frame " + frame + "\n");
        appendTable(rows, out);
        for (HeapPicture heap : heaps) {
            Blame blame = heap.blame();
            if (blame != null && !(blame.culprits().isEmpty() && blame.advice().isEmpty())) {
                out.append("\nblame in heap \"" + printable(heap.stats().name()) + "\":\n");
                Stream.concat(
                                blame.culprits().stream().limit(BLAME_A_HEAP),
                                blame.advice().stream().limit(BLAME_A_HEAP))
                        .forEach(line -> out.append("  " + printable(line.toString()) + "\n"));
            }
        }
        return out.toString();
    }

    private static void addRows(HeapPicture heap, List<List<String>> rows) {
        HeapStats stats = heap.stats();
        rows.add(List.of(
                printable(stats.name()),
                Long.toString(stats.liveBlocks()),
                format(stats.liveBytes()),
                format(stats.peakLiveBytes()),
                format(stats.freeBytes()),
                format(stats.largestFreeRangeBytes()),
                Long.toString(stats.holes()),
                String.format(Locale.ROOT, "%.2f", stats.fragmentation()),
                String.format(Locale.ROOT, "%.2f", stats.waste())));
        heap.tags().stream()
                .limit(TAGS_A_HEAP)
                .forEach(use -> rows.add(List.of(
                        "  " + printable(use.tag().name()),
                        Long.toString(use.liveBlocks()),
                        format(use.liveBytes()),
                        format(use.peakLiveBytes()))));
        if (heap.tags().size() > TAGS_A_HEAP) {
            rows.add(List.of("  and " + (heap.tags().size() - TAGS_A_HEAP) + " more"));
        }
    }

    private static void appendTable(List<List<String>> rows, StringBuilder out) {
        int[] widths = new int[HEADINGS.size()];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (List<String> row : rows) {
            out.append(row.getFirst());
            for (int i = 1; i < row.size(); i++) {
                int afterName = i == 1 ? widths[0] - row.getFirst().length() : 0;
                out.repeat(' ', afterName + 2 + widths[i] - row.get(i).length()).append(row.get(i));
            }
            out.append('\n');
        }
    }

    /** A name must not break a line or drive the terminal. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]", "?");
    }
}
