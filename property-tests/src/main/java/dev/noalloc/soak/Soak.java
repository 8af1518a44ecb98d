package dev.noalloc.soak;

/** One run. A step is a frame of random calls, now and then followed by a full check or a step back in time. */
final class Soak {
    private static final int STEPS_PER_VERIFY = 16;
    private static final int STEPS_PER_OLD_SAVE = 64;

    final Journal journal = new Journal();
    final World world;

    private final Dice dice = new Dice();
    private final Releases releases = new Releases(journal);
    private final Timeline timeline;
    private long steps;
    private long digest;

    Soak(long seed, boolean diagnostics) {
        dice.seed(seed);
        world = new World(journal, diagnostics);
        timeline = new Timeline(world, journal);
    }

    void step() {
        steps++;
        timeline.play(dice.any(), false);
        if (steps % STEPS_PER_VERIFY == 0) {
            world.verify();
            digest = 31 * digest + world.memory.checksum();
        }
        if (steps % STEPS_PER_OLD_SAVE == 0) {
            releases.loadAnOldSave(dice);
        }
        if (dice.oneIn(16)) {
            timeline.rollBack(dice);
        } else if (dice.oneIn(256)) {
            timeline.reload(dice);
        } else if (dice.oneIn(64)) {
            timeline.recordAndPlayBack(dice);
        }
    }

    /** The steps that have begun. */
    long steps() {
        return steps;
    }

    /** A hash of the checksums along the way, by which two runs can be seen to be the same. */
    long digest() {
        return digest;
    }

    void finish() {
        world.verify();
        world.close();
    }
}
