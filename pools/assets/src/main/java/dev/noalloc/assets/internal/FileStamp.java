package dev.noalloc.assets.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Tells whether an asset's file is still what it was. */
public final class FileStamp {
    private static final long NO_SIZE = -1;

    /** For a name that no folder or archive has. */
    public static final FileStamp ABSENT = new FileStamp("absent", NO_SIZE, true);

    /** For a file that could not be looked for or opened. */
    public static final FileStamp UNREADABLE = new FileStamp("unreadable", NO_SIZE, false);

    private final Object identity;
    private final long sizeBytes;
    private final boolean readable;

    /** Set while a write could leave the file's state as it is. Only the checksum would show such a write. */
    private @Nullable Path recentFile;

    private long checksum;

    private FileStamp(Object identity, long sizeBytes, boolean readable) {
        this.identity = identity;
        this.sizeBytes = sizeBytes;
        this.readable = readable;
    }

    /** Reads the file only if it was written a moment ago. */
    public static FileStamp ofFile(Path realPath) throws IOException {
        FileState state = FileState.of(realPath);
        FileStamp stamp = new FileStamp(List.of(realPath, state), state.sizeBytes(), true);
        if (state.isRecent()) {
            stamp.recentFile = realPath;
            stamp.checksum = checksumOf(realPath);
        }
        return stamp;
    }

    /** Stays the same when the archive is built again with the same bytes in that entry. */
    public static FileStamp ofEntry(long crc, long sizeBytes) {
        return new FileStamp(List.of(crc, sizeBytes), sizeBytes, true);
    }

    /** For every name in an archive that cannot be opened. It counts as empty, since a build may be writing it. */
    public static FileStamp ofBrokenArchive(FileState archive) {
        return new FileStamp(archive, 0, false);
    }

    private static long checksumOf(Path file) throws IOException {
        CRC32C crc = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), crc)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return crc.getValue();
    }

    public boolean isReadable() {
        return readable;
    }

    public boolean isEmpty() {
        return sizeBytes == 0;
    }

    public boolean hasBytes() {
        return sizeBytes > 0;
    }

    /** Whether a later stamp is of the same file with the same bytes. */
    public boolean matches(FileStamp later) {
        if (!identity.equals(later.identity)) {
            return false;
        }
        if (recentFile == null) {
            return true;
        }
        if (later.recentFile != null) {
            return checksum == later.checksum;
        }
        try {
            if (checksum != checksumOf(recentFile)) {
                return false;
            }
        } catch (IOException e) {
            // Reading it again will give the error.
            return false;
        }
        // From now on, any write changes the file's state.
        recentFile = null;
        return true;
    }
}
