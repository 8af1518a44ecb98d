package dev.noalloc.bench.jmh.snapshot;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers.ObjectArraySerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer.FieldSerializerConfig;
import com.esotericsoftware.kryo.unsafe.UnsafeInput;
import com.esotericsoftware.kryo.unsafe.UnsafeOutput;
import java.util.stream.Stream;
import org.apache.fory.Fory;
import org.apache.fory.memory.MemoryBuffer;

/** The units as plain objects. Each serialiser is set up for speed, not for size, and writes into a buffer that it keeps. */
public abstract class PlainArmy extends Army {
    private static final int BUFFER_BYTES = 2 << 20;

    Unit[] units = {};

    @Override
    void start(Unit[] recruits) {
        units = recruits;
    }

    @Override
    final void advance(int index) {
        Unit unit = units[index];
        unit.x += unit.dx;
        unit.y += unit.dy;
        unit.waypointCount--;
    }

    @Override
    final int waypointCount(int unit) {
        return units[unit].waypointCount;
    }

    @Override
    final Unit[] units() {
        return units;
    }

    public static class ByKryo extends PlainArmy {
        private final Kryo kryo = new Kryo();
        private final Output output = new UnsafeOutput(BUFFER_BYTES);
        private final Input input = new UnsafeInput(output.getBuffer());

        public ByKryo() {
            kryo.setReferences(false);
            kryo.register(int[].class);
            FieldSerializerConfig fields = new FieldSerializerConfig();
            fields.setFieldsCanBeNull(false);
            fields.setFixedFieldTypes(true);
            fields.setVariableLengthEncoding(false);
            kryo.register(Unit.class, new FieldSerializer<>(kryo, Unit.class, fields));
            ObjectArraySerializer elements = new ObjectArraySerializer(kryo, Unit[].class);
            elements.setElementsCanBeNull(false);
            kryo.register(Unit[].class, elements);
            output.setVariableLengthEncoding(false);
            input.setVariableLengthEncoding(false);
        }

        @Override
        void save() {
            output.reset();
            kryo.writeObject(output, units);
        }

        @Override
        void rollBack() {
            input.reset();
            units = kryo.readObject(input, Unit[].class);
        }
    }

    public static class ByFory extends PlainArmy {
        private final Fory fory = Fory.builder()
                .withXlang(false)
                .withCompatible(false)
                .withRefTracking(false)
                .withNumberCompressed(false)
                .withCodegen(true)
                .withAsyncCompilation(false)
                .requireClassRegistration(true)
                .build();
        private final MemoryBuffer buffer = MemoryBuffer.newHeapBuffer(BUFFER_BYTES);

        public ByFory() {
            fory.register(Unit.class);
            fory.register(Unit[].class);
        }

        @Override
        void start(Unit[] recruits) {
            super.start(recruits);
            // The first use generates and compiles the serialiser, which would take up the warm-up.
            saveAndRollBack();
        }

        @Override
        void save() {
            buffer.writerIndex(0);
            fory.serialize(buffer, units);
        }

        @Override
        void rollBack() {
            buffer.readerIndex(0);
            units = fory.deserialize(buffer, Unit[].class);
        }
    }

    /** Copies each field into a second set of objects, and back. */
    public static class ByHand extends PlainArmy {
        private final Unit[] saved = Stream.generate(Unit::new).limit(UNITS).toArray(Unit[]::new);

        @Override
        void start(Unit[] recruits) {
            super.start(recruits);
            save();
        }

        @Override
        void save() {
            copy(units, saved);
        }

        @Override
        void rollBack() {
            copy(saved, units);
        }

        private static void copy(Unit[] sources, Unit[] targets) {
            for (int i = 0; i < sources.length; i++) {
                Unit source = sources[i];
                Unit target = targets[i];
                target.x = source.x;
                target.y = source.y;
                target.dx = source.dx;
                target.dy = source.dy;
                target.health = source.health;
                target.target = source.target;
                if (target.waypoints.length < source.waypointCount) {
                    target.waypoints = new int[source.waypoints.length];
                }
                System.arraycopy(source.waypoints, 0, target.waypoints, 0, source.waypointCount);
                target.waypointCount = source.waypointCount;
            }
        }
    }
}
