package dev.noalloc.bench.jmh;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Long-lived objects to pick from at random, as a program has them after hours: old, and in no order in memory. */
@State(Scope.Thread)
public abstract class Population {
    private static final int BALLAST_BLOCKS = 512;
    private static final int BALLAST_BLOCK_BYTES = 128 << 10;

    /** Lies between the objects, to spread them over regions: G1's write barrier is nearly free within one. */
    private final List<byte[]> ballast = new ArrayList<>();

    private long seed = 1;

    /** How many objects there are to pick from. */
    protected abstract int size();

    /** Returns a number below {@link #size}, in the same sequence for every contender. */
    protected final int pick() {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        return (int) (((seed >>> 32) * size()) >>> 32);
    }

    /**
     * Returns {@code count} old-generation objects in shuffled order. They are tenured before anything links them, since
     * a collector would otherwise copy them in the order of their links.
     */
    protected final <T> List<T> scattered(int count, Supplier<T> factory) {
        List<T> objects = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            objects.add(factory.get());
            while (ballast.size() < (long) BALLAST_BLOCKS * i / count) {
                ballast.add(new byte[BALLAST_BLOCK_BYTES]);
            }
        }
        tenure();
        Collections.shuffle(objects, new Random(1));
        return objects;
    }

    /** Moves all that is live to the old generation. */
    protected static void tenure() {
        System.gc();
    }
}
