package dev.noalloc.bench.jmh.workloads.data;

import java.nio.file.Path;
import java.util.List;

/** Reads the Moving AI Lab's map format: four lines of header, and then a character for each cell. */
final class MapFile {
    private static final List<String> HEADER = List.of("type octile", "height N", "width N", "map");
    private static final String STREETS = ".GS";
    private static final String WALLS = "@OTW";
    private static final int MAX_SIDE = 4096;

    private MapFile() {}

    static StreetMap read(Path file) {
        List<Line> lines = Line.allOf(file);
        checkHeader(lines);
        int height = side(lines.get(1));
        int width = side(lines.get(2));
        StreetMap map = StreetMap.solid(width, height);
        List<Line> rows = lines.subList(HEADER.size(), lines.size());
        for (int y = 0; y < Math.min(height, rows.size()); y++) {
            readRow(rows.get(y), y, map);
        }
        if (rows.size() != height) {
            Line last = rows.size() < height ? lines.getLast() : rows.get(height);
            throw last.error("the map has " + rows.size() + " rows, but its height is " + height);
        }
        return map;
    }

    private static void checkHeader(List<Line> lines) {
        for (int i = 0; i < HEADER.size(); i++) {
            String wanted = HEADER.get(i);
            if (i == lines.size()) {
                throw lines.getLast().error("the file ends before " + Line.quote(wanted));
            }
            if (!lines.get(i)
                    .text()
                    .matches("(?i)" + wanted.replace(" ", "\\s+").replace("N", "\\S+"))) {
                throw lines.get(i).expected(Line.quote(wanted));
            }
        }
    }

    private static int side(Line line) {
        return line.wholeNumber(line.words().get(0), line.words().get(1), 1, MAX_SIDE);
    }

    private static void readRow(Line line, int y, StreetMap map) {
        String row = line.text();
        if (row.length() != map.width()) {
            throw line.error("the row has " + row.length() + " cells, but the map's width is " + map.width());
        }
        for (int x = 0; x < row.length(); x++) {
            char cell = row.charAt(x);
            if (STREETS.indexOf(cell) >= 0) {
                map.walls().clear(map.cellAt(x, y));
            } else if (WALLS.indexOf(cell) < 0) {
                throw line.error("cell " + (x + 1) + " is " + Line.quote(String.valueOf(cell)) + "; a street is one of "
                        + Line.quote(STREETS) + ", and a wall one of " + Line.quote(WALLS));
            }
        }
    }
}
