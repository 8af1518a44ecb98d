package dev.noalloc.testing;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Asserts that a program survives running out of native memory at any point. It runs a scenario again and again, each
 * time on a fresh manager in diagnostic mode, and refuses its first allocation, then its second, and so on to its last.
 *
 * <p>An allocation is a new block or collection, or the growth of one, in any heap and on any thread. A refused one
 * throws {@link HeapExhaustedException}, or makes {@code tryAllocate} give 0.
 */
public final class AllocationFailures {
    private static final Check DEFAULT = new Check(builder -> {}, false);

    /** The runs of a scenario with threads may differ, so an allocation that one does not reach is tried again. */
    private static final int MAX_SHORT_RUNS = 50;

    private AllocationFailures() {}

    /**
     * Each run sets a subject up, runs the scenario on it, checks the invariant, verifies the manager, closes the
     * subject if it is {@link AutoCloseable}, and checks for leaks. Only the scenario's allocations are refused. It may let the refusal escape, also as
     * the cause of another exception. The time is quadratic in the number of allocations.
     *
     * @return how many allocations were refused in turn
     * @throws AssertionError if anything else is thrown or leaks; it says which allocation was refused, and where. Also
     *     if the scenario allocates nothing, or less in later runs than in its first, since that would leave it untested
     */
    public static <S> int assertSurvives(
            Function<MemoryManager, S> setUp, Consumer<? super S> scenario, Consumer<? super S> invariant) {
        return DEFAULT.assertSurvives(setUp, scenario, invariant);
    }

    /** The same, for a scenario whose only invariant is that it frees all that it allocates. */
    public static int assertSurvives(Consumer<MemoryManager> scenario) {
        return DEFAULT.assertSurvives(scenario);
    }

    /** The check that {@code assertSurvives} makes, to be adjusted. */
    public static Check check() {
        return DEFAULT;
    }

    /** The settings of a check. Immutable: each method returns a changed copy. */
    public static final class Check {
        private final Consumer<MemoryManager.Builder> heaps;
        private final boolean staysExhausted;

        private Check(Consumer<MemoryManager.Builder> heaps, boolean staysExhausted) {
            this.heaps = heaps;
            this.staysExhausted = staysExhausted;
        }

        /** Declares the heaps of each run's manager; by default it has those of {@link MemoryManager#create}. */
        public Check heaps(Consumer<MemoryManager.Builder> heaps) {
            return new Check(Objects.requireNonNull(heaps, "heaps"), staysExhausted);
        }

        /** Refuses every allocation after the chosen one too, which catches recovery that itself needs memory. */
        public Check stayingExhausted() {
            return new Check(heaps, true);
        }

        /** As {@link AllocationFailures#assertSurvives(Consumer)}, with these settings. */
        public int assertSurvives(Consumer<MemoryManager> scenario) {
            return assertSurvives(memory -> memory, scenario, memory -> {});
        }

        /** As {@link AllocationFailures#assertSurvives(Function, Consumer, Consumer)}, with these settings. */
        public <S> int assertSurvives(
                Function<MemoryManager, S> setUp, Consumer<? super S> scenario, Consumer<? super S> invariant) {
            Objects.requireNonNull(setUp, "setUp");
            Objects.requireNonNull(scenario, "scenario");
            Objects.requireNonNull(invariant, "invariant");
            // First with no refusal, so that a plain bug is not blamed on one.
            FailureInjector never = FailureInjector.never();
            run(never, setUp, scenario, invariant);
            int refused = 0;
            for (int shortRuns = 0; shortRuns == 0 || refused < never.allocations(); ) {
                if (run(FailureInjector.at(refused + 1L, staysExhausted), setUp, scenario, invariant)) {
                    refused++;
                    shortRuns = 0;
                } else if (++shortRuns == MAX_SHORT_RUNS) {
                    throw new AssertionError("the scenario's first run made " + never.allocations()
                            + " allocations, but later ones stop at " + refused + ", so the rest were not tested;"
                            + " look for state that outlives a run, such as a static cache");
                }
            }
            if (refused == 0) {
                throw new AssertionError("the scenario allocates nothing from the manager that it is given, so no"
                        + " failure was tested; make it create or grow something there");
            }
            return refused;
        }

        /** Returns whether the scenario reached the allocation that was to be refused. */
        @SuppressWarnings("try") // whatever close() throws fails the check
        private <S> boolean run(
                FailureInjector injector,
                Function<MemoryManager, S> setUp,
                Consumer<? super S> scenario,
                Consumer<? super S> invariant) {
            MemoryManager.Builder builder = MemoryManager.builder().diagnostics();
            heaps.accept(builder);
            String stage = "the set-up";
            try (MemoryManager memory = builder.build()) {
                S subject = setUp.apply(memory);
                try (AutoCloseable closing = subject instanceof AutoCloseable closeable ? closeable : null) {
                    stage = "the scenario";
                    injector.run(memory, () -> scenario.accept(subject));
                    stage = "the invariant";
                    invariant.accept(subject);
                    stage = "the manager's verify()";
                    memory.verify();
                    stage = "closing";
                }
            } catch (Exception | AssertionError e) {
                throw injector.failure(stage, e);
            }
            return injector.hasRefused();
        }
    }
}
