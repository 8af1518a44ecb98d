package dev.noalloc.memory.internal;

import dev.noalloc.intrusive.IndexLink;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a collection's block is, and the fastest way to read and write it. An {@code at} counts bytes from the start of
 * the block, and the caller has checked it.
 *
 * <p>Through the region's segment, the JDK checks the bounds and the lifetime a second time. Where native access is
 * already enabled, a constant segment over all memory takes its place, and those checks fold away. A shared heap never
 * uses it, because there the second check is what keeps a race from crashing the JVM.
 *
 * <p>The link is for {@link Header}, which is pooled.
 */
@SuppressWarnings("ReachabilityFenceUsage") // an access that throws has touched no memory
public class BlockMemory extends IndexLink {
    /** Asking does not warn, as calling a restricted method would. */
    public static final boolean BY_ADDRESS = BlockMemory.class.getModule().isNativeAccessEnabled();

    @SuppressWarnings("restricted")
    private static final MemorySegment ALL_MEMORY =
            BY_ADDRESS ? MemorySegment.NULL.reinterpret(Long.MAX_VALUE) : MemorySegment.NULL;

    private static final long MAX_ADDRESSED_BYTES = Integer.MAX_VALUE - Long.BYTES;

    /** Every real address fits in this mask. */
    private static final long ADDRESS_MASK = -1L >>> 4;

    public Region region = Region.NONE;

    /** The region's segment, and the block's start in it. */
    public MemorySegment segment = MemorySegment.NULL;

    public long offset;

    /** Set before {@link #moveTo}. */
    public long bytes;

    /** False if the block must be reached through its segment. */
    private boolean addressed;

    private long address;

    private @Nullable FloatBuffer floats;
    private @Nullable DoubleBuffer doubles;

    /** A block is {@code confined} if no thread can move or free it while another uses it. */
    @SuppressWarnings("ReferenceEquality") // a region is its identity
    public final void moveTo(Region newRegion, long newOffset, boolean confined) {
        // Storing a reference costs a barrier, and a pooled header mostly meets the same region again.
        if (region != newRegion) {
            region = newRegion;
            segment = newRegion.segment;
            floats = newRegion.floats;
            doubles = newRegion.doubles;
        }
        offset = newOffset;
        addressed = BY_ADDRESS && confined && bytes <= MAX_ADDRESSED_BYTES;
        address = addressed ? segment.address() + newOffset : 0;
    }

    // Each accessor stays within 35 bytes of bytecode, the most that is inlined where it is seldom called.

    public final byte getByte(long at) {
        return hasAddress() ? loadByte(at) : segment.get(Bytes.BYTE, offset + at);
    }

    public final void setByte(long at, byte value) {
        if (hasAddress()) {
            storeByte(at, value);
            return;
        }
        segment.set(Bytes.BYTE, offset + at, value);
    }

    public final short getShort(long at) {
        return hasAddress() ? loadShort(at) : segment.get(Bytes.SHORT, offset + at);
    }

    public final void setShort(long at, short value) {
        if (hasAddress()) {
            storeShort(at, value);
            return;
        }
        segment.set(Bytes.SHORT, offset + at, value);
    }

    public final char getChar(long at) {
        return hasAddress() ? loadChar(at) : segment.get(Bytes.CHAR, offset + at);
    }

    public final void setChar(long at, char value) {
        if (hasAddress()) {
            storeChar(at, value);
            return;
        }
        segment.set(Bytes.CHAR, offset + at, value);
    }

    public final int getInt(long at) {
        return hasAddress() ? loadInt(at) : segment.get(Bytes.INT, offset + at);
    }

    public final void setInt(long at, int value) {
        if (hasAddress()) {
            storeInt(at, value);
            return;
        }
        segment.set(Bytes.INT, offset + at, value);
    }

    public final long getLong(long at) {
        return hasAddress() ? loadLong(at) : segment.get(Bytes.LONG, offset + at);
    }

    public final void setLong(long at, long value) {
        if (hasAddress()) {
            storeLong(at, value);
            return;
        }
        segment.set(Bytes.LONG, offset + at, value);
    }

    public final float getFloat(long at) {
        return hasAddress() ? loadFloat(at) : segment.get(Bytes.FLOAT, offset + at);
    }

    public final void setFloat(long at, float value) {
        if (hasAddress()) {
            storeFloat(at, value);
            return;
        }
        segment.set(Bytes.FLOAT, offset + at, value);
    }

