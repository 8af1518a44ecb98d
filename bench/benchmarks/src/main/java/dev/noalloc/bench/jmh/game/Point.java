package dev.noalloc.bench.jmh.game;

import dev.noalloc.collections.Struct;
import java.util.SplittableRandom;

@Struct
record Point(float x, float y) {
    static final Point ZERO = new Point(0, 0);

    static Point random(SplittableRandom random, float side) {
        return new Point(random.nextFloat(side), random.nextFloat(side));
    }
}
