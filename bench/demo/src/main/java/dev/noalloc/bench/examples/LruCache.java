package dev.noalloc.bench.examples;

import static java.util.Objects.requireNonNull;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.IndexLink;
import dev.noalloc.intrusive.IntrusiveLongMap;
import dev.noalloc.intrusive.LinkTable;
import org.jspecify.annotations.Nullable;

/**
 * A cache by {@code long} key that drops the least recently used entry when full, and allocates nothing after
 * construction. Each entry is in a map, to be found, and in a list, to be aged. The list is a {@link LinkTable}, so
 * that a hit stores no reference and pays no write barrier.
 *
 * @param <V> the type of the values
 */
public final class LruCache<V> {
    /** The map is sized for this many times the entries, so that a miss seldom meets another key. */
    public static final int TABLE_ROOM = 4;

    /** The table's only list. */
    private static final int ALL = 0;

    private static final class Slot<V> extends IndexLink {
        final HashLink<Slot<V>> byKey = HashLink.of(this);

        @Nullable
        V value;
    }

    /** Empty slots first, then the others from the least recently used. A new key takes the first. */
    private final LinkTable<Slot<V>> byAge;

    private final IntrusiveLongMap<Slot<V>> byKey;

    /** Creates a cache of {@code capacity} entries, which must be 1 or more. */
    public LruCache(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("a cache of " + capacity + " entries holds nothing; ask for 1 or more");
        }
        byKey = new IntrusiveLongMap<>(Math.multiplyExact(TABLE_ROOM, capacity));
        byAge = new LinkTable<>(1, capacity);
        for (int i = 0; i < capacity; i++) {
            Slot<V> slot = new Slot<>();
            byAge.register(slot);
            byAge.addLast(ALL, slot);
        }
    }

    /** Returns the value of {@code key}, which counts as a use, or null. O(1). */
    public @Nullable V get(long key) {
        Slot<V> slot = byKey.get(key);
        if (slot == null) {
            return null;
        }
        byAge.moveLast(ALL, slot);
        return slot.value;
    }

    /** Sets the value of {@code key}, which counts as a use. O(1). */
    public void put(long key, V value) {
        Slot<V> slot = byKey.get(key);
        if (slot == null) {
            slot = requireNonNull(byAge.first(ALL));
            if (byKey.contains(slot.byKey)) {
                byKey.remove(slot.byKey);
            }
            byKey.put(key, slot.byKey);
        }
        slot.value = value;
        byAge.moveLast(ALL, slot);
    }

    /** Drops {@code key} and returns its value, or null. O(1). */
    public @Nullable V remove(long key) {
        Slot<V> slot = byKey.removeKey(key);
        if (slot == null) {
            return null;
        }
        V value = slot.value;
        slot.value = null;
        byAge.moveFirst(ALL, slot);
        return value;
    }

    /** Returns the number of entries. */
    public int size() {
        return byKey.size();
    }
}
