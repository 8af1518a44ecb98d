package dev.noalloc.assets;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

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
            return Files.isDirectory(path) ? new Folder(path.toRealPath()) : new Archive(new ZipFile(path.toFile()));
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot use " + path + " as a source of assets: "
                            + (Files.exists(path) ? "it is no folder, zip or jar that can be read" : "it is missing"),
                    e);
        }
    }

    InputStream open(String name) throws IOException {
        for (AssetSource source : sources) {
            try {
                return Objects.requireNonNull(source.open(name), () -> source + " gave null for \"" + name + "\"");
            } catch (NoSuchFileException ignored) {
                // A later source may have it.
            }
        }
        throw new NoSuchFileException(name, null, "no such file in " + sources);
    }

    void close(Failures failures) {
        for (AssetSource source : sources) {
            failures.attempt("closing " + source, source::close);
        }
    }

    record Folder(Path root) implements AssetSource {
        @Override
        public InputStream open(String name) throws IOException {
            Path file = root.resolve(name);
            if (!Files.isRegularFile(file)) {
                throw new NoSuchFileException(name);
            }
            Path real = file.toRealPath();
            if (!real.startsWith(root)) {
                throw Names.refusal(name, "leaves " + this + " through a link");
            }
            return Files.newInputStream(real);
        }

        @Override
        public String toString() {
            return "folder " + root;
        }
    }

    record Archive(ZipFile zip) implements AssetSource {
        @Override
        public InputStream open(String name) throws IOException {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null || entry.isDirectory()) {
                throw new NoSuchFileException(name);
            }
            return zip.getInputStream(entry);
        }

        @Override
        public void close() throws IOException {
            zip.close();
        }

        @Override
        public String toString() {
            return "archive " + zip.getName();
        }
    }

    record ClassPath(ClassLoader loader, String prefix) implements AssetSource {
        ClassPath {
            Objects.requireNonNull(loader, "loader");
        }

        @Override
        public InputStream open(String name) throws IOException {
            URL url = loader.getResource(prefix + name);
            InputStream in = url == null || isFolder(url) ? null : loader.getResourceAsStream(prefix + name);
            if (in == null) {
                throw new NoSuchFileException(name);
            }
            return in;
        }

        /** A class loader gives a folder as a listing or as nothing, either of which would pass for an asset. */
        private static boolean isFolder(URL url) throws IOException {
            if (url.getProtocol().equals("file")) {
                try {
                    return Files.isDirectory(Path.of(url.toURI()));
                } catch (URISyntaxException e) {
                    return Files.isDirectory(Path.of(url.getPath()));
                }
            }
            URLConnection connection = url.openConnection();
            connection.setUseCaches(false);
            if (connection instanceof JarURLConnection jar) {
                try (ZipFile zip = jar.getJarFile()) {
                    ZipEntry entry = zip.getEntry(jar.getEntryName());
                    return entry != null && entry.isDirectory();
                }
            }
            return false;
        }

        @Override
        public String toString() {
            return "class path /" + prefix;
        }
    }
}
