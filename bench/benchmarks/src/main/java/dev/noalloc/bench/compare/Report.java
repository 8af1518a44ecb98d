package dev.noalloc.bench.compare;

import static dev.noalloc.bench.cli.Table.number;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.noalloc.bench.cli.Json;
import dev.noalloc.bench.cli.Table;
import dev.noalloc.bench.compare.Contender.Role;
import dev.noalloc.bench.results.Line;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row's measurements, each with its ratio to ours at the same parameters. */
record Report(Comparison row, List<Measurement> measurements) {
    List<Line> lines() {
        return measurements.stream().map(this::line).toList();
    }

    void printJson(PrintWriter out) {
        byParameters().values().forEach(lines -> lines.forEach(line -> out.println(Json.line(line))));
    }

    void printTables(PrintWriter out) {
        byParameters().forEach((parameters, lines) -> {
            out.println(row.group() + ": " + row.title() + describe(parameters));
            Table table = lines.getFirst().slowestLaunchOverMedian() == null
                    ? new Table("", "ns/op", "min to max", "ratio", "B/op")
                    : new Table("", "ns/op", "min to max", "ratio", "B/op", "slowest launch");
            for (Line line : lines) {
                Double ratio = line.ratio();
                List<String> cells = new ArrayList<>(List.of(
                        (line.ours() ? "* " : line.limit() ? "= " : "  ") + line.name(),
                        nanos(line.nanosPerOperation()),
                        nanos(line.minNanosPerOperation()) + " to " + nanos(line.maxNanosPerOperation()),
                        ratio == null ? "-" : number(ratio, 2),
                        number(line.bytesPerOperation(), 1)));
                Double slowestLaunch = line.slowestLaunchOverMedian();
                if (slowestLaunch != null) {
                    cells.add(number(slowestLaunch, 2));
                }
                table.add(cells.toArray(String[]::new));
            }
            table.print(out);
            out.println();
        });
    }

    private Map<Map<String, String>, List<Line>> byParameters() {
        return lines().stream().collect(groupingBy(Line::parameters, LinkedHashMap::new, toList()));
    }

    private Line line(Measurement measured) {
        Contender contender = measured.contender();
        return new Line(
                row.group(),
                row.title(),
                measured.parameters(),
                contender.name(),
                contender.benchmark(),
                contender.role().isOurs(),
                contender.role() == Role.LIMIT,
                measured.nanos(),
                measured.minNanos(),
                measured.maxNanos(),
                ratio(measured),
                measured.bytes(),
                measured.slowestLaunch());
    }

    /** Null if ours was filtered out, failed, or does not take these parameters. */
    private @Nullable Double ratio(Measurement measured) {
        for (Measurement ours : measurements) {
            if (ours.contender().role() == Role.BASELINE && ours.parameters().equals(measured.parameters())) {
                return measured.nanos() / ours.nanos();
            }
        }
        return null;
    }

    private static String nanos(double nanos) {
        return number(nanos, nanos < 10 ? 2 : nanos < 1000 ? 1 : 0);
    }

    private static String describe(Map<String, String> parameters) {
        return parameters.isEmpty()
                ? ""
                : parameters.entrySet().stream()
                        .map(parameter -> parameter.getKey() + " = " + parameter.getValue())
                        .collect(joining(", ", " (", ")"));
    }
}
