package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The files below a folder.
 *
 * @param path the folder, or a link that may come to lead to another
 */
record FolderSource(Path path) implements ListedSource {
    /** What the JVM makes of a byte in a file's name that the locale has no character for. */
    private static final char UNDECODABLE = '\uFFFD';

    @Override
    public InputStream open(String name) throws IOException {
        Path file = find(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return Files.newInputStream(file);
    }

    @Override
    public @Nullable FileStamp stamp(String name) throws IOException {
        Path file = find(name);
        return file == null ? null : FileStamp.ofFile(file);
    }

    /** A file's real path. Null only if the folder is known not to have it. */
    private @Nullable Path find(String name) throws IOException {
        Path root = root();
        Path file = walk(root, name, FolderSource::exactChild);
        Path real = file == null ? null : file.toRealPath();
        if (real != null && !real.startsWith(root)) {
            throw AssetNames.refusal(name, "leaves " + this + " through a link");
        }
        return real;
    }

    private Path root() throws IOException {
        if (!Files.isDirectory(path)) {
            throw new IOException(this + " is missing, or cannot be reached");
        }
        return path.toRealPath();
    }

    @Override
    public @Nullable String findIgnoringCase(String name) throws IOException {
        Path root = root();
        Path file = walk(root, name, (folder, part) -> listedChild(folder, part, String::equalsIgnoreCase));
        if (file == null) {
            return null;
        }
        StringJoiner spelling = new StringJoiner("/");
        Path step = root;
        for (Path part : file.subpath(root.getNameCount(), file.getNameCount())) {
            step = step.resolve(part);
            spelling.add(nameOf(step));
        }
        return spelling.toString();
    }

    private interface Step {
        @Nullable
        Path child(Path folder, String name) throws IOException;
    }

    /** Goes part by part, since each may have its accents in another form, or be a link that is broken. */
    private static @Nullable Path walk(Path root, String name, Step step) throws IOException {
        Path found = root;
        String[] parts = name.split("/", -1);
        for (int index = 0; index < parts.length; index++) {
            found = step.child(found, parts[index]);
            if (found == null) {
                return null;
            }
            BasicFileAttributes attributes = attributesOf(found);
            if (index < parts.length - 1 ? !attributes.isDirectory() : !attributes.isRegularFile()) {
                return null;
            }
        }
        return found;
    }

    private static BasicFileAttributes attributesOf(Path file) throws IOException {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            throw Files.isSymbolicLink(file) ? new IOException(file + " is a symbolic link to a missing file", e) : e;
        }
    }

    private static @Nullable Path exactChild(Path folder, String name) throws IOException {
        try {
            Path child = folder.resolve(name);
            // Files.exists would also say no for a child that may not be looked at.
            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return child;
        } catch (NoSuchFileException | InvalidPathException e) {
            // A listing may have it with its accents in another form, or in letters that the locale lacks.
            return AssetNames.isAscii(name) ? null : listedChild(folder, name, String::equals);
        }
    }

    private static @Nullable Path listedChild(Path folder, String name, BiPredicate<String, String> same)
            throws IOException {
        Path match = null;
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String spelling = nameOf(child);
                if (spelling.equals(name)) {
                    return child;
                }
                match = same.test(spelling, name) ? child : match;
            }
        } catch (DirectoryIteratorException e) {
            throw new IOException("cannot list " + folder, e);
        }
        return match;
    }

    /** Under an ASCII locale only a path's URI keeps the bytes of its name, and it decodes them as UTF-8. */
    private static String nameOf(Path file) {
        String name = String.valueOf(file.getFileName());
        String uriPath = name.indexOf(UNDECODABLE) < 0 ? null : file.toUri().getPath();
        if (uriPath != null) {
            int end = uriPath.endsWith("/") ? uriPath.length() - 1 : uriPath.length();
            name = uriPath.substring(uriPath.lastIndexOf('/', end - 1) + 1, end);
        }
        return AssetNames.compose(name);
    }

    @Override
    public String toString() {
        return "folder " + path;
    }
}
