package dev.noalloc.intrusive;

import java.util.Comparator;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A doubly linked list whose items bring their own {@link ListLink}. Methods take links and return items.
 *
 * <p>Unless it says otherwise, a method is O(1) and does not allocate. Adding a link that is in any list, or naming one
 * that is not in this list as an anchor or for removal, throws {@link IllegalStateException} and changes nothing. So does
 * adding a pooled object that is not on loan. A list serves one thread at a time, and does not check that.
 *
 * @param <T> the items' type
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
public final class IntrusiveList<T> implements Iterable<T> {
    private static final int SORTING = -1;

    /** Both head and tail of the ring. It has no owner, so no check mistakes it for an element. */
    final ListLink<T> sentinel = new ListLink<>(null);

    /** Lets an iterator fail fast. */
    int changes;

    private int size;

    /** The number of open loops, or {@link #SORTING}: one test keeps both off the fast path. */
    private int activity;

    private @Nullable ListLoops<T> loops;

    /** Creates an empty list. */
    public IntrusiveList() {}

    /** Returns the number of items. */
    public int size() {
        return size;
    }

    /** Tells whether there are no items. */
    public boolean isEmpty() {
        return size == 0;
    }

    /** Tells whether this very list holds {@code link}. */
    public boolean contains(ListLink<T> link) {
        return link.owner == this;
    }

    /** Returns the item at the front, or null if the list is empty. */
    public @Nullable T first() {
        return sentinel.next.item;
    }

    /** Returns the item at the back, or null if the list is empty. */
    public @Nullable T last() {
        requireNotSorting();
        return sentinel.previous.item;
    }

    /** Returns the item that follows {@code link}, or null at the back. */
    public @Nullable T after(ListLink<T> link) {
        return member(link).next(sentinel).item;
    }

    /** Returns the item that precedes {@code link}, or null at the front. */
    public @Nullable T before(ListLink<T> link) {
        requireNotSorting();
        return member(link).previous.item;
    }

    /** Puts an unlinked link at the front. */
    public void addFirst(ListLink<T> link) {
        place(unlinked(link), sentinel.next);
    }

    /** Puts an unlinked link at the back. */
    public void addLast(ListLink<T> link) {
        if (activity != 0) {
            place(unlinked(link), sentinel);
            return;
        }
        LinkHolder.joining(unlinked(link).item, link);
        append(link);
    }

    /** Puts an unlinked link just before {@code anchor}. */
    public void addBefore(ListLink<T> anchor, ListLink<T> link) {
        place(unlinked(link), member(anchor));
    }

    /** Puts an unlinked link just after {@code anchor}. */
    public void addAfter(ListLink<T> anchor, ListLink<T> link) {
        place(unlinked(link), member(anchor).next(sentinel));
    }

    /** Brings {@code link} to the front from wherever it is: this list, another, or none. */
    public void moveFirst(ListLink<T> link) {
        place(link, sentinel.next);
    }

    /** Brings {@code link} to the back from wherever it is: this list, another, or none. */
    public void moveLast(ListLink<T> link) {
        IntrusiveList<T> source = link.owner;
        if (source == null || activity != 0) {
            place(link, sentinel);
            return;
        }
        source.detach(link);
        link.next = link;
        append(link);
    }

    /** Brings {@code link} to just before {@code anchor} from wherever it is. As its own anchor it keeps its place. */
    public void moveBefore(ListLink<T> anchor, ListLink<T> link) {
        place(link, member(anchor));
    }

    /** Brings {@code link} to just after {@code anchor} from wherever it is. As its own anchor it keeps its place. */
    public void moveAfter(ListLink<T> anchor, ListLink<T> link) {
        place(link, member(anchor).next(sentinel));
    }

    /** Takes {@code link} out of this list. */
    public void remove(ListLink<T> link) {
        detach(member(link));
        link.markUnlinked();
    }

