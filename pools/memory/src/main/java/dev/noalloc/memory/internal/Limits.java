package dev.noalloc.memory.internal;

/** The limits that the allocators and the public types share. */
public final class Limits {
    public static final long MAX_ALIGNMENT = 1 << 16;

    /** How many of a handle's lowest bits are its slot. */
    public static final int SLOT_BITS = 28;

    public static final long MAX_HEAP_BYTES = 1L << 40;

    /** How many frames a block of the {@code tempJob} heap lasts. */
    public static final int TEMP_JOB_FRAMES = 4;

    /** The bytes that follow each block in diagnostic mode. */
    public static final int GUARD_BYTES = 16;

    /** What each of those bytes holds. */
    public static final byte GUARD_FILL = (byte) 0xFD;

    public static final int TAG_NUMBER_BITS = 20;
    public static final int MAX_TAGS = (1 << TAG_NUMBER_BITS) - 1;

    /** The most entries in each list of a blame report. */
    public static final int MAX_BLAME_ENTRIES = 20;

    /** The longest array that every JVM can make. */
    public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private Limits() {}
}
