package dev.noalloc.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that lasts for one action. */
final class TempFile {
    interface User {
        void use(Path file) throws IOException;
    }

    private TempFile() {}

    static void use(User user) {
        try {
            Path file = Files.createTempFile("noalloc-soak", null);
            try {
                user.use(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