    public final double getDouble(long at) {
        return hasAddress() ? loadDouble(at) : segment.get(Bytes.DOUBLE, offset + at);
    }

    public final void setDouble(long at, double value) {
        if (hasAddress()) {
            storeDouble(at, value);
            return;
        }
        segment.set(Bytes.DOUBLE, offset + at, value);
    }

    // These take the caller's guess of hasAddress(). Where the JIT compiler knows the guess, it compiles one path only,
    // whatever other collections have done to the profile of the accessors above. A wrong guess costs only time.

    public final byte getByte(long at, boolean direct) {
        return direct && hasAddress() ? loadByte(at) : segment.get(Bytes.BYTE, offset + at);
    }

    public final void setByte(long at, boolean direct, byte value) {
        if (direct && hasAddress()) {
            storeByte(at, value);
            return;
        }
        segment.set(Bytes.BYTE, offset + at, value);
    }

    public final short getShort(long at, boolean direct) {
        return direct && hasAddress() ? loadShort(at) : segment.get(Bytes.SHORT, offset + at);
    }

    public final void setShort(long at, boolean direct, short value) {
        if (direct && hasAddress()) {
            storeShort(at, value);
            return;
        }
        segment.set(Bytes.SHORT, offset + at, value);
    }

    public final char getChar(long at, boolean direct) {
        return direct && hasAddress() ? loadChar(at) : segment.get(Bytes.CHAR, offset + at);
    }

    public final void setChar(long at, boolean direct, char value) {
        if (direct && hasAddress()) {
            storeChar(at, value);
            return;
        }
        segment.set(Bytes.CHAR, offset + at, value);
    }

    public final int getInt(long at, boolean direct) {
        return direct && hasAddress() ? loadInt(at) : segment.get(Bytes.INT, offset + at);
    }

    public final void setInt(long at, boolean direct, int value) {
        if (direct && hasAddress()) {
            storeInt(at, value);
            return;
        }
        segment.set(Bytes.INT, offset + at, value);
    }

    public final long getLong(long at, boolean direct) {
        return direct && hasAddress() ? loadLong(at) : segment.get(Bytes.LONG, offset + at);
    }

    public final void setLong(long at, boolean direct, long value) {
        if (direct && hasAddress()) {
            storeLong(at, value);
            return;
        }
        segment.set(Bytes.LONG, offset + at, value);
    }

    public final float getFloat(long at, boolean direct) {
        return direct && hasAddress() ? loadFloat(at) : segment.get(Bytes.FLOAT, offset + at);
    }

    public final void setFloat(long at, boolean direct, float value) {
        if (direct && hasAddress()) {
            storeFloat(at, value);
            return;
        }
        segment.set(Bytes.FLOAT, offset + at, value);
    }

    public final double getDouble(long at, boolean direct) {
        return direct && hasAddress() ? loadDouble(at) : segment.get(Bytes.DOUBLE, offset + at);
    }

    public final void setDouble(long at, boolean direct, double value) {
        if (direct && hasAddress()) {
            storeDouble(at, value);
            return;
        }
        segment.set(Bytes.DOUBLE, offset + at, value);
    }

    // For one small element, a few stores are faster and compile to less code than the JDK's general copy.

    /** Copies the {@code count} bytes of one element to {@code at}. */
    public final void copy(BlockMemory source, long sourceAt, long at, int count) {
        if (count == Integer.BYTES) {
            setInt(at, source.getInt(sourceAt));
        } else if (count == Long.BYTES) {
            setLong(at, source.getLong(sourceAt));
        } else if (count != 0) {
            MemorySegment.copy(source.segment, source.offset + sourceAt, segment, offset + at, count);
        }
    }

    /** Zeroes the {@code count} bytes of one element. */
    public final void zero(long at, int count) {
        if (count < Long.BYTES || count > 4 * Long.BYTES) {
            Bytes.zero(segment, offset + at, count);
            return;
        }
        int last = count - Long.BYTES;
        setLong(at, 0);
        setLong(at + last, 0);
        if (last > Long.BYTES) {
            setLong(at + Long.BYTES, 0);
            setLong(at + last - Long.BYTES, 0);
        }
    }

    // JDK 25 vectorises a loop over floats or doubles in a buffer, but not in a segment.

