package dev.noalloc.memory.internal.file;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.state.SavedState;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Appends chunks to a stream: a kind, a length and their CRC, then the payload and its CRC. */
public final class ChunkWriter implements SavedState.Output, Closeable {
    // The kinds of chunk.
    public static final int STATE = 1;
    public static final int FRAME = 2;
    public static final int END = 3;

    static final int BUFFER_BYTES = 64 << 10;

    /** Runs twice for each chunk: once to be measured, and once to be written. */
    public interface Payload<T> {
        void write(T source, ChunkWriter out) throws IOException;
    }

    private final OutputStream stream;

    /** Null if the file behind the stream, if any, is out of reach. */
    private final @Nullable DiskSync disk;

    private final byte[] array = new byte[BUFFER_BYTES];
    private final ByteBuffer buffer = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C crc = new CRC32C();

    /** The buffer's bytes from here on are not in the CRC yet. */
    private int summed;

    private boolean measuring;
    private long measuredBytes;

    ChunkWriter(OutputStream stream, @Nullable DiskSync disk) {
        this.stream = stream;
        this.disk = disk;
    }

    /** Starts a stream with a state. */
    public static ChunkWriter start(OutputStream stream, FileKind kind, SavedState state) throws IOException {
        ChunkWriter out =
                new ChunkWriter(stream, stream instanceof FileOutputStream file ? new DiskSync.OfStream(file) : null);
        out.start(kind, state);
        return out;
    }

    private void start(FileKind kind, SavedState state) throws IOException {
        putLong(kind.magic);
        putInt(state.catalog().version);
        write(state);
    }

    /** Writes a file with one state. An old file of that name goes only once the new one is on the disk. */
    public static void save(Path file, SavedState state) throws IOException {
        replace(file, FileKind.SNAPSHOT, state);
    }

    /** As {@link #save}, for a file that goes on. */
    public static ChunkWriter startRecording(Path file, SavedState state) throws IOException {
        return replace(file, FileKind.RECORDING, state).reopen();
    }

    private static SaveFile replace(Path file, FileKind kind, SavedState state) throws IOException {
        SaveFile save = new SaveFile(file);
        try {
            try (ChunkWriter out = save.open()) {
                save.takePermissions();
                out.start(kind, state);
                out.syncIfPossible();
            }
            save.moveIntoPlace();
        } catch (IOException | RuntimeException | Error e) {
            save.discard(e);
            throw e;
        }
        return save;
    }

    public void write(SavedState state) throws IOException {
        write(STATE, SnapshotCodec::write, state);
    }

    /** Hands the whole chunk to the operating system, so that it outlives this process. */
    public <T> void write(int kind, Payload<T> payload, T source) throws IOException {
        measuring = true;
        measuredBytes = 0;
        payload.write(source, this);
        measuring = false;
        summed = buffer.position();
        putInt(kind);
        putLong(measuredBytes);
        putCrc();
        payload.write(source, this);
        putCrc();
        flush();
        stream.flush();
    }

    private void putCrc() throws IOException {
        sum();
        putInt((int) crc.getValue());
        summed = buffer.position();
        crc.reset();
    }

    public void putInt(int value) throws IOException {
        if (reserve(Integer.BYTES)) {
            buffer.putInt(value);
        }
    }

    public void putLong(long value) throws IOException {
        if (reserve(Long.BYTES)) {
            buffer.putLong(value);
        }
    }

    /** As UTF-16, which holds any Java string. */
    void putText(String text) throws IOException {
        putInt(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (reserve(Character.BYTES)) {
                buffer.putChar(text.charAt(i));
            }
        }
    }

    @Override
    public void put(MemorySegment source, long offset, long bytes) throws IOException {
        for (long done = 0; done < bytes; done += BUFFER_BYTES) {
            int step = (int) Math.min(BUFFER_BYTES, bytes - done);
            if (reserve(step)) {
                MemorySegment.copy(source, Bytes.BYTE, offset + done, array, buffer.position(), step);
                buffer.position(buffer.position() + step);
            }
        }
    }

    /** The remaining bytes of a buffer, whose position stays. */
    public void put(ByteBuffer source) throws IOException {
        for (int at = source.position(), step; at < source.limit(); at += step) {
            step = Math.min(BUFFER_BYTES, source.limit() - at);
            if (reserve(step)) {
                source.get(at, array, buffer.position(), step);
                buffer.position(buffer.position() + step);
            }
        }
    }

    public void put(byte[] source) throws IOException {
        for (int at = 0, step; at < source.length; at += step) {
            step = Math.min(BUFFER_BYTES, source.length - at);
            if (reserve(step)) {
                buffer.put(source, at, step);
            }
        }
    }

    /** Makes room, or only counts the bytes and returns false. */
    private boolean reserve(int bytes) throws IOException {
        if (measuring) {
            measuredBytes += bytes;
        } else if (buffer.remaining() < bytes) {
            flush();
        }
        return !measuring;
    }

    private void sum() {
        crc.update(array, summed, buffer.position() - summed);
        summed = buffer.position();
    }

    private void flush() throws IOException {
        sum();
        stream.write(array, 0, buffer.position());
        buffer.clear();
        summed = 0;
    }

    public boolean canSync() {
        return disk != null;
    }

    public void syncIfPossible() throws IOException {
        if (disk != null) {
            disk.force();
        }
    }

    @Override
    public void close() throws IOException {
        try (disk) {
            stream.close();
        }
    }
}
