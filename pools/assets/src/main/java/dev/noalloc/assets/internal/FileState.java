package dev.noalloc.assets.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the file system says of a file.
 *
 * @param changed the time of its last change, which no program can set; {@code modified} where the system has no such time
 * @param key differs for a file that was replaced by renaming another over it
 */
public record FileState(
        FileTime modified,
        FileTime changed,
        long sizeBytes,
        @Nullable Object key) {
    /** FAT counts time in steps of two seconds. */
    private static final Duration COARSE_TICK = Duration.ofMillis(2100);

    /** Where times have fractions of a second, they come from a clock that ticks every 16 ms or sooner. */
    private static final Duration FINE_TICK = Duration.ofMillis(100);

    /** Follows links. */
    public static FileState of(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        Map<String, Object> found = Files.readAttributes(
                file, unix ? "unix:lastModifiedTime,ctime,size,fileKey" : "lastModifiedTime,size,fileKey");
        FileTime modified = (FileTime) Objects.requireNonNull(found.get("lastModifiedTime"));
        return new FileState(
                modified,
                (FileTime) found.getOrDefault("ctime", modified),
                (Long) Objects.requireNonNull(found.get("size")),
                found.get("fileKey"));
    }

    /** Whether it changed so lately that another write now could be given the same time. */
    public boolean isRecent() {
        Instant time = changed.toInstant();
        Duration tick = time.get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : FINE_TICK;
        return Duration.between(time, Instant.now()).abs().compareTo(tick) < 0;
    }
}
