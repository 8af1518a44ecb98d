package dev.noalloc.collections;

import java.util.AbstractList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the {@link List} views and their sublists share. Each bulk call is linear, and a refused one changes nothing.
 *
 * <p>While a recording of format version 1 plays, bulk calls go one element at a time, as they did when it was made.
 */
abstract class SequenceView<E> extends AbstractList<E> {
    final NativeCollection collection;

    SequenceView(NativeCollection collection) {
        this.collection = collection;
    }

    /** Inserts all of the elements or none. None of them is null. */
    abstract void insert(int index, List<E> elements);

    /** Removes each element at {@code from + i} for which {@code doomed[i]} is true. */
    abstract void removeMarked(int from, boolean[] doomed);

    abstract void replaceRange(int from, int to, UnaryOperator<E> operator);

    /** Sorts elements that have names, so that each keeps its own, or refuses to. */
    abstract void sortRange(int from, int to, @Nullable Comparator<? super E> comparator);

    @Override
    public final void add(int index, E element) {
        insert(index, List.of(Objects.requireNonNull(element, "element")));
    }

    @Override
    public final boolean addAll(Collection<? extends E> elements) {
        return addAll(size(), elements);
    }

    @Override
    public final boolean addAll(int index, Collection<? extends E> elements) {
        // The copy refuses a null before any change, and lets the elements be a view of the same collection.
        List<E> copy = List.copyOf(elements);
        if (index < 0 || index > size()) {
            throw CollectionErrors.outside(collection.checkSize(), "index " + index);
        }
        if (!collection.manager.policy().batchesBulkCalls()) {
            return super.addAll(index, copy);
        }
        if (!copy.isEmpty()) {
            insert(index, copy);
        }
        return !copy.isEmpty();
    }

    @Override
    public final E remove(int index) {
        E old = get(index);
        removeRange(index, index + 1);
        return old;
    }

    /** The filter sees every element before any is removed, so if it throws nothing has changed. */
    @Override
    public final boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter, "filter");
        if (!collection.manager.policy().batchesBulkCalls()) {
            return super.removeIf(filter);
        }
        boolean[] doomed = new boolean[size()];
        boolean any = false;
        int index = 0;
        for (E element : this) {
            doomed[index] = filter.test(element);
            any |= doomed[index++];
        }
        if (any) {
            removeMarked(0, doomed);
        }
        return any;
    }

    @Override
    public final boolean removeAll(Collection<?> others) {
        return removeIf(others::contains);
    }

    @Override
    public final boolean retainAll(Collection<?> others) {
        return removeIf(Predicate.not(others::contains));
    }

    /** Each result takes the place of its own argument, so ids and cursors stay with their elements. */
    @Override
    public final void replaceAll(UnaryOperator<E> operator) {
        replaceRange(0, size(), Objects.requireNonNull(operator, "operator"));
    }

    @Override
    public final void sort(@Nullable Comparator<? super E> comparator) {
        if (hasNamedElements()) {
            sortRange(0, size(), comparator);
        } else {
            super.sort(comparator);
        }
    }

    /**
     * Whether ids or cursors name the elements. Such a view refuses {@code set}, because {@code Collections.shuffle} and
     * its like use that to move values, and each name would then lead to another element.
     */
    final boolean hasNamedElements() {
        return collection instanceof NativePool
                || (collection instanceof AbstractNativeLinkedList
                        && collection.manager.policy().keepsValuesWithCursors());
    }

    @Override
    protected abstract void removeRange(int from, int to);

    @Override
    public final Iterator<E> iterator() {
        return listIterator(0);
    }

    @Override
    public final Spliterator<E> spliterator() {
        return new SerialSpliterator<>(this, 0);
    }

    @Override
    public final List<E> subList(int from, int to) {
        int size = size();
        if (from > to && from >= 0 && to <= size) {
            throw new IllegalArgumentException("a sublist from " + from + " cannot end at " + to);
        }
        Objects.checkFromToIndex(from, to, size);
        return SubList.of(this, from, to);
    }
}
