package dev.noalloc.bench.jmh.vector;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.memory.MemoryManager;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** An ordinary loop over one array, which the JIT compiler can vectorise by itself. */
@Row(group = "vector", title = "Scale each of 10,000 floats in place, per element")
@OperationsPerInvocation(ScaleFloats.COUNT)
public class ScaleFloats extends Polluted {
    static final int COUNT = 10_000;

    final float[] plain = new float[COUNT];
    MemoryManager memory;
    NativeFloatArray array;

    @Setup
    public void open() {
        memory = MemoryManager.create();
        array = NativeFloatArray.allocate(memory.persistent(), COUNT);
    }

    @TearDown
    public void close() {
        array.close();
        memory.close();
    }

    @Benchmark
    @Ours("NativeFloatArray")
    public void nativeArray() {
        NativeFloatArray values = array;
        for (int i = 0; i < values.size(); i++) {
            values.set(i, values.get(i) * 0.5f + 1);
        }
    }

    @Benchmark
    @Limit("float[]")
    public void javaArray() {
        float[] values = plain;
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] * 0.5f + 1;
        }
    }
}
