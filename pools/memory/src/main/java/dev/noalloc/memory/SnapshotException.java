package dev.noalloc.memory;

import org.jspecify.annotations.Nullable;

/** A snapshot or recording is damaged, or does not suit this manager or this program. The manager is as it was. */
public final class SnapshotException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Makes one with a message. */
    public SnapshotException(String message) {
        super(message);
    }

    /** Makes one with a message and a cause. */
    public SnapshotException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
