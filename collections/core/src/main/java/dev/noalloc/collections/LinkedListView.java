package dev.noalloc.collections;

import static dev.noalloc.collections.AbstractNativeLinkedList.NONE;

import dev.noalloc.memory.internal.Header;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A linked list as a {@link List} of boxes or records, whose positions are in list order. */
final class LinkedListView<E> extends SequenceView<E> {
    private final AbstractNativeLinkedList list;

    // By index in the storage.
    private final IntFunction<E> getter;
    private final ObjIntConsumer<E> setter;

    private final Consumer<E> validator;

    LinkedListView(
            AbstractNativeLinkedList list, IntFunction<E> getter, ObjIntConsumer<E> setter, Consumer<E> validator) {
        super(list);
        this.validator = validator;
        this.list = list;
        this.getter = getter;
        this.setter = setter;
    }

    @Override
    public int size() {
        return list.size();
    }

    @Override
    public ListIterator<E> listIterator(int position) {
        if (position < 0 || position > size()) {
            throw CollectionErrors.outside(list.checkSize(), "position " + position);
        }
        return new Walk(position);
    }

    @Override
    public E get(int position) {
        return at(position).next();
    }

    @Override
    public E set(int position, E element) {
        Walk walk = at(position);
        E old = walk.next();
        walk.set(element);
        return old;
    }

    @Override
    void replaceRange(int from, int to, UnaryOperator<E> operator) {
        new Walk(from).replaceNext(to - from, operator);
    }

    /** Relinks the nodes, once the comparator has seen them all. */
    @Override
    @SuppressWarnings("unchecked") // without a comparator, List.sort asks for comparable elements
    void sortRange(int from, int to, @Nullable Comparator<? super E> comparator) {
        List<Node<E>> nodes = new ArrayList<>(to - from);
        Walk walk = new Walk(from);
        long place = walk.next;
        for (int i = from; i < to; i++) {
            nodes.add(new Node<>(walk.next, walk.next()));
        }
        Comparator<? super E> order = comparator != null ? comparator : (a, b) -> ((Comparable<E>) a).compareTo(b);
        nodes.sort(Comparator.comparing(Node::value, order));
        walk.changes.check();
        for (Node<E> node : nodes) {
            if (node.cursor != place) {
                list.swapNodes(place, node.cursor);
            }
            place = list.next(node.cursor);
        }
    }

    private record Node<E>(long cursor, E value) {}

    private Walk at(int position) {
        if (position < 0 || position >= size()) {
            throw CollectionErrors.outside(list.checkSize(), "position " + position);
        }
        return new Walk(position);
    }

    @Override
    void insert(int position, List<E> elements) {
        Header h = list.checkStructural();
        if (position < 0 || position > h.length()) {
            throw CollectionErrors.outside(h, "position " + position);
        }
        elements.forEach(validator);
        list.makeRoom(h, elements.size());
        elements.forEach(new Walk(position)::add);
    }

    @Override
    protected void removeRange(int from, int to) {
        long cursor = list.seek(from);
        for (int i = from; i < to; i++) {
            cursor = list.remove(cursor);
        }
    }

    @Override
    void removeMarked(int from, boolean[] doomed) {
        long cursor = list.seek(from);
        for (boolean remove : doomed) {
            cursor = remove ? list.remove(cursor) : list.next(cursor);
        }
    }

    private final class Walk extends SequenceWalk<E> {
        // Cursors.
        private long next;
        private long returned;

        Walk(int position) {
            super(list, position);
            next = list.seek(position);
        }

        @Override
        public boolean hasNext() {
            return next != NONE || changes.hasChanged();
        }

        @Override
        public E next() {
            E element = visit(next);
            next = list.next(next);
            position++;
            return element;
        }

        @Override
        public E previous() {
            changes.check();
            E element = visit(next == NONE ? list.tail() : list.previous(next));
            next = returned;
            position--;
            return element;
        }

        private E visit(long cursor) {
            changes.check();
            if (cursor == NONE) {
                throw new NoSuchElementException("the list ends at position " + position);
            }
            returned = cursor;
            hasReturned = true;
            return getter.apply(list.index(cursor));
        }

        @Override
        public void set(E element) {
            if (hasNamedElements()) {
                throw new UnsupportedOperationException("the list view of a " + list.layout.type.name()
                        + " cannot set elements, because after a shuffle or a swap a cursor would lead to another value;"
                        + " write with replaceAll or through a cursor, and reorder with sort or swapNodes");
            }
            overwrite(element);
        }

        @Override
        void overwrite(E element) {
            setter.accept(Objects.requireNonNull(element, "element"), list.index(returned()));
        }

        @Override
        public void remove() {
            long following = list.remove(returned());
            if (next == returned) {
                next = following;
            } else {
                position--;
            }
            changed();
        }

        @Override
        public void add(E element) {
            validator.accept(Objects.requireNonNull(element, "element"));
            changes.check();
            setter.accept(element, list.index(list.insertZeroed(next, AbstractNativeLinkedList.BEFORE)));
            position++;
            changed();
        }

        private long returned() {
            checkReturned();
            return returned;
        }
    }
}
