package dev.noalloc.bench.jmh;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The other pools of a game, for every contender. Three element types and three lambdas are more
 * than the JIT compiler inlines at one call, and the containers start empty so that they grow.
 */
public final class PoolFramePollution {
    private static final int LIVE = 200;
    private static final int LIFE_FRAMES = 10;

    /** Enough for each shared loop to be compiled on its own. */
    private static final int FRAMES = 3_000;

    /** Implements libGDX's interface too, so that one set of types serves every contender. */
    private abstract static class Thing extends Pooled implements Pool.Poolable {
        int age;

        final boolean expires() {
            return ++age >= LIFE_FRAMES;
        }

        @Override
        public abstract void reset();
    }

    private static final class Bullet extends Thing {
        final ListLink<Bullet> inCell = newListLink(this);

        @Override
        public void reset() {
            age = 0;
            inCell.unlink();
        }
    }

    private static final class Sound extends Thing {
        @Override
        public void reset() {
            age = 1;
        }
    }

    private static final class Decal extends Thing {
        @Override
        public void reset() {
            age = 2;
        }
    }

    private PoolFramePollution() {}

    public static void run() {
        List<Runnable> frames = List.of(
                ours(Bullet::new, (pool, bullet) -> age(pool, bullet)),
                ours(Sound::new, (pool, sound) -> age(pool, sound)),
                ours(Decal::new, (pool, decal) -> age(pool, decal)),
                gdx(Bullet::new),
                gdx(Sound::new),
                gdx(Decal::new),
                plain(Bullet::new, Bullet::expires),
                plain(Sound::new, Sound::expires),
                plain(Decal::new, Decal::expires));
        for (int frame = 0; frame < FRAMES; frame++) {
            frames.forEach(Runnable::run);
        }
    }

    private static void age(ObjectPool<Thing> pool, Thing thing) {
        if (thing.expires()) {
            pool.release(thing);
        }
    }

    private static Runnable ours(Supplier<Thing> factory, BiConsumer<ObjectPool<Thing>, Thing> action) {
        ObjectPool<Thing> pool = ObjectPool.growable(0, LIVE, factory);
        return () -> {
            while (pool.activeCount() < LIVE) {
                pool.acquire();
            }
            pool.forEachBySlot(pool, action);
            pool.forEachActive(pool, action);
            for (int slot = pool.firstSlot(); slot >= 0; slot = pool.nextSlot(slot)) {
                age(pool, pool.atSlot(slot));
            }
        };
    }

    private static Runnable gdx(Supplier<Thing> factory) {
        Pool<Thing> pool = new Pool<>() {
            @Override
            protected Thing newObject() {
                return factory.get();
            }
        };
        Array<Thing> live = new Array<>(false, 1);
        return () -> {
            while (live.size < LIVE) {
                live.add(pool.obtain());
            }
            for (int i = live.size - 1; i >= 0; i--) {
                if (live.get(i).expires()) {
                    pool.free(live.removeIndex(i));
                }
            }
        };
    }

    private static <T> Runnable plain(Supplier<T> factory, Predicate<T> expires) {
        List<T> live = new ArrayList<>();
        return () -> {
            while (live.size() < LIVE) {
                live.add(factory.get());
            }
            live.removeIf(expires);
        };
    }
}
