package dev.noalloc.intrusive;

import java.util.Iterator;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Membership, and the checks on it, for trees, maps and priority queues. */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
abstract class KeyedContainer<T, L extends KeyedLink<T>> implements Iterable<T> {
    /** The most items that the arrays of a map or a priority queue can be sized for. */
    static final int MAX_CAPACITY = 1 << 28;

    int size;

    /** Only counts up, and a removal lowers the size, so the two together tell an iterator of any change. */
    long arrivals;

    /** Set while a comparator, key function, {@code hashCode} or {@code equals} runs. */
    private boolean callingOut;

    /** Returns the number of items. O(1). */
    public int size() {
        return size;
    }

    /** Tells whether there are no items. O(1). */
    public boolean isEmpty() {
        return size == 0;
    }

    /** Tells whether {@code link} is in this very container. O(1). */
    public boolean contains(L link) {
        return link.owner == this && link.stamp != 0;
    }

    /**
     * Takes {@code link} out without a search, at the cost that the class states. Does not allocate.
     *
     * @throws IllegalStateException if the link is not in this container
     */
    public void remove(L link) {
        requireMember(link);
        requireNotCallingOut();
        evict(link);
    }

    /** Unlinks every item. Linear; does not allocate, and keeps any capacity. */
    public abstract void clear();

    /** Like {@link #forEach(Object, BiConsumer)}, for an action that needs no context. */
    @Override
    public void forEach(Consumer<? super T> action) {
        this.<Consumer<? super T>>forEach(Objects.requireNonNull(action, "action"), Consumer::accept);
    }

    /** Visits the items that are here now and still here when their turn comes. */
    public abstract <C extends @Nullable Object> void forEach(C context, BiConsumer<? super C, ? super T> action);

    /** Like {@link #removeIf(Object, BiPredicate)}, for a filter that needs no context. */
    public int removeIf(Predicate<? super T> filter) {
        return removeIf(Objects.requireNonNull(filter, "filter"), Predicate::test);
    }

    /** Removes the items that {@code filter} accepts and returns their number. It loops as {@code forEach} does. */
    public abstract <C extends @Nullable Object> int removeIf(C context, BiPredicate<? super C, ? super T> filter);

    /** Allocates a fail-fast iterator, in the order of {@code forEach}, that supports {@code remove}. */
    @Override
    public Iterator<T> iterator() {
        return new KeyedWalk<>(this, firstLink(), this::successor);
    }

    /** Allocates an ordered, sized, fail-fast spliterator. */
    @Override
    public Spliterator<T> spliterator() {
        return Streams.lateBinding(this, this::size);
    }

    /** Allocates a sequential stream of the items, in the order of {@code forEach}. */
    public Stream<T> stream() {
        return StreamSupport.stream(spliterator(), false);
    }

    /** Returns the first member in loop order, or null when empty. */
    abstract @Nullable L firstLink();

    /** Returns the member after {@code link} in loop order, or null after the last. */
    abstract @Nullable L successor(L link);

    /** Takes a member out of the structure, and leaves its membership to the caller. */
    abstract void detach(L link);

    /** What messages call this container. */
    abstract String noun();

    @SuppressWarnings("unchecked") // Only admit sets an owner, and it takes an L.
    final void unlink(KeyedLink<T> member) {
        requireNotCallingOut();
        evict((L) member);
    }

    /** A step of {@code removeIf}, whose filter may itself have taken the link out. */
    final <C extends @Nullable Object> boolean removeIfAccepted(
            L link, C context, BiPredicate<? super C, ? super T> filter) {
        boolean accepted = filter.test(context, link.item) && contains(link);
        if (accepted) {
            remove(link);
        }
        return accepted;
    }

    final void admit(L link) {
        if (link.owner != this) {
            link.owner = this;
        }
        link.stamp = ++arrivals;
        size++;
    }

    final void evict(L link) {
        detach(link);
        link.stamp = 0;
        size--;
    }

    /** Ends a membership for {@code clear}, after which the link no longer keeps this container alive. */
    final void disown(L link) {
        link.owner = null;
        link.stamp = 0;
        size--;
    }

    final void beginCallOut() {
        requireNotCallingOut();
        callingOut = true;
    }

    final void endCallOut() {
        callingOut = false;
    }

    final boolean isCallingOut() {
        return callingOut;
    }

    final void requireNotCallingOut() {
        if (callingOut) {
            throw reentered();
        }
    }

    final void requireMember(L link) {
        if (link.owner != this || link.stamp == 0) {
            throw notAMember(link);
        }
    }

    final void requireLinkable(L link) {
        if (link.stamp != 0) {
            throw alreadyLinked(link);
        }
        LinkHolder.joining(link.item, link);
    }

    final void check(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalStateException(noun() + " of " + size + " items is corrupt: " + fault);
        }
    }

    static <T> @Nullable T itemOf(@Nullable KeyedLink<T> link) {
        return link == null ? null : link.item;
    }

    static int requireCapacity(int capacity) {
        if (capacity < 0 || capacity > MAX_CAPACITY) {
            throw new IllegalArgumentException(
                    "a capacity of " + capacity + " is out of range; ask for 0 to " + MAX_CAPACITY + " items");
        }
        return capacity;
    }

    private static String describe(KeyedLink<?> link) {
        return "the link of a " + link.item.getClass().getName();
    }

    private IllegalStateException reentered() {
        return new IllegalStateException("a comparator, key function, hashCode or equals called back into the " + noun()
                + " that is running it; make it depend on its arguments alone");
    }

    private IllegalStateException notAMember(L link) {
        return new IllegalStateException(describe(link) + " is in " + (link.isLinked() ? "another " : "no ") + noun()
                + ", not in this one of " + size + " items; test with contains(link), or call link.unlink()");
    }

    private IllegalStateException alreadyLinked(L link) {
        return new IllegalStateException(
                describe(link) + " is already in " + (link.owner == this ? "this " : "another ") + noun()
                        + "; unlink it first, or give the item one link for each container");
    }
}
