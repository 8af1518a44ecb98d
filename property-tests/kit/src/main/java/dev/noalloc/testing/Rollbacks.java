package dev.noalloc.testing;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Asserts that a program's frames depend on nothing that a rollback leaves out. It compares what snapshots hold. Heaps that
 * the program has excluded from them, and those of assets, may change.
 */
public final class Rollbacks {
    private static final Check DEFAULT = new Check(8, true, Set.of());

    private Rollbacks() {}

    /**
     * After each frame, rolls back the last eight, runs them again, and compares the results. At the end it rolls back by
     * each smaller number too, and then to the start. The manager ends {@code frames} frames further on.
     *
     * @throws AssertionError if a later run throws or gives another state; it names the first frame, counting from 0,
     *     and the element and field that differ. Also if a frame changes a shared heap, if a collection holds a NaN with
     *     other bits than Java's constant, or if no frame changes anything that snapshots hold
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
        private final boolean replaysAll;
        private final Set<String> ignoredHeaps;

        private Check(int depth, boolean replaysAll, Set<String> ignoredHeaps) {
            this.depth = depth;
            this.replaysAll = replaysAll;
            this.ignoredHeaps = ignoredHeaps;
        }

        /**
         * How many frames are rolled back and run again after each frame. No rollback then goes further, not even at the
         * end. The check keeps that many snapshots and two more.
         */
        public Check depth(int frames) {
            return new Check(Arguments.atLeast(1, frames, "depth"), false, ignoredHeaps);
        }

        /** Lets the frames change a shared heap that the simulation never reads, such as one for sound. */
        public Check ignoring(String sharedHeap) {
            Set<String> more = new HashSet<>(ignoredHeaps);
            more.add(Objects.requireNonNull(sharedHeap, "sharedHeap"));
            return new Check(depth, replaysAll, more);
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
            BlindSpots blindSpots = new BlindSpots(memory, ignoredHeaps);
            List<Long> checksums = new ArrayList<>(List.of(memory.checksum()));
            try (Snapshot start = memory.snapshot();
                    RecentStates states = new RecentStates(memory, depth)) {
                states.saveBefore(0);
                for (int number = 0; number < frames; number++) {
                    frame.accept(number);
                    checksums.add(states.saveBefore(number + 1));
                    blindSpots.checkAfter(number);
                    int first = Math.max(0, number + 1 - depth);
                    states.restoreBefore(first);
                    replay(frame, first, number, states::differenceBefore);
                }
                // So far, no rollback has gone back to one of the last frames.
                for (int first = Math.max(1, frames + 1 - depth); replaysAll && first < frames; first++) {
                    states.restoreBefore(first);
                    replay(frame, first, frames - 1, states::differenceBefore);
                }
                if (replaysAll && frames > depth) {
                    memory.restore(start);
                    String unnamed = "set depth(" + frames + ") to see what differs";
                    replay(frame, 0, frames - 1, next -> memory.checksum() == checksums.get(next) ? null : unnamed);
                }
            }
            if (checksums.stream().distinct().count() == 1) {
                throw new AssertionError("no frame changes anything that snapshots hold, so nothing was tested; keep"
                        + " the game's state in this manager, in a heap that is neither shared nor excluded");
            }
        }

        private static void replay(
                IntConsumer frame, int first, int last, IntFunction<@Nullable String> differenceBefore) {
            String when = " when it runs again after a rollback" + (first == last ? "" : " from frame " + last) + ": ";
            for (int number = first; number <= last; number++) {
                try {
                    frame.accept(number);
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError("frame " + number + " throws" + when + e, e);
                }
                String difference = differenceBefore.apply(number + 1);
                if (difference != null) {
                    throw new AssertionError(
                            "frame " + number + " differs" + when + difference
                                    + "\nLook for state that snapshots leave out, such as a Java field, a Random or the clock.");
                }
            }
        }
    }
}
