package dev.noalloc.memory.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.internal.misc.Unsafe;

/** What the direct back end needs from the JDK's internal {@code Unsafe}. Use it only if {@link Header#DIRECT} is true. */
public final class DirectMemory {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final long ADDRESS_FIELD = UNSAFE.objectFieldOffset(MemorySegment.NULL.getClass(), "min");
    private static final long SIZE_FIELD =
            UNSAFE.objectFieldOffset(MemorySegment.NULL.getClass().getSuperclass(), "length");

    private DirectMemory() {}

    /** Whether plain accesses give the stored form on this processor, and segments have the fields that are expected. */
    static boolean works() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment probe = wrap(arena, 16, 32);
            return !UNSAFE.isBigEndian() && UNSAFE.unalignedAccess() && probe.address() == 16 && probe.byteSize() == 32;
        }
    }

    /** Takes memory without touching it, so the system commits a page only when it is first used. */
    public static long allocate(long bytes) {
        return UNSAFE.allocateMemory(bytes);
    }

    public static void free(long address) {
        UNSAFE.freeMemory(address);
    }

    public static byte getByte(long address) {
        return UNSAFE.getByte(null, address);
    }

    public static void putByte(long address, byte value) {
        UNSAFE.putByte(null, address, value);
    }

    public static short getShort(long address) {
        return UNSAFE.getShort(null, address);
    }

    public static void putShort(long address, short value) {
        UNSAFE.putShort(null, address, value);
    }

    public static int getInt(long address) {
        return UNSAFE.getInt(null, address);
    }

    public static void putInt(long address, int value) {
        UNSAFE.putInt(null, address, value);
    }

    public static long getLong(long address) {
        return UNSAFE.getLong(null, address);
    }

    public static void putLong(long address, long value) {
        UNSAFE.putLong(null, address, value);
    }

    public static void copy(long from, long to, long bytes) {
        UNSAFE.copyMemory(null, from, null, to, bytes);
    }

    /**
     * A segment over memory from {@link #allocate}. Closing the arena ends the segment, but frees none of that memory.
     * The JDK's own way to make one, {@code reinterpret}, would ask users for a second flag.
     */
    public static MemorySegment wrap(Arena arena, long address, long bytes) {
        MemorySegment segment = arena.allocate(1).asSlice(0);
        UNSAFE.putLong(segment, ADDRESS_FIELD, address);
        UNSAFE.putLong(segment, SIZE_FIELD, bytes);
        UNSAFE.storeFence();
        return segment;
    }
}
