package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntList;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which jobs wait for which. With no workers, a job runs only if the one that is completed waits for it. */
class ClaimsTest extends JobsFixture {
    private final JobScheduler idle = JobScheduler.create(memory, 0);
    private final NativeIntArray first = NativeIntArray.allocate(temp, 4);
    private final NativeIntArray second = NativeIntArray.allocate(temp, 4);

    @AfterEach
    void closeIdle() {
        idle.close();
    }

    private Job.Builder declaring(String claim) {
        Job.Builder job = idle.define(claim);
        return switch (claim) {
            case "reads" -> job.reads(first);
            case "writes" -> job.writes(first);
            case "writes other" -> job.writes(second);
            case "reads heap" -> job.readsHeap(temp);
            case "writes heap" -> job.writesHeap(temp);
            default -> job.writesHeap(memory.persistent());
        };
    }

    @ParameterizedTest
    @CsvSource({
        "reads, reads, false",
        "reads, writes, true",
        "writes, reads, true",
        "writes, writes other, false",
        "reads heap, reads, false",
        "reads heap, writes, true",
        "writes heap, reads, true",
        "writes other heap, writes, false"
    })
    void aJobWaitsOnlyForAConflict(String earlier, String later, boolean waits) {
        long handle = declaring(earlier).single(ctx -> {}).schedule();

        idle.complete(declaring(later).single(ctx -> {}).schedule());

        assertThat(idle.isDone(handle)).isEqualTo(waits);
    }

    @Test
    void aWriterOfOneCollectionDoesNotHideAnEarlierWriterOfAnother() {
        long hidden = declaring("writes other").single(ctx -> {}).schedule();
        declaring("writes").single(ctx -> {}).schedule();

        idle.complete(idle.define("both").reads(first, second).single(ctx -> {}).schedule());

        assertThat(idle.isDone(hidden)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"writes other", "writes other heap"})
    void theCollectionThatGivesTheCountIsClaimedThoughTheJobClaimsAnother(String claim) {
        declaring(claim).parallelFor((ctx, from, to) -> {}).scheduleOver(first);

        assertThatIllegalStateException().isThrownBy(() -> first.set(0, 1));
    }

    @Test
    void aCollectionMayBeDeclaredTwiceAndReadThroughAWrite() {
        first.set(0, 20);
        Job job = idle.define("job")
                .writes(first, first)
                .reads(first, second, second)
                .single(ctx -> ctx.write(first).set(1, ctx.read(first).get(0) + 1));

        idle.complete(job.schedule());

        assertThat(first.get(1)).isEqualTo(21);
    }

    @Test
    void aLocalViewOnlyReadsWhatTheJobOnlyReadsAndEndsWithTheBody() {
        NativeIntArray local = NativeIntArray.unbound(memory);
        long handle = first.handle();
        List<Boolean> boundAtStart = new ArrayList<>();
        Job job = idle.define("job").reads(first).local(local).single(ctx -> {
            NativeIntArray view = ctx.local(local);
            boundAtStart.add(view.isLive());
            view.bind(handle);
            assertThat(view.get(0)).isZero();
            assertThatIllegalStateException().isThrownBy(() -> view.set(0, 1));
        });

        idle.complete(job.schedule());
        idle.complete(job.schedule());

        assertThat(boundAtStart).containsExactly(false, false);
    }

    @Test
    void aLocalViewMayChangeWhatLiesInTheWorkersHeapOrASharedOne() {
        NativeIntList local = NativeIntList.unbound(memory);
        try (NativeIntList shared = NativeIntList.allocate(memory.generalHeap("shared"), 0)) {
            long handle = shared.handle();
            Job job = idle.define("job").local(local).single(ctx -> {
                NativeIntList view = ctx.local(local);
                view.bind(NativeIntList.allocate(ctx.temp(), 0).handle());
                view.close();
                view.bind(handle);
                view.add(7);
            });

            idle.complete(job.schedule());

            assertThat(shared.get(0)).isEqualTo(7);
        }
    }

    @Test
    void eachCounterGetsItsOwnAmountsOnEveryRun() {
        JobCounter ones = idle.newCounter();
        JobCounter tens = idle.newCounter();
        Job job = idle.define("count").adds(ones).adds(tens).single(ctx -> {
            ctx.add(ones, 1);
            ctx.add(tens, 10);
        });

        idle.complete(job.schedule());
        idle.complete(job.schedule());

        assertThat(List.of(ones.get(), tens.get())).containsExactly(2L, 20L);
    }

    @ParameterizedTest
    @CsvSource({"100, 4", "2560, 10", "100000, 32"})
    void theNumberOfBatchesFollowsTheCount(int count, int batches) {
        JobCounter calls = idle.newCounter();

        idle.complete(idle.define("count")
                .adds(calls)
                .parallelFor((ctx, from, to) -> ctx.add(calls, 1))
                .schedule(count));

        assertThat(calls.get()).isEqualTo(batches);
    }
}
