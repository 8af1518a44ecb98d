package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Each library's own sort. Plain Java is {@code Arrays.sort}, which uses vector instructions where it can. */
@Row(group = "workloads", title = "sort: copy and sort 20,000 random ints, per int")
@OperationsPerInvocation(Sort.COUNT)
@Summarised(against = "fastutil")
public class Sort extends Kernel {
    static final int COUNT = 20_000;

    private final int[] unsorted = new SplittableRandom(1).ints(COUNT).toArray();

    @Benchmark
    @Peer("fastutil")
    public long fastutil() {
        return step.getAsLong();
    }

    @Override
    LongSupplier stepOf(String method) {
        return method.equals("fastutil") ? onFastutil() : super.stepOf(method);
    }

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var values = NativeIntArray.allocate(heap, COUNT);
        return () -> {
            values.copyFrom(0, unsorted, 0, COUNT);
            values.sort();
            return values.get(COUNT / 3);
        };
    }

    @Override
    LongSupplier inPlainJava() {
        int[] values = new int[COUNT];
        return () -> {
            System.arraycopy(unsorted, 0, values, 0, COUNT);
            Arrays.sort(values);
            return values[COUNT / 3];
        };
    }

    private LongSupplier onFastutil() {
        int[] values = new int[COUNT];
        return () -> {
            System.arraycopy(unsorted, 0, values, 0, COUNT);
            IntArrays.unstableSort(values);
            return values[COUNT / 3];
        };
    }
}
