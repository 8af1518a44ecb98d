package dev.noalloc.bench.jmh.game;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.workloads.Contenders;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * One loop of a game's frame: on native collections, on the same in a parallel-for, and in plain Java. The scheduler has
 * no workers, so every form uses one thread. The native collections have grown, and have been rolled back.
 */
public abstract class GameLoop extends Polluted {
    static final int ENTITIES = 10_000;

    private static final int ROLLBACK_FRAMES = 4;

    /** All forms of a row return the same results from their steps, and have the same entities after each. */
    interface World {
        long step(int frame);

        /** A copy of one entity, for tests. */
        Object describe(int index);
    }

    World world;

    private MemoryManager memory;
    private JobScheduler jobs;
    private int frame;

    abstract World onNoalloc(MemoryManager memory, JobScheduler jobs, boolean inJob);

    abstract World inPlainJava();

    @Benchmark
    @Ours("noalloc")
    public long noalloc() {
        return step();
    }

    @Benchmark
    @Ours(value = "noalloc, in a job", variant = true)
    public long inJob() {
        return step();
    }

    @Benchmark
    @Peer("plain objects")
    public long plain() {
        return step();
    }

    /** Builds only the form that this JVM measures, so that the JIT compiler sees no other. */
    @Setup
    public final void prepare(BenchmarkParams params) {
        open(Contenders.methodOf(params));
        Contenders.tenure();
    }

    @TearDown
    public final void close() {
        jobs.close();
        memory.closeWithoutLeakCheck();
    }

    final void open(String method) {
        memory = MemoryManager.create();
        jobs = JobScheduler.create(memory, 0);
        if (method.equals("plain")) {
            world = inPlainJava();
            return;
        }
        world = onNoalloc(memory, jobs, method.equals("inJob"));
        try (Snapshot start = memory.snapshot()) {
            for (int i = 0; i < ROLLBACK_FRAMES; i++) {
                world.step(i);
            }
            memory.restore(start);
        }
    }

    final long step() {
        return world.step(frame++);
    }

    /** The same entities at each call. */
    static <T> List<T> spawn(int count, Function<SplittableRandom, T> maker) {
        var random = new SplittableRandom(count);
        return Stream.generate(() -> maker.apply(random)).limit(count).toList();
    }
}
