package dev.noalloc.assets.internal;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * The part of a file that is a zip archive. It is no {@code FileChannel}, which one interrupted reader would close for all.
 * The file is open only while it has readers, since Windows lets nobody replace an open file.
 */
final class ArchiveChannel implements SeekableByteChannel {
    final ZipBounds bounds;

    private final File path;
    private final boolean temporary;
    private @Nullable RandomAccessFile file;
    private int readers;
    private long position;
    private boolean closed;

    private ArchiveChannel(File path, boolean temporary) throws IOException {
        this.path = path;
        this.temporary = temporary;
        try (RandomAccessFile opened = new RandomAccessFile(path, "r")) {
            bounds = ZipBounds.find(opened);
        }
    }

    /** Copies a file that {@code java.io} cannot open: one in another file system, or with a name that the locale lacks. */
    static ArchiveChannel of(Path path) throws IOException {
        if (path.getFileSystem().equals(FileSystems.getDefault())
                && path.toFile().exists()) {
            return new ArchiveChannel(path.toFile(), false);
        }
        Path copy = Files.createTempFile("noalloc-assets", ".zip");
        try {
            Files.copy(path, copy, StandardCopyOption.REPLACE_EXISTING);
            return new ArchiveChannel(copy.toFile(), true);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
    }

    /** Each call that returns needs one {@link #removeReader}. */
    synchronized void addReader() throws IOException {
        if (file == null) {
            file = new RandomAccessFile(path, "r");
        }
        readers++;
    }

    synchronized void removeReader() throws IOException {
        readers--;
        releaseIfUnused();
    }

    /** The readers that it has now may go on to their end. */
    @Override
    public synchronized void close() throws IOException {
        closed = true;
        releaseIfUnused();
    }

    private void releaseIfUnused() throws IOException {
        if (readers > 0) {
            return;
        }
        RandomAccessFile unused = file;
        file = null;
        if (unused != null) {
            unused.close();
        }
        if (closed && temporary) {
            Files.deleteIfExists(path.toPath());
        }
    }

    @Override
    public synchronized boolean isOpen() {
        return !closed;
    }

    /** Commons Compress reads only into buffers that have an array. */
    @Override
    @SuppressWarnings("ByteBufferBackingArray")
    public synchronized int read(ByteBuffer into) throws IOException {
        if (file == null) {
            throw new ClosedChannelException();
        }
        if (position >= size()) {
            return -1;
        }
        file.seek(bounds.start() + position);
        int wanted = (int) Math.min(into.remaining(), size() - position);
        int count = file.read(into.array(), into.arrayOffset() + into.position(), wanted);
        if (count > 0) {
            into.position(into.position() + count);
            position += count;
        }
        return count;
    }

    @Override
    public synchronized long position() {
        return position;
    }

    @Override
    public synchronized ArchiveChannel position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return bounds.end() - bounds.start();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public ArchiveChannel truncate(long size) {
        throw new NonWritableChannelException();
    }
}
