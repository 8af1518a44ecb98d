package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.workloads.data.DataFolder;
import dev.noalloc.bench.jmh.workloads.data.Generated;
import dev.noalloc.bench.jmh.workloads.data.Streets;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;

/**
 * The real files of {@code compare --data}, once they are checked.
 *
 * @param parameters the values that replace those of the rows' JMH parameters
 */
public record RealInput(DataFolder folder, Map<String, List<String>> parameters) {
    /** Runs every file on a peer and logs its result, so that a bad one is found before any measuring. */
    public static RealInput check(DataFolder data, PrintWriter log) {
        for (String feed : DataFolder.FEEDS) {
            String result = new FeedPlayer(data.messages(feed), BookReplay.book("javaUtil")).playOnce();
            data.requireExpected(feed, result);
            log.println(feed + ": " + result + ", as expected");
        }
        for (String trace : DataFolder.TRACES) {
            String result = new TracePlayer(data.keys(trace), CacheReplay.cache("javaUtil")).playOnce();
            data.requireExpected(trace, result);
            log.println(trace + ": " + result + ", as expected");
        }
        String map = checkStreets(data, log);
        return new RealInput(data, Map.of("feed", DataFolder.FEEDS, "trace", DataFolder.TRACES, "map", List.of(map)));
    }

    /** Returns the name of the map to measure on. */
    static String checkStreets(DataFolder data, PrintWriter log) {
        String name = DataFolder.STREETS;
        if (!data.hasStreets(name)) {
            log.println(data.path().resolve(name) + ": no such file, so A* runs on a generated street map");
            return Generated.NAME;
        }
        Streets streets = data.streets(name);
        String result = streets.check(new StreetPaths.OnFastutil(streets.map())::length);
        data.requireExpected(name + DataFolder.TRIPS_SUFFIX, result);
        log.println(name + ": " + result + ", as expected");
        return name;
    }
}
