package dev.noalloc.bench.results;

import static dev.noalloc.bench.cli.Table.number;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** The tables of the manual. A ratio is our time over the other's, so below 1 ours is faster. */
public final class Markdown {
    private Markdown() {}

    /** Prints a table for each group. */
    public static void print(List<Result> rows, PrintWriter out) {
        rows.stream().collect(groupingBy(Result::group, TreeMap::new, toList())).forEach((group, members) -> {
            out.printf("### %s%n%n", group);
            out.println("| Work | noalloc | Fastest peer | Ratio | *Limit*, or other peer (ratio) |");
            out.println("|---|---|---|---|---|");
            members.forEach(row -> out.println(line(row)));
            out.println();
        });
    }

    private static String line(Result row) {
        List<Line> forms = row.lines().stream().filter(Line::ours).toList();
        Optional<Line> peer = row.fastestPeer();
        List<String> cells = List.of(
                escape(row.title() + (row.parameters().isEmpty() ? "" : " (" + row.parameters() + ")")),
                forms.stream()
                        .map(form -> forms.size() > 1 ? named(form) : time(form))
                        .collect(joining("<br>")),
                peer.map(Markdown::named).orElse(""),
                peer.stream()
                        .flatMap(other -> forms.stream().map(form -> ratio(form, other)))
                        .collect(joining("<br>")),
                row.lines().stream()
                        .filter(line -> !line.ours() && !peer.equals(Optional.of(line)))
                        .map(line -> further(row, line))
                        .collect(joining("<br>")));
        return "| " + String.join(" | ", cells) + " |";
    }

    private static String further(Result row, Line other) {
        String text = named(other)
                + row.ours().map(ours -> " (" + ratio(ours, other) + ")").orElse("");
        return other.limit() ? "*" + text + "*" : text;
    }

    private static String named(Line line) {
        return escape(line.name()) + ": " + time(line);
    }

    private static String time(Line line) {
        double nanos = line.nanosPerOperation();
        if (nanos >= 1e6) {
            return number(nanos / 1e6, 1) + " ms";
        }
        if (nanos >= 1e4) {
            return number(nanos / 1e3, 0) + " µs";
        }
        return number(nanos, nanos >= 10 ? 0 : nanos >= 1 ? 1 : nanos >= 0.1 ? 2 : 3) + " ns";
    }

    private static String ratio(Line ours, Line other) {
        double ratio = ours.nanosPerOperation() / other.nanosPerOperation();
        return number(ratio, ratio >= 10 ? 0 : 2);
    }

    private static String escape(String text) {
        return text.replaceAll("[*|<]", "\\\\$0");
    }
}
