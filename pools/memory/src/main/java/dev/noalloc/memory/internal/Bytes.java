package dev.noalloc.memory.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Objects;

/** The stored form of each primitive, and bulk operations that avoid the JDK's allocating ones. */
public final class Bytes {
    public static final ValueLayout.OfByte BYTE = ValueLayout.JAVA_BYTE;
    public static final ValueLayout.OfShort SHORT = ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    public static final ValueLayout.OfChar CHAR = ValueLayout.JAVA_CHAR_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    public static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    public static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    public static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    public static final ValueLayout.OfDouble DOUBLE =
            ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    public static final long PAGE_BYTES = 8192;

    private static final MemorySegment ZEROS = Arena.global().allocate(PAGE_BYTES, 64);
    private static final long ZEROS_ADDRESS = ZEROS.address();

    private Bytes() {}

    /** Whether an order is the opposite of the stored one. */
    public static boolean isSwapped(ByteOrder order) {
        return Objects.requireNonNull(order, "order").equals(ByteOrder.BIG_ENDIAN);
    }

    /** Copies from a page of zeros, since {@code fill} needs a slice and a slice allocates. */
    public static void zero(MemorySegment segment, long offset, long bytes) {
        if (bytes <= PAGE_BYTES) {
            MemorySegment.copy(ZEROS, 0, segment, offset, bytes);
        } else {
            zeroPages(segment, offset, bytes);
        }
    }

    /** Zeroes up to {@link #PAGE_BYTES} on the direct back end. The caller has checked that the memory is there. */
    public static void zeroAt(long address, long bytes) {
        DirectMemory.copy(ZEROS_ADDRESS, address, bytes);
    }

    private static void zeroPages(MemorySegment segment, long offset, long bytes) {
        for (long done = 0; done < bytes; done += PAGE_BYTES) {
            MemorySegment.copy(ZEROS, 0, segment, offset + done, Math.min(PAGE_BYTES, bytes - done));
        }
    }

    public static void fill(MemorySegment segment, long offset, long bytes, byte value) {
        if (bytes > 0) {
            segment.set(BYTE, offset, value);
            repeat(segment, offset, 1, bytes);
        }
    }

    /** Repeats the {@code patternBytes} at {@code offset} until they cover {@code bytes}. */
    public static void repeat(MemorySegment segment, long offset, long patternBytes, long bytes) {
        long step = patternBytes;
        for (long done = patternBytes; done < bytes; done += step) {
            // Doubles only up to a page, so that the source stays in the cache.
            step = done <= PAGE_BYTES ? done : step;
            MemorySegment.copy(segment, offset, segment, offset + done, Math.min(step, bytes - done));
        }
    }

    /** Reads a value of 1, 2, 4 or 8 bytes. */
    public static long getBits(MemorySegment segment, long offset, int bytes) {
        return switch (bytes) {
            case Byte.BYTES -> segment.get(BYTE, offset);
            case Short.BYTES -> segment.get(SHORT, offset);
            case Integer.BYTES -> segment.get(INT, offset);
            default -> segment.get(LONG, offset);
        };
    }

    /** Writes the low 1, 2, 4 or 8 bytes of {@code bits}. */
    public static void putBits(MemorySegment segment, long offset, int bytes, long bits) {
        switch (bytes) {
            case Byte.BYTES -> segment.set(BYTE, offset, (byte) bits);
            case Short.BYTES -> segment.set(SHORT, offset, (short) bits);
            case Integer.BYTES -> segment.set(INT, offset, (int) bits);
            default -> segment.set(LONG, offset, bits);
        }
    }
}
