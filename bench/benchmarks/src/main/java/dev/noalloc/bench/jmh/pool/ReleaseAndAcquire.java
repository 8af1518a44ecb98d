package dev.noalloc.bench.jmh.pool;

import com.badlogic.gdx.utils.Pool;
import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Population;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.pools.ObjectPool;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * A random one of {@code size} active objects is reset and released, and another is acquired, written to and kept in
 * its place. Each pool has an eighth more objects than are active, so that ours never hands back the one just released.
 */
@Row(group = "pool", title = "Release a random object and acquire one")
public class ReleaseAndAcquire extends PollutedObjects {
    /** The same driver for every contender. Each runs in a JVM of its own, so the calls are monomorphic. */
    public abstract static class Churn<T> extends Population {
        @Param({"10000", "1000000"})
        public int size;

        private Object[] active;

        @Override
        protected final int size() {
            return size;
        }

        abstract void open(int capacity);

        abstract T acquire();

        abstract void release(T object);

        @Setup
        public void fill() {
            open(size + size / 8);
            active = new Object[size];
            for (int i = 0; i < size; i++) {
                active[i] = acquire();
            }
            // Until every object has changed hands a few times, the lists still follow the order of memory.
            for (int i = 0; i < 2 * size; i++) {
                step();
            }
            tenure();
        }

        @SuppressWarnings("unchecked") // Only acquire() fills the array.
        final Object step() {
            int index = pick();
            release((T) active[index]);
            T object = acquire();
            active[index] = object;
            return object;
        }

        final Supplier<T> supply(int capacity, Supplier<T> factory) {
            return new ArrayDeque<>(scattered(capacity, factory))::remove;
        }

        static Particle use(Particle particle) {
            particle.life = 60;
            return particle;
        }
    }

    @SuppressWarnings("NullAway.Init") // The superclass's setup calls open().
    public static class Noalloc extends Churn<Particle.Checked> {
        private ObjectPool<Particle.Checked> pool;

        @Override
        void open(int capacity) {
            pool = ObjectPool.fixed(capacity, supply(capacity, Particle.Checked::new));
        }

        @Override
        Particle.Checked acquire() {
            Particle.Checked particle = pool.acquire();
            particle.life = 60;
            return particle;
        }

        @Override
        void release(Particle.Checked particle) {
            pool.release(particle);
        }
    }

    public static class Gdx extends Churn<Particle> {
        private final Pool<Particle> pool = new Pool<>() {
            @Override
            protected Particle newObject() {
                return new Particle();
            }
        };

        @Override
        void open(int capacity) {
            scattered(capacity, Particle::new).forEach(pool::free);
        }

        @Override
        Particle acquire() {
            return use(pool.obtain());
        }

        @Override
        void release(Particle particle) {
            pool.free(particle);
        }
    }

    public static class Garbage extends Churn<Particle> {
        @Override
        void open(int capacity) {}

        @Override
        Particle acquire() {
            return use(new Particle());
        }

        @Override
        void release(Particle particle) {}
    }

    @Benchmark
    @Ours("ObjectPool")
    public Object objectPool(Noalloc state) {
        return state.step();
    }

    @Benchmark
    @Peer("libGDX Pool (unchecked, no active list)")
    public Object gdxPool(Gdx state) {
        return state.step();
    }

    @Benchmark
    @Limit("new (no pool)")
    public Object plainNew(Garbage state) {
        return state.step();
    }
}
