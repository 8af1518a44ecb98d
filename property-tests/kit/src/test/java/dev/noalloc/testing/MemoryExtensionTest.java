package dev.noalloc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.noalloc.memory.FragmentationLimit;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.LeakException;
import dev.noalloc.memory.MemoryManager;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Launches a user's tests, and looks at how they end. */
class MemoryExtensionTest {
    private static final String LAUNCHED = "dev.noalloc.testing.MemoryExtensionTest#isLaunched";

    private static Path maps;
    private static Consumer<MemoryManager> body;

    @EnabledIf(LAUNCHED)
    static class Configured {
        @RegisterExtension
        final MemoryExtension extension = new MemoryExtension()
                .heaps(heaps -> heaps.generalHeap("world", 1 << 24))
                .fragmentationLimit(FragmentationLimit.of(0.5))
                .heapMapsIn(maps);

        private long fixture;

        @BeforeEach
        void setUp(MemoryManager memory) {
            fixture = memory.persistent().allocate(8, 8, memory.tag("fixture-tag"));
        }

        @Test
        void once(MemoryManager memory) {
            body.accept(memory);
        }

        @Test
        @WithoutDiagnostics
        void plain(MemoryManager memory) {
            body.accept(memory);
        }

        @AfterEach
        void tearDown(MemoryManager memory) {
            memory.free(fixture);
        }
    }

    @EnabledIf(LAUNCHED)
    static class WithoutFixture {
        @RegisterExtension
        final MemoryExtension extension = new MemoryExtension()
                .heaps(heaps -> heaps.generalHeap("world", 1 << 24))
                .fragmentationLimit(FragmentationLimit.of(0.5))
                .heapMapsIn(maps);

        @Test
        void once(MemoryManager memory) {
            body.accept(memory);
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(MemoryExtension.class)
    static class Default {
        @RepeatedTest(2)
        void twice(MemoryManager memory) {
            body.accept(memory);
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(MemoryExtension.class)
    record InConstructor(MemoryManager memory) {
        @Test
        void once() {}
    }

    static boolean isLaunched() {
        return body != null;
    }

    @BeforeEach
    void setUp(@TempDir Path folder) {
        maps = folder.resolve("maps");
    }

    private static List<Throwable> failures(Class<?> type, String method, Consumer<MemoryManager> test) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        body = test;
        try {
            String parameters = type == InConstructor.class ? "" : MemoryManager.class.getName();
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(selectMethod(type, method, parameters))
                                    .build(),
                            listener);
        } finally {
            body = null;
        }
        assertThat(listener.getSummary().getTestsStartedCount()).isPositive();
        return listener.getSummary().getFailures().stream()
                .map(TestExecutionSummary.Failure::getException)
                .toList();
    }

    private static Throwable failure(Consumer<MemoryManager> test) {
        List<Throwable> failures = failures(Configured.class, "once", test);
        assertThat(failures).hasSize(1);
        return failures.getFirst();
    }

    private static Path onlyMap() {
        assertThat(maps.toFile().list()).hasSize(1);
        return maps.resolve(maps.toFile().list()[0]);
    }

    /** Leaves one small block above a large hole. */
    private static long fragment(MemoryManager memory) {
        GeneralHeap world = memory.generalHeap("world");
        long level = world.allocate(1 << 20, 8);
        long menu = world.allocate(1024, 8, memory.tag("menu"));
        world.free(level);
        return menu;
    }

    @Test
    void eachTestGetsAFreshManagerThatIsClosedAfterwards() {
        List<MemoryManager> managers = new ArrayList<>();

        assertThat(failures(Default.class, "twice", managers::add)).isEmpty();
        assertThat(managers).hasSize(2).doesNotHaveDuplicates();
        assertThatIllegalStateException().isThrownBy(managers.getLast()::frame);
    }

    @Test
    void aTestMayCloseOrDetachItsManager() {
        assertThat(failures(Default.class, "twice", MemoryManager::close)).isEmpty();
        assertThat(failures(Default.class, "twice", MemoryManager::detach)).isEmpty();
    }

    @Test
    void aTestThatPassesOrIsAbortedWritesNoMap() {
        assertThat(failures(Configured.class, "once", memory -> memory.temp().allocate(8, 8)))
                .isEmpty();
        assertThat(failures(Configured.class, "once", memory -> assumeTrue(false)))
                .isEmpty();
        assertThat(maps).doesNotExist();
    }

    @Test
    void aLeakFailsWithItsSiteAndTheMap() {
        Throwable failure = failure(memory -> memory.persistent().allocate(100, 8, memory.tag("lost-tag")));

        assertThat(failure)
                .isInstanceOf(AssertionError.class)
                .hasCauseInstanceOf(LeakException.class)
                .hasMessageContaining("MemoryExtensionTest.java:")
                .hasMessageEndingWith(onlyMap().toUri().toString());
        assertThat(onlyMap()).content().contains("<html", "lost-tag");
    }

    @Test
    void withoutDiagnosticsNothingAllocatesAndALeakStillFails() {
        assertThat(failures(Configured.class, "plain", memory -> {
                    Allocations.assertNone(() -> {
                        memory.free(memory.persistent().allocate(8, 8));
                        memory.endFrame();
                    });
                    memory.persistent().allocate(8, 8);
                }))
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasCauseInstanceOf(LeakException.class));
    }

