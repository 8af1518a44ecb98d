package dev.noalloc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobBody;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs at the JVM's default flags, as a user's test does. */
class AllocationsTest {
    private static final Allocations.Check QUICK = Allocations.check().withoutSites();

    static volatile Object escaped;

    private int steps;

    private record Bullet() {}

    /** Allocates, or else returns the line that would. */
    private static int fire(boolean really) {
        return really ? keep(new Bullet()) : new Throwable().getStackTrace()[0].getLineNumber();
    }

    private static int keep(Object object) {
        escaped = object;
        return 0;
    }

    @Test
    void aFrameOnNativeMemoryPassesWhileTheCompilerWorksOnIt() {
        try (MemoryManager memory = MemoryManager.create()) {
            NativeIntList hits = NativeIntList.unbound(memory);
            for (int check = 0; check < 20; check++) {
                Allocations.assertNone(() -> {
                    hits.create(memory.temp(), 4);
                    for (int i = 0; i < 20; i++) {
                        hits.add(-i);
                    }
                    hits.sort();
                    memory.endFrame();
                });
            }
            assertThat(memory.frame()).isGreaterThanOrEqualTo(20 * 1200);
        }
    }

    @Test
    void oneSmallObjectInFiftyStepsIsNamedWithItsLine() {
        assertThatThrownBy(() -> Allocations.assertNone(() -> {
                    if (++steps % 50 == 0) {
                        fire(true);
                    }
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("201 of ")
                .hasMessageContaining("AllocationsTest$Bullet allocated at dev.noalloc.testing.AllocationsTest.fire("
                        + "AllocationsTest.java:" + fire(false) + ")");
    }

    @Test
    void aStepThatRunsOutOfInputDuringTheSearchStillFailsTheCheck() {
        int[] input = new int[403];
        assertThatThrownBy(() -> Allocations.assertNone(() -> input[steps++] = fire(true)))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("201 of 201 steps allocated")
                .hasCauseInstanceOf(ArrayIndexOutOfBoundsException.class);
    }

    @Test
    void anAllocationInsideTheJdkIsTracedToItsCaller() {
        assertThatThrownBy(() -> Allocations.assertNone(() -> keep(List.of(this))))
                .hasMessageContaining(" allocated at java.util.List.of(List.java:")
                .hasMessageContaining("AllocationsTest.lambda$")
                .hasMessageNotContaining("AllocationMeter");
    }

    @Test
    void diagnosticModeIsPointedOut() {
        try (MemoryManager memory = MemoryManager.builder().diagnostics().build()) {
            assertThatThrownBy(() -> Allocations.assertNone(
                            () -> memory.free(memory.persistent().allocate(8, 8))))
                    .hasMessageContaining("@WithoutDiagnostics");
        }
    }

    @Test
    void oneTimeAllocationsAfterTheWarmUpPassUnlessNoneIsTolerated() {
        Runnable step = () -> keep(++steps == 300 || steps == 900 ? new int[1] : null);
        QUICK.assertNone(step);
        assertThat(steps).isGreaterThanOrEqualTo(1900);

        steps = 0;
        assertThatThrownBy(() -> QUICK.toleratedSteps(0).assertNone(step)).hasMessageStartingWith("1 of ");
    }

    @Test
    void theWarmUpIsNotCounted() {
        Runnable step = () -> keep(++steps <= 600 ? new int[1] : null);
        assertThatThrownBy(() -> QUICK.assertNone(step)).hasMessageStartingWith("201 of 201 steps");

        steps = 0;
        QUICK.warmUpSteps(600).assertNone(step);
    }

    @Test
    void moreCleanStepsCatchARarerAllocation() {
        Runnable step = () -> keep(++steps % 2000 == 0 ? new int[1] : null);
        QUICK.assertNone(step);
        assertThatThrownBy(() -> QUICK.cleanSteps(2000).assertNone(step)).isInstanceOf(AssertionError.class);
    }

    @Test
    void aListThatGrowsWithoutBoundIsNamed() {
        List<String> log = new ArrayList<>();
        assertThatThrownBy(() -> Allocations.assertNone(() -> log.add("tick")))
                .hasMessageContaining("grows without bound")
                .hasMessageContaining("java.util.ArrayList.grow(");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 20})
    void tablesThatDoubleOrGrowSlowlyAreCaught(int stepsForEachItem) {
        StringBuilder text = new StringBuilder();
        Deque<String> backlog = new ArrayDeque<>();
        for (Runnable add : List.<Runnable>of(() -> text.append('x'), () -> backlog.add("x"))) {
            assertThatThrownBy(() -> QUICK.assertNone(() -> {
                        if (++steps % stepsForEachItem == 0) {
                            add.run();
                        }
                    }))
                    .hasMessageContaining("grows without bound");
        }
    }

    @Test
    void aListThatStopsGrowingPasses() {
        List<String> log = new ArrayList<>();
        QUICK.assertNone(() -> {
            if (log.size() == 1500) {
                log.clear();
            }
            log.add("tick");
        });
    }

    /** A step whose job runs on another thread. */
    private static Runnable onAWorker(JobScheduler jobs, JobBody body) {
        Job job = jobs.define("think").single(body);
        return () -> {
            long run = job.schedule();
            while (!jobs.isDone(run)) {
                LockSupport.parkNanos(1);
            }
            jobs.complete(run);
        };
    }

    @Test
    void workersAreCounted() {
        try (MemoryManager memory = MemoryManager.create();
                JobScheduler jobs = JobScheduler.create(memory, 1)) {
            Allocations.Check check = Allocations.check().cleanSteps(20).toleratedSteps(20);

            check.assertNone(onAWorker(jobs, ctx -> keep(null)));
            assertThatThrownBy(() -> check.assertNone(onAWorker(jobs, ctx -> keep(new long[2][]))))
                    .hasMessageContaining("bytes on thread \"noalloc-worker-1\"")
                    .hasMessageContaining("long[][] allocated at dev.noalloc.testing.AllocationsTest.lambda$");
        }
    }

    @Test
    void theThreadsOfAnExecutorAreCountedOrRefused() {
        try (MemoryManager memory = MemoryManager.create();
                ExecutorService own = Executors.newSingleThreadExecutor(task -> new Thread(task, "own"));
                JobScheduler jobs = JobScheduler.create(memory, own);
                JobScheduler virtual = JobScheduler.create(memory, Thread::startVirtualThread)) {
            assertThatThrownBy(() -> QUICK.assertNone(onAWorker(jobs, ctx -> keep(new byte[100]))))
                    .hasMessageContaining("bytes on thread \"own\"");
            assertThatIllegalStateException()
                    .isThrownBy(() -> QUICK.assertNone(onAWorker(virtual, ctx -> {})))
                    .withMessageContaining("platform threads");
        }
    }

    @Test
    void theJobsOfAnotherTestAreNotCounted() {
        AllocationMeter meter = new AllocationMeter(() -> {}, List.of());
        JobWatch.during(
                meter,
                () -> CompletableFuture.runAsync(() -> {
                            try (MemoryManager memory = MemoryManager.create();
                                    JobScheduler jobs = JobScheduler.create(memory, 1)) {
                                onAWorker(jobs, ctx -> keep(Thread.currentThread()))
                                        .run();
                            }
                        })
                        .join());

        assertThat(meter.counts(((Thread) escaped).threadId())).isFalse();
    }

    /** The program that {@link #withoutFlightRecorderOrOtherJarsTheBytesAreStillReported} runs. */
    static final class Littering {
        static Object kept;

        public static void main(String[] arguments) {
            Allocations.assertNone(() -> kept = new int[2]);
        }
    }

    @Test
    void withoutFlightRecorderOrOtherJarsTheBytesAreStillReported() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--limit-modules=jdk.management",
                        "-cp",
                        placeOf(Allocations.class) + File.pathSeparator + placeOf(Littering.class),
                        Littering.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("AssertionError: 201 of 201 steps", "bytes on thread", "no Flight Recorder");
    }

    private static Path placeOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    @Test
    void aThreadThatCannotBeCountedIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(() -> QUICK.alsoOn(List.of(new Thread(() -> {}))).assertNone(() -> {}))
                .withMessageContaining("not running");

        FutureTask<Void> task = new FutureTask<>(() -> Allocations.assertNone(() -> {}), null);
        Thread.startVirtualThread(task);
        assertThatThrownBy(task::get).cause().hasMessageContaining("platform threads");

        try (MemoryManager memory = MemoryManager.create();
                JobScheduler jobs = JobScheduler.create(memory, Runnable::run)) {
            assertThatIllegalStateException().isThrownBy(jobs::workerThreads).withMessageContaining("executor");
        }
    }

    @Test
    void aCheckOfNoStepsIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QUICK.cleanSteps(0))
                .withMessage("cleanSteps must be at least 1, but is 0");
    }
}
