package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MisuseTest extends JobsFixture {
    private final NativeIntList list = NativeIntList.allocate(temp, 4);

    private static void assertWrongThread(Runnable call) {
        CompletableFuture<Void> elsewhere =
                CompletableFuture.runAsync(call, task -> Thread.ofPlatform().start(task));
        assertThatThrownBy(elsewhere::join).hasCauseInstanceOf(WrongThreadException.class);
    }

    private List<Runnable> callsOn(JobScheduler scheduler) {
        Job.Builder unfinished = scheduler.define("unfinished");
        return List.of(
                () -> scheduler.define("job"),
                scheduler::newCounter,
                scheduler::newSum,
                () -> scheduler.isDone(0),
                () -> scheduler.complete(0),
                () -> unfinished.single(ctx -> {}));
    }

    @Test
    void anotherThreadCanNeitherMakeUseNorCloseAScheduler() {
        JobCounter counter = jobs.newCounter();

        callsOn(jobs).forEach(MisuseTest::assertWrongThread);
        assertWrongThread(() -> JobScheduler.create(memory, 0));
        assertWrongThread(counter::get);
        assertWrongThread(jobs::close);

        assertThat(jobs.isDone(0)).isTrue();
    }

    @Test
    void aClosedSchedulerRefusesEveryCall() {
        List<Runnable> calls = callsOn(jobs);

        jobs.close();

        for (Runnable call : calls) {
            assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("closed");
        }
    }

    @Test
    void thereAreAtMost255Workers() {
        assertThatIllegalArgumentException().isThrownBy(() -> JobScheduler.create(memory, task -> {}, 256));

        jobs.close();
        try (JobScheduler most = JobScheduler.create(memory, task -> {}, 255)) {
            assertThat(most.threadCount()).isEqualTo(256);
        }
    }

    @Test
    void aSingleJobTakesNoCount() {
        Job single = jobs.define("single").single(ctx -> {});

        assertThatIllegalStateException().isThrownBy(() -> single.schedule(3)).withMessageContaining("without a count");
    }

    @Test
    void aHeapOfAnotherManagerCannotBeDeclared() {
        try (MemoryManager other = MemoryManager.create()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> jobs.define("job").readsHeap(other.persistent()))
                    .withMessageContaining("another manager");
        }
    }

    @Test
    void aContextThatIsKeptRefusesEveryCall() {
        JobCounter counter = jobs.newCounter();
        NativeIntList output = NativeIntList.allocate(temp, 4);
        NativeIntList local = NativeIntList.unbound(memory);
        List<Runnable> calls = new ArrayList<>();
        Job job = jobs.define("job")
                .writes(list)
                .appends(output)
                .local(local)
                .adds(counter)
                .single(ctx -> {
                    NativeIntList lent = ctx.local(local);
                    calls.addAll(List.of(
                            () -> ctx.read(list),
                            () -> ctx.write(list),
                            () -> ctx.append(output),
                            () -> ctx.add(counter, 1),
                            () -> lent.bind(output.handle()),
                            ctx::threadIndex));
                });
        jobs.complete(job.schedule());

        assertThat(calls).hasSize(6);
        for (Runnable call : calls) {
            assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("outside its body");
        }
    }

    @Test
    void aRefusalSaysWhetherTheCallReadsOrChanges() {
        jobs.define("writer").writes(list).single(ctx -> {}).schedule();

        assertThatIllegalStateException().isThrownBy(list::size).withMessageStartingWith("cannot read");
        assertThatIllegalStateException().isThrownBy(list::clear).withMessageStartingWith("cannot change");
    }

    @Test
    void completeAllReportsEveryFailureAndAFreeThatWasRefused() {
        NativeIntList buried = NativeIntList.allocate(memory.stackHeap("stack"), 4);
        NativeIntList top = NativeIntList.allocate(memory.stackHeap("stack"), 4);
        Job failing = jobs.define("failing").single(ctx -> {
            throw new ArithmeticException();
        });
        Job closing = jobs.define("closing")
                .writes(buried)
                .single(ctx -> ctx.write(buried).close());
        failing.schedule();
        closing.schedule();
        failing.schedule();

        assertThat(catchThrowable(jobs::completeAll).getSuppressed())
                .hasExactlyElementsOfTypes(JobFailedException.class, IllegalStateException.class);

        top.close();
        buried.close();
    }
}
