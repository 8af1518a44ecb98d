package dev.noalloc.bench.examples;

import static java.util.Objects.requireNonNull;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.IntrusiveLongMap;
import dev.noalloc.intrusive.ListLink;
import org.jspecify.annotations.Nullable;

/**
 * A cache by {@code long} key that drops the least recently used entry when full, and allocates nothing after
 * construction. Each entry is in a map, to be found, and in a list, to be aged.
 *
 * @param <V> the type of the values
 */
public final class LruCache<V> {
    private static final class Slot<V> extends ListLink<Slot<V>> {
        final HashLink<Slot<V>> byKey = HashLink.of(this);

        @Nullable
        V value;
    }

    /** Empty slots first, then the others from the least recently used: the first is always the one to reuse. */
    private final IntrusiveList<Slot<V>> byAge = new IntrusiveList<>();

    private final IntrusiveLongMap<Slot<V>> byKey;

    /** Creates a cache of {@code capacity} entries, which must be 1 or more. */
    public LruCache(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("a cache of " + capacity + " entries holds nothing; ask for 1 or more");
        }
        byKey = new IntrusiveLongMap<>(capacity);
        for (int i = 0; i < capacity; i++) {
            byAge.addLast(new Slot<>());
        }
    }

    /** Returns the value of {@code key}, which counts as a use, or null. O(1). */
    public @Nullable V get(long key) {
        Slot<V> slot = byKey.get(key);
        if (slot == null) {
            return null;
        }
        byAge.moveLast(slot);
        return slot.value;
    }

    /** Sets the value of {@code key}, which counts as a use. O(1). */
    public void put(long key, V value) {
        Slot<V> slot = byKey.get(key);
        if (slot == null) {
            slot = requireNonNull(byAge.first());
            slot.byKey.unlink();
            byKey.put(key, slot.byKey);
        }
        slot.value = value;
        byAge.moveLast(slot);
    }

    /** Drops {@code key} and returns its value, or null. O(1). */
    public @Nullable V remove(long key) {
        Slot<V> slot = byKey.removeKey(key);
        if (slot == null) {
            return null;
        }
        V value = slot.value;
        slot.value = null;
        byAge.moveFirst(slot);
        return value;
    }

    /** Returns the number of entries. */
    public int size() {
        return byKey.size();
    }
}
