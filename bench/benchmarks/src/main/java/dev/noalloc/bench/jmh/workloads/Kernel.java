package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * An everyday algorithm, written the ordinary way on native collections and in plain Java. Each form
 * builds its data and returns the step to measure. The steps of all forms return the same sequence of results.
 */
public abstract class Kernel extends Polluted {
    MemoryManager memory;
    LongSupplier step;

    abstract LongSupplier onNoalloc(Heap heap);

    abstract LongSupplier inPlainJava();

    @Benchmark
    @Ours("noalloc")
    public long noalloc() {
        return step.getAsLong();
    }

    @Benchmark
    @Peer("plain Java")
    public long plain() {
        return step.getAsLong();
    }

    /** Builds only the form that this JVM measures, which so is the only one that the JIT compiler sees. */
    @Setup
    public final void prepare(BenchmarkParams params) {
        open(Contenders.methodOf(params));
    }

    @TearDown
    public final void close() {
        closeJobs();
        for (Extent extent : memory.persistent().walk()) {
            if (extent.kind() == Extent.Kind.BLOCK) {
                memory.free(extent.handle());
            }
        }
        memory.close();
    }

    /** For a kernel that has a scheduler, which must close before its memory. */
    void closeJobs() {}

    final void open(String method) {
        memory = MemoryManager.create();
        step = stepOf(method);
    }

    LongSupplier stepOf(String method) {
        return switch (method) {
            case "noalloc" -> onNoalloc(memory.persistent());
            case "plain" -> inPlainJava();
            default -> throw new IllegalArgumentException("no form of the kernel is called " + method);
        };
    }
}
