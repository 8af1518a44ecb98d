package dev.noalloc.memory;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Turns one kind of {@linkplain ManagedValues managed value} into bytes and back. Neither method may change a managed
 * value's table, or take a snapshot, a checksum or a restore of the same manager.
 *
 * @param <T> the kind of value
 */
public interface ValueSerializer<T> {
    /** Writes all of the value. Checksums hash these bytes, so equal values must give the same in every process. */
    void write(T value, DataOutput out) throws IOException;

    /**
     * Makes a new value from exactly the bytes that {@link #write} wrote. They may come from a damaged file, so size
     * nothing by a count in them, and throw at anything unexpected: the restore is then refused.
     */
    T read(DataInput in) throws IOException;
}
