package dev.noalloc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.LeakException;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class AllocationFailuresTest {
    /** Two lists that must have one size. */
    private record Columns(NativeIntList ids, NativeIntList hps) implements AutoCloseable {
        static Columns in(MemoryManager memory) {
            return new Columns(
                    NativeIntList.allocate(memory.persistent(), 0), NativeIntList.allocate(memory.persistent(), 0));
        }

        void add() {
            ids.add(1);
            hps.add(10);
        }

        void growThenAdd() {
            ids.ensureCapacity(ids.size() + 1);
            hps.ensureCapacity(hps.size() + 1);
            add();
        }

        void check() {
            assertThat(hps.size()).isEqualTo(ids.size());
        }

        @Override
        public void close() {
            ids.close();
            hps.close();
        }
    }

    @Test
    void codeThatGrowsBeforeItChangesSurvives() {
        assertThat(AllocationFailures.assertSurvives(Columns::in, Columns::growThenAdd, Columns::check))
                .isEqualTo(2);
    }

    @Test
    void aSubjectThatHasOnlyRootsNeedsNoClose() {
        record Rooted(NativeIntList ids) {}
        assertThat(AllocationFailures.assertSurvives(
                        memory -> new Rooted(NativeIntList.root(memory.persistent(), "ids", 0)),
                        rooted -> rooted.ids().add(1),
                        rooted -> assertThat(rooted.ids().size()).isLessThan(2)))
                .isEqualTo(1);
    }

    @Test
    void aBrokenInvariantNamesTheAllocationAndKeepsItsStack() {
        assertThatThrownBy(() -> AllocationFailures.assertSurvives(Columns::in, Columns::add, Columns::check))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("the invariant failed after allocation 2 (")
                .satisfies(failure -> assertThat(failure.getSuppressed()[0]).hasStackTraceContaining("Columns.add"));
    }

    @Test
    void ensureCapacityDoesNotHideARefusalBehindASmallerTry() {
        Consumer<MemoryManager> leaky = memory -> {
            try (NativeIntList list = NativeIntList.allocate(memory.persistent(), 16)) {
                long scratch = memory.persistent().allocate(8, 8);
                list.ensureCapacity(17);
                memory.free(scratch);
            }
        };

        assertThatThrownBy(() -> AllocationFailures.assertSurvives(leaky))
                .hasMessageStartingWith("closing failed after allocation 3 (")
                .hasCauseInstanceOf(LeakException.class);
    }

    @Test
    void aCleanUpThatThrowsAfterTheRefusalFails() {
        class Level implements AutoCloseable {
            final List<NativeIntList> tiles = new ArrayList<>();

            @Override
            public void close() {
                tiles.get(0).close();
            }
        }

        assertThatThrownBy(() -> AllocationFailures.assertSurvives(memory -> {
                    try (Level level = new Level()) {
                        level.tiles.add(NativeIntList.allocate(memory.persistent(), 4));
                    }
                }))
                .hasMessageStartingWith("the scenario failed after allocation 1 (")
                .hasMessageContaining("its clean-up threw")
                .hasRootCauseInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void oneShortRunDoesNotEndTheCheck() {
        int[] runs = {0};
        int refused = AllocationFailures.assertSurvives(memory -> {
            for (int left = ++runs[0] == 3 ? 1 : 5; left > 0; left--) {
                memory.free(memory.persistent().allocate(8, 8));
            }
        });

        assertThat(refused).isEqualTo(5);
    }

    @Test
    void allocationsThatOnlyTheFirstRunMakesFailTheCheck() {
        int[] runs = {0};
        assertThatThrownBy(() -> AllocationFailures.assertSurvives(memory -> {
                    for (int left = ++runs[0] == 1 ? 5 : 2; left > 0; left--) {
                        memory.temp().allocate(8, 8);
                    }
                }))
                .hasMessageContaining("first run made 5 allocations, but later ones stop at 2");
    }

    @Test
    void aLeakOnTheErrorPathIsReportedWithItsSite() {
        assertThatThrownBy(() -> AllocationFailures.assertSurvives(memory -> {
                    long first = memory.persistent().allocate(8, 8);
                    memory.free(memory.persistent().allocate(24, 8));
                    memory.free(first);
                }))
                .hasMessageStartingWith("closing failed after allocation 2 (24 bytes of heap \"persistent\")")
                .hasMessageContaining("AllocationFailuresTest.java:")
                .hasCauseInstanceOf(LeakException.class);
    }

    @Test
    void eachAllocationOfEachKindOfHeapIsRefusedInTurn() {
        List<String> runs = new ArrayList<>();
        AllocationFailures.Check check = AllocationFailures.check()
                .heaps(heaps -> heaps.stackHeap("stack", 1024).sharedHeap("shared", 1 << 20));
        Consumer<MemoryManager> scenario = memory -> {
            StringBuilder run = new StringBuilder();
            for (Heap heap : List.of(
                    memory.persistent(), memory.temp(), memory.stackHeap("stack"), memory.generalHeap("shared"))) {
                long block = heap.tryAllocate(16, 8);
                run.append(block == 0 ? 'x' : '.');
                if (block != 0) {
                    heap.free(block);
                }
            }
            runs.add(run.toString());
        };

        assertThat(check.assertSurvives(scenario)).isEqualTo(4);
        assertThat(runs).containsExactly("....", "x...", ".x..", "..x.", "...x", "....");

        runs.clear();
        check.stayingExhausted().assertSurvives(scenario);
        assertThat(runs).containsExactly("....", "xxxx", ".xxx", "..xx", "...x", "....");
    }

    @Test
    void theUsualCaseOfASlabOrAFrameIsNotSkipped() {
        assertThat(AllocationFailures.assertSurvives(memory -> {
                    for (int i = 0; i < 3; i++) {
                        memory.free(memory.persistent().allocate(16, 8));
                        memory.temp().allocate(16, 8);
                    }
                }))
                .isEqualTo(6);
    }

    @Test
    void growthIsRefusedAndShrinkingIsNot() {
        assertThat(AllocationFailures.assertSurvives(memory -> {
                    long block = memory.temp().allocate(64, 8);
                    memory.temp().reallocate(block, 128);
                    memory.temp().reallocate(block, 32);
                }))
                .isEqualTo(2);
    }

    @Test
    void aRefusalInAJobMayEscapeAsACause() {
        assertThat(AllocationFailures.assertSurvives(memory -> {
                    try (JobScheduler jobs = JobScheduler.create(memory, 1)) {
                        jobs.complete(jobs.define("scratch")
                                .single(ctx -> ctx.temp().allocate(8, 8))
                                .schedule());
                    }
                }))
                .isEqualTo(1);
    }

    @Test
    void anotherExceptionAfterARefusalFails() {
        assertThatThrownBy(() -> AllocationFailures.assertSurvives(
                        memory -> memory.temp().putInt(memory.temp().tryAllocate(4, 4), 0, 1)))
                .hasMessageStartingWith("the scenario failed after allocation 1")
                .hasCauseInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void realExhaustionIsNotTakenForARefusal() {
        assertThatThrownBy(() -> AllocationFailures.check()
                        .heaps(heaps -> heaps.persistent(1024))
                        .assertSurvives(memory -> memory.persistent().allocate(1 << 20, 8)))
                .hasMessageStartingWith("the scenario failed with no allocation refused")
                .hasCauseInstanceOf(HeapExhaustedException.class);
    }

    @Test
    void aScenarioThatAllocatesNothingFails() {
        assertThatThrownBy(() -> AllocationFailures.assertSurvives(MemoryManager::endFrame))
                .hasMessageContaining("allocates nothing");
    }
}
