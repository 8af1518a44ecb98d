package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.memory.MemoryManager;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DroppedSchedulerTest {
    private record Dropped(MemorySegment.Scope memory, Thread worker) {}

    /** The job runs on the worker's thread, and is never completed. */
    private static Dropped runOneJobAndDrop() throws InterruptedException {
        MemoryManager memory = MemoryManager.create();
        long block = memory.persistent().allocate(8, 8);
        MemorySegment segment = memory.persistent().pin(block);
        memory.persistent().unpin(block);
        JobScheduler jobs = JobScheduler.create(memory, 1);
        CountDownLatch ran = new CountDownLatch(1);
        jobs.define("count")
                .writes(NativeIntArray.allocate(memory.persistent(), 1))
                .single(context -> ran.countDown())
                .schedule();
        ran.await();
        return new Dropped(segment.scope(), jobs.workerThreads().getFirst());
    }

    @Test
    void parkedThreadsKeepNoDroppedManagerAndEndAfterIt() throws InterruptedException {
        Dropped dropped = runOneJobAndDrop();

        while (dropped.memory.isAlive() || dropped.worker.isAlive()) {
            System.gc();
            LockSupport.unpark(dropped.worker);
            dropped.worker.join(Duration.ofMillis(10));
            Thread.sleep(10);
        }

        assertThat(dropped.worker.getState()).isEqualTo(Thread.State.TERMINATED);
    }

    @Test
    void closedSchedulersLeaveTheirHeapsToOthersOfAnySize() {
        try (MemoryManager memory = MemoryManager.create()) {
            for (int level = 0; level < 100; level++) {
                int bytes = 1024 + 8 * level;
                try (JobScheduler jobs = JobScheduler.create(memory, Runnable::run, 7, bytes)) {
                    jobs.complete(jobs.define("measure")
                            .single(context -> assertThat(context.temp().stats().budgetBytes())
                                    .isEqualTo(bytes))
                            .schedule());
                }
            }
        }
    }
}
