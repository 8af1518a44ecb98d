package dev.noalloc.bench.demo;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A new folder, which {@link #close} deletes with all that is in it. */
final class TempFolder implements Closeable {
    final Path path;

    TempFolder() throws IOException {
        path = Files.createTempDirectory("noalloc-demo");
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
