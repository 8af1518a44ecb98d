package dev.noalloc.bench.jmh.workloads.data;

import static java.util.Comparator.comparingDouble;

import dev.noalloc.bench.jmh.workloads.data.Streets.Trip;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** A repeatable street map of the real one's size. Its lengths come from Dijkstra's search, which is not measured. */
public final class GeneratedTown {
    private static final int SIDE = 256;
    private static final int BUILDINGS = 110;
    private static final int MAX_BUILDING_SIDE = 24;
    private static final int STARTS = 8;
    private static final int TRIPS_PER_START = 4;

    private record Visit(int cell, double length) {}

    private GeneratedTown() {}

    /** Returns the map, with its trips from the shortest to the longest, as in the real file. */
    public static Streets streets() {
        var random = new SplittableRandom(1);
        StreetMap map = map(random);
        List<Trip> trips = new ArrayList<>();
        for (int i = 0; i < STARTS; i++) {
            int start = random.ints(0, map.cells())
                    .filter(cell -> !map.walls().get(cell))
                    .findFirst()
                    .orElseThrow();
            double[] lengths = lengthsFrom(start, map);
            random.ints(0, map.cells())
                    .filter(goal -> Double.isFinite(lengths[goal]))
                    .limit(TRIPS_PER_START)
                    .forEach(goal -> trips.add(new Trip(Generated.NAME, start, goal, lengths[goal])));
        }
        trips.sort(comparingDouble(Trip::length));
        return new Streets(map, trips);
    }

    private static StreetMap map(SplittableRandom random) {
        StreetMap map = StreetMap.solid(SIDE, SIDE);
        for (int y = 0; y < SIDE; y++) {
            map.walls().clear(map.cellAt(0, y), map.cellAt(SIDE, y));
        }
        for (int i = 0; i < BUILDINGS; i++) {
            int width = random.nextInt(4, MAX_BUILDING_SIDE);
            int height = random.nextInt(4, MAX_BUILDING_SIDE);
            int left = random.nextInt(SIDE - width);
            int top = random.nextInt(SIDE - height);
            for (int y = top; y < top + height; y++) {
                map.walls().set(map.cellAt(left, y), map.cellAt(left + width, y));
            }
        }
        return map;
    }

    private static double[] lengthsFrom(int start, StreetMap map) {
        double[] lengths = new double[map.cells()];
        Arrays.fill(lengths, Double.POSITIVE_INFINITY);
        lengths[start] = 0;
        BitSet walls = map.walls();
        var open = new PriorityQueue<>(comparingDouble(Visit::length));
        for (Visit at = new Visit(start, 0); at != null; at = open.poll()) {
            for (int dy = -1; dy <= 1; dy++) {
                for (int dx = -1; dx <= 1; dx++) {
                    int next = at.cell() + dy * map.stride() + dx;
                    double length = at.length() + Math.sqrt(dx * dx + dy * dy);
                    boolean blocked = walls.get(next) || walls.get(next - dx) || walls.get(at.cell() + dx);
                    if (!blocked && length < lengths[next]) {
                        lengths[next] = length;
                        open.add(new Visit(next, length));
                    }
                }
            }
        }
        return lengths;
    }
}
