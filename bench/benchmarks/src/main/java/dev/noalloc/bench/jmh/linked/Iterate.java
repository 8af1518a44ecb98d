package dev.noalloc.bench.jmh.linked;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Sums the elements in list order. */
@Row(group = "linked", title = "Iterate over 100,000 ints in list order, per element")
@OperationsPerInvocation(Sequences.SIZE)
public class Iterate {
    static final class Sum {
        int total;
    }

    @Benchmark
    @Ours("NativeIntLinkedList.forEach")
    public int linkedList(Sequences.Linked state) {
        Sum sum = state.sum;
        sum.total = 0;
        state.list.forEach(sum, (into, value) -> into.total += value);
        return sum.total;
    }

    @Benchmark
    @Peer("ArrayDeque")
    public int arrayDeque(Sequences.JavaDeque state) {
        int sum = 0;
        for (int value : state.deque) {
            sum += value;
        }
        return sum;
    }
}
