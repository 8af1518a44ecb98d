package dev.noalloc.memory;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives Java objects of one kind handles, which a block or a struct can store and a root can name. The table belongs to
 * its manager's thread and ends with the manager.
 *
 * <p>A snapshot holds each value's serialised form, and a restore puts a <em>new</em> object behind each handle. So
 * keep the handle and not the object. Every call here is O(1), and allocates only as the table grows. A refused call
 * changes nothing, and throws {@link StaleHandleException} for a value that was removed and
 * {@link IllegalArgumentException} for a handle that is not of this table.
 *
 * @param <T> the kind of value
 */
public final class ManagedValues<T> {
    final String name;
    final @Nullable ValueSerializer<T> serializer;

    int size;

    /** From 1, among the tables that have values, while a snapshot or checksum is being taken. */
    int number;

    private final MemoryManager manager;
    private final ValueTable table;

    private ManagedValues(MemoryManager manager, String name, @Nullable ValueSerializer<T> serializer) {
        manager.owner.checkThread();
        this.manager = manager;
        this.name = Objects.requireNonNull(name, "name");
        this.serializer = serializer;
        table = manager.snapshots.values;
    }

    /**
     * A table that joins snapshots under {@code name}. Create it before restoring a file that has such values.
     *
     * @throws IllegalArgumentException if the manager has a table of that name
     */
    public static <T> ManagedValues<T> create(MemoryManager memory, String name, ValueSerializer<T> serializer) {
        return new ManagedValues<>(memory, name, Objects.requireNonNull(serializer, "serializer")).register();
    }

    /**
     * A table without a serialiser. While it has a value, snapshots, checksums and restores are refused with
     * {@link IllegalStateException}.
     *
     * @throws IllegalArgumentException if the manager has a table of that name
     */
    public static <T> ManagedValues<T> create(MemoryManager memory, String name) {
        return new ManagedValues<T>(memory, name, null).register();
    }

    private ManagedValues<T> register() {
        table.register(this);
        return this;
    }

    /** A new handle for a value, which is not null. */
    public long add(T value) {
        manager.owner.checkThread();
        return table.add(this, Objects.requireNonNull(value, "value"));
    }

    /** The value behind a handle. */
    @SuppressWarnings("unchecked") // only add, set and this table's serialiser put values in its slots
    public T get(long handle) {
        manager.owner.checkThread();
        return (T) table.get(this, handle);
    }

    /** Puts another value, which is not null, behind a handle. */
    public void set(long handle, T value) {
        manager.owner.checkThread();
        table.set(this, handle, Objects.requireNonNull(value, "value"));
    }

    /** Ends a handle, and returns its value. */
    public T remove(long handle) {
        T value = get(handle);
        table.remove(this, handle);
        return value;
    }

    /** Whether this is the handle of a value in this table; false, not an error, for any other. */
    @SuppressWarnings("ReferenceEquality") // a table is its identity
    public boolean isLive(long handle) {
        manager.owner.checkThread();
        return table.ownerOf(handle) == this;
    }

    /** How many values it has. */
    public int size() {
        manager.owner.checkThread();
        return size;
    }

    @SuppressWarnings("unchecked") // as in get
    void write(Object value, DataOutput out) throws IOException {
        Objects.requireNonNull(serializer).write((T) value, out);
    }

    Object read(DataInput in) throws IOException {
        return Objects.requireNonNull(Objects.requireNonNull(serializer).read(in), "it returned null");
    }

    @Override
    public String toString() {
        return "managed values \"" + name + "\"";
    }
}
