package dev.noalloc.testing;

import dev.noalloc.memory.MemoryManager;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * Asserts that a program's frames depend on nothing that a rollback leaves out. It compares what snapshots hold, so it
 * does not see into shared, asset or excluded heaps.
 */
public final class Rollbacks {
    private static final Check DEFAULT = new Check(1);

    private Rollbacks() {}

    /**
     * Runs each frame, rolls it back, runs it again, and compares the two results. The manager ends {@code frames}
     * frames further on. State that one frame leaves in Java for a later one needs a greater {@link Check#depth}.
     *
     * @throws AssertionError if a second run throws or gives another state; it names the first frame, counting from 0,
     *     and the element and field that differ
     * @throws IllegalStateException if a frame leaves a block pinned or a job running
     */
    public static void assertDeterministic(MemoryManager memory, int frames, Runnable frame) {
        DEFAULT.assertDeterministic(memory, frames, frame);
    }

    /** The same, for a frame that is given its number, from 0, so that both runs can use the same input. */
    public static void assertDeterministic(MemoryManager memory, int frames, IntConsumer frame) {
        DEFAULT.assertDeterministic(memory, frames, frame);
    }

    /** The check that {@code assertDeterministic} makes, to be adjusted. */
    public static Check check() {
        return DEFAULT;
    }

    /** The settings of a check. Immutable: each method returns a changed copy. */
    public static final class Check {
        private final int depth;

        private Check(int depth) {
            this.depth = depth;
        }

        /**
         * How many frames are rolled back and run again after each frame; 1 by default. The check keeps that many
         * snapshots and one more.
         */
        public Check depth(int frames) {
            return new Check(Arguments.atLeast(1, frames, "depth"));
        }

        /** As {@link Rollbacks#assertDeterministic(MemoryManager, int, Runnable)}, with these settings. */
        public void assertDeterministic(MemoryManager memory, int frames, Runnable frame) {
            Objects.requireNonNull(frame, "frame");
            assertDeterministic(memory, frames, number -> frame.run());
        }

        /** As {@link Rollbacks#assertDeterministic(MemoryManager, int, IntConsumer)}, with these settings. */
        public void assertDeterministic(MemoryManager memory, int frames, IntConsumer frame) {
            Objects.requireNonNull(memory, "memory");
            Objects.requireNonNull(frame, "frame");
            Arguments.atLeast(1, frames, "frames");
            try (RecentStates states = new RecentStates(memory, depth)) {
                states.saveBefore(0);
                for (int number = 0; number < frames; number++) {
                    frame.accept(number);
                    states.saveBefore(number + 1);
                    replay(states, frame, Math.max(0, number + 1 - depth), number);
                }
            }
        }

        private static void replay(RecentStates states, IntConsumer frame, int first, int last) {
            states.restoreBefore(first);
            String when = " when it runs again after a rollback" + (first == last ? "" : " from frame " + last) + ": ";
            for (int number = first; number <= last; number++) {
                try {
                    frame.accept(number);
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError("frame " + number + " throws" + when + e, e);
                }
                String difference = states.differenceBefore(number + 1);
                if (difference != null) {
                    throw new AssertionError(
                            "frame " + number + " differs" + when + difference
                                    + "\nLook for state that snapshots leave out, such as a Java field, a Random or the clock.");
                }
            }
        }
    }
}
