package dev.noalloc.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntIntMultiMap;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobCounter;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.jobs.JobSum;
import dev.noalloc.memory.MemoryManager;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class JobAllocationTest {
    /** The thread that ran the latest "drain". */
    private volatile Thread drainer = Thread.currentThread();

    @Test
    void aFrameOfJobsAllocatesNothingOnAnyThread() {
        try (MemoryManager memory = MemoryManager.create();
                JobScheduler jobs = JobScheduler.create(memory, 1)) {
            NativeList<SpeckView> specks = NativeList.allocate(memory.temp(), SpeckView.TYPE, 8);
            NativeIntList hits = NativeIntList.allocate(memory.temp(), 64);
            NativeIntList cursor = NativeIntList.unbound(memory);
            for (int i = 0; i < 8; i++) {
                specks.values()
                        .setItems(
                                specks.add(),
                                NativeIntList.allocate(memory.tempJob(), 1).handle());
            }
            JobCounter counter = jobs.newCounter();
            JobSum sum = jobs.newSum();
            Job update = jobs.define("update")
                    .writes(specks)
                    .writesHeap(memory.tempJob())
                    .appends(hits)
                    .local(cursor)
                    .adds(counter)
                    .adds(sum)
                    .batchSize(4)
                    .parallelFor((ctx, from, to) -> {
                        NativeIntList items = ctx.local(cursor);
                        for (int i = from; i < to; i++) {
                            items.bind(ctx.write(specks).values().items(i));
                            items.resize(1);
                            ctx.append(hits).add(i);
                        }
                        items.create(ctx.temp(), 0);
                        items.add(1);
                        ctx.add(counter, 1);
                        ctx.add(sum, 0.5);
                    });
            Job drain = jobs.define("drain").writes(hits).single(ctx -> {
                ctx.read(hits).forEach(hit -> {});
                ctx.write(hits).clear();
                drainer = Thread.currentThread();
            });
            Runnable frame = () -> {
                jobs.complete(jobs.combine(update.schedule(8), drain.schedule()));
                // The second time the worker's thread does all the work.
                update.schedule(8);
                long last = drain.schedule();
                while (!jobs.isDone(last)) {
                    LockSupport.parkNanos(1);
                }
                jobs.completeAll();
            };

            AllocationGate.check().alsoOn(jobs.workerThreads()).assertNone(frame);
            assertThat(drainer).isIn(jobs.workerThreads());
        }
    }

    @Test
    void appendsThatGrowTheirCollectionsInEveryFrameAllocateNothing() {
        try (MemoryManager memory = MemoryManager.create();
                JobScheduler jobs = JobScheduler.create(memory, 1);
                NativeIntIntMultiMap grid = NativeIntIntMultiMap.allocate(memory.persistent(), 0)) {
            NativeIntList visible = NativeIntList.unbound(memory);
            Job cull = jobs.define("cull").appends(visible).parallelFor((ctx, from, to) -> {
                for (int i = from; i < to; i++) {
                    ctx.append(visible).add(i);
                }
            });
            Job bin = jobs.define("bin")
                    .reads(visible)
                    .appends(grid)
                    .batchSize(1)
                    .parallelFor((ctx, from, to) -> {
                        ctx.append(grid).add(ctx.read(visible).get(from) % 3, from);
                    });
            int[] frames = new int[1];
            Runnable frame = () -> {
                visible.create(memory.temp(), 0);
                grid.clear();
                grid.trim();
                long first = cull.schedule(20 - frames[0]++ % 2);
                cull.schedule(20);
                long last = bin.scheduleOver(visible);
                jobs.complete(first);
                // In every other frame the worker's thread does the rest.
                while (frames[0] % 2 == 0 && !jobs.isDone(last)) {
                    LockSupport.parkNanos(1);
                }
                jobs.complete(last);
                memory.endFrame();
            };

            AllocationGate.check().alsoOn(jobs.workerThreads()).assertNone(frame);
            assertThat(grid.size()).isBetween(39, 40);
        }
    }

    @Test
    void aChainOverAListThatItFillsAllocatesNothing() {
        try (MemoryManager memory = MemoryManager.create();
                JobScheduler jobs = JobScheduler.create(memory, 0)) {
            NativeIntList visible = NativeIntList.allocate(memory.temp(), 1);
            NativeIntArray corners = NativeIntArray.allocate(memory.temp(), 20);
            NativeIntIntMultiMap grid = NativeIntIntMultiMap.allocate(memory.temp(), 20);
            Job cull = jobs.define("cull")
                    .appends(visible)
                    .single(ctx -> ctx.append(visible).add(0));
            Job draw = jobs.define("draw").writesOnly(corners, 20).appends(grid).parallelFor((ctx, from, to) -> {
                for (int i = 20 * from; i < 20 * to; i++) {
                    ctx.write(corners).set(i, ctx.append(grid).add(i % 3, i));
                }
            });

            AllocationGate.assertNoAllocation(() -> {
                visible.clear();
                grid.clear();
                cull.schedule();
                jobs.complete(draw.scheduleOver(visible));
            });
            assertThat(grid.size()).isEqualTo(20);
        }
    }
}
