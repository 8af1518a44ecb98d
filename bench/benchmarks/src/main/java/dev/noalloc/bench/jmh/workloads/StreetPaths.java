package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.bench.jmh.workloads.data.DataFolder;
import dev.noalloc.bench.jmh.workloads.data.Generated;
import dev.noalloc.bench.jmh.workloads.data.GeneratedTown;
import dev.noalloc.bench.jmh.workloads.data.StreetMap;
import dev.noalloc.bench.jmh.workloads.data.Streets;
import dev.noalloc.bench.jmh.workloads.data.Streets.Trip;
import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeDoubleArray;
import dev.noalloc.collections.NativeIntPriorityQueue;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/**
 * A* with diagonal steps. Each form must first find the listed length of every trip, and is then timed on trips spread
 * evenly over the list. Both break ties by order of arrival, so they visit the same cells in the same order.
 */
@Row(group = "workloads", title = "A* on a street map, per path")
@OperationsPerInvocation(StreetPaths.PATHS)
public class StreetPaths extends Duel {
    static final int PATHS = 16;

    private static final double DIAGONAL = Math.sqrt(2);
    private static final int[] MOVES_X = {1, -1, 0, 0, 1, 1, -1, -1};
    private static final int[] MOVES_Y = {0, 0, 1, -1, 1, -1, 1, -1};

    @Param(Generated.NAME)
    public String map = Generated.NAME;

    @Benchmark
    @Ours("NativeIntPriorityQueue + NativeBitSet")
    public long noalloc() {
        return step.getAsLong();
    }

    @Benchmark
    @Peer("fastutil LongHeapPriorityQueue + BitSet")
    public long fastutil() {
        return step.getAsLong();
    }

    @Override
    LongSupplier onNoalloc(Heap heap) {
        return stepOf(streets -> new OnNoalloc(heap, streets));
    }

    @Override
    LongSupplier onPeer() {
        return stepOf(OnFastutil::new);
    }

    /** The step returns a hash of the lengths and of the numbers of cells visited. */
    private LongSupplier stepOf(Function<StreetMap, Finder> form) {
        Streets streets = map.equals(Generated.NAME)
                ? GeneratedTown.streets()
                : DataFolder.ofThisJvm().streets(map);
        Finder finder = form.apply(streets.map());
        streets.check(finder::length);
        List<Trip> trips = streets.trips();
        return () -> {
            long result = 0;
            for (int i = 0; i < PATHS; i++) {
                Trip trip = trips.get((2 * i + 1) * trips.size() / (2 * PATHS));
                result = 3 * result + (long) finder.length(trip.start(), trip.goal()) + finder.visited;
            }
            return result;
        };
    }

    abstract static class Finder {
        final int stride;
        int visited;

        Finder(StreetMap map) {
            stride = map.stride();
        }

        abstract double length(int start, int goal);

        /** The length of a path through a cell that is so far from the goal, as a float so that the peer can pack it. */
        static float estimate(double cost, int dx, int dy) {
            int across = Math.abs(dx);
            int down = Math.abs(dy);
            return (float) (cost + Math.max(across, down) + (DIAGONAL - 1) * Math.min(across, down));
        }
    }

    static final class OnNoalloc extends Finder {
        private final NativeBitSet walls;
        private final NativeBitSet closed;
        private final NativeDoubleArray costs;
        private final NativeIntPriorityQueue open;

        OnNoalloc(Heap heap, StreetMap map) {
            super(map);
            walls = NativeBitSet.allocate(heap, map.cells());
            map.walls().stream().forEach(walls::set);
            closed = NativeBitSet.allocate(heap, map.cells());
            costs = NativeDoubleArray.allocate(heap, map.cells());
            open = NativeIntPriorityQueue.allocate(heap, 16);
        }

        @Override
        double length(int start, int goal) {
            open.clear();
            closed.setAll(walls);
            costs.fill(Double.POSITIVE_INFINITY);
            costs.set(start, 0);
            open.add(start, 0);
            for (visited = 0; !open.isEmpty(); ) {
                int cell = open.removeFirst();
                if (cell == goal) {
                    break;
                }
                if (!closed.get(cell)) {
                    expand(cell, goal);
                    visited++;
                }
            }
            return costs.get(goal);
        }

        private void expand(int cell, int goal) {
            closed.set(cell);
            int toGoalX = goal % stride - cell % stride;
            int toGoalY = goal / stride - cell / stride;
            for (int move = 0; move < MOVES_X.length; move++) {
                int dx = MOVES_X[move];
                int dy = MOVES_Y[move];
                int next = cell + dy * stride + dx;
                boolean diagonal = dx != 0 && dy != 0;
                if (closed.get(next) || (diagonal && (walls.get(cell + dx) || walls.get(next - dx)))) {
                    continue;
                }
                double cost = costs.get(cell) + (diagonal ? DIAGONAL : 1);
                if (cost < costs.get(next)) {
                    costs.set(next, cost);
                    open.add(next, estimate(cost, toGoalX - dx, toGoalY - dy));
                }
            }
        }
    }

    /** An entry of the heap is one {@code long}: the priority's bits, and the arrival, which leads to the cell. */
    static final class OnFastutil extends Finder {
        private final BitSet walls;
        private final BitSet closed;
        private final double[] costs;
        private final LongHeapPriorityQueue open = new LongHeapPriorityQueue();
        private final IntArrayList arrivals = new IntArrayList();

        OnFastutil(StreetMap map) {
            super(map);
            walls = map.walls();
            closed = new BitSet(map.cells());
            costs = new double[map.cells()];
        }

        @Override
        double length(int start, int goal) {
            open.clear();
            arrivals.clear();
            closed.clear();
            closed.or(walls);
            Arrays.fill(costs, Double.POSITIVE_INFINITY);
            costs[start] = 0;
            add(start, 0);
            for (visited = 0; !open.isEmpty(); ) {
                int cell = arrivals.getInt((int) open.dequeueLong());
                if (cell == goal) {
                    break;
                }
                if (!closed.get(cell)) {
                    expand(cell, goal);
                    visited++;
                }
            }
            return costs[goal];
        }

        private void expand(int cell, int goal) {
            closed.set(cell);
            int toGoalX = goal % stride - cell % stride;
            int toGoalY = goal / stride - cell / stride;
            for (int move = 0; move < MOVES_X.length; move++) {
                int dx = MOVES_X[move];
                int dy = MOVES_Y[move];
                int next = cell + dy * stride + dx;
                boolean diagonal = dx != 0 && dy != 0;
                if (closed.get(next) || (diagonal && (walls.get(cell + dx) || walls.get(next - dx)))) {
                    continue;
                }
                double cost = costs[cell] + (diagonal ? DIAGONAL : 1);
                if (cost < costs[next]) {
                    costs[next] = cost;
                    add(next, estimate(cost, toGoalX - dx, toGoalY - dy));
                }
            }
        }

        private void add(int cell, float priority) {
            open.enqueue((long) Float.floatToRawIntBits(priority) << Integer.SIZE | arrivals.size());
            arrivals.add(cell);
        }
    }
}
