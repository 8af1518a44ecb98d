package dev.noalloc.collections;

import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A range of a list view. Once the structure is changed other than through it, every call throws. */
class SubList<E> extends SequenceView<E> {
    private final SequenceView<E> parent;
    private final int offset;
    private final ChangeDetector changes;
    private int size;

    private SubList(SequenceView<E> parent, int from, int to) {
        super(parent.collection);
        this.parent = parent;
        offset = from;
        size = to - from;
        changes = new ChangeDetector(collection);
    }

    static <E> List<E> of(SequenceView<E> parent, int from, int to) {
        return parent instanceof RandomAccess ? new Indexed<>(parent, from, to) : new SubList<>(parent, from, to);
    }

    @Override
    public int size() {
        changes.check();
        return size;
    }

    @Override
    public E get(int index) {
        return parent.get(offset + Objects.checkIndex(index, size()));
    }

    @Override
    public E set(int index, E element) {
        return parent.set(offset + Objects.checkIndex(index, size()), element);
    }

    @Override
    void insert(int index, List<E> elements) {
        int position = inParent(index);
        restructure(() -> parent.insert(position, elements));
    }

    @Override
    void removeMarked(int from, boolean[] doomed) {
        restructure(() -> parent.removeMarked(offset + from, doomed));
    }

    @Override
    protected void removeRange(int from, int to) {
        restructure(() -> parent.removeRange(offset + from, offset + to));
    }

    @Override
    void replaceRange(int from, int to, UnaryOperator<E> operator) {
        parent.replaceRange(offset + from, offset + to, operator);
    }

    @Override
    void sortRange(int from, int to, @Nullable Comparator<? super E> comparator) {
        restructure(() -> parent.sortRange(offset + from, offset + to, comparator));
    }

    /** An index from 0 to the size, as the parent counts it. */
    private int inParent(int index) {
        return offset + Objects.checkIndex(index, size() + 1);
    }

    private void restructure(Runnable change) {
        changes.check();
        int before = collection.size();
        change.run();
        size += collection.size() - before;
        changes.accept();
    }

    @Override
    public ListIterator<E> listIterator(int index) {
        return new Walk(parent.listIterator(inParent(index)));
    }

    private final class Walk implements ListIterator<E> {
        private final ListIterator<E> whole;

        Walk(ListIterator<E> whole) {
            this.whole = whole;
        }

        @Override
        public boolean hasNext() {
            return nextIndex() != size || changes.hasChanged();
        }

        @Override
        public boolean hasPrevious() {
            return nextIndex() > 0;
        }

        @Override
        public int nextIndex() {
            return whole.nextIndex() - offset;
        }

        @Override
        public int previousIndex() {
            return nextIndex() - 1;
        }

        @Override
        public E next() {
            if (nextIndex() == size()) {
                throw new NoSuchElementException("the iterator is at the end of the sublist");
            }
            return whole.next();
        }

        @Override
        public E previous() {
            if (!hasPrevious()) {
                throw new NoSuchElementException("the iterator is at the start of the sublist");
            }
            return whole.previous();
        }

        @Override
        public void set(E element) {
            whole.set(element);
        }

        @Override
        public void remove() {
            restructure(whole::remove);
        }

        @Override
        public void add(E element) {
            restructure(() -> whole.add(element));
        }
    }

    private static final class Indexed<E> extends SubList<E> implements RandomAccess {
        Indexed(SequenceView<E> parent, int from, int to) {
            super(parent, from, to);
        }
    }
}
