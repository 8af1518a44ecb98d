package dev.noalloc.testing;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Asserts that a step of a program takes no Java heap once it is warm.
 *
 * <p>The JVM makes one-time allocations on a program's threads, for example when it compiles a method. So an allocation
 * does not fail the check at once: it restarts the count of clean steps. An allocation that keeps coming back never
 * lets that count finish. If allocations become rarer but larger, as those of a growing list do, the check runs on until
 * they either stop or leave no doubt.
 *
 * <p>Compiled code may drop an object that does not escape. Run the JVM with {@code -Xint} to count those too.
 */
public final class Allocations {
    private static final Check DEFAULT = new Check(200, 1000, 200, List.of(), true);
    private static final String GROWS = "\nThe allocations keep getting larger, so something grows without bound. If it"
            + " does have a bound, reserve its capacity or raise warmUpSteps.";

    private Allocations() {}

    /**
     * Runs 200 steps to warm up, and passes as soon as 1,000 steps in a row allocate nothing, on the calling thread or on
     * one that runs its jobs.
     *
     * @throws AssertionError once more than 200 steps have allocated, or something keeps growing; it names the type and
     *     the line
     * @throws IllegalStateException if one of those threads is virtual, since the JVM does not count its allocations
     */
    public static void assertNone(Runnable step) {
        DEFAULT.assertNone(step);
    }

    /** The check that {@link #assertNone} makes, to be adjusted. */
    public static Check check() {
        return DEFAULT;
    }

    /** The settings of a check. Immutable: each method returns a changed copy. */
    public static final class Check {
        private final int warmUpSteps;
        private final int cleanSteps;
        private final int toleratedSteps;
        private final List<Thread> otherThreads;
        private final boolean findsSites;

        private Check(
                int warmUpSteps, int cleanSteps, int toleratedSteps, List<Thread> otherThreads, boolean findsSites) {
            this.warmUpSteps = Arguments.atLeast(0, warmUpSteps, "warmUpSteps");
            this.cleanSteps = Arguments.atLeast(1, cleanSteps, "cleanSteps");
            this.toleratedSteps = Arguments.atLeast(0, toleratedSteps, "toleratedSteps");
            this.otherThreads = otherThreads;
            this.findsSites = findsSites;
        }

        /** Sets how many steps run before any is counted; 200 by default. */
        public Check warmUpSteps(int steps) {
            return new Check(steps, cleanSteps, toleratedSteps, otherThreads, findsSites);
        }

        /** Sets how many steps in a row must allocate nothing; 1,000 by default. A rarer allocation passes. */
        public Check cleanSteps(int steps) {
            return new Check(warmUpSteps, steps, toleratedSteps, otherThreads, findsSites);
        }

        /**
         * Sets how many steps may allocate after the warm-up; 200 by default. Under {@code -Xint} no compiler
         * allocates, so 0 is practical.
         */
        public Check toleratedSteps(int steps) {
            return new Check(warmUpSteps, cleanSteps, steps, otherThreads, findsSites);
        }

        /** Counts these threads too, such as one of your own that the step hands work to. They must outlive the check. */
        public Check alsoOn(Collection<? extends Thread> threads) {
            List<Thread> all = Stream.concat(otherThreads.stream(), List.copyOf(threads).stream())
                    .toList();
            return new Check(warmUpSteps, cleanSteps, toleratedSteps, all, findsSites);
        }

        /** Fails without starting Flight Recorder to find the line, which takes seconds under {@code -Xint}. */
        public Check withoutSites() {
            return new Check(warmUpSteps, cleanSteps, toleratedSteps, otherThreads, false);
        }

        /**
         * As {@link Allocations#assertNone}, with these settings. Before it fails, it runs more steps under Flight
         * Recorder and asks for a few garbage collections. What the step throws is passed on, unless the check has
         * already failed.
         *
         * @throws IllegalStateException if one of the threads is virtual or is not running
         */
        public void assertNone(Runnable step) {
            AllocationMeter meter = new AllocationMeter(Objects.requireNonNull(step, "step"), otherThreads);
            JobWatch.during(meter, () -> measure(meter));
        }

        private void measure(AllocationMeter meter) {
            GrowthDetector growth = new GrowthDetector();
            // Through the meter, so that its own first calls are part of the warm-up.
            for (int i = 0; i < warmUpSteps; i++) {
                meter.runStep();
            }
            meter.reset();
            long steps = 0;
            long allocatingSteps = 0;
            for (long clean = 0; clean < cleanSteps || warmUpSteps + steps < growth.awaitedStep(); clean++) {
                steps++;
                long bytes = meter.runStep();
                if (bytes != 0) {
                    clean = -1;
                    if (++allocatingSteps > toleratedSteps) {
                        throw failure(summary(meter, allocatingSteps, steps), meter, cleanSteps);
                    }
                    if (growth.add(warmUpSteps + steps, bytes)) {
                        throw failure(summary(meter, allocatingSteps, steps) + GROWS, meter, growth.awaitedStep());
                    }
                }
            }
        }

        private String summary(AllocationMeter meter, long allocatingSteps, long steps) {
            return allocatingSteps + " of " + steps + " steps allocated after " + warmUpSteps + " steps of warm-up: "
                    + meter.totals();
        }

        private AssertionError failure(String summary, AllocationMeter meter, long stepsBetween) {
            if (!findsSites) {
                return new AssertionError(summary);
            }
            // Asked here, because AllocationSites cannot even be loaded without that module.
            if (ModuleLayer.boot().findModule("jdk.jfr").isEmpty()) {
                return new AssertionError(summary + AllocationSites.NO_RECORDER);
            }
            try {
                return new AssertionError(summary + AllocationSites.describe(meter, stepsBetween));
            } catch (RuntimeException | AssertionError e) {
                // The step may have run out of input. The check had failed before that.
                return new AssertionError(summary + "\nThe line is not known, because the search for it threw " + e, e);
            }
        }
    }
}
