package dev.noalloc.bench.jmh.struct;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One step of motion for each of 100,000 bodies of six floats. */
@Row(group = "struct", title = "Update one of 100,000 six-float structs, in order")
@OperationsPerInvocation(StructUpdate.COUNT)
public class StructUpdate {
    static final int COUNT = 100_000;

    private static final float STEP = 1 / 60f;

    @Struct
    record Body(float x, float y, float z, float vx, float vy, float vz) {}

    @Benchmark
    @Ours("NativeArray")
    public float structs(Structs state) {
        BodyView b = state.bodies.values();
        for (int i = 0, count = b.size(); i < count; i++) {
            b.setX(i, b.x(i) + b.vx(i) * STEP);
            b.setY(i, b.y(i) + b.vy(i) * STEP);
            b.setZ(i, b.z(i) + b.vz(i) * STEP);
        }
        return b.x(0);
    }

    @Benchmark
    @Peer("plain objects")
    public float objects(InOrder state) {
        return move(state.bodies);
    }

    private static float move(PlainBody[] bodies) {
        for (PlainBody b : bodies) {
            b.x += b.vx * STEP;
            b.y += b.vy * STEP;
            b.z += b.vz * STEP;
        }
        return bodies[0].x;
    }

    private static Body body(int i) {
        return new Body(0, 0, 0, i % 7 + 1, i % 5 + 1, i % 3 + 1);
    }

    static final class PlainBody {
        float x;
        float y;
        float z;
        final float vx;
        final float vy;
        final float vz;

        PlainBody(Body start) {
            vx = start.vx();
            vy = start.vy();
            vz = start.vz();
        }
    }

    public static class Structs extends Polluted {
        MemoryManager memory;
        NativeArray<BodyView> bodies;

        @Setup
        public void fill() {
            memory = MemoryManager.create();
            bodies = NativeArray.allocate(memory.persistent(), BodyView.TYPE, COUNT);
            for (int i = 0; i < COUNT; i++) {
                bodies.values().set(i, body(i));
            }
        }

        @TearDown
        public void close() {
            bodies.close();
            memory.close();
        }
    }

    /** Objects at their best: packed together, in the order of the loop. */
    public static class InOrder extends Polluted {
        final PlainBody[] bodies = new PlainBody[COUNT];

        @Setup
        public void fill() {
            Body[] starts = new Body[COUNT];
            Arrays.setAll(starts, StructUpdate::body);
            Arrays.setAll(bodies, i -> new PlainBody(starts[i]));
        }
    }
}
