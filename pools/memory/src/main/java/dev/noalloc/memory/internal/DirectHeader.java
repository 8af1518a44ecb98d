package dev.noalloc.memory.internal;

import static dev.noalloc.memory.internal.DirectMemory.UNSAFE;

import java.lang.ref.Reference;

/**
 * The direct back end, which reads and writes at the block's address. The fences keep the header, and through it the
 * heap, reachable until the access is done, because a cleaner frees the memory of a heap that nothing reaches.
 */
@SuppressWarnings("ReachabilityFenceUsage") // these accesses cannot throw
final class DirectHeader extends Header {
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
    public byte loadByte(long at) {
        byte value = UNSAFE.getByte(null, address + at);
        Reference.reachabilityFence(this);
        return value;
    }

    @Override
    public void storeByte(long at, byte value) {
        UNSAFE.putByte(null, address + at, value);
        Reference.reachabilityFence(this);
    }

    @Override
    public short loadShort(long at) {
        short value = UNSAFE.getShort(null, address + at);
        Reference.reachabilityFence(this);
        return value;
    }

    @Override
    public void storeShort(long at, short value) {
        UNSAFE.putShort(null, address + at, value);
        Reference.reachabilityFence(this);
    }

    @Override
    public int loadInt(long at) {
        int value = UNSAFE.getInt(null, address + at);
        Reference.reachabilityFence(this);
        return value;
    }

    @Override
    public void storeInt(long at, int value) {
        UNSAFE.putInt(null, address + at, value);
        Reference.reachabilityFence(this);
    }

    @Override
    public long loadLong(long at) {
        long value = UNSAFE.getLong(null, address + at);
        Reference.reachabilityFence(this);
        return value;
    }

    @Override
    public void storeLong(long at, long value) {
        UNSAFE.putLong(null, address + at, value);
        Reference.reachabilityFence(this);
    }

    @Override
    public float loadFloat(long at) {
        float value = UNSAFE.getFloat(null, address + at);
        Reference.reachabilityFence(this);
        return value;
    }

    @Override
    public void storeFloat(long at, float value) {
        UNSAFE.putFloat(null, address + at, value);
        Reference.reachabilityFence(this);
    }

    @Override
    public double loadDouble(long at) {
        double value = UNSAFE.getDouble(null, address + at);
        Reference.reachabilityFence(this);
        return value;
    }

    @Override
    public void storeDouble(long at, double value) {
        UNSAFE.putDouble(null, address + at, value);
        Reference.reachabilityFence(this);
    }
}