    /** Removes and returns the item at the front, or returns null if the list is empty. */
    public @Nullable T pollFirst() {
        return size == 0 ? null : take(sentinel.next);
    }

    /** Removes and returns the item at the back, or returns null if the list is empty. */
    public @Nullable T pollLast() {
        requireNotSorting();
        return size == 0 ? null : take(sentinel.previous);
    }

    /** Like {@link #pollFirst}, but an empty list throws {@link NoSuchElementException}. */
    public T removeFirst() {
        return present(pollFirst());
    }

    /** Like {@link #pollLast}, but an empty list throws {@link NoSuchElementException}. */
    public T removeLast() {
        return present(pollLast());
    }

    /** Unlinks every item, in O(n). */
    public void clear() {
        if (activity == 0 && size != 0) {
            unlinkAll();
        }
        // Open loops must hear of each link that leaves.
        while (size != 0) {
            remove(sentinel.next);
        }
    }

    /** Moves all of {@code source} to the back, as {@link #spliceBefore(ListLink, IntrusiveList)} does. */
    public void spliceLast(IntrusiveList<T> source) {
        spliceAll(sentinel, source);
    }

    /**
     * Moves all of {@code source} to just before {@code anchor}, in time linear in the items moved.
     *
     * @throws IllegalArgumentException if {@code source} is this list
     */
    public void spliceBefore(ListLink<T> anchor, IntrusiveList<T> source) {
        spliceAll(member(anchor), source);
    }

    /** Moves a range to the back, as {@link #spliceBefore(ListLink, ListLink, ListLink)} does. */
    public void spliceLast(ListLink<T> first, ListLink<T> last) {
        splice(sentinel, first, last);
    }

    /**
     * Moves the links from {@code first} to {@code last}, both included, to just before {@code anchor}. The range may
     * lie in any list, this one too. Linear in the items moved.
     *
     * @throws IllegalArgumentException if {@code last} comes before {@code first}, or {@code anchor} is in the range
     * @throws IllegalStateException if the two ends are not in the same list
     */
    public void spliceBefore(ListLink<T> anchor, ListLink<T> first, ListLink<T> last) {
        splice(member(anchor), first, last);
    }

    /** Turns the order round, in O(n). Inside a loop over this list it throws {@link IllegalStateException}. */
    public void reverse() {
        requireIdle("reverse");
        changes++;
        ListLink<T> link = sentinel;
        do {
            ListLink<T> next = link.next(sentinel);
            link.setNext(link.previous, sentinel);
            link.previous = next;
            link = next;
        } while (link != sentinel);
    }

    /**
     * Sorts in place, in O(n log n), keeping equal items in their order. If {@code order} throws, the list is as it was.
     *
     * @throws IllegalStateException inside a loop over this list, or if {@code order} tries to change the list
     */
    public void sort(Comparator<? super T> order) {
        Objects.requireNonNull(order, "order");
        requireIdle("sort");
        if (size > 1) {
            changes++;
            activity = SORTING;
            try {
                ListSort.sort(sentinel, size, order);
            } finally {
                activity = 0;
            }
        }
    }

    /** Like {@link #forEach(Object, BiConsumer)}, for an action that needs no context. */
    @Override
    public void forEach(Consumer<? super T> action) {
        forEach(Objects.requireNonNull(action, "action"), Consumer::accept);
    }

    /**
     * Visits the items from front to back, in O(n). The action may add, move or remove any item, and loop again: each
     * item that stays is visited once, and those added or moved meanwhile are not. Only a list's first loop at each depth
     * of nesting allocates.
     */
    public <C extends @Nullable Object> void forEach(C context, BiConsumer<? super C, ? super T> action) {
        Objects.requireNonNull(action, "action");
        ListLoops<T> open = loops();
        int level = openLoop();
        ListLink<T> next = open.await(level, sentinel.next);
        try {
            while ((next = open.reach(level, next)) != sentinel) {
                T item = next.element();
                next = open.await(level, next.next(sentinel));
                action.accept(context, item);
            }
        } finally {
            closeLoop(next);
        }
    }

