package dev.noalloc.collections;

import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The keys of a map or set as a {@code java.util.Set}. */
class BoxedKeys<K> extends AbstractSet<K> {
    final HashCollection source;

    private final Class<K> type;
    private final IntFunction<K> keyAt;
    private final ToIntFunction<K> search;
    private final @Nullable Predicate<K> adder;

    /** A map has no {@code adder}. */
    BoxedKeys(
            HashCollection source,
            Class<K> type,
            IntFunction<K> keyAt,
            ToIntFunction<K> search,
            @Nullable Predicate<K> adder) {
        this.source = source;
        this.type = type;
        this.keyAt = keyAt;
        this.search = search;
        this.adder = adder;
    }

    @Override
    public int size() {
        return source.size();
    }

    @Override
    public boolean contains(@Nullable Object key) {
        return indexOf(key) >= 0;
    }

    @Override
    public boolean add(K key) {
        if (adder == null) {
            throw new UnsupportedOperationException("a key needs a value; put both in the map");
        }
        return adder.test(Objects.requireNonNull(key, "key"));
    }

    @Override
    public boolean remove(@Nullable Object key) {
        int index = indexOf(key);
        if (index >= 0) {
            source.removeAtSwapBack(index);
        }
        return index >= 0;
    }

    @Override
    public void clear() {
        source.clear();
    }

    @Override
    public Iterator<K> iterator() {
        return iterator(keyAt);
    }

    @Override
    public Spliterator<K> spliterator() {
        return new SerialSpliterator<>(this, Spliterator.DISTINCT);
    }

    @Override
    public boolean addAll(Collection<? extends K> keys) {
        if (adder == null) {
            return super.addAll(keys);
        }
        List<K> copy = List.copyOf(keys);
        int before = size();
        makeRoomFor(copy);
        copy.forEach(this::add);
        return size() != before;
    }

    /** Refuses a bad key, or grows once for all the new ones, so that adding them cannot fail half way. */
    void makeRoomFor(List<K> keys) {
        int added = (int) keys.stream()
                .filter(key -> search.applyAsInt(key) < 0)
                .distinct()
                .count();
        if (added > 0 && source.manager.policy().batchesBulkCalls()) {
            source.makeRoom(source.checkStructural(), added);
        }
    }

    K keyAt(int index) {
        return keyAt.apply(index);
    }

    int indexOf(@Nullable Object key) {
        return type.isInstance(key) ? search.applyAsInt(type.cast(key)) : -1;
    }

    <T> Iterator<T> iterator(IntFunction<T> elementAt) {
        return new Iterator<>() {
            private final ChangeDetector changes = new ChangeDetector(source);
            private int next;
            private boolean removable;

            @Override
            public boolean hasNext() {
                return next < source.size() || changes.hasChanged();
            }

            @Override
            public T next() {
                changes.check();
                if (!hasNext()) {
                    throw new NoSuchElementException("all " + next + " entries have been visited");
                }
                T element = elementAt.apply(next);
                next++;
                removable = true;
                return element;
            }

            @Override
            public void remove() {
                if (!removable) {
                    throw new IllegalStateException("call next before each remove");
                }
                changes.check();
                source.removeAtSwapBack(next - 1);
                // The last entry has filled the gap, and is yet to be visited.
                next--;
                changes.accept();
                removable = false;
            }
        };
    }
}
