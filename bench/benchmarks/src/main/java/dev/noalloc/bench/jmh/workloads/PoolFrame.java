package dev.noalloc.bench.jmh.workloads;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import dev.noalloc.bench.jmh.ObjectPollution;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * One frame of a particle system: every live particle moves, those whose life is over go, and as many are born. A life
 * is 1 to 64 frames, so about 3% change each frame. Each pool has an eighth more objects than are live.
 *
 * <p>A game calls its frame method too seldom for it to be compiled soon, so here it never is. A method with a loop in it
 * is compiled as usual, and one that only passes a lambda is not.
 */
@Row(group = "workloads", title = "A pool's frame: move the live objects and replace the dead, per object")
public class PoolFrame {
    private static final int MAX_LIFE_FRAMES = 64;

    /** A whole number of frames at either size. */
    private static final int VISITS = 1_050_000;

    /** Long enough for the order of use to lose all relation to the order in memory. */
    private static final int AGEING_FRAMES = 10 * MAX_LIFE_FRAMES;

    static final class PooledParticle extends Pooled {
        float position;
        float speed;
        int lifeFrames;

        /** Returns whether its life is over. */
        boolean advance() {
            position += speed;
            return --lifeFrames == 0;
        }

        @Override
        protected void reset() {
            position = 0;
        }
    }

    static final class Particle implements Pool.Poolable {
        float position;
        float speed;
        int lifeFrames;

        /** Returns whether its life is over. */
        boolean advance() {
            position += speed;
            return --lifeFrames == 0;
        }

        @Override
        public void reset() {
            position = 0;
        }
    }

    public abstract static class Scene extends Polluted {
        @Param({"7000", "150000"})
        public int live;

        private final SplittableRandom random = new SplittableRandom(1);

        abstract void open(int capacity);

        abstract void moveAll();

        /** Returns the number born. */
        abstract int refill();

        @CompilerControl(CompilerControl.Mode.EXCLUDE)
        final int frame() {
            moveAll();
            return refill();
        }

        @Setup
        public void prepare() {
            ObjectPollution.run();
            open(live + live / 8);
            // A game's pools are in the old generation.
            System.gc();
            for (int i = 0; i < AGEING_FRAMES; i++) {
                frame();
            }
        }

        final int play() {
            int born = 0;
            for (int frames = VISITS / live; frames > 0; frames--) {
                born += frame();
            }
            return born;
        }

        final int nextLife() {
            return 1 + random.nextInt(MAX_LIFE_FRAMES);
        }

        final Particle launch(Particle particle) {
            particle.speed = 1;
            particle.lifeFrames = nextLife();
            return particle;
        }
    }

    @SuppressWarnings("NullAway.Init") // The superclass's setup calls open().
    public abstract static class PoolScene extends Scene {
        ObjectPool<PooledParticle> pool;

        @Override
        final void open(int capacity) {
            pool = ObjectPool.fixed(capacity, PooledParticle::new);
        }

        static void move(ObjectPool<PooledParticle> pool, PooledParticle particle) {
            if (particle.advance()) {
                pool.release(particle);
            }
        }

        @Override
        final int refill() {
            int born = live - pool.activeCount();
            for (int i = 0; i < born; i++) {
                PooledParticle particle = pool.acquire();
                particle.speed = 1;
                particle.lifeFrames = nextLife();
            }
            return born;
        }
    }

    public static class BySlot extends PoolScene {
        @Override
        @CompilerControl(CompilerControl.Mode.EXCLUDE)
        void moveAll() {
            pool.forEachBySlot(pool, PoolScene::move);
        }
    }

    public static class Gdx extends Scene {
        private final Array<Particle> particles = new Array<>(false, 16);
        private final Pool<Particle> pool = new Pool<>() {
            @Override
            protected Particle newObject() {
                return new Particle();
            }
        };

        @Override
        void open(int capacity) {
            pool.fill(capacity);
            particles.ensureCapacity(live);
        }

        @Override
        void moveAll() {
            for (int i = particles.size - 1; i >= 0; i--) {
                if (particles.get(i).advance()) {
                    pool.free(particles.removeIndex(i));
                }
            }
        }

        @Override
        int refill() {
            int born = live - particles.size;
            for (int i = 0; i < born; i++) {
                particles.add(launch(pool.obtain()));
            }
            return born;
        }
    }

    @Benchmark
    @OperationsPerInvocation(VISITS)
    @Ours("ObjectPool.forEachBySlot")
    public int forEachBySlot(BySlot scene) {
        return scene.play();
    }

    @Benchmark
    @OperationsPerInvocation(VISITS)
    @Peer("libGDX Pool + Array (unchecked)")
    public int gdx(Gdx scene) {
        return scene.play();
    }
}
