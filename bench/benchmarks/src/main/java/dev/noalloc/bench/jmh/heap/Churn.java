package dev.noalloc.bench.jmh.heap;

import java.util.SplittableRandom;

/**
 * The same sequence of victims and sizes for every allocator. It is drawn beforehand, so that drawing is not timed, and
 * is far longer than a branch predictor can learn.
 */
public final class Churn {
    public static final int LIVE_BLOCKS = 4096;

    /** What malloc gives, and so what the others are asked for. */
    static final int ALIGNMENT = 16;

    private static final int MIN_BYTES = 16;
    private static final int MAX_BYTES = 4096;
    private static final int STEPS = 1 << 20;

    private final char[] victims = new char[STEPS];
    private final char[] sizes = new char[STEPS];
    private int step;

    public Churn() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < STEPS; i++) {
            victims[i] = (char) random.nextInt(LIVE_BLOCKS);
            sizes[i] = (char) Math.round(Math.exp(random.nextDouble(Math.log(MIN_BYTES), Math.log(MAX_BYTES))));
        }
    }

    public int victim() {
        return victims[step];
    }

    /** The size of the victim's replacement. Moves on to the next step. */
    public int nextSize() {
        int size = sizes[step];
        step = (step + 1) & (STEPS - 1);
        return size;
    }
}
