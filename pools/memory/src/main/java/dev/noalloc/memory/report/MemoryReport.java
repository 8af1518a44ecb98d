package dev.noalloc.memory.report;

import dev.noalloc.memory.MemoryManager;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A manager's heaps at one moment: every block and hole, the totals of each tag, and the blame. It is immutable, so any
 * thread may write it out, also after the manager has closed.
 */
public final class MemoryReport {
    /** In the order that they run. */
    private static final List<String> SCRIPTS = List.of(
            "format.js",
            "dom.js",
            "tip.js",
            "heaps.js",
            "layout.js",
            "picture.js",
            "input.js",
            "map-paint.js",
            "map.js",
            "chart.js",
            "charts.js",
            "figures.js",
            "legend.js",
            "blame.js",
            "page.js");

    private final String json;
    private final String text;

    private MemoryReport(String title, MemoryManager memory, @Nullable MemoryHistory history) {
        Objects.requireNonNull(title, "title");
        long frame = memory.frame();
        List<HeapPicture> heaps =
                memory.heaps().stream().map(heap -> HeapPicture.of(heap, frame)).toList();
        json = JsonReport.of(title, frame, memory.tags(), heaps, history);
        text = TextReport.of(title, frame, heaps);
    }

    /**
     * Describes the heaps now, on the manager's thread. Allocates, and takes O(n log n) in the live blocks. The parts
     * about a shared heap may be of slightly different moments if other threads are using it.
     */
    public static MemoryReport of(String title, MemoryManager memory) {
        return new MemoryReport(title, memory, null);
    }

    /** As {@link #of(String, MemoryManager)} for the history's manager, with charts of the samples so far. */
    public static MemoryReport of(String title, MemoryHistory history) {
        return new MemoryReport(title, history.memory(), history);
    }

    /** The heap map: one page that needs no other file and no network. */
    public String toHtml() {
        // The data goes in last, so that no name in it can be taken for a placeholder.
        return resource("heap-map.html")
                .replace("/*style*/", resource("heap-map.css"))
                .replace(
                        "/*script*/",
                        SCRIPTS.stream().map(MemoryReport::resource).collect(Collectors.joining()))
                .replace("/*data*/", json);
    }

    /** All that the heap map shows. */
    public String toJson() {
        return json;
    }

    /** Writes JSON if the file's name ends in {@code .json}, the table if in {@code .txt}, and else the heap map. */
    public void writeTo(Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        Files.writeString(file, name.endsWith(".json") ? json : name.endsWith(".txt") ? text : toHtml());
    }

    private static String resource(String name) {
        // By its whole path: R8 moves this class to another package, and leaves the resources where they are.
        try (InputStream in = MemoryReport.class.getResourceAsStream("/dev/noalloc/memory/report/" + name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A short table of the heaps that have been used, their largest tags and the top of the blame. */
    @Override
    public String toString() {
        return text;
    }
}
