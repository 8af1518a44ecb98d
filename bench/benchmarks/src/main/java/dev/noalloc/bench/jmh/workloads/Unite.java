package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.memory.Heap;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Union-find with path halving: every index is the result of the load before it. */
@Row(group = "workloads", title = "unite: join 20,000 random pairs of 20,000 sets, per pair")
@OperationsPerInvocation(Unite.SETS)
@Summarised
public class Unite extends Kernel {
    static final int SETS = 20_000;

    private final int[] pairs = Inputs.randomInts(1, 2 * SETS, SETS);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var parents = NativeIntArray.allocate(heap, SETS);
        return () -> unite(parents, pairs);
    }

    private static long unite(NativeIntArray parents, int[] pairs) {
        for (int i = 0; i < parents.size(); i++) {
            parents.set(i, i);
        }
        long joins = 0;
        for (int i = 0; i < pairs.length; i += 2) {
            int first = root(parents, pairs[i]);
            int second = root(parents, pairs[i + 1]);
            if (first != second) {
                parents.set(first, second);
                joins++;
            }
        }
        return joins;
    }

    private static int root(NativeIntArray parents, int member) {
        while (parents.get(member) != member) {
            parents.set(member, parents.get(parents.get(member)));
            member = parents.get(member);
        }
        return member;
    }

    @Override
    LongSupplier inPlainJava() {
        int[] parents = new int[SETS];
        return () -> unite(parents, pairs);
    }

    private static long unite(int[] parents, int[] pairs) {
        for (int i = 0; i < parents.length; i++) {
            parents[i] = i;
        }
        long joins = 0;
        for (int i = 0; i < pairs.length; i += 2) {
            int first = root(parents, pairs[i]);
            int second = root(parents, pairs[i + 1]);
            if (first != second) {
                parents[first] = second;
                joins++;
            }
        }
        return joins;
    }

    private static int root(int[] parents, int member) {
        while (parents[member] != member) {
            parents[member] = parents[parents[member]];
            member = parents[member];
        }
        return member;
    }
}
