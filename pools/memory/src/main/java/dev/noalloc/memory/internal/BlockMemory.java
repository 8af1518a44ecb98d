package dev.noalloc.memory.internal;

import dev.noalloc.intrusive.IndexLink;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * Where a collection's block is, and how to read and write it. An {@code at} counts bytes from the start of the block.
 *
 * <p>{@code get} and {@code set} refuse what is outside the block, so no damaged link or index can lead out of it.
 * {@code load} and {@code store} check nothing, and are for a caller that has just checked an element's index. A JVM
 * has only one of their two implementations, {@link DirectHeader} or {@link SegmentHeader}, so calls to them are inlined
 * without a test.
 *
 * <p>The link is for {@link Header}, which is pooled.
 */
public abstract class BlockMemory extends IndexLink {
    public Region region = Region.NONE;

    /** The region's segment, and the block's start in it. */
    public MemorySegment segment = MemorySegment.NULL;

    public long offset;
    public long bytes;

    @SuppressWarnings("ReferenceEquality") // a region is its identity
    public final void moveTo(Region newRegion, long newOffset) {
        // Storing a reference costs a barrier, and a pooled header mostly meets the same region again.
        if (region != newRegion) {
            region = newRegion;
            segment = newRegion.segment;
        }
        offset = newOffset;
        moved();
    }

    /** For a block in no region, which no view shows. The caller keeps the segment open while it uses the block. */
    public final void moveTo(MemorySegment newSegment, long newOffset) {
        Objects.checkFromIndexSize(newOffset, bytes, newSegment.byteSize());
        region = Region.NONE;
        segment = newSegment;
        offset = newOffset;
        moved();
    }

    public void moveInRegion(long newOffset) {
        offset = newOffset;
    }

    /** Follows each change of region. */
    abstract void moved();

    public final byte getByte(long at) {
        return loadByte(checkInside(at, Byte.BYTES));
    }

    public final void setByte(long at, byte value) {
        storeByte(checkInside(at, Byte.BYTES), value);
    }

    public final short getShort(long at) {
        return loadShort(checkInside(at, Short.BYTES));
    }

    public final void setShort(long at, short value) {
        storeShort(checkInside(at, Short.BYTES), value);
    }

    public final int getInt(long at) {
        return loadInt(checkInside(at, Integer.BYTES));
    }

    public final void setInt(long at, int value) {
        storeInt(checkInside(at, Integer.BYTES), value);
    }

    public final long getLong(long at) {
        return loadLong(checkInside(at, Long.BYTES));
    }

    public final void setLong(long at, long value) {
        storeLong(checkInside(at, Long.BYTES), value);
    }

    public final float getFloat(long at) {
        return loadFloat(checkInside(at, Float.BYTES));
    }

    public final void setFloat(long at, float value) {
        storeFloat(checkInside(at, Float.BYTES), value);
    }

    public final double getDouble(long at) {
        return loadDouble(checkInside(at, Double.BYTES));
    }

    public final void setDouble(long at, double value) {
        storeDouble(checkInside(at, Double.BYTES), value);
    }

    /** Returns {@code at}, or throws unless so many bytes from there are in the block. */
    public final long checkInside(long at, int count) {
        return Objects.checkIndex(at, bytes - (count - 1));
    }

    // For one small element, a few stores are faster and compile to less code than the JDK's general copy.

    /** Copies the {@code count} bytes of one element to {@code at}. */
    public final void copy(BlockMemory source, long sourceAt, long at, int count) {
        if (count < Long.BYTES || count > 4 * Long.BYTES) {
            copyOtherSize(source, sourceAt, at, count);
            return;
        }
        source.checkInside(sourceAt, count);
        checkInside(at, count);
        int last = count - Long.BYTES;
        storeLong(at, source.loadLong(sourceAt));
        storeLong(at + last, source.loadLong(sourceAt + last));
        if (last > Long.BYTES) {
            storeLong(at + Long.BYTES, source.loadLong(sourceAt + Long.BYTES));
            storeLong(at + last - Long.BYTES, source.loadLong(sourceAt + last - Long.BYTES));
        }
    }

    private void copyOtherSize(BlockMemory source, long sourceAt, long at, int count) {
        if (count == Integer.BYTES) {
            setInt(at, source.getInt(sourceAt));
        } else if (count != 0) {
            long from = source.offset + source.checkInside(sourceAt, count);
            MemorySegment.copy(source.segment, from, segment, offset + checkInside(at, count), count);
        }
    }

    /** Zeroes the {@code count} bytes of one element. */
    public final void zero(long at, int count) {
        checkInside(at, count);
        if (count < Long.BYTES || count > 4 * Long.BYTES) {
            Bytes.zero(segment, offset + at, count);
            return;
        }
        int last = count - Long.BYTES;
        storeLong(at, 0);
        storeLong(at + last, 0);
        if (last > Long.BYTES) {
            storeLong(at + Long.BYTES, 0);
            storeLong(at + last - Long.BYTES, 0);
        }
    }

    public abstract byte loadByte(long at);

    public abstract void storeByte(long at, byte value);

    public abstract short loadShort(long at);

    public abstract void storeShort(long at, short value);

    public abstract int loadInt(long at);

    public abstract void storeInt(long at, int value);

    public abstract long loadLong(long at);

    public abstract void storeLong(long at, long value);

    public abstract float loadFloat(long at);

    public abstract void storeFloat(long at, float value);

    public abstract double loadDouble(long at);

    public abstract void storeDouble(long at, double value);

    // The same by index, in the form in which the JIT compiler vectorises a loop over an array of them.

    public short loadShortAt(int index) {
        return loadShort(offsetOf(index, Short.BYTES));
    }

    public void storeShortAt(int index, short value) {
        storeShort(offsetOf(index, Short.BYTES), value);
    }

    public int loadIntAt(int index) {
        return loadInt(offsetOf(index, Integer.BYTES));
    }

    public void storeIntAt(int index, int value) {
        storeInt(offsetOf(index, Integer.BYTES), value);
    }

    public long loadLongAt(int index) {
        return loadLong(offsetOf(index, Long.BYTES));
    }

    public void storeLongAt(int index, long value) {
        storeLong(offsetOf(index, Long.BYTES), value);
    }

    public float loadFloatAt(int index) {
        return loadFloat(offsetOf(index, Float.BYTES));
    }

    public void storeFloatAt(int index, float value) {
        storeFloat(offsetOf(index, Float.BYTES), value);
    }

    public double loadDoubleAt(int index) {
        return loadDouble(offsetOf(index, Double.BYTES));
    }

    public void storeDoubleAt(int index, double value) {
        storeDouble(offsetOf(index, Double.BYTES), value);
    }

    long offsetOf(int index, int width) {
        return (long) index * width;
    }
}
