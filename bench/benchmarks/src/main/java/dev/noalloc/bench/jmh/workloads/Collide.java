package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A grid of chains through structs: short inner loops, from which nothing can be lifted. */
@Row(group = "workloads", title = "collide: find the touching pairs of 20,000 balls, per ball")
@OperationsPerInvocation(Collide.BALLS)
@Summarised
public class Collide extends Kernel {
    static final int BALLS = 20_000;
    private static final int WIDTH = 128;
    private static final int PAIRS = 1 << 16;
    private static final float TOUCHING_SQUARED = 0.25f;
    private static final byte NONE = -1;

    @Struct
    record Ball(float x, float y, float vx, float vy, int next, int hits) {}

    static final class PlainBall {
        float x;
        float y;
        float vx;
        float vy;
        int next;
        int hits;
    }

    // The outer cells stay empty, so that every ball has eight cells around its own.
    private final float[] xs = Inputs.randomFloats(1, BALLS, 1, WIDTH - 2);
    private final float[] ys = Inputs.randomFloats(2, BALLS, 1, WIDTH - 2);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        BallView balls = NativeArray.allocate(heap, BallView.TYPE, BALLS).values();
        for (int i = 0; i < BALLS; i++) {
            balls.setX(i, xs[i]);
            balls.setY(i, ys[i]);
        }
        var grid = NativeIntArray.allocate(heap, WIDTH * WIDTH);
        var pairs = NativeLongList.allocate(heap, PAIRS);
        return () -> collide(balls, grid, pairs);
    }

    private static long collide(BallView balls, NativeIntArray grid, NativeLongList pairs) {
        grid.fill(NONE);
        pairs.clear();
        for (int i = 0; i < balls.size(); i++) {
            int cell = cellOf(balls.x(i), balls.y(i));
            balls.setNext(i, grid.get(cell));
            balls.setHits(i, 0);
            grid.set(cell, i);
        }
        for (int i = 0; i < balls.size(); i++) {
            int cell = cellOf(balls.x(i), balls.y(i));
            for (int row = -WIDTH; row <= WIDTH; row += WIDTH) {
                for (int column = -1; column <= 1; column++) {
                    for (int j = grid.get(cell + row + column); j > i; j = balls.next(j)) {
                        if (touch(balls.x(i) - balls.x(j), balls.y(i) - balls.y(j))) {
                            pairs.add((long) i << 32 | j);
                            balls.setHits(j, balls.hits(j) + 1);
                        }
                    }
                }
            }
        }
        return pairs.size();
    }

    @Override
    LongSupplier inPlainJava() {
        PlainBall[] balls = new PlainBall[BALLS];
        for (int i = 0; i < BALLS; i++) {
            balls[i] = new PlainBall();
            balls[i].x = xs[i];
            balls[i].y = ys[i];
        }
        int[] grid = new int[WIDTH * WIDTH];
        var pairs = new LongArrayList(PAIRS);
        return () -> collide(balls, grid, pairs);
    }

    private static long collide(PlainBall[] balls, int[] grid, LongArrayList pairs) {
        Arrays.fill(grid, NONE);
        pairs.clear();
        for (int i = 0; i < balls.length; i++) {
            int cell = cellOf(balls[i].x, balls[i].y);
            balls[i].next = grid[cell];
            balls[i].hits = 0;
            grid[cell] = i;
        }
        for (int i = 0; i < balls.length; i++) {
            int cell = cellOf(balls[i].x, balls[i].y);
            for (int row = -WIDTH; row <= WIDTH; row += WIDTH) {
                for (int column = -1; column <= 1; column++) {
                    for (int j = grid[cell + row + column]; j > i; j = balls[j].next) {
                        if (touch(balls[i].x - balls[j].x, balls[i].y - balls[j].y)) {
                            pairs.add((long) i << 32 | j);
                            balls[j].hits++;
                        }
                    }
                }
            }
        }
        return pairs.size();
    }

    private static int cellOf(float x, float y) {
        return ((int) y) * WIDTH + (int) x;
    }

    private static boolean touch(float dx, float dy) {
        return dx * dx + dy * dy < TOUCHING_SQUARED;
    }
}
