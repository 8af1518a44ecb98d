package dev.noalloc.memory.internal;

import static dev.noalloc.memory.internal.DirectMemory.UNSAFE;

import java.util.Objects;

/**
 * The direct back end, which reads and writes at the block's address.
 *
 * <p>A cleaner frees a heap once nothing reaches its headers, yet these need no reachability fence, whose bytecode would
 * shorten the methods that stay fast. An interpreted frame keeps {@code this} alive. Compiled code has no safepoint between
 * reading the address and using it, and a loop that has lifted the address out still uses the header in its next round.
 */
final class DirectHeader extends Header {
    private static final int MAX_INT_BYTES = Integer.MAX_VALUE & -Long.BYTES;

    private long address;

    private DirectHeader(HeapAccess heap, AccessGuard owner, Gate gate) {
        super(heap, owner, gate);
    }

    /** Returns the supertype, so that verifying the caller does not load this class. */
    static Header of(HeapAccess heap, AccessGuard owner, Gate gate) {
        return new DirectHeader(heap, owner, gate);
    }

    @Override
    void moved() {
        address = segment.address() + offset;
    }

    @Override
    public void moveInRegion(long newOffset) {
        address += newOffset - offset;
        offset = newOffset;
    }

    /** The JIT compiler vectorises only if it can see that an offset fits an {@code int}, which this check shows it. */
    @Override
    long offsetOf(int index, int width) {
        return (long) (bytes <= MAX_INT_BYTES ? Objects.checkIndex(index, MAX_INT_BYTES / width) : index) * width;
    }

    @Override
    public byte loadByte(long at) {
        return UNSAFE.getByte(null, address + at);
    }

    @Override
    public void storeByte(long at, byte value) {
        UNSAFE.putByte(null, address + at, value);
    }

    @Override
    public short loadShort(long at) {
        return UNSAFE.getShort(null, address + at);
    }

    @Override
    public void storeShort(long at, short value) {
        UNSAFE.putShort(null, address + at, value);
    }

    @Override
    public int loadInt(long at) {
        return UNSAFE.getInt(null, address + at);
    }

    @Override
    public void storeInt(long at, int value) {
        UNSAFE.putInt(null, address + at, value);
    }

    @Override
    public long loadLong(long at) {
        return UNSAFE.getLong(null, address + at);
    }

    @Override
    public void storeLong(long at, long value) {
        UNSAFE.putLong(null, address + at, value);
    }

    @Override
    public float loadFloat(long at) {
        return UNSAFE.getFloat(null, address + at);
    }

    @Override
    public void storeFloat(long at, float value) {
        UNSAFE.putFloat(null, address + at, value);
    }

    @Override
    public double loadDouble(long at) {
        return UNSAFE.getDouble(null, address + at);
    }

    @Override
    public void storeDouble(long at, double value) {
        UNSAFE.putDouble(null, address + at, value);
    }
}
