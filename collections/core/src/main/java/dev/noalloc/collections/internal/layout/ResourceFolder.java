package dev.noalloc.collections.internal.layout;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Lists a folder of resources, in all the folders, jars and modules of a class loader. */
final class ResourceFolder {
    private ResourceFolder() {}

    /** The folder's name ends with a slash. */
    static List<String> list(ClassLoader loader, String folder) {
        List<String> names = new ArrayList<>();
        try {
            for (URL url : Collections.list(loader.getResources(folder))) {
                names.addAll(url.getProtocol().equals("jar") ? inJar(url, folder) : inFileSystem(url));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot list " + folder, e);
        }
        return names;
    }

    private static List<String> inJar(URL url, String folder) throws IOException {
        if (!(url.openConnection() instanceof JarURLConnection connection)) {
            return List.of();
        }
        // Closing a cached jar would close it for others too.
        connection.setUseCaches(false);
        try (JarFile jar = connection.getJarFile()) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith(folder) && !name.equals(folder))
                    .map(name -> name.substring(folder.length()))
                    .toList();
        }
    }

    private static List<String> inFileSystem(URL url) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(url.toURI()))) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        } catch (URISyntaxException | FileSystemNotFoundException noPath) {
            return List.of();
        }
    }
}
