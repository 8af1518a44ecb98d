package dev.noalloc.memory.internal.file;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.NativeBuffer;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** The bytes of a file or a stream, in any order. An interrupt does not close it, as it would a channel. */
interface ByteSource extends Closeable {
    /** How many bytes there are, or any number from {@code wanted} up if there are that many. */
    long sizeUpTo(long wanted) throws IOException;

    /** Reads at least one byte, or returns -1. */
    int read(long position, byte[] target, int offset, int bytes) throws IOException;

    static ByteSource open(Path file) throws IOException {
        SaveFile.refuseSpecialFile(file);
        // Also for a plain file, so that a missing or forbidden one is reported as Files reports it.
        try (InputStream in = Files.newInputStream(file)) {
            if (isNameOfAFile(file)) {
                return new OfFile(new RandomAccessFile(file.toFile(), "r"));
            }
            ByteSource all = new OfStream(in, file.toString(), Long.MAX_VALUE);
            all.sizeUpTo(Long.MAX_VALUE);
            return all;
        }
    }

    /** A {@code java.io.File} has only the default file system, and only names that the locale's character set can spell. */
    private static boolean isNameOfAFile(Path file) {
        try {
            return file.toFile().toPath().equals(file);
        } catch (UnsupportedOperationException | InvalidPathException notAFile) {
            return false;
        }
    }

    record OfFile(RandomAccessFile file, long size) implements ByteSource {
        OfFile(RandomAccessFile file) throws IOException {
            this(file, file.length());
        }

        @Override
        public long sizeUpTo(long wanted) {
            return size;
        }

        @Override
        public int read(long position, byte[] target, int offset, int bytes) throws IOException {
            file.seek(position);
            return file.read(target, offset, bytes);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    /**
     * Keeps what it has read of a stream. It reads no further than it is asked to, and takes memory only for bytes that
     * have arrived. Closing it leaves the stream open.
     */
    final class OfStream implements ByteSource {
        private final InputStream in;
        private final String name;
        private final long maxBytes;
        private final NativeBuffer buffer = new NativeBuffer();
        private final byte[] array = new byte[ChunkWriter.BUFFER_BYTES];
        private long size;
        private boolean ended;

        OfStream(InputStream in, String name, long maxBytes) {
            this.in = in;
            this.name = name;
            this.maxBytes = maxBytes;
        }

        @Override
        public long sizeUpTo(long wanted) throws IOException {
            if (wanted > maxBytes && wanted != Long.MAX_VALUE) {
                throw tooLong();
            }
            while (size < wanted && !ended) {
                int bytes = readSome((int) Math.min(array.length, wanted - size));
                if (size + bytes > maxBytes) {
                    throw tooLong();
                }
                if (size + bytes > buffer.capacity()) {
                    buffer.grow(Math.min(wanted, 2 * (size + bytes)), size, 0);
                }
                MemorySegment.copy(array, 0, buffer.segment(), Bytes.BYTE, size, bytes);
                size += bytes;
            }
            return size;
        }

        private int readSome(int bytes) throws IOException {
            try {
                int count = in.read(array, 0, bytes);
                ended = count < 0;
                return Math.max(count, 0);
            } catch (EOFException cutShort) {
                // This is how a compressed stream ends if its writer has crashed.
                ended = true;
                return 0;
            }
        }

        private SnapshotException tooLong() {
            return new SnapshotException(name + " is longer than the " + maxBytes + " bytes that it may have");
        }

        @Override
        public int read(long position, byte[] target, int offset, int bytes) {
            int count = (int) Math.min(bytes, size - position);
            if (count <= 0) {
                return -1;
            }
            MemorySegment.copy(buffer.segment(), Bytes.BYTE, position, target, offset, count);
            return count;
        }

        @Override
        public void close() {
            buffer.close();
        }
    }
}
