package dev.noalloc.bench.results;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import dev.noalloc.bench.cli.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** The files of {@code compare --json} that a command is given. */
final class ResultFiles {
    private static final Gson GSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "What compare --json printed. A row in a later file replaces the same row.")
    List<Path> paths = List.of();

    /** A row comes whole from one file, so that both sides of a ratio are of one run. */
    List<Result> read() {
        Map<List<Object>, Result> rows = new LinkedHashMap<>();
        for (Path file : paths) {
            Result.of(linesOf(file))
                    .forEach(row -> rows.put(Result.keyOf(row.lines().getFirst()), row));
        }
        if (rows.isEmpty()) {
            throw new CommandException("The files hold no results");
        }
        return List.copyOf(rows.values());
    }

    private static List<Line> linesOf(Path file) {
        List<String> texts;
        try {
            texts = Files.readAllLines(file);
        } catch (IOException e) {
            throw new CommandException(file + ": cannot read it: " + CommandException.reason(e), e);
        }
        List<Line> lines = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        for (int i = 0; i < texts.size(); i++) {
            if (texts.get(i).isBlank()) {
                continue;
            }
            String place = file + ":" + (i + 1);
            Line line = parse(texts.get(i), place);
            if (!seen.add(List.of(Result.keyOf(line), line.name()))) {
                throw new CommandException(
                        place + ": \"" + line.name() + "\" is in this row already; give each run a file of its own");
            }
            lines.add(line);
        }
        return lines;
    }

    private static Line parse(String text, String place) {
        String fault = place + ": not a line of bench/run compare --json";
        Line line;
        try {
            line = GSON.fromJson(text, Line.class);
        } catch (JsonParseException | NumberFormatException e) {
            throw new CommandException(fault + ", which prints one JSON object a line, with its figures as numbers", e);
        }
        if (line == null || !isWhole(line)) {
            throw new CommandException(
                    fault + ", which has group, row, parameters, name, benchmark and a nanosPerOperation above 0");
        }
        return line;
    }

    /** Gson leaves a missing key null or zero. */
    private static boolean isWhole(Line line) {
        return Stream.of(line.group(), line.row(), line.parameters(), line.name(), line.benchmark())
                        .allMatch(Objects::nonNull)
                && !line.parameters().containsValue(null)
                && line.nanosPerOperation() > 0;
    }
}
