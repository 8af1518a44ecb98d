package dev.noalloc.soak;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobContext;
import dev.noalloc.jobs.JobCounter;
import dev.noalloc.jobs.JobFailedException;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Jobs that conflict, beside the same arithmetic done in order on Java arrays. They stay in flight while other drivers
 * allocate in their heap and compact it.
 */
final class JobDriver extends Driver {
    private static final int LENGTH = 500;
    private static final int WORKERS = 3;

    private final JobScheduler jobs;
    private final NativeIntArray positions;
    private final NativeIntArray speeds;
    private final NativeIntList hits;
    private final JobCounter moved;
    private final Job move;
    private final Job steer;

    private State model = new State(new int[LENGTH], IntStream.range(0, LENGTH).toArray(), new int[0]);
    private long movesDue;
    private boolean inFlight;

    @SuppressWarnings("ArrayRecordComponent") // Never changed, and compared by content.
    private record State(int[] positions, int[] speeds, int[] hits) {}

    JobDriver(Dice dice, Journal journal, MemoryManager memory) {
        super(dice, journal, "jobs", "the job scheduler");
        Heap heap = memory.persistent();
        jobs = JobScheduler.create(memory, WORKERS);
        positions = NativeIntArray.allocate(heap, LENGTH);
        speeds = NativeIntArray.allocate(heap, LENGTH);
        speeds.copyFrom(0, model.speeds, 0, LENGTH);
        hits = NativeIntList.allocate(heap, 0);
        moved = jobs.newCounter();
        NativeIntList scratch = NativeIntList.unbound(memory);
        move = jobs.define("move")
                .reads(speeds)
                .writes(positions)
                .appends(hits)
                .adds(moved)
                .batchSize(16)
                .parallelFor(this::move);
        steer = jobs.define("steer")
                .reads(positions)
                .writes(speeds, hits)
                .local(scratch)
                .single(context -> {
                    NativeIntList copy = context.local(scratch);
                    copy.create(context.temp(), 1);
                    context.read(positions).forEach(copy, NativeIntList::add);
                    for (int i = 0; i < LENGTH; i++) {
                        context.write(speeds).set(i, steered(copy.get(LENGTH - 1 - i), i));
                    }
                    context.write(hits).clear();
                });

        on("schedule two that conflict", 8, this::schedule);
        on("complete", 2, () -> inFlight, this::complete);
        on("refuse what a job has claimed", 2, () -> inFlight, () -> {
            Expect.refusal(IllegalStateException.class, () -> positions.get(0));
            Expect.refusal(IllegalStateException.class, speeds::close);
            Expect.refusal(IllegalStateException.class, memory::snapshot);
        });
        on("trim the list, so that appends grow it again", 1, () -> !inFlight, hits::trim);
        on("move the list", 1, () -> !inFlight, () -> hits.ensureCapacity(dice.size(2 * LENGTH)));
        on("open and close a scheduler of another size", 1, () -> {
            JobScheduler.create(memory, Runnable::run, dice.below(8), 1 + dice.below(1 << 12))
                    .close();
        });
        failOn("survive a body that throws", () -> {
            throw new InjectedFailure();
        });
        failOn("refuse a captured view", () -> positions.set(0, -1));
    }

    private void move(JobContext context, int from, int to) {
        NativeIntArray own = context.write(positions);
        for (int i = from; i < to; i++) {
            own.set(i, own.get(i) + context.read(speeds).get(i));
            if (isHit(own.get(i))) {
                context.append(hits).add(i);
            }
        }
        context.add(moved, to - from);
    }

    private static int steered(int position, int index) {
        return 31 * position + index;
    }

    private static boolean isHit(int position) {
        return position % 3 == 0;
    }

    /** With no dependency given: their claims alone must order them. */
    private void schedule() {
        int count = dice.below(LENGTH + 1);
        steer.schedule();
        move.schedule(count);
        inFlight = true;
        movesDue += count;

        int[] before = model.positions;
        int[] speed = IntStream.range(0, LENGTH)
                .map(i -> steered(before[LENGTH - 1 - i], i))
                .toArray();
        int[] after = IntStream.range(0, LENGTH)
                .map(i -> before[i] + (i < count ? speed[i] : 0))
                .toArray();
        model = new State(
                after,
                speed,
                IntStream.range(0, count).filter(i -> isHit(after[i])).toArray());
    }

    /** The last batch fails. What the others appended and counted must be dropped, and the job after it skipped. */
    private void failOn(String action, Runnable fault) {
        Job failing = jobs.define(action)
                .writes(positions)
                .appends(hits)
                .adds(moved)
                .parallelFor((context, from, to) -> {
                    context.append(hits).add(-1);
                    context.add(moved, 1);
                    if (to == LENGTH) {
                        fault.run();
                    }
                });
        on(action, 1, () -> !inFlight, () -> {
            long after = steer.scheduleAfter(failing.schedule(LENGTH));
            Expect.refusal(JobFailedException.class, () -> jobs.complete(after));
            complete();
        });
    }

    private void complete() {
        jobs.completeAll();
        Expect.equal("the jobs' counter", moved.reset(), movesDue);
        movesDue = 0;
        inFlight = false;
        check();
    }

    @Override
    void beforeEndFrame() {
        if (inFlight) {
            complete();
        }
    }

    @Override
    void check() {
        Expect.equal("the first wrong position", Arrays.mismatch(positions.toArray(), model.positions), -1);
        Expect.equal("the first wrong speed", Arrays.mismatch(speeds.toArray(), model.speeds), -1);
        Expect.equal("the first wrong hit", Arrays.mismatch(hits.toArray(), model.hits), -1);
    }

    @Override
    Runnable save() {
        State saved = model;
        return () -> model = saved;
    }

    @Override
    void close() {
        jobs.close();
        List.of(positions, speeds, hits).forEach(NativeCollection::close);
    }
}
