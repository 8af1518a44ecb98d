package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A manager's sources, searched in order. */
final class Sources {
    private final List<AssetSource> sources = new ArrayList<>();

    /** Opens them all, or none. */
    Sources(List<Supplier<AssetSource>> openers) {
        try {
            openers.forEach(opener -> sources.add(opener.get()));
        } catch (RuntimeException e) {
            Failures failures = new Failures();
            close(failures);
            failures.suppressIn(e);
            throw e;
        }
    }

    /** A folder, or else an archive. */
    static AssetSource at(Path path) {
        try {
            if (!Files.exists(path)) {
                throw unusable(path, "it is missing", new NoSuchFileException(path.toString()));
            }
            return Files.isDirectory(path) ? new FolderSource(path.toAbsolutePath()) : new ZipSource(path);
        } catch (IOException e) {
            String detail = e instanceof ZipException ? e.getMessage() : e.toString();
            throw unusable(path, "it is no folder, zip or jar that can be read (" + detail + ")", e);
        } catch (ClosedFileSystemException e) {
            throw unusable(path, "its file system is closed", new IOException(e));
        }
    }

    private static UncheckedIOException unusable(Path path, String why, IOException cause) {
        return new UncheckedIOException("cannot use " + path + " as a source of assets: " + why, cause);
    }

    /** Passes over only the sources that do not have the name, so that no fault of a patch brings back the old file. */
    InputStream open(String name) throws IOException {
        List<String> notes = new ArrayList<>();
        for (AssetSource source : sources) {
            InputStream in = tryOpen(source, name, notes);
            if (in == null && !AssetNames.isAscii(name)) {
                in = tryOpen(source, Normalizer.normalize(name, Normalizer.Form.NFD), notes);
            }
            if (in != null) {
                return in;
            }
        }
        sources.forEach(source -> explainAbsence(source, name, notes));
        notes.addFirst("no such file in " + sources);
        throw new NoSuchFileException(
                name, null, String.join("; ", notes.stream().distinct().toList()));
    }

    private static @Nullable InputStream tryOpen(AssetSource source, String name, List<String> notes)
            throws IOException {
        try {
            return Objects.requireNonNull(source.open(name), () -> source + " gave null for \"" + name + "\"");
        } catch (NoSuchFileException ignored) {
            // A later source may have it.
        } catch (InvalidPathException e) {
            notes.add(source + " cannot spell that name on this system; if it has accents, run under a UTF-8 locale");
        } catch (ClosedFileSystemException e) {
            throw new IOException("the file system of " + source + " is closed", e);
        } catch (AccessDeniedException e) {
            // Its own message is only the path.
            throw new AccessDeniedException(e.getFile(), null, "permission denied");
        }
        return null;
    }

    private static void explainAbsence(AssetSource source, String name, List<String> notes) {
        try {
            String note = source instanceof ListedSource listed ? listed.explainAbsence(name) : null;
            if (note != null) {
                notes.add(note);
            }
        } catch (IOException | InvalidPathException | ClosedFileSystemException ignored) {
            // The error is right without the hint.
        }
    }

    /** The state of the file in the first folder or archive that has it. */
    FileStamp stamp(String name) {
        try {
            for (AssetSource source : sources) {
                FileStamp stamp = source instanceof ListedSource listed ? listed.stamp(name) : null;
                if (stamp != null) {
                    return stamp;
                }
            }
            return FileStamp.ABSENT;
        } catch (IOException | IllegalArgumentException | ClosedFileSystemException e) {
            // Opening it will give the error.
            return FileStamp.UNREADABLE;
        }
    }

    /** A lock on a file ends without a trace in its state, so one that could not be read has changed once it opens. */
    boolean hasChanged(String name, FileStamp earlier, FileStamp present) {
        if (earlier.isReadable()) {
            return !earlier.matches(present);
        }
        try {
            open(name).close();
            return true;
        } catch (IOException | RuntimeException e) {
            return e instanceof NoSuchFileException;
        }
    }

    void beforeReload() {
        for (AssetSource source : sources) {
            if (source instanceof ListedSource listed) {
                listed.beforeReload();
            }
        }
    }

    void close(Failures failures) {
        for (AssetSource source : sources) {
            failures.attempt("closing " + source, source::close);
        }
    }
}
