package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.memory.Heap;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** The loop that the JIT compiler vectorises on Java arrays. */
@Row(group = "workloads", title = "saxpy: add a multiple of 20,000 floats to 20,000 others, per float")
@OperationsPerInvocation(Saxpy.COUNT)
@Summarised
public class Saxpy extends Kernel {
    static final int COUNT = 20_000;
    private static final float SECONDS = 0.01f;

    private final float[] speeds = Inputs.randomFloats(1, COUNT, 0, 1);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var position = NativeFloatArray.allocate(heap, COUNT);
        var speed = Inputs.copyOf(heap, speeds);
        return () -> advance(position, speed);
    }

    private static long advance(NativeFloatArray position, NativeFloatArray speed) {
        for (int i = 0; i < position.size(); i++) {
            position.set(i, position.get(i) + speed.get(i) * SECONDS);
        }
        return Float.floatToRawIntBits(position.get(COUNT - 1));
    }

    @Override
    LongSupplier inPlainJava() {
        float[] position = new float[COUNT];
        return () -> advance(position, speeds);
    }

    private static long advance(float[] position, float[] speed) {
        for (int i = 0; i < position.length; i++) {
            position[i] += speed[i] * SECONDS;
        }
        return Float.floatToRawIntBits(position[COUNT - 1]);
    }
}