    @Test
    void aLimitThatIsBrokenForOneFrameFails() {
        assertThat(failure(memory -> {
                    long menu = fragment(memory);
                    memory.endFrame();
                    memory.free(menu);
                }))
                .hasMessageContaining("heap \"world\" is too fragmented")
                .hasMessageContaining("menu");
        assertThat(onlyMap()).isNotEmptyFile();
    }

    @Test
    void aLimitThatIsBrokenAtTheEndFails() {
        assertThat(failure(MemoryExtensionTest::fragment)).hasMessageContaining("too fragmented");
    }

    @Test
    void aTestsOwnWatchDoesNotReplaceTheLimit() {
        assertThat(failure(memory -> {
                    memory.generalHeap("world").watch(FragmentationLimit.of(0.9), (heap, waste) -> {});
                    long menu = fragment(memory);
                    memory.endFrame();
                    memory.free(menu);
                }))
                .hasMessageContaining("too fragmented");
    }

    @Test
    void aManagerThatTheTestClosesIsCheckedFirst() {
        assertThat(failures(WithoutFixture.class, "once", memory -> {
                    fragment(memory);
                    memory.closeWithoutLeakCheck();
                }))
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasMessageContaining("too fragmented"));
    }

    @Test
    void aLimitThatSawOnlyEmptyHeapsFails() {
        assertThat(failures(WithoutFixture.class, "once", memory -> memory.free(fragment(memory))))
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasMessageContaining("limit was not tested"));
        assertThat(failures(WithoutFixture.class, "once", memory -> {
                    long block = memory.persistent().allocate(8, 8);
                    memory.endFrame();
                    memory.free(block);
                }))
                .isEmpty();
    }

    @Test
    void damageFails() {
        assertThat(failure(memory -> {
                    long block = memory.temp().allocate(8, 8);
                    MemorySegment kept = memory.temp().pin(block);
                    memory.temp().unpin(block);
                    kept.set(ValueLayout.JAVA_BYTE, 0, (byte) 1);
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("unpin");
    }

    @Test
    void aTestsOwnFailureComesFirstAndGetsTheMap() {
        AssertionError own = new AssertionError("own");

        assertThat(failure(memory -> {
                    memory.persistent().allocate(8, 8);
                    throw own;
                }))
                .isSameAs(own);
        assertThat(own.getSuppressed())
                .extracting(Throwable::getMessage)
                .containsExactly("The heap map is at " + onlyMap().toUri());
    }

    @Test
    void aManagerThatWouldOutliveATestIsRefused() {
        assertThat(failures(InConstructor.class, "once", memory -> {}))
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasMessageContaining("lasts for one test"));
    }
}
