package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.assets.internal.FileState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The zip or jar that a path leads to now. It is opened again whenever it has been rebuilt or replaced. */
final class ZipSource implements ListedSource {
    private final Path path;
    private Archive archive;

    /** Of the file that was read last, into {@link #archive} or with {@link #damage}. */
    private FileState state;

    private @Nullable ZipException damage;

    /** Whether the file was so new then that it may have been written again without a change of its state. */
    private boolean wasRecent;

    private boolean mustRead;
    private boolean closed;

    ZipSource(Path path) throws IOException {
        this.path = path;
        state = FileState.of(path);
        wasRecent = state.isRecent();
        archive = new Archive(path);
    }

    private Archive current() throws IOException {
        if (closed) {
            throw new IOException(this + " is closed");
        }
        try {
            FileState present = FileState.of(path);
            if (mustRead || !present.equals(state)) {
                read(present);
            }
        } catch (NoSuchFileException e) {
            throw new IOException(this + " is missing", e);
        } catch (ClosedFileSystemException ignored) {
            // The archive was copied out of that file system, and cannot change any more.
        }
        if (damage != null) {
            throw new IOException(this + " cannot be read: " + damage.getMessage(), damage);
        }
        return archive;
    }

    private void read(FileState present) throws IOException {
        boolean recent = present.isRecent();
        try {
            Archive old = archive;
            archive = new Archive(path);
            damage = null;
            old.close();
        } catch (ZipException e) {
            damage = e;
        }
        state = present;
        wasRecent = recent;
        mustRead = false;
    }

    @Override
    public synchronized void beforeReload() {
        mustRead = wasRecent;
    }

    @Override
    public synchronized InputStream open(String name) throws IOException {
        return current().open(name);
    }

    @Override
    public synchronized @Nullable FileStamp stamp(String name) throws IOException {
        Archive present;
        try {
            present = current();
        } catch (IOException e) {
            return FileStamp.ofBrokenArchive(state);
        }
        return present.stamp(name);
    }

    @Override
    public synchronized @Nullable String findIgnoringCase(String name) {
        return archive.findIgnoringCase(name);
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        archive.close();
    }

    @Override
    public String toString() {
        return "archive " + path;
    }
}