    public final float floatAt(int index) {
        FloatBuffer buffer = floats;
        return BY_ADDRESS || buffer == null ? getFloat((long) index * Float.BYTES) : buffer.get(bufferIndex(index, 2));
    }

    public final void setFloatAt(int index, float value) {
        FloatBuffer buffer = floats;
        if (BY_ADDRESS || buffer == null) {
            setFloat((long) index * Float.BYTES, value);
        } else {
            buffer.put(bufferIndex(index, 2), value);
        }
    }

    public final double doubleAt(int index) {
        DoubleBuffer buffer = doubles;
        return BY_ADDRESS || buffer == null
                ? getDouble((long) index * Double.BYTES)
                : buffer.get(bufferIndex(index, 3));
    }

    public final void setDoubleAt(int index, double value) {
        DoubleBuffer buffer = doubles;
        if (BY_ADDRESS || buffer == null) {
            setDouble((long) index * Double.BYTES, value);
        } else {
            buffer.put(bufferIndex(index, 3), value);
        }
    }

    /**
     * Has no branch. The JIT compiler adds up the failed speculations of every method that it inlines, and past a limit
     * compiles all the paths that throw as well.
     */
    @SuppressWarnings("ShortCircuitBoolean")
    public final boolean hasAddress() {
        return BY_ADDRESS & addressed;
    }

    // The fences are for a struct's scratch key, whose memory lasts only while this object is reachable.

    private byte loadByte(long at) {
        byte value = ALL_MEMORY.get(Bytes.BYTE, addressOf(at));
        Reference.reachabilityFence(this);
        return value;
    }

    private void storeByte(long at, byte value) {
        ALL_MEMORY.set(Bytes.BYTE, addressOf(at), value);
        Reference.reachabilityFence(this);
    }

    private short loadShort(long at) {
        short value = ALL_MEMORY.get(Bytes.SHORT, addressOf(at));
        Reference.reachabilityFence(this);
        return value;
    }

    private void storeShort(long at, short value) {
        ALL_MEMORY.set(Bytes.SHORT, addressOf(at), value);
        Reference.reachabilityFence(this);
    }

    private char loadChar(long at) {
        char value = ALL_MEMORY.get(Bytes.CHAR, addressOf(at));
        Reference.reachabilityFence(this);
        return value;
    }

    private void storeChar(long at, char value) {
        ALL_MEMORY.set(Bytes.CHAR, addressOf(at), value);
        Reference.reachabilityFence(this);
    }

    private int loadInt(long at) {
        int value = ALL_MEMORY.get(Bytes.INT, addressOf(at));
        Reference.reachabilityFence(this);
        return value;
    }

    private void storeInt(long at, int value) {
        ALL_MEMORY.set(Bytes.INT, addressOf(at), value);
        Reference.reachabilityFence(this);
    }

    private long loadLong(long at) {
        long value = ALL_MEMORY.get(Bytes.LONG, addressOf(at));
        Reference.reachabilityFence(this);
        return value;
    }

    private void storeLong(long at, long value) {
        ALL_MEMORY.set(Bytes.LONG, addressOf(at), value);
        Reference.reachabilityFence(this);
    }

    private float loadFloat(long at) {
        float value = ALL_MEMORY.get(Bytes.FLOAT, addressOf(at));
        Reference.reachabilityFence(this);
        return value;
    }

    private void storeFloat(long at, float value) {
        ALL_MEMORY.set(Bytes.FLOAT, addressOf(at), value);
        Reference.reachabilityFence(this);
    }

    private double loadDouble(long at) {
        double value = ALL_MEMORY.get(Bytes.DOUBLE, addressOf(at));
        Reference.reachabilityFence(this);
        return value;
    }

    private void storeDouble(long at, double value) {
        ALL_MEMORY.set(Bytes.DOUBLE, addressOf(at), value);
        Reference.reachabilityFence(this);
    }

    /** With both terms bounded, the constant segment's own check folds, and a loop over integers is vectorised. */
    private long addressOf(long at) {
        return (address & ADDRESS_MASK) + Objects.checkIndex(at, MAX_ADDRESSED_BYTES);
    }

    /** The JIT compiler vectorises only if it can see that the sum stays an {@code int} even when counted in bytes. */
    private int bufferIndex(int index, int shift) {
        int first = ((int) offset & (Region.WINDOW_BYTES - 1)) >>> shift;
        return first + Objects.checkIndex(index, Region.WINDOW_BYTES >>> shift);
    }
}
