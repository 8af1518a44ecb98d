package dev.noalloc.memory.internal;

import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The back end that needs no JVM flag. It goes through the region's segment, where the JDK checks each access again. */
final class SegmentHeader extends Header {
    private @Nullable FloatBuffer floats;
    private @Nullable DoubleBuffer doubles;

    private SegmentHeader(HeapAccess heap, AccessGuard owner, Gate gate) {
        super(heap, owner, gate);
    }

    /** Returns the supertype, so that verifying the caller does not load this class. */
    static Header of(HeapAccess heap, AccessGuard owner, Gate gate) {
        return new SegmentHeader(heap, owner, gate);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // storing a reference costs a barrier
    void moved() {
        if (floats != region.floats) {
            floats = region.floats;
            doubles = region.doubles;
        }
    }

    @Override
    public byte loadByte(long at) {
        return segment.get(Bytes.BYTE, offset + at);
    }

    @Override
    public void storeByte(long at, byte value) {
        segment.set(Bytes.BYTE, offset + at, value);
    }

    @Override
    public short loadShort(long at) {
        return segment.get(Bytes.SHORT, offset + at);
    }

    @Override
    public void storeShort(long at, short value) {
        segment.set(Bytes.SHORT, offset + at, value);
    }

    @Override
    public int loadInt(long at) {
        return segment.get(Bytes.INT, offset + at);
    }

    @Override
    public void storeInt(long at, int value) {
        segment.set(Bytes.INT, offset + at, value);
    }

    @Override
    public long loadLong(long at) {
        return segment.get(Bytes.LONG, offset + at);
    }

    @Override
    public void storeLong(long at, long value) {
        segment.set(Bytes.LONG, offset + at, value);
    }

    @Override
    public float loadFloat(long at) {
        return segment.get(Bytes.FLOAT, offset + at);
    }

    @Override
    public void storeFloat(long at, float value) {
        segment.set(Bytes.FLOAT, offset + at, value);
    }

    @Override
    public double loadDouble(long at) {
        return segment.get(Bytes.DOUBLE, offset + at);
    }

    @Override
    public void storeDouble(long at, double value) {
        segment.set(Bytes.DOUBLE, offset + at, value);
    }

    // JDK 25 vectorises a loop over floats or doubles in a buffer, but not in a segment.

    @Override
    public float loadFloatAt(int index) {
        FloatBuffer buffer = floats;
        return buffer == null ? super.loadFloatAt(index) : buffer.get(bufferIndex(index, 2));
    }

    @Override
    public void storeFloatAt(int index, float value) {
        FloatBuffer buffer = floats;
        if (buffer == null) {
            super.storeFloatAt(index, value);
        } else {
            buffer.put(bufferIndex(index, 2), value);
        }
    }

    @Override
    public double loadDoubleAt(int index) {
        DoubleBuffer buffer = doubles;
        return buffer == null ? super.loadDoubleAt(index) : buffer.get(bufferIndex(index, 3));
    }

    @Override
    public void storeDoubleAt(int index, double value) {
        DoubleBuffer buffer = doubles;
        if (buffer == null) {
            super.storeDoubleAt(index, value);
        } else {
            buffer.put(bufferIndex(index, 3), value);
        }
    }

    /** The JIT compiler vectorises only if it can see that the sum stays an {@code int} even when counted in bytes. */
    private int bufferIndex(int index, int shift) {
        int first = ((int) offset & (Region.WINDOW_BYTES - 1)) >>> shift;
        return first + Objects.checkIndex(index, Region.WINDOW_BYTES >>> shift);
    }
}
