package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeByteArray;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntQueue;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Breadth-first search: a queue, and neighbours whose indexes depend on what it gives. */
@Row(group = "workloads", title = "flood: find distances in a maze of 256 by 256, per cell")
@OperationsPerInvocation(Flood.CELLS)
@Summarised
public class Flood extends Kernel {
    private static final int WIDTH = 256;
    static final int CELLS = WIDTH * WIDTH;
    private static final int START = CELLS / 2 + WIDTH / 2;
    private static final int[] MOVES = {1, -1, WIDTH, -WIDTH};
    private static final int FRONTIER = 4096;
    private static final byte UNSEEN = -1;

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var walls = Inputs.copyOf(heap, maze());
        var distances = NativeIntArray.allocate(heap, CELLS);
        var frontier = NativeIntQueue.allocate(heap, FRONTIER);
        return () -> flood(walls, distances, frontier);
    }

    private static long flood(NativeByteArray walls, NativeIntArray distances, NativeIntQueue frontier) {
        distances.fill(UNSEEN);
        distances.set(START, 0);
        frontier.addLast(START);
        long total = 0;
        while (!frontier.isEmpty()) {
            int cell = frontier.removeFirst();
            int distance = distances.get(cell);
            total += distance;
            for (int move : MOVES) {
                int next = cell + move;
                if (walls.get(next) == 0 && distances.get(next) == UNSEEN) {
                    distances.set(next, distance + 1);
                    frontier.addLast(next);
                }
            }
        }
        return total;
    }

    @Override
    LongSupplier inPlainJava() {
        byte[] walls = maze();
        int[] distances = new int[CELLS];
        var frontier = new IntArrayFIFOQueue(FRONTIER);
        return () -> flood(walls, distances, frontier);
    }

    private static long flood(byte[] walls, int[] distances, IntArrayFIFOQueue frontier) {
        Arrays.fill(distances, UNSEEN);
        distances[START] = 0;
        frontier.enqueue(START);
        long total = 0;
        while (!frontier.isEmpty()) {
            int cell = frontier.dequeueInt();
            int distance = distances[cell];
            total += distance;
            for (int move : MOVES) {
                int next = cell + move;
                if (walls[next] == 0 && distances[next] == UNSEEN) {
                    distances[next] = distance + 1;
                    frontier.enqueue(next);
                }
            }
        }
        return total;
    }

    /** The border is wall, and so is a fifth of the rest, except around the start. */
    private static byte[] maze() {
        var random = new SplittableRandom(1);
        byte[] walls = new byte[CELLS];
        Arrays.fill(walls, (byte) 1);
        for (int y = 1; y < WIDTH - 1; y++) {
            for (int x = 1; x < WIDTH - 1; x++) {
                boolean nearStart = Math.abs(x - WIDTH / 2) + Math.abs(y - WIDTH / 2) <= 1;
                if (nearStart || random.nextInt(5) != 0) {
                    walls[y * WIDTH + x] = 0;
                }
            }
        }
        return walls;
    }
}
