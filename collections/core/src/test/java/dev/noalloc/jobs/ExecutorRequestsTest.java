package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many threads a scheduler asks for. The executor only keeps its tasks, so each count is exact. */
class ExecutorRequestsTest extends JobsFixture {
    private final List<Runnable> tasks = new ArrayList<>();
    private final JobScheduler manual = JobScheduler.create(memory, tasks::add, 4);

    @AfterEach
    void closeManual() {
        manual.close();
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "3, 3", "9, 4"})
    void aJobAsksForAThreadForEachBatchUpToTheWorkers(int batches, int threads) {
        manual.define("job").batchSize(1).parallelFor((ctx, from, to) -> {}).schedule(batches);

        assertThat(tasks).hasSize(threads);
    }

    @Test
    void aJobThatFinishesAsksForThreadsForThoseThatWaitedForIt() {
        long first = manual.define("first").single(ctx -> {}).schedule();
        Job wide = manual.define("wide").batchSize(1).parallelFor((ctx, from, to) -> {});
        long last = wide.scheduleAfter(first, 2);
        assertThat(tasks).hasSize(1);

        tasks.getFirst().run();

        assertThat(tasks).hasSize(3);
        assertThat(manual.isDone(last)).isTrue();
    }

    @Test
    void aTaskThatRunsTwiceWorksOnce() {
        Job job = manual.define("job").single(ctx -> {});
        job.schedule();
        Runnable task = tasks.getFirst();
        task.run();
        task.run();

        assertThat(manual.isDone(job.schedule())).isFalse();
        assertThat(tasks).hasSize(2);
    }

    @Test
    void aWorkerWhoseTaskWasRejectedIsOfferedAgain() {
        AtomicInteger offers = new AtomicInteger();
        try (JobScheduler refused = JobScheduler.create(
                memory,
                task -> {
                    offers.incrementAndGet();
                    throw new IllegalStateException("full");
                },
                1)) {
            Job job = refused.define("job").single(ctx -> {});
            job.schedule();
            job.schedule();

            assertThat(offers).hasValue(2);
        }
    }

    @Test
    void theThreadThatWaitsHelpsOnlyWithWhatItWaitsFor() {
        long other = manual.define("other").single(ctx -> {}).schedule();

        manual.complete(manual.define("awaited").single(ctx -> {}).schedule());

        assertThat(manual.isDone(other)).isFalse();
    }

    @Test
    void theWaitingThreadIsNumberZeroAndTheWorkersFollow() {
        List<Integer> indexes = new ArrayList<>();
        Job job = manual.define("job").single(ctx -> indexes.add(ctx.threadIndex()));
        manual.complete(job.schedule());
        job.schedule();
        tasks.getLast().run();

        assertThat(manual.threadCount()).isEqualTo(5);
        assertThat(indexes.getFirst()).isZero();
        assertThat(indexes.getLast()).isBetween(1, 4);
    }

    @Test
    void onlyASchedulerWithThreadsOfItsOwnListsThem() {
        assertThat(jobs.workerThreads()).hasSize(2).allMatch(Thread::isDaemon);
        assertThatIllegalStateException().isThrownBy(manual::workerThreads).withMessageContaining("executor");
    }

    @Test
    void byDefaultThereIsAThreadForEachProcessorAndAtLeastOneWorker() {
        try (JobScheduler byDefault = JobScheduler.create(memory, tasks::add)) {
            assertThat(byDefault.threadCount())
                    .isEqualTo(Math.clamp(Runtime.getRuntime().availableProcessors(), 2, 256));
        }
    }
}
