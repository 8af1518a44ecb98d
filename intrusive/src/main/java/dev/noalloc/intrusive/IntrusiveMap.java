package dev.noalloc.intrusive;

import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A hash map of items by a key that each carries. Search, insertion and removal take O(1) on average while the size is
 * within the capacity and hash codes differ. Only growth, iterators and streams allocate, unless the key function
 * does: for a number, use {@link IntrusiveLongMap}. For one thread at a time.
 *
 * <p>A key is never null, and must not change while its item is in the map, though removal by link works even then. The
 * key function, the hash function and the test of equality run before anything changes, so the map is as it was if they
 * throw; if they search or change this map, they get an {@link IllegalStateException}.
 *
 * @param <K> the keys' type
 * @param <T> the items' type
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
public final class IntrusiveMap<K, T> extends ChainedTable<T> {
    private final Function<? super T, ? extends K> keyFunction;

    /** Null for {@code hashCode}, which spares most maps an indirect call. */
    private final @Nullable ToIntFunction<? super K> hashFunction;

    /**
     * Creates a map with buckets for {@code capacity} items, which grow only on {@link #ensureCapacity}. It takes more items
     * than that without allocating, and slows down in proportion.
     *
     * @throws IllegalArgumentException if {@code capacity} is negative or above 2<sup>28</sup>
     */
    public IntrusiveMap(int capacity, Function<? super T, ? extends K> keyFunction) {
        this(capacity, keyFunction, null, false);
    }

    /**
     * The same, with a hash function in place of the keys' {@code hashCode}, such as a seeded one for keys that others choose.
     * Keys that are equal must have the same hash.
     */
    public IntrusiveMap(
            int capacity, Function<? super T, ? extends K> keyFunction, ToIntFunction<? super K> hashFunction) {
        this(capacity, keyFunction, Objects.requireNonNull(hashFunction, "hashFunction"), false);
    }

    private IntrusiveMap(
            int capacity,
            Function<? super T, ? extends K> keyFunction,
            @Nullable ToIntFunction<? super K> hashFunction,
            boolean growable) {
        super(capacity, growable);
        this.keyFunction = Objects.requireNonNull(keyFunction, "keyFunction");
        this.hashFunction = hashFunction;
    }

    /**
     * Creates a map that doubles its buckets, and so allocates, when an insertion outside a loop finds it full.
     *
     * @throws IllegalArgumentException if {@code initialCapacity} is negative or above 2<sup>28</sup>
     */
    public static <K, T> IntrusiveMap<K, T> growable(
            int initialCapacity, Function<? super T, ? extends K> keyFunction) {
        return new IntrusiveMap<>(initialCapacity, keyFunction, null, true);
    }

    /** The same, with a hash function in place of the keys' {@code hashCode}. Keys that are equal must have the same hash. */
    public static <K, T> IntrusiveMap<K, T> growable(
            int initialCapacity, Function<? super T, ? extends K> keyFunction, ToIntFunction<? super K> hashFunction) {
        return new IntrusiveMap<>(
                initialCapacity, keyFunction, Objects.requireNonNull(hashFunction, "hashFunction"), true);
    }

    /**
     * The {@code hashCode} that {@code text.toString()} would have, without making that string. With
     * {@link String#contentEquals(CharSequence)} it searches a map of strings for any text:
     * {@code map.getMatching(builder, IntrusiveMap::hashOfText, String::contentEquals)}.
     */
    public static int hashOfText(CharSequence text) {
        int hash = 0;
        for (int i = 0, length = text.length(); i < length; i++) {
            hash = 31 * hash + text.charAt(i);
        }
        return hash;
    }

    /**
     * Adds {@code link} under the key of its item.
     *
     * @throws IllegalArgumentException if the key is taken
     * @throws IllegalStateException if the link is in any map
     */
    public void put(HashLink<T> link) {
        if (!tryPut(link)) {
            throw duplicate(keyOf(link));
        }
    }

    /**
     * Adds {@code link} under the key of its item, or returns false and changes nothing if the key is taken.
     *
     * @throws IllegalStateException if the link is in any map
     */
    public boolean tryPut(HashLink<T> link) {
        requireLinkable(link);
        int hash;
        beginCallOut();
        try {
            K key = keyOf(link);
            hash = hashOf(key);
            if (match(key, hash) != null) {
                return false;
            }
        } finally {
            endCallOut();
        }
        requireLinkable(link); // The key function could have put it in another map.
        insert(hash, link);
        return true;
    }

    /** Returns the item under {@code key}, or null. */
    public @Nullable T get(K key) {
        return itemOf(search(key));
    }

    /** Tells whether there is an item under {@code key}. */
    public boolean containsKey(K key) {
        return search(key) != null;
    }

    /** Removes and returns the item under {@code key}, or returns null if there is none. */
    public @Nullable T removeKey(K key) {
        return take(search(key));
    }

    /**
     * Returns the item whose key matches a probe of another type, or null.
     *
     * @param hash gives the probe the hash that this map gives the matching key
     * @param matches tells whether a key of the map, its first argument, matches the probe
     */
    public <P> @Nullable T getMatching(
            P probe, ToIntFunction<? super P> hash, BiPredicate<? super K, ? super P> matches) {
        return itemOf(search(probe, hash, matches));
    }

    /** Removes and returns the item that {@link #getMatching} finds, or returns null. */
    public <P> @Nullable T removeMatching(
            P probe, ToIntFunction<? super P> hash, BiPredicate<? super K, ? super P> matches) {
        return take(search(probe, hash, matches));
    }

    @Override
    boolean isFoundByItsKey(HashLink<T> link) {
        return search(keyOf(link)) == link;
    }

    private @Nullable HashLink<T> search(K key) {
        Objects.requireNonNull(key, "key");
        beginCallOut();
        try {
            return match(key, hashOf(key));
        } finally {
            endCallOut();
        }
    }

    private <P> @Nullable HashLink<T> search(
            P probe, ToIntFunction<? super P> hash, BiPredicate<? super K, ? super P> matches) {
        Objects.requireNonNull(probe, "probe");
        Objects.requireNonNull(hash, "hash");
        Objects.requireNonNull(matches, "matches");
        beginCallOut();
        try {
            HashLink<T> link = find(hash.applyAsInt(probe));
            while (link != null && !matches.test(keyOf(link), probe)) {
                link = findFrom(link.next, link.key);
            }
            return link;
        } finally {
            endCallOut();
        }
    }

    private int hashOf(K key) {
        return hashFunction == null ? key.hashCode() : hashFunction.applyAsInt(key);
    }

    private @Nullable HashLink<T> match(K key, int hash) {
        HashLink<T> link = find(hash);
        while (link != null && !key.equals(keyOf(link))) {
            link = findFrom(link.next, hash);
        }
        return link;
    }

    private K keyOf(HashLink<T> link) {
        return Objects.requireNonNull(
                keyFunction.apply(link.item), "the key function gave null; every item needs a key");
    }
}
