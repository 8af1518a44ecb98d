package dev.noalloc.memory.internal.file;

import static dev.noalloc.memory.internal.file.ChunkWriter.BUFFER_BYTES;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.Format;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Reads what a {@link ChunkWriter} wrote. It gives out no byte of a chunk before both of its CRCs have passed. */
public final class ChunkReader implements Closeable {
    private static final int PREAMBLE_BYTES = 12;
    private static final int HEAD_BYTES = 12;
    private static final int CRC_BYTES = 4;

    /** Of a chunk without a payload. */
    static final int EMPTY_CHUNK_BYTES = HEAD_BYTES + 2 * CRC_BYTES;

    private static final String STREAM = "the stream";

    /** Names the file or the stream in messages. */
    private final String file;

    private final ByteSource source;
    private final CRC32C crc = new CRC32C();
    private final byte[] array = new byte[BUFFER_BYTES];

    /** Up to its limit, the file's bytes from {@link #windowStart}. */
    private final ByteBuffer window =
            ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN).limit(0);

    private long windowStart;
    private long at;

    /** The end of the payload being read. */
    private long end;

    private long chunk;
    private long nextChunk = PREAMBLE_BYTES;

    private int version;

    private ChunkReader(String file, ByteSource source) {
        this.file = file;
        this.source = source;
    }

    public static ChunkReader open(Path file, FileKind kind) throws IOException {
        return open(file.toString(), ByteSource.open(file), kind);
    }

    /** Reads only as far as it must, keeps that in native memory, and leaves the stream open. */
    public static ChunkReader open(InputStream stream, long maxBytes, FileKind kind) throws IOException {
        return open(STREAM, new ByteSource.OfStream(stream, STREAM, maxBytes), kind);
    }

    private static ChunkReader open(String name, ByteSource source, FileKind kind) throws IOException {
        try {
            ChunkReader in = new ChunkReader(name, source);
            in.checkPreamble(kind);
            return in;
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
    }

    public int version() {
        return version;
    }

    /** A stream is read to its end for this. */
    long fileBytes() throws IOException {
        return source.sizeUpTo(Long.MAX_VALUE);
    }

    private void checkPreamble(FileKind kind) throws IOException {
        needFileBytes(PREAMBLE_BYTES);
        end = PREAMBLE_BYTES;
        long magic = getLong();
        if (magic != kind.magic) {
            FileKind other = kind == FileKind.SNAPSHOT ? FileKind.RECORDING : FileKind.SNAPSHOT;
            throw new SnapshotException(file + " is not a " + kind.noun + ": "
                    + (magic == other.magic ? "it is a " + other.noun : "it does not start with the magic number"));
        }
        version = getInt();
        if (version == 0) {
            throw damaged("its format version is 0");
        }
        if (Integer.compareUnsigned(version, Format.CURRENT) > 0) {
            throw new SnapshotException(file + " has format version " + Integer.toUnsignedString(version)
                    + ", but this noalloc reads only up to " + Format.CURRENT + "; read it with a newer one");
        }
    }

    /** Where {@link #enter()} will look. */
    public long nextChunk() {
        return nextChunk;
    }

    public void seek(long offset) {
        nextChunk = offset;
    }

    /** Refuses a snapshot's file that goes on after its chunk. */
    public void checkAtEnd() throws IOException {
        if (nextChunk != fileBytes()) {
            throw damaged("there are bytes after the snapshot");
        }
    }

    /** Checks the next chunk, goes to its payload and returns its kind. */
    public int enter() throws IOException {
        chunk = nextChunk;
        needFileBytes(chunk + EMPTY_CHUNK_BYTES);
        checkCrc(chunk, HEAD_BYTES);
        int kind = getInt();
        long bytes = getLong();
        if (bytes < 0 || bytes > Long.MAX_VALUE / 2) {
            throw damaged("a chunk's length is " + Long.toUnsignedString(bytes));
        }
        needFileBytes(chunk + EMPTY_CHUNK_BYTES + bytes);
        checkCrc(chunk + HEAD_BYTES + CRC_BYTES, bytes);
        nextChunk = end + CRC_BYTES;
        return kind;
    }

    public void enter(int kind) throws IOException {
        int found = enter();
        if (found != kind) {
            throw damaged("a chunk's kind is " + found + ", not " + kind);
        }
    }

    private void needFileBytes(long bytes) throws IOException {
        long fileBytes = source.sizeUpTo(bytes);
        if (fileBytes < bytes) {
            throw new SnapshotException(file + " is cut short: it has " + fileBytes + " bytes, and needs at least "
                    + bytes + "; use another copy");
        }
    }

    /** Checks the CRC that follows those bytes, and makes them the ones to be read. */
    private void checkCrc(long start, long bytes) throws IOException {
        at = start;
        end = start + bytes + CRC_BYTES;
        crc.reset();
        for (long done = 0; done < bytes; done += BUFFER_BYTES) {
            int step = (int) Math.min(BUFFER_BYTES, bytes - done);
            crc.update(array, take(step), step);
        }
        if (getInt() != (int) crc.getValue()) {
            throw damaged("a CRC does not match");
        }
        at = start;
        end = start + bytes;
    }

    /** The unread bytes of the payload. */
    public long remaining() {
        return end - at;
    }

    public int getInt() throws IOException {
        return window.getInt(take(Integer.BYTES));
    }

    public long getLong() throws IOException {
        return window.getLong(take(Long.BYTES));
    }

    public int getInt(int min, int max, String what) throws IOException {
        return (int) within(getInt(), min, max, what);
    }

    public long getLong(long min, long max, String what) throws IOException {
        return within(getLong(), min, max, what);
    }

    /** A number of things, of at least {@code bytesEach}, that the payload has room for. */
    int getCount(int bytesEach, String what) throws IOException {
        return (int) within(getInt(), 0, remaining() / bytesEach, what);
    }

    public long within(long value, long min, long max, String what) {
        if (value < min || value > max) {
            throw damaged(Checks.outOfRange(what, value, min, max));
        }
        return value;
    }

    String getText() throws IOException {
        char[] text = new char[getCount(Character.BYTES, "the length of a text")];
        for (int i = 0; i < text.length; i++) {
            text[i] = window.getChar(take(Character.BYTES));
        }
        return new String(text);
    }

    /** The rest of the payload, to be read in any order. An {@link IOException} comes out unchecked. */
    Contents rest() {
        long start = at;
        return new Contents() {
            @Override
            public void seek(long offset) {
                at = start + offset;
            }

            @Override
            public void copy(MemorySegment target, long offset, long bytes) {
                try {
                    get(target, offset, bytes);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public void flush() {}
        };
    }

    public void get(MemorySegment target, long offset, long bytes) throws IOException {
        for (long done = 0; done < bytes; done += BUFFER_BYTES) {
            int step = (int) Math.min(BUFFER_BYTES, bytes - done);
            MemorySegment.copy(array, take(step), target, Bytes.BYTE, offset + done, step);
        }
    }

    /** Passes over that many bytes, and returns their index in the window. */
    private int take(int bytes) throws IOException {
        if (bytes > remaining()) {
            throw damaged("a chunk ends early");
        }
        if (at < windowStart || at + bytes > windowStart + window.limit()) {
            slideWindow(bytes);
        }
        at += bytes;
        return (int) (at - bytes - windowStart);
    }

    private void slideWindow(int bytes) throws IOException {
        windowStart = at;
        window.clear();
        try {
            while (window.position() < bytes) {
                int count = source.read(at + window.position(), array, window.position(), window.remaining());
                if (count < 0) {
                    throw new SnapshotException(file + " was cut short while it was being read");
                }
                window.position(window.position() + count);
            }
        } finally {
            window.flip();
        }
    }

    public SnapshotException damaged(String fault) {
        return new SnapshotException(file + " is damaged from byte " + chunk + ": " + fault + "; use another copy");
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
