package dev.noalloc.testing;

/**
 * Tells a table that grows without bound from the JVM's one-time allocations. Both become rare. But a table's
 * allocations form a series, in which each comes later and is larger than the last by a similar factor. It allocates
 * nothing.
 */
final class GrowthDetector {
    // Tables grow by half or double. The slack is for headers, and for other allocations in the same step.
    private static final double MIN_FACTOR = 1.2;
    private static final double MAX_FACTOR = 2.5;

    /** A series of this length is worth waiting for. Chance gives some. */
    private static final int SUSPECT_LENGTH = 3;

    /** Chance does not give a series of this length that reaches this size. */
    private static final int CERTAIN_LENGTH = 8;

    private static final long CERTAIN_BYTES = 16 << 10;

    private static final int REMEMBERED = 256;

    // A ring of the latest steps that allocated, with the length of the longest series that ends in each.
    private final long[] steps = new long[REMEMBERED];
    private final long[] sizes = new long[REMEMBERED];
    private final int[] lengths = new int[REMEMBERED];
    private int next;

    private long awaitedStep;

    /** Notes a step that allocated, counting from the first of the warm-up. Returns whether growth is now certain. */
    boolean add(long step, long bytes) {
        int length = 1;
        for (int i = 0; i < REMEMBERED; i++) {
            if (follows(step, steps[i]) && follows(bytes, sizes[i])) {
                length = Math.max(length, lengths[i] + 1);
            }
        }
        steps[next] = step;
        sizes[next] = bytes;
        lengths[next] = length;
        next = (next + 1) % REMEMBERED;
        if (length >= SUSPECT_LENGTH) {
            awaitedStep = (long) (step * MAX_FACTOR);
        }
        return length >= CERTAIN_LENGTH && bytes >= CERTAIN_BYTES;
    }

    /** The step by which every suspect series would have gone on. */
    long awaitedStep() {
        return awaitedStep;
    }

    private static boolean follows(long later, long earlier) {
        return later >= earlier * MIN_FACTOR && later <= earlier * MAX_FACTOR;
    }
}
