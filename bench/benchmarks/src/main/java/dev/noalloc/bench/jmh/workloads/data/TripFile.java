package dev.noalloc.bench.jmh.workloads.data;

import dev.noalloc.bench.jmh.workloads.data.Streets.Trip;
import java.nio.file.Path;
import java.util.List;

/** Reads the Moving AI Lab's scenario format: {@code version 1}, and then a line for each trip. */
final class TripFile {
    private static final List<String> FIELDS =
            List.of("bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length");

    private TripFile() {}

    static List<Trip> read(Path file, StreetMap map) {
        List<Line> lines = Line.allOf(file);
        if (!lines.getFirst().text().matches("(?i)version\\s+1(\\.0)?")) {
            throw lines.getFirst().expected("\"version 1\"");
        }
        return lines.stream().skip(1).map(line -> trip(line, map)).toList();
    }

    private static Trip trip(Line line, StreetMap map) {
        if (line.words().size() != FIELDS.size()) {
            throw line.error("expected the " + FIELDS.size() + " fields \"" + String.join(", ", FIELDS)
                    + "\" between tabs or spaces, but found " + line.words().size());
        }
        int width = number(line, "width", Integer.MAX_VALUE);
        int height = number(line, "height", Integer.MAX_VALUE);
        if (width != map.width() || height != map.height()) {
            throw line.error("the trip is for a map of " + width + " by " + height + ", but the map is " + map.width()
                    + " by " + map.height());
        }
        return new Trip(line.place(), cell(line, "start", map), cell(line, "goal", map), length(line));
    }

    private static int cell(Line line, String end, StreetMap map) {
        int cell = map.cellAt(number(line, end + " x", map.width() - 1), number(line, end + " y", map.height() - 1));
        if (map.walls().get(cell)) {
            throw line.error("the " + end + " is in a wall");
        }
        return cell;
    }

    private static int number(Line line, String field, int most) {
        return line.wholeNumber(field, line.words().get(FIELDS.indexOf(field)), 0, most);
    }

    private static double length(Line line) {
        String word = line.words().getLast();
        try {
            return Double.parseDouble(word);
        } catch (NumberFormatException e) {
            throw line.error("length is " + Line.quote(word) + ", not a number such as 2.41421356");
        }
    }
}
