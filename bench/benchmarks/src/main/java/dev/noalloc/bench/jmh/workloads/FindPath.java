package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntPriorityQueue;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A* between random cells of a grid with a wall round it, in which a fifth of the cells are walls. Both forms reuse their
 * containers, and break ties by order of arrival, so they visit the same cells in the same order.
 */
@Row(group = "workloads", title = "A* on a 256 by 256 grid, per path")
public class FindPath {
    private static final int SIDE_BITS = 8;
    private static final int SIDE = 1 << SIDE_BITS;
    private static final int CELLS = SIDE * SIDE;
    private static final int PATHS = 16;
    private static final int[] MOVES = {-1, 1, -SIDE, SIDE};

    public abstract static class Maze extends Polluted {
        final BitSet walls = new BitSet(CELLS);

        private final int[] ends;

        Maze() {
            SplittableRandom random = new SplittableRandom(1);
            for (int cell = 0; cell < CELLS; cell++) {
                boolean edge = (cell % SIDE) % (SIDE - 1) == 0 || (cell / SIDE) % (SIDE - 1) == 0;
                walls.set(cell, edge || random.nextInt(5) == 0);
            }
            ends = random.ints(0, CELLS)
                    .filter(cell -> !walls.get(cell))
                    .limit(2 * PATHS)
                    .toArray();
        }

        /** Returns the length of the path plus the number of cells visited, or 0 if there is none. */
        abstract int search(int start, int goal);

        final long searchAll() {
            long result = 0;
            for (int path = 0; path < PATHS; path++) {
                result = result * 31 + search(ends[2 * path], ends[2 * path + 1]);
            }
            return result;
        }

        static int distance(int from, int to) {
            return Math.abs((from & (SIDE - 1)) - (to & (SIDE - 1)))
                    + Math.abs((from >> SIDE_BITS) - (to >> SIDE_BITS));
        }
    }

    @SuppressWarnings("NullAway.Init") // JMH calls open().
    public static class OnNoalloc extends Maze {
        private MemoryManager memory;
        private NativeBitSet nativeWalls;
        private NativeBitSet closed;
        private NativeIntArray costs;
        private NativeIntPriorityQueue open;

        @Setup
        public void open() {
            memory = MemoryManager.create();
            nativeWalls = NativeBitSet.allocate(memory.persistent(), CELLS);
            walls.stream().forEach(nativeWalls::set);
            closed = NativeBitSet.allocate(memory.persistent(), CELLS);
            costs = NativeIntArray.allocate(memory.persistent(), CELLS);
            open = NativeIntPriorityQueue.allocate(memory.persistent(), SIDE);
        }

        @TearDown
        public void close() {
            memory.persistent().freeAll();
            memory.close();
        }

        @Override
        int search(int start, int goal) {
            open.clear();
            closed.setAll(nativeWalls);
            costs.fill(Integer.MAX_VALUE);
            costs.set(start, 0);
            open.add(start, 0);
            for (int visited = 0; !open.isEmpty(); ) {
                int cell = open.removeFirst();
                if (cell == goal) {
                    return costs.get(goal) + visited;
                }
                if (!closed.get(cell)) {
                    expand(cell, goal);
                    visited++;
                }
            }
            return 0;
        }

        private void expand(int cell, int goal) {
            closed.set(cell);
            int cost = costs.get(cell) + 1;
            for (int move : MOVES) {
                int next = cell + move;
                if (!closed.get(next) && cost < costs.get(next)) {
                    costs.set(next, cost);
                    open.add(next, cost + distance(next, goal));
                }
            }
        }
    }

    /** The fastest way to use fastutil's heap: the priority, the arrival and the cell in one {@code long}. */
    public static class OnFastutil extends Maze {
        private static final int ARRIVAL_SHIFT = 2 * SIDE_BITS;
        private static final int PRIORITY_SHIFT = 40;

        private final BitSet closed = new BitSet(CELLS);
        private final int[] costs = new int[CELLS];
        private final LongHeapPriorityQueue open = new LongHeapPriorityQueue(SIDE);
        private long arrivals;

        @Override
        int search(int start, int goal) {
            open.clear();
            arrivals = 0;
            closed.clear();
            closed.or(walls);
            Arrays.fill(costs, Integer.MAX_VALUE);
            costs[start] = 0;
            open.enqueue(start);
            for (int visited = 0; !open.isEmpty(); ) {
                int cell = (int) open.dequeueLong() & (CELLS - 1);
                if (cell == goal) {
                    return costs[goal] + visited;
                }
                if (!closed.get(cell)) {
                    expand(cell, goal);
                    visited++;
                }
            }
            return 0;
        }

        private void expand(int cell, int goal) {
            closed.set(cell);
            int cost = costs[cell] + 1;
            for (int move : MOVES) {
                int next = cell + move;
                if (!closed.get(next) && cost < costs[next]) {
                    costs[next] = cost;
                    long priority = (long) cost + distance(next, goal);
                    open.enqueue(priority << PRIORITY_SHIFT | arrivals++ << ARRIVAL_SHIFT | next);
                }
            }
        }
    }

    @Benchmark
    @OperationsPerInvocation(PATHS)
    @Ours("NativeIntPriorityQueue + NativeBitSet")
    public long noalloc(OnNoalloc maze) {
        return maze.searchAll();
    }

    @Benchmark
    @OperationsPerInvocation(PATHS)
    @Peer("fastutil LongHeapPriorityQueue + BitSet")
    public long fastutil(OnFastutil maze) {
        return maze.searchAll();
    }
}
