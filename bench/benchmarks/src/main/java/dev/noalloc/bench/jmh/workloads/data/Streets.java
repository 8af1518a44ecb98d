package dev.noalloc.bench.jmh.workloads.data;

import dev.noalloc.bench.cli.CommandException;
import java.util.List;

/** A map, and trips on it whose shortest lengths are known. A diagonal step costs √2, and may not cut a corner. */
public record Streets(StreetMap map, List<Trip> trips) {
    private static final double TOLERANCE = 1e-6;

    /**
     * From one cell to another.
     *
     * @param place where the trip is listed, for errors
     */
    public record Trip(String place, int start, int goal, double length) {}

    /** A way to find shortest paths. */
    public interface Search {
        /** Returns infinity if there is no path. */
        double length(int start, int goal);
    }

    /** Throws unless the search gives every trip its length, and describes the result. */
    public String check(Search search) {
        for (Trip trip : trips) {
            double found = search.length(trip.start(), trip.goal());
            if (!(Math.abs(found - trip.length()) <= TOLERANCE)) {
                throw new CommandException(trip.place() + ": the listed length is " + trip.length() + ", but "
                        + (Double.isInfinite(found) ? "the map has no such path" : "the search found " + found));
            }
        }
        return trips.size() + " paths of the listed lengths";
    }
}
