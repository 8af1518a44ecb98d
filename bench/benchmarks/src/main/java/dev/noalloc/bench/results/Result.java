package dev.noalloc.bench.results;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.noalloc.bench.cli.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** A row at one set of parameters, with a line for each contender. */
public record Result(List<Line> lines) {
    /** Gathers the lines of each row, in the order in which the rows first appear. */
    public static List<Result> of(List<Line> lines) {
        return lines.stream().collect(groupingBy(Result::keyOf, LinkedHashMap::new, toList())).values().stream()
                .map(Result::new)
                .toList();
    }

    static List<Object> keyOf(Line line) {
        return List.of(line.group(), line.row(), line.parameters());
    }

    String group() {
        return lines.getFirst().group();
    }

    String title() {
        return lines.getFirst().row();
    }

    /** Their values, or an empty text. */
    String parameters() {
        return lines.getFirst().parameters().values().stream()
                .map(value -> value.matches("[1-9][0-9]{3,17}") ? Table.number(Long.parseLong(value)) : value)
                .collect(joining(", "));
    }

    Optional<Line> ours() {
        return lines.stream().filter(Line::isBaseline).findFirst();
    }

    Optional<Line> fastestPeer() {
        return lines.stream()
                .filter(line -> !line.ours() && !line.limit())
                .min(comparingDouble(Line::nanosPerOperation));
    }
}
