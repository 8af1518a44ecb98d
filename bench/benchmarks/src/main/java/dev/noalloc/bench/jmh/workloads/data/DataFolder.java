package dev.noalloc.bench.jmh.workloads.data;

import static java.util.Objects.requireNonNull;

import dev.noalloc.bench.cli.CommandException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that {@code --data} names, and the results that its files are known to give. */
public record DataFolder(Path path) {
    /** The system property that tells a measured JVM the folder. */
    public static final String PROPERTY = "noalloc.bench.data";

    /** The files of order messages. */
    public static final List<String> FEEDS = List.of("aapl-messages.csv");

    /** The files of cache keys. */
    public static final List<String> TRACES = List.of("web07.trace", "web12.trace");

    /** The street map. */
    public static final String STREETS = "Berlin_0_256.map";

    /** Added to a map's name, it gives the file of trips on that map. */
    public static final String TRIPS_SUFFIX = ".scen";

    private static final Map<String, String> EXPECTED = Map.of(
            "aapl-messages.csv",
                    "84 skipped, 349624 shares executed, 380 orders left, best bid 10 at 5856900, best ask 100 at 5859500",
            "web07.trace", "38368 hits",
            "web12.trace", "61882 hits",
            "Berlin_0_256.map.scen", "930 paths of the listed lengths");

    /** Returns the folder of this measured JVM. */
    public static DataFolder ofThisJvm() {
        return new DataFolder(Path.of(requireNonNull(System.getProperty(PROPERTY), "real input needs --data")));
    }

    /** Reads one of {@link #FEEDS}. */
    public Message[] messages(String name) {
        return MessageFile.read(find(name));
    }

    /** Reads one of {@link #TRACES}. */
    public int[] keys(String name) {
        return KeyFile.read(find(name));
    }

    /** Whether the folder has a map of this name or its trips. */
    public boolean hasStreets(String name) {
        return lookUp(name).or(() -> lookUp(name + TRIPS_SUFFIX)).isPresent();
    }

    /** Reads a map and its trips. */
    public Streets streets(String name) {
        StreetMap map = MapFile.read(find(name));
        return new Streets(map, TripFile.read(find(name + TRIPS_SUFFIX), map));
    }

    /** Throws unless {@code result} is the one that the file is known to give. */
    public void requireExpected(String name, String result) {
        if (!result.equals(EXPECTED.get(name))) {
            throw new CommandException(find(name) + ": the result is \"" + result
                    + "\", but the published file gives \"" + EXPECTED.get(name) + "\"");
        }
    }

    private Path find(String name) {
        if (!Files.isDirectory(path)) {
            throw new CommandException(path + ": no such folder; --data takes the folder that holds " + name);
        }
        return lookUp(name)
                .orElseThrow(
                        () -> new CommandException(path.resolve(name) + ": no such file, with or without .gz or .xz"));
    }

    private Optional<Path> lookUp(String name) {
        return Stream.of("", ".gz", ".xz")
                .map(suffix -> path.resolve(name + suffix))
                .filter(Files::exists)
                .findFirst();
    }
}
