package dev.noalloc.collections.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceFolderTest {
    @Test
    void listsFoldersAndJars(@TempDir Path root) throws IOException {
        Path classes = root.resolve("my classes");
        Files.createFile(Files.createDirectories(classes.resolve("views")).resolve("a.One"));
        Path jar = root.resolve("my game.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (String name : List.of("views/", "views/b.Two", "other")) {
                out.putNextEntry(new JarEntry(name));
            }
        }

        URL[] path = {classes.toUri().toURL(), jar.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            assertThat(ResourceFolder.list(loader, "views/")).containsExactly("a.One", "b.Two");
        }
    }
}
