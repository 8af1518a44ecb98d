package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import java.util.Map;

/**
 * Why a reload failed.
 *
 * @param files by name, the state of each file that may be at fault
 */
record ReloadFailure(RuntimeException error, Kind kind, Map<String, FileStamp> files) {
    enum Kind {
        /** A loader threw, or the stack was full. It is reported once. */
        LOAD,

        /** A pin or a job is in the way. It is reported each time. */
        REFUSAL,

        /** A file is being written. It is not reported. */
        WRITE_IN_PROGRESS
    }
}
