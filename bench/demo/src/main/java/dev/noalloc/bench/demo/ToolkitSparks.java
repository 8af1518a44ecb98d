package dev.noalloc.bench.demo;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import java.util.List;
import java.util.stream.Stream;

/** Sparks from a pool, with an intrusive list for each cell. Releasing a spark takes it out of its cell. */
final class ToolkitSparks extends Sparks {
    private static final class Spark extends Pooled {
        final ListLink<Spark> inCell = newListLink(this);
        int x;
        int y;
        int vx;
        int vy;
        int lifeFrames;

        @Override
        protected void reset() {
            // Spawning sets every field.
        }
    }

    private final ObjectPool<Spark> pool = ObjectPool.fixed(PER_BURST * MAX_LIFE_FRAMES, Spark::new);
    private final List<IntrusiveList<Spark>> cells =
            Stream.generate(IntrusiveList<Spark>::new).limit(CELLS).toList();

    @Override
    void spawn(int x, int y, int vx, int vy, int lifeFrames) {
        Spark spark = pool.acquire();
        spark.x = x;
        spark.y = y;
        spark.vx = vx;
        spark.vy = vy;
        spark.lifeFrames = lifeFrames;
        cells.get(cellAt(x, y)).addLast(spark.inCell);
    }

    @Override
    void fly() {
        pool.forEachBySlot(this, ToolkitSparks::move);
    }

    @Override
    void quench(int cell) {
        IntrusiveList<Spark> wet = cells.get(cell);
        for (Spark spark = wet.pollFirst(); spark != null; spark = wet.pollFirst()) {
            retire(spark);
        }
    }

    @Override
    public void close() {
        pool.releaseAll();
        pool.close();
    }

    private void move(Spark spark) {
        if (--spark.lifeFrames == 0) {
            retire(spark);
            return;
        }
        int from = cellAt(spark.x, spark.y);
        spark.x += spark.vx;
        spark.y += spark.vy;
        int to = cellAt(spark.x, spark.y);
        if (to != from) {
            cells.get(to).moveLast(spark.inCell);
        }
    }

    private void retire(Spark spark) {
        retired(spark.x, spark.y);
        pool.release(spark);
    }
}
