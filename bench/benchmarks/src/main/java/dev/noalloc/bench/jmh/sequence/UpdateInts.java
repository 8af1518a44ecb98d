package dev.noalloc.bench.jmh.sequence;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntArray;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Reading and writing by index, with every check on. */
@Row(group = "native", title = "Add to each of 10,000 ints in order, per element")
@OperationsPerInvocation(Ints.COUNT)
public class UpdateInts {
    @Benchmark
    @Ours("NativeIntArray")
    public void nativeArray(Ints ints) {
        NativeIntArray array = ints.array;
        for (int i = 0; i < array.size(); i++) {
            array.set(i, array.get(i) + 3);
        }
    }

    @Benchmark
    @Limit("int[]")
    public void javaArray(Ints ints) {
        int[] array = ints.plain;
        for (int i = 0; i < array.length; i++) {
            array[i] += 3;
        }
    }
}
