package dev.noalloc.assets;

import dev.noalloc.assets.internal.CheckedEntry;
import dev.noalloc.assets.internal.FileStamp;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The streams of its file that one call of a loader has opened, so that none outlives it or goes unchecked. */
final class OpenStreams implements Closeable {
    /** Taken before the first read, so that a write during the load counts as a later change. */
    @Nullable
    FileStamp stamp;

    private final Sources sources;
    private final String name;
    private final List<InputStream> streams = new ArrayList<>();

    // What opening the file early gave, for the first call of open().
    private @Nullable InputStream early;
    private @Nullable IOException earlyFailure;

    OpenStreams(Sources sources, String name) {
        this.sources = sources;
        this.name = name;
    }

    /** Opens the file ahead of its loader, and returns the stream's hint of its size. */
    long openEarly() {
        try {
            InputStream in = open();
            early = in;
            return in.available();
        } catch (IOException e) {
            earlyFailure = e;
            return 0;
        }
    }

    InputStream open() throws IOException {
        if (earlyFailure != null) {
            throw earlyFailure;
        }
        InputStream in = early;
        early = null;
        if (in == null) {
            stamp = stamp != null ? stamp : sources.stamp(name);
            try {
                in = sources.open(name);
            } catch (IOException e) {
                if (!(e instanceof NoSuchFileException) && stamp.isReadable()) {
                    stamp = FileStamp.UNREADABLE;
                }
                throw e;
            }
            streams.add(in);
        }
        return in;
    }

    /** Closes every stream, and then throws if one was an archive's damaged entry, however little was read of it. */
    @Override
    public void close() throws IOException {
        if (early instanceof CheckedEntry unread) {
            unread.abandon();
        }
        for (InputStream stream : streams) {
            try {
                stream.close();
            } catch (IOException ignored) {
                // The loader has read all that it wanted, so a failure to close does not matter.
            }
        }
        for (InputStream stream : streams) {
            if (stream instanceof CheckedEntry entry) {
                entry.throwIfDamaged();
            }
        }
    }
}