    /** Like {@link #removeIf(Object, BiPredicate)}, for a filter that needs no context. */
    public int removeIf(Predicate<? super T> filter) {
        return removeIf(Objects.requireNonNull(filter, "filter"), Predicate::test);
    }

    /** Removes the items that {@code filter} accepts and returns their number. It loops as {@code forEach} does. */
    public <C extends @Nullable Object> int removeIf(C context, BiPredicate<? super C, ? super T> filter) {
        Objects.requireNonNull(filter, "filter");
        ListLoops<T> open = loops();
        int level = openLoop();
        ListLink<T> next = open.await(level, sentinel.next);
        try {
            int removed = 0;
            while ((next = open.reach(level, next)) != sentinel) {
                ListLink<T> link = next;
                next = open.await(level, link.next(sentinel));
                if (filter.test(context, link.element()) && contains(link)) {
                    remove(link);
                    removed++;
                }
            }
            return removed;
        } finally {
            closeLoop(next);
        }
    }

    /** Allocates a fail-fast iterator that supports {@code remove}; {@link #first} and {@link #after} do not allocate. */
    @Override
    public Iterator<T> iterator() {
        return new ListWalk<>(this, true);
    }

    /** Allocates a view that iterates from back to front; {@link #last} and {@link #before} do not allocate. */
    public Iterable<T> reversed() {
        return () -> new ListWalk<>(this, false);
    }

    /** Allocates an ordered, sized, fail-fast spliterator. */
    @Override
    public Spliterator<T> spliterator() {
        return Streams.lateBinding(this, this::size);
    }

    /** Allocates a sequential stream of the items, from front to back. */
    public Stream<T> stream() {
        return StreamSupport.stream(spliterator(), false);
    }

    /** Checks every link, in O(n), and throws {@link IllegalStateException} at the first fault. */
    public void verify() {
        requireNotSorting();
        ListLink<T> link = sentinel;
        for (int index = 0; index <= size; index++) {
            ListLink<T> next = link.next(sentinel);
            if (next.previous != link) {
                throw corrupt(index, "does not point back to its predecessor");
            }
            if (index == size ? next != sentinel : next.owner != this) {
                throw corrupt(index, "disagrees with the list about its owner or its size");
            }
            if (next.hiddenFrom > activity || (next.hiddenFrom < 0 && activity == 0)) {
                throw corrupt(index, "is hidden from a loop that has ended");
            }
            link = next;
        }
    }

    /** Puts {@code link} before {@code successor}, out of whichever list holds it. */
    private void place(ListLink<T> link, ListLink<T> successor) {
        requireNotSorting();
        ListLink<T> next = successor == link ? link.next(sentinel) : successor;
        IntrusiveList<T> source = link.owner;
        if (source != null) {
            source.detach(link);
        } else {
            LinkHolder.joining(link.item, link);
        }
        stitch(link, link, next);
        adopt(link);
    }

    /** Puts a link that points at itself, as the last one must, at the back. */
    private void append(ListLink<T> link) {
        ListLink<T> last = sentinel.previous;
        last.next = link;
        link.previous = last;
        sentinel.previous = link;
        adopt(link);
    }

    /** Every link goes, so no neighbour needs mending. */
    private void unlinkAll() {
        ListLink<T> link = sentinel.next;
        for (int left = size; left > 0; left--) {
            ListLink<T> next = link.next;
            link.markUnlinked();
            link = next;
        }
        sentinel.markUnlinked();
        size = 0;
        changes++;
    }

    private void detach(ListLink<T> link) {
        disown(link);
        join(link.previous, link.next(sentinel));
    }

    private void disown(ListLink<T> link) {
        if (activity != 0) {
            requireNotSorting();
            loops().leaving(link);
        }
        size--;
        changes++;
    }

