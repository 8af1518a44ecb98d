package dev.noalloc.memory.internal.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.SplittableRandom;

/**
 * A file that replaces another only once it is on the disk, so that a crash leaves the old one or the new one. It writes to
 * the streams of {@link Files}, because an interrupt closes a channel for good, and a {@code java.io.File} cannot hold every name.
 */
final class SaveFile {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    private final Path target;
    private final Path temporary;

    /** Refuses what {@link Files#write} would, and follows links as it does. */
    SaveFile(Path file) throws IOException {
        refuseSpecialFile(file);
        target = followLinks(file);
        if (Files.notExists(target.resolveSibling("."))) {
            throw new NoSuchFileException(file.toString(), null, "its folder does not exist");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString(), null, "it is read-only");
        }
        temporary = Files.createFile(
                target.resolveSibling(".noalloc-" + Long.toHexString(new SplittableRandom().nextLong()) + ".tmp"));
    }

    /** Opens the temporary file, which then replaces the old one with {@link #moveIntoPlace}. */
    ChunkWriter open() throws IOException {
        return append(temporary);
    }

    /** For a recording, which goes on after it has replaced the old file. Windows cannot rename a file that is open. */
    ChunkWriter reopen() throws IOException {
        return append(target);
    }

    /** Another file system, such as a zip archive's, has no disk to wait for. */
    private ChunkWriter append(Path file) throws IOException {
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND);
        try {
            return new ChunkWriter(out, isPlain() ? new DiskSync.OfPath(file, StandardOpenOption.WRITE) : null);
        } catch (IOException | RuntimeException | Error e) {
            try (out) {
                throw e;
            }
        }
    }

    /** A folder, pipe or device can be neither replaced nor read twice. */
    static void refuseSpecialFile(Path file) throws FileSystemException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new FileSystemException(file.toString(), null, "not a regular file");
        }
    }

    /** Unlike {@link Path#toRealPath}, it also follows a link whose target does not exist yet. */
    private static Path followLinks(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(file.toString(), null, "too many levels of symbolic links");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return path;
    }

    private boolean isPlain() {
        return target.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Comes before any byte is written, so that a private file is never readable by others. */
    void takePermissions() throws IOException {
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
            Files.setPosixFilePermissions(temporary, old.readAttributes().permissions());
        }
    }

    void moveIntoPlace() throws IOException {
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        try (DiskSync entries = new DiskSync.OfPath(target.resolveSibling("."), StandardOpenOption.READ)) {
            entries.force();
        } catch (IOException | UnsupportedOperationException unsupported) {
            // Windows cannot open a directory. Unsynced, a power cut can undo the rename, which leaves the old file.
        }
    }

    void discard(Throwable failure) {
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException second) {
            failure.addSuppressed(second);
        }
    }
}
