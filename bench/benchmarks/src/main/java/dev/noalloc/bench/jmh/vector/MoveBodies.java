package dev.noalloc.bench.jmh.vector;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One step of motion in three dimensions: columns with the Vector API, against objects. */
@Row(group = "vector", title = "Move one of 100,000 bodies")
@OperationsPerInvocation(MoveBodies.COUNT)
public class MoveBodies {
    static final int COUNT = 100_000;

    private static final int AXES = 3;
    private static final String VECTOR_API = "--add-modules=jdk.incubator.vector";

    @Benchmark
    @Ours("Vector API")
    @Fork(jvmArgsAppend = VECTOR_API)
    public void vectors(Columns bodies) {
        for (int axis = 0; axis < AXES; axis++) {
            Motion.move(bodies.positions[axis], bodies.velocities[axis], 0, COUNT);
        }
    }

    @Benchmark
    @Peer("plain objects")
    public void objects(PlainBodies state) {
        for (Body body : state.bodies) {
            body.x += body.vx * Motion.STEP;
            body.y += body.vy * Motion.STEP;
            body.z += body.vz * Motion.STEP;
        }
    }

    public static class Columns extends Polluted {
        final NativeFloatArray[] positions = new NativeFloatArray[AXES];
        final NativeFloatArray[] velocities = new NativeFloatArray[AXES];
        MemoryManager memory;

        @Setup
        public void open() {
            memory = MemoryManager.create();
            for (int axis = 0; axis < AXES; axis++) {
                positions[axis] = NativeFloatArray.allocate(memory.persistent(), COUNT);
                velocities[axis] = NativeFloatArray.allocate(memory.persistent(), COUNT);
                velocities[axis].fill(axis + 1);
            }
        }

        @TearDown
        public void close() {
            for (int axis = 0; axis < AXES; axis++) {
                positions[axis].close();
                velocities[axis].close();
            }
            memory.close();
        }
    }

    static final class Body {
        float x;
        float y;
        float z;
        float vx = 1;
        float vy = 2;
        float vz = 3;
    }

    /** Objects at their best: packed together, in the order of the loop. */
    public static class PlainBodies extends Polluted {
        final Body[] bodies = new Body[COUNT];

        @Setup
        public void fill() {
            Arrays.setAll(bodies, i -> new Body());
        }
    }
}