    private void adopt(ListLink<T> link) {
        if (link.owner != this) { // A reference store pays a write barrier, even when it changes nothing.
            link.owner = this;
        }
        size++;
        changes++;
        if (activity != 0) {
            loops().arrived(link);
        }
    }

    private void stitch(ListLink<T> first, ListLink<T> last, ListLink<T> successor) {
        join(successor.previous, first);
        join(last, successor);
    }

    private void join(ListLink<T> left, ListLink<T> right) {
        left.setNext(right, sentinel);
        right.previous = left;
    }

    private T take(ListLink<T> link) {
        remove(link);
        return link.element();
    }

    private void spliceAll(ListLink<T> successor, IntrusiveList<T> source) {
        if (source == this) {
            throw new IllegalArgumentException("a list cannot be spliced into itself; splice a range of it");
        }
        source.requireNotSorting();
        if (source.size != 0) {
            transfer(source, source.sentinel.next, source.sentinel.previous, successor);
        }
    }

    private void splice(ListLink<T> successor, ListLink<T> first, ListLink<T> last) {
        IntrusiveList<T> source = first.owner;
        if (source == null || last.owner != source) {
            throw new IllegalStateException("both ends of a range must be in the same list");
        }
        for (ListLink<T> link = first; ; link = link.next(source.sentinel)) {
            if (link == source.sentinel) {
                throw new IllegalArgumentException("the range's last link comes before its first; swap them");
            }
            if (link == successor) {
                throw new IllegalArgumentException("a range cannot be spliced into itself; pick an anchor outside it");
            }
            if (link == last) {
                break;
            }
        }
        transfer(source, first, last, successor);
    }

    private void transfer(IntrusiveList<T> source, ListLink<T> first, ListLink<T> last, ListLink<T> successor) {
        requireNotSorting();
        ListLink<T> end = last.next(source.sentinel);
        if (end == successor) {
            return;
        }
        for (ListLink<T> link = first; link != end; link = link.next(source.sentinel)) {
            source.disown(link);
            adopt(link);
        }
        source.join(first.previous, end);
        stitch(first, last, successor);
    }

    private ListLoops<T> loops() {
        if (loops == null) {
            loops = new ListLoops<>(sentinel);
        }
        return loops;
    }

    private int openLoop() {
        requireNotSorting();
        int level = loops().open();
        activity++;
        return level;
    }

    private void closeLoop(ListLink<T> awaited) {
        activity--;
        loops().close(awaited);
    }

    private ListLink<T> member(ListLink<T> link) {
        if (link.owner != this) {
            throw misplaced(link, "pass a link of this list, or test with contains()");
        }
        return link;
    }

    private ListLink<T> unlinked(ListLink<T> link) {
        if (link.owner != null) {
            throw misplaced(link, "unlink it first, or move it instead of adding it");
        }
        return link;
    }

    private static <T> T present(@Nullable T item) {
        if (item == null) {
            throw new NoSuchElementException("the list is empty; pollFirst() and pollLast() give null instead");
        }
        return item;
    }

    boolean isSorting() {
        return activity == SORTING;
    }

    void requireNotSorting() {
        if (isSorting()) {
            throw new IllegalStateException("the list is being sorted; a comparator must leave it alone");
        }
    }

    private void requireIdle(String verb) {
        requireNotSorting();
        if (activity != 0) {
            throw new IllegalStateException("cannot " + verb + " a list inside a loop over it; do so after the loop");
        }
    }

    private IllegalStateException misplaced(ListLink<T> link, String remedy) {
        String where = link.owner == null ? "no list" : link.owner == this ? "this list already" : "another list";
        return new IllegalStateException(
                "the link of a " + link.element().getClass().getName() + " is in " + where + "; " + remedy);
    }

    private IllegalStateException corrupt(int index, String fault) {
        return new IllegalStateException("a list of " + size + " is corrupt: link " + index + " " + fault);
    }
}
