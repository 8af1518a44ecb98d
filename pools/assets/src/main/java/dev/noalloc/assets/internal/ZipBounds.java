package dev.noalloc.assets.internal;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Where in a file its archive lies, and how many entries that should have.
 *
 * <p>Commons Compress trusts the last signature of an end record that it finds, even one in a comment or in a zip that the
 * archive holds. It cannot read Zip64 behind a launcher, and ends a damaged directory early without an error.
 *
 * @param start the place that the archive's offsets count from
 * @param end the place after its end record, without the comment
 */
record ZipBounds(long start, long end, long entryCount) {
    private static final int HEADER_SIGNATURE = 0x04034b50;
    private static final int DIRECTORY_SIGNATURE = 0x02014b50;
    private static final int END_SIGNATURE = 0x06054b50;
    private static final int ZIP64_END_SIGNATURE = 0x06064b50;
    private static final int HEADER_BYTES = 30;
    private static final int END_BYTES = 22;

    /** The Zip64 end record and its locator. */
    private static final int ZIP64_END_BYTES = 56 + 20;

    /** Deflate puts this much in front of bytes that it leaves as they are. */
    private static final int BLOCK_HEADER_BYTES = 5;

    private static final int MAX_16_BITS = 0xFFFF;

    static ZipBounds find(RandomAccessFile file) throws IOException {
        long tailStart = Math.max(0, file.length() - END_BYTES - MAX_16_BITS);
        ByteBuffer tail = read(file, tailStart, file.length());
        for (int at = tail.limit() - END_BYTES; at >= 0; at--) {
            ZipBounds bounds = tail.getInt(at) == END_SIGNATURE ? endingAt(file, tailStart + at) : null;
            if (bounds != null && (bounds.start == 0 || bounds.followsLauncher(file))) {
                return bounds;
            }
        }
        throw new ZipException("it does not end with its own zip directory, so it may be cut short or damaged");
    }

    /** Null if that end record has no directory in front of it. */
    private static @Nullable ZipBounds endingAt(RandomAccessFile file, long position) throws IOException {
        ByteBuffer end = read(file, position, position + END_BYTES);
        long directoryEnd = position;
        long count = end.getChar(10);
        long size = Integer.toUnsignedLong(end.getInt(12));
        long offset = Integer.toUnsignedLong(end.getInt(16));
        if (hasSignature(file, position - ZIP64_END_BYTES, ZIP64_END_SIGNATURE)) {
            directoryEnd -= ZIP64_END_BYTES;
            ByteBuffer wide = read(file, directoryEnd, position);
            count = wide.getLong(32);
            size = wide.getLong(40);
            offset = wide.getLong(48);
        }
        long directory = directoryEnd - size;
        boolean found = size == 0 || (size > 0 && hasSignature(file, directory, DIRECTORY_SIGNATURE));
        return found && offset >= 0 && offset <= directory
                ? new ZipBounds(directory - offset, position + END_BYTES, count)
                : null;
    }

    /** False if what lies in front is another archive, of which this one is then an entry. */
    private boolean followsLauncher(RandomAccessFile file) throws IOException {
        if (hasSignature(file, 0, HEADER_SIGNATURE) || !hasSignature(file, start, HEADER_SIGNATURE)) {
            return false;
        }
        ByteBuffer front = read(file, Math.max(0, start - MAX_16_BITS), start);
        for (int at = 0; at + HEADER_BYTES <= front.limit(); at++) {
            int gap = front.limit() - (at + HEADER_BYTES + front.getChar(at + 26) + front.getChar(at + 28));
            if (front.getInt(at) == HEADER_SIGNATURE && (gap == 0 || gap == BLOCK_HEADER_BYTES)) {
                return false;
            }
        }
        return true;
    }

    /** Some tools let a count of 16 bits overflow, or stop at its largest value, and write no Zip64 record. */
    boolean hasEntryCount(int count) {
        return entryCount == count || entryCount == (count & MAX_16_BITS) || entryCount == Math.min(count, MAX_16_BITS);
    }

    private static boolean hasSignature(RandomAccessFile file, long position, int signature) throws IOException {
        return position >= 0 && read(file, position, position + Integer.BYTES).getInt() == signature;
    }

    private static ByteBuffer read(RandomAccessFile file, long from, long to) throws IOException {
        byte[] bytes = new byte[Math.toIntExact(to - from)];
        file.seek(from);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
