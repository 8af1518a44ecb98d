package dev.noalloc.memory.internal.state;

import java.util.Arrays;
import java.util.List;

/** Named handles, sorted by name so that the order in which they were set is no part of the state. */
public final class Roots {
    /** In place of a heap's name. */
    public static final String NAME = "roots";

    private String[] names = {};
    private long[] handles = {};

    /** Whether a container's {@code root} gave it out, so that it is no leak. That is saved, but is not in the checksum. */
    private boolean[] kept = {};

    private int size;

    /** Handle 0 removes the name. It is not {@linkplain #keep kept}. */
    public void set(String name, long handle) {
        int index = Arrays.binarySearch(names, 0, size, name);
        if (index >= 0 && handle != 0) {
            handles[index] = handle;
            kept[index] = false;
        } else if (index >= 0) {
            shift(index + 1, index);
        } else if (handle != 0) {
            reserve(size + 1);
            shift(~index, ~index + 1);
            names[~index] = name;
            handles[~index] = handle;
            kept[~index] = false;
        }
    }

    /** Marks a name, if there is one, as that of a container's root. */
    public void keep(String name) {
        int index = Arrays.binarySearch(names, 0, size, name);
        if (index >= 0) {
            kept[index] = true;
        }
    }

    public boolean isKept(int index) {
        return kept[index];
    }

    private void shift(int from, int to) {
        System.arraycopy(names, from, names, to, size - from);
        System.arraycopy(handles, from, handles, to, size - from);
        System.arraycopy(kept, from, kept, to, size - from);
        size += to - from;
    }

    /** Ensures that holding so many will not allocate. */
    public void reserve(int count) {
        if (count > names.length) {
            handles = Arrays.copyOf(handles, 2 * count);
            kept = Arrays.copyOf(kept, 2 * count);
            names = Arrays.copyOf(names, 2 * count);
        }
    }

    /** 0 if there is no such name. */
    public long get(String name) {
        int index = Arrays.binarySearch(names, 0, size, name);
        return index < 0 ? 0 : handles[index];
    }

    public long require(String name) {
        long handle = get(name);
        if (handle == 0) {
            throw new IllegalArgumentException("there is no root \"" + name + "\"; the roots are " + names());
        }
        return handle;
    }

    public void copyFrom(Roots other) {
        reserve(other.size);
        System.arraycopy(other.names, 0, names, 0, other.size);
        System.arraycopy(other.handles, 0, handles, 0, other.size);
        System.arraycopy(other.kept, 0, kept, 0, other.size);
        size = other.size;
    }

    public int size() {
        return size;
    }

    public String name(int index) {
        return names[index];
    }

    public long handle(int index) {
        return handles[index];
    }

    public List<String> names() {
        return List.of(Arrays.copyOf(names, size));
    }

    /** What a user would call a collection: its root's name, or else its handle. */
    public String nameOf(long handle) {
        return names().stream().filter(name -> get(name) == handle).findFirst().orElse("0x" + Long.toHexString(handle));
    }
}
