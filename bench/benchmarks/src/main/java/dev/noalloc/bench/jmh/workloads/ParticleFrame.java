package dev.noalloc.bench.jmh.workloads;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.PoolFramePollution;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One frame of a particle system: every particle moves, those whose life is over go, and as many are born. A life is 1 to
 * 64 frames. Every form moves the last particle into a gap, so all keep the same particles in the same order.
 */
@Row(group = "workloads", title = "A frame of 100,000 pooled particles, per particle")
public class ParticleFrame {
    static final int LIVE = 100_000;

    private static final int MAX_LIFE_FRAMES = 64;

    /** Long enough for the order of use to lose all relation to the order in which the objects were made. */
    private static final int AGEING_FRAMES = 10 * MAX_LIFE_FRAMES;

    @Struct
    record Ember(float x, float y, float vx, float vy, int lifeFrames) {}

    static final class GdxEmber implements Pool.Poolable {
        float x;
        float y;
        float vx;
        float vy;
        int lifeFrames;

        @Override
        public void reset() {
            x = 0;
            y = 0;
        }
    }

    public abstract static class Scene extends Polluted {
        private final SplittableRandom random = new SplittableRandom(1);

        abstract void open();

        /** Moves the particles and releases the dead, and returns how many are left. */
        abstract int move();

        abstract void launch(float vx, float vy, int lifeFrames);

        /** The sum of a particle's coordinates. */
        abstract float place(int index);

        @Setup
        public final void prepare() {
            PoolFramePollution.run();
            open();
            Contenders.tenure();
            for (int i = 0; i < AGEING_FRAMES; i++) {
                frame();
            }
        }

        @TearDown
        public void close() {}

        /** Returns the number born. */
        final int frame() {
            int born = LIVE - move();
            for (int i = 0; i < born; i++) {
                int bits = random.nextInt();
                launch((byte) (bits >> 8), (byte) (bits >> 16), 1 + (bits & (MAX_LIFE_FRAMES - 1)));
            }
            return born;
        }
    }

    @SuppressWarnings("NullAway.Init") // The superclass's setup calls open().
    public abstract static class NativeScene extends Scene {
        NativePool<EmberView> pool;

        private MemoryManager memory;

        @Override
        final void open() {
            memory = MemoryManager.create();
            pool = NativePool.allocate(memory.persistent(), EmberView.TYPE, LIVE);
        }

        @Override
        public final void close() {
            pool.close();
            memory.close();
        }

        @Override
        final void launch(float vx, float vy, int lifeFrames) {
            int index = pool.size();
            pool.acquire();
            EmberView embers = pool.values();
            embers.setVx(index, vx);
            embers.setVy(index, vy);
            embers.setLifeFrames(index, lifeFrames);
        }

        @Override
        final float place(int index) {
            return pool.values().x(index) + pool.values().y(index);
        }
    }

    public static class Deferring extends NativeScene {
        @Override
        int move() {
            NativePool<EmberView> particles = pool;
            EmberView e = particles.values();
            for (int i = 0, size = particles.size(); i < size; i++) {
                e.setX(i, e.x(i) + e.vx(i));
                e.setY(i, e.y(i) + e.vy(i));
                int life = e.lifeFrames(i) - 1;
                e.setLifeFrames(i, life);
                if (life == 0) {
                    particles.deferReleaseAt(i);
                }
            }
            particles.releaseDeferred();
            return particles.size();
        }
    }

    public static class Releasing extends NativeScene {
        @Override
        int move() {
            NativePool<EmberView> particles = pool;
            EmberView e = particles.values();
            for (int i = particles.size() - 1; i >= 0; i--) {
                e.setX(i, e.x(i) + e.vx(i));
                e.setY(i, e.y(i) + e.vy(i));
                int life = e.lifeFrames(i) - 1;
                e.setLifeFrames(i, life);
                if (life == 0) {
                    particles.releaseAt(i);
                }
            }
            return particles.size();
        }
    }

    public static class Gdx extends Scene {
        private final Array<GdxEmber> particles = new Array<>(false, LIVE);
        private final Pool<GdxEmber> pool = new Pool<>() {
            @Override
            protected GdxEmber newObject() {
                return new GdxEmber();
            }
        };

        @Override
        void open() {
            pool.fill(LIVE);
        }

        @Override
        int move() {
            for (int i = particles.size - 1; i >= 0; i--) {
                GdxEmber ember = particles.get(i);
                ember.x += ember.vx;
                ember.y += ember.vy;
                if (--ember.lifeFrames == 0) {
                    pool.free(particles.removeIndex(i));
                }
            }
            return particles.size;
        }

        @Override
        void launch(float vx, float vy, int lifeFrames) {
            GdxEmber ember = pool.obtain();
            ember.vx = vx;
            ember.vy = vy;
            ember.lifeFrames = lifeFrames;
            particles.add(ember);
        }

        @Override
        float place(int index) {
            return particles.get(index).x + particles.get(index).y;
        }
    }

    @Benchmark
    @OperationsPerInvocation(LIVE)
    @Ours(value = "NativePool, deferReleaseAt", variant = true)
    public int deferRelease(Deferring scene) {
        return scene.frame();
    }

    @Benchmark
    @OperationsPerInvocation(LIVE)
    @Ours("NativePool, releaseAt in the loop")
    public int release(Releasing scene) {
        return scene.frame();
    }

    @Benchmark
    @OperationsPerInvocation(LIVE)
    @Peer("libGDX Pool + Array (unchecked)")
    public int gdx(Gdx scene) {
        return scene.frame();
    }
}
