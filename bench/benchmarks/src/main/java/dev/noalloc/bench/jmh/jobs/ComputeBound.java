package dev.noalloc.bench.jmh.jobs;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeFloatArray;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Work that is heavy enough to scale with the processors. */
@Row(group = "jobs", title = "One of 10,000 compute-bound updates, on every processor")
@OperationsPerInvocation(ComputeBound.COUNT)
public class ComputeBound extends JobState {
    static final int COUNT = 10_000;

    private static float relax(float position, float velocity) {
        float x = position;
        for (int step = 0; step < 32; step++) {
            x = (float) Math.sqrt(x + velocity);
        }
        return x;
    }

    @Override
    int count() {
        return COUNT;
    }

    @Override
    void update(NativeFloatArray pos, NativeFloatArray vel, int from, int to) {
        for (int i = from; i < to; i++) {
            pos.set(i, relax(pos.get(i), vel.get(i)));
        }
    }

    @Benchmark
    @Ours("Parallel-for job")
    public float job() {
        return runJob();
    }

    @Benchmark
    @Peer("Parallel stream over float[]")
    public float parallelStream() {
        IntStream.range(0, COUNT).parallel().forEach(i -> plainPos[i] = relax(plainPos[i], plainVel[i]));
        return plainPos[0];
    }
}
