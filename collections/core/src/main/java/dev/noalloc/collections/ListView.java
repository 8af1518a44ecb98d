package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.RingLayout;
import dev.noalloc.memory.internal.Header;
import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An array, a list, a queue or a pool as a {@link List} of boxes or records. */
final class ListView<E> extends SequenceView<E> implements RandomAccess {
    private final IntFunction<E> getter;
    private final ObjIntConsumer<E> setter;
    private final Consumer<E> validator;

    private ListView(
            NativeCollection collection, IntFunction<E> getter, ObjIntConsumer<E> setter, Consumer<E> validator) {
        super(collection);
        this.getter = getter;
        this.setter = setter;
        this.validator = validator;
    }

    /**
     * The view of any sequence whose element at an index is read and written by these two. The validator throws for each
     * element that the setter would refuse.
     */
    static <E> List<E> of(
            NativeCollection collection, IntFunction<E> getter, ObjIntConsumer<E> setter, Consumer<E> validator) {
        collection.checkReadAll();
        return collection instanceof AbstractNativeLinkedList list
                ? new LinkedListView<>(list, getter, setter, validator)
                : new ListView<>(collection, getter, setter, validator);
    }

    @Override
    public int size() {
        return collection.size();
    }

    @Override
    public E get(int index) {
        return getter.apply(index);
    }

    @Override
    public E set(int index, E element) {
        if (hasNamedElements()) {
            throw wouldLeaveIdsBehind();
        }
        E old = get(index);
        setter.accept(Objects.requireNonNull(element, "element"), index);
        return old;
    }

    @Override
    void replaceRange(int from, int to, UnaryOperator<E> operator) {
        new Walk(from).replaceNext(to - from, operator);
    }

    @Override
    void sortRange(int from, int to, @Nullable Comparator<? super E> comparator) {
        throw wouldLeaveIdsBehind();
    }

    private UnsupportedOperationException wouldLeaveIdsBehind() {
        return new UnsupportedOperationException("the list view of a " + collection.layout.type.name()
                + " cannot set or reorder elements, because an id would then lead to another element;"
                + " write with replaceAll or values(), and sort a list of its ids or indexes");
    }

    @Override
    void insert(int index, List<E> elements) {
        Header h = checkResizable();
        if (index < 0 || index > h.length()) {
            throw CollectionErrors.outside(h, "index " + index);
        }
        elements.forEach(validator);
        int count = elements.size();
        int following = h.length() - index;
        ((GrowableCollection) collection).makeRoom(h, count);
        if (index == 0 && collection instanceof AbstractNativeQueue) {
            RingLayout.setHead(h, RingLayout.slot(h, h.capacity - count));
        } else {
            move(h, index, index + count, following);
        }
        h.extend(count);
        for (int i = 0; i < count; i++) {
            // A setter leaves a struct's padding alone, and checksums cover that.
            if (collection instanceof AbstractNativeQueue queue) {
                queue.ring.element.zero(h, RingLayout.slot(h, index + i));
            } else {
                ((AbstractNativeList) collection).element.zero(h, index + i);
            }
            setter.accept(elements.get(i), index + i);
        }
    }

    @Override
    protected void removeRange(int from, int to) {
        if (from == to) {
            return;
        }
        Header h = checkResizable();
        if (from == 0 && collection instanceof AbstractNativeQueue) {
            RingLayout.setHead(h, RingLayout.slot(h, to));
        } else {
            move(h, to, from, h.length() - to);
        }
        h.truncate(h.length() - (to - from));
    }

    @Override
    void removeMarked(int from, boolean[] doomed) {
        Header h = checkResizable();
        int kept = from;
        for (int i = 0; i < doomed.length; i++) {
            if (!doomed[i]) {
                move(h, from + i, kept++, 1);
            }
        }
        removeRange(kept, from + doomed.length);
    }

    private Header checkResizable() {
        if (!(collection instanceof AbstractNativeList || collection instanceof AbstractNativeQueue)) {
            String name = collection.layout.type.name();
            throw new UnsupportedOperationException(
                    collection.layout.isFixed()
                            ? "a " + name + " has a fixed length"
                            : "a " + name + " cannot be resized as a list; use acquire and release");
        }
        return collection.checkStructural();
    }

    /** The two ranges of indexes may overlap. */
    private void move(Header h, int from, int to, int count) {
        if (collection instanceof AbstractNativeQueue queue) {
            for (int step = 0; step < count; step++) {
                int i = to < from ? step : count - 1 - step;
                queue.ring.element.move(h, RingLayout.slot(h, from + i), RingLayout.slot(h, to + i), 1);
            }
        } else {
            ((AbstractNativeList) collection).element.move(h, from, to, count);
        }
    }

    @Override
    public ListIterator<E> listIterator(int index) {
        if (index < 0 || index > size()) {
            throw CollectionErrors.outside(collection.checkSize(), "index " + index);
        }
        return new Walk(index);
    }

    private final class Walk extends SequenceWalk<E> {
        private int returned;

        Walk(int index) {
            super(collection, index);
        }

        @Override
        public boolean hasNext() {
            return position != size() || changes.hasChanged();
        }

        @Override
        public E next() {
            E element = visit(position);
            position++;
            return element;
        }

        @Override
        public E previous() {
            E element = visit(position - 1);
            position--;
            return element;
        }

        private E visit(int index) {
            changes.check();
            if (index < 0 || index == size()) {
                throw new NoSuchElementException("the list has no element at index " + index);
            }
            E element = get(index);
            returned = index;
            hasReturned = true;
            return element;
        }

        @Override
        public void set(E element) {
            if (hasNamedElements()) {
                throw wouldLeaveIdsBehind();
            }
            overwrite(element);
        }

        @Override
        void overwrite(E element) {
            setter.accept(Objects.requireNonNull(element, "element"), returned());
        }

        @Override
        public void remove() {
            int index = returned();
            removeRange(index, index + 1);
            position = index;
            changed();
        }

        @Override
        public void add(E element) {
            changes.check();
            ListView.this.add(position, element);
            position++;
            changed();
        }

        private int returned() {
            checkReturned();
            return returned;
        }
    }
}
