package dev.noalloc.bench.jmh.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.bench.jmh.workloads.data.DataFolder;
import dev.noalloc.bench.jmh.workloads.data.Generated;
import dev.noalloc.bench.jmh.workloads.data.Streets;
import dev.noalloc.memory.MemoryManager;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreetFilesTest {
    private static final String NAME = DataFolder.STREETS;
    private static final String MAP = "type octile\nheight 3\nwidth 5\nmap\n.@.T.\nS..@.\n.G.@.\n";

    /** The first trip would be 2.83 long if it could cut corners. */
    private static final String TRIPS = "version 1\n0\ta.map\t5\t3\t0\t0\t2\t0\t4\n0 a.map 5 3 0 0 2 2 3.41421356\n";

    @TempDir
    Path folder;

    private final StringWriter log = new StringWriter();

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", " \t\n", "\n\n"})
    void bothSearchesFindTheListedLengthsHoweverTheFilesAreSaved(String lineEnd) throws IOException {
        write(
                "\uFEFF" + (MAP + "\n").replace("\n", lineEnd),
                "\uFEFF" + TRIPS.strip().replace("\n", lineEnd));
        Streets streets = new DataFolder(folder).streets(NAME);

        try (MemoryManager memory = MemoryManager.create()) {
            assertThat(streets.check(new StreetPaths.OnNoalloc(memory.temp(), streets.map())::length))
                    .isEqualTo(streets.check(new StreetPaths.OnFastutil(streets.map())::length))
                    .isEqualTo("2 paths of the listed lengths");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            octile     | tile       | .map:1: expected UTF-8 text with "type octile", but found "type tile"
            height 3   | height x   | .map:2: height is "x", not a whole number
            height 3   | height 4   | .map:7: the map has 3 rows, but its height is 4
            height 3   | height 2   | .map:7: the map has 3 rows, but its height is 2
            S..@.      | S..@       | .map:6: the row has 4 cells, but the map's width is 5
            S..@.      | S.x@.      | .map:6: cell 3 is "x"
            version 1  | version 2  | .scen:1: expected UTF-8 text with "version 1"
            0 a.map    | a.map      | .scen:3: expected the 9 fields
            map 5 3    | map 6 3    | .scen:3: the trip is for a map of 6 by 3, but the map is 5 by 3
            0 0 2 2    | 0 3 2 2    | .scen:3: start y is 3; it must be from 0 to 2
            0 0 2 2    | 0 0 3 2    | .scen:3: the goal is in a wall
            0 0 2 2    | 0 0 4 2    | .scen:3: the listed length is 3.41421356, but the map has no such path
            3.41421356 | 3,41421356 | .scen:3: length is "3,41421356", not a number
            3.41421356 | 3.4142     | .scen:3: the listed length is 3.4142, but the search found 3.41421356
            3.41421356 | NaN        | .scen:3: the listed length is NaN
            a.map      | b.map      | .scen: the result is "2 paths of the listed lengths", but the published file
            """)
    void aFaultIsNamedBeforeAnyMeasuring(String right, String wrong, String error) throws IOException {
        write(MAP.replace(right, wrong), TRIPS.replace(right, wrong));

        assertThatThrownBy(this::check).hasMessageContaining(error);
    }

    @Test
    void aFolderWithNeitherFileGetsTheGeneratedMapButOneAloneIsAnError() throws IOException {
        assertThat(check()).isEqualTo(Generated.NAME);
        assertThat(log.toString()).contains(NAME + ": no such file, so A* runs on a generated street map");

        Files.writeString(folder.resolve(NAME), MAP);
        assertThatThrownBy(this::check).hasMessageContaining(NAME + ".scen: no such file");
    }

    private String check() {
        return RealInput.checkStreets(new DataFolder(folder), new PrintWriter(log));
    }

    private void write(String map, String trips) throws IOException {
        Files.writeString(folder.resolve(NAME), map);
        Files.writeString(folder.resolve(NAME + DataFolder.TRIPS_SUFFIX), trips);
    }
}
