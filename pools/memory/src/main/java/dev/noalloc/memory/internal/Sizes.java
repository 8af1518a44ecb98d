package dev.noalloc.memory.internal;

import java.util.Locale;

/** Arithmetic and wording for byte counts. */
public final class Sizes {
    private static final String[] UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    private static final int ARRAY_HEADER_BYTES = 16;

    private Sizes() {}

    public static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }

    /** Such as {@code 100 B}, {@code 1.5 KiB} or {@code 640 KiB}. */
    public static String format(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        double value = (double) bytes / (1L << (10 * unit));
        return String.format(Locale.ROOT, value < 10 ? "%.1f %s" : "%.0f %s", value, UNITS[unit - 1]);
    }

    /** Such as {@code 1 block} or {@code 3 blocks}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** What an array takes of the Java heap. */
    public static long ofArray(int length, int elementBytes) {
        return alignUp(ARRAY_HEADER_BYTES + (long) length * elementBytes, 8);
    }

    /** The next length for a table. An eighth at a time, because spare rows count against utilisation. */
    public static int grown(int length, int needed, int limit) {
        return (int) Math.min(limit, Math.max(needed, length + (length >> 3) + 32L));
    }
}
