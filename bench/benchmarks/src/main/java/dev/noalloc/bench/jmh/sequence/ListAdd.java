package dev.noalloc.bench.jmh.sequence;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Adding within the capacity, as a list that is reused every frame does. */
@Row(group = "native", title = "Clear a list and add 10,000 ints, per element")
@OperationsPerInvocation(Ints.COUNT)
public class ListAdd {
    @Benchmark
    @Ours("NativeIntList")
    public int nativeList(Ints ints) {
        NativeIntList list = ints.list;
        list.clear();
        for (int i = 0; i < Ints.COUNT; i++) {
            list.add(i);
        }
        return list.size();
    }

    @Benchmark
    @Peer("fastutil IntArrayList")
    public int fastutil(Ints ints) {
        IntArrayList list = ints.fastutil;
        list.clear();
        for (int i = 0; i < Ints.COUNT; i++) {
            list.add(i);
        }
        return list.size();
    }
}
