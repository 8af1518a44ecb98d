package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A filter: reads in order, beside a list that could grow at any step. */
@Row(group = "workloads", title = "cull: list those of 20,000 points that are in view, per point")
@OperationsPerInvocation(Cull.POINTS)
@Summarised
public class Cull extends Kernel {
    static final int POINTS = 20_000;
    private static final float EDGE = 0.02f;

    private final float[] xs = Inputs.randomFloats(1, POINTS, 0, 1);
    private final float[] ys = Inputs.randomFloats(2, POINTS, 0, 1);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var x = Inputs.copyOf(heap, xs);
        var y = Inputs.copyOf(heap, ys);
        var visible = NativeIntList.allocate(heap, POINTS);
        return () -> cull(x, y, visible);
    }

    private static long cull(NativeFloatArray x, NativeFloatArray y, NativeIntList visible) {
        visible.clear();
        for (int i = 0; i < x.size(); i++) {
            if (x.get(i) > EDGE && y.get(i) > EDGE) {
                visible.add(i);
            }
        }
        return visible.size();
    }

    @Override
    LongSupplier inPlainJava() {
        var visible = new IntArrayList(POINTS);
        return () -> cull(xs, ys, visible);
    }

    private static long cull(float[] x, float[] y, IntArrayList visible) {
        visible.clear();
        for (int i = 0; i < x.length; i++) {
            if (x[i] > EDGE && y[i] > EDGE) {
                visible.add(i);
            }
        }
        return visible.size();
    }
}
