package dev.noalloc.memory.internal.file;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Waits until a file is on the disk. On macOS only {@link FileChannel#force} does that. An interrupt closes a channel, so each kind
 * has its own way to keep one from ending a save or a recording. The interrupt is still pending afterwards.
 */
interface DiskSync extends Closeable {
    void force() throws IOException;

    /** Has a channel of its own, and opens another if an interrupt closes that. */
    final class OfPath implements DiskSync {
        private final Path path;
        private final OpenOption mode;
        private FileChannel channel;

        OfPath(Path path, OpenOption mode) throws IOException {
            this.path = path;
            this.mode = mode;
            channel = FileChannel.open(path, mode);
        }

        @Override
        public void force() throws IOException {
            boolean interrupted = false;
            try {
                do {
                    interrupted |= Thread.interrupted();
                } while (!tryForce());
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }

        private boolean tryForce() throws IOException {
            try {
                channel.force(true);
                return true;
            } catch (ClosedByInterruptException interrupted) {
                channel = FileChannel.open(path, mode);
                return false;
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    /** Closing a stream's channel would close the stream for good, so it uses a thread that nobody can interrupt. */
    record OfStream(FileOutputStream stream) implements DiskSync {
        @Override
        public void force() throws IOException {
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            Thread.ofPlatform().name("noalloc-sync").daemon().start(() -> {
                try {
                    stream.getChannel().force(true);
                    done.complete(true);
                } catch (IOException | RuntimeException | Error e) {
                    done.completeExceptionally(e);
                }
            });
            try {
                done.join();
            } catch (CompletionException e) {
                throw new IOException("cannot sync the file: " + e.getCause(), e.getCause());
            }
        }

        @Override
        public void close() {}
    }
}
