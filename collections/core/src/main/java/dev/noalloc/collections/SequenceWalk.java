package dev.noalloc.collections;

import java.util.ListIterator;
import java.util.function.UnaryOperator;

/** What the iterators of the {@link SequenceView}s share. */
abstract class SequenceWalk<E> implements ListIterator<E> {
    final ChangeDetector changes;

    /** That of the element that {@link #next} would return. */
    int position;

    /** Whether there is an element for {@link #set} and {@link #remove}. */
    boolean hasReturned;

    SequenceWalk(NativeCollection collection, int position) {
        changes = new ChangeDetector(collection);
        this.position = position;
    }

    /** As {@link #set}, also where ids or cursors name the elements. */
    abstract void overwrite(E element);

    final void replaceNext(int count, UnaryOperator<E> operator) {
        for (int i = 0; i < count; i++) {
            overwrite(operator.apply(next()));
        }
    }

    @Override
    public final boolean hasPrevious() {
        return position > 0;
    }

    @Override
    public final int nextIndex() {
        return position;
    }

    @Override
    public final int previousIndex() {
        return position - 1;
    }

    final void checkReturned() {
        changes.check();
        if (!hasReturned) {
            throw new IllegalStateException("call next() or previous() first");
        }
    }

    /** Follows each insertion and removal of its own. */
    final void changed() {
        hasReturned = false;
        changes.accept();
    }
}
