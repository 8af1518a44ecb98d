package dev.noalloc.bench.jmh.jobs;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A parallel-for that updates one array from another. A row says how many elements, and may do more to each. */
@State(Scope.Thread)
public abstract class JobState extends Polluted {
    NativeFloatArray pos;
    NativeFloatArray vel;
    float[] plainPos;
    float[] plainVel;

    private MemoryManager memory;
    private JobScheduler jobs;
    private Job job;

    abstract int count();

    JobScheduler scheduler(MemoryManager memory) {
        return JobScheduler.create(memory);
    }

    @Setup
    public void open() {
        memory = MemoryManager.create();
        jobs = scheduler(memory);
        pos = NativeFloatArray.allocate(memory.temp(), count());
        vel = NativeFloatArray.allocate(memory.temp(), count());
        vel.fill(0.25f);
        plainPos = pos.toArray();
        plainVel = vel.toArray();
        job = jobs.define("update")
                .reads(vel)
                .writes(pos)
                .parallelFor((ctx, from, to) -> update(ctx.write(pos), ctx.read(vel), from, to));
    }

    @TearDown
    public void close() {
        jobs.close();
        memory.close();
    }

    final float runJob() {
        jobs.complete(job.schedule(count()));
        return pos.get(0);
    }

    final float runLoop() {
        update(pos, vel, 0, count());
        return pos.get(0);
    }

    void update(NativeFloatArray pos, NativeFloatArray vel, int from, int to) {
        for (int i = from; i < to; i++) {
            pos.set(i, pos.get(i) + vel.get(i));
        }
    }
}
