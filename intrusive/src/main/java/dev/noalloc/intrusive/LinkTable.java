package dev.noalloc.intrusive;

import static dev.noalloc.intrusive.IndexRings.NO_LIST;

import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Numbered rows, and numbered lists over them that are linked by {@code int}. A row is registered once, and is then in
 * one of the table's lists or in none. No list operation stores a reference, so none pays a write barrier.
 *
 * <p>Unless it says otherwise, a method is O(1) and does not allocate. A list number out of range throws {@link
 * IndexOutOfBoundsException}. A row of another table, the addition of a linked row, or the removal of a row through the
 * wrong list throws {@link IllegalStateException}. A refused call changes nothing. A table serves one thread at a time,
 * and does not check that.
 *
 * @param <T> the rows' type
 */
public final class LinkTable<T extends IndexLink> {
    /** The most lists and slots that a table can have, taken together. */
    public static final int MAX_CAPACITY = (1 << 29) - 4;

    final IndexRings rings;
    private final int listCount;
    private @Nullable IndexLink[] rows;
    private int slotCount;

    /**
     * Creates lists 0 to {@code listCount - 1}, and room for {@code capacity} rows; more are taken by growing.
     *
     * @throws IllegalArgumentException unless there is a list, and the two numbers are within {@link #MAX_CAPACITY}
     */
    public LinkTable(int listCount, int capacity) {
        if (listCount < 1 || capacity < 0 || capacity > MAX_CAPACITY - listCount) {
            throw new IllegalArgumentException("cannot make a table of " + listCount + " lists and " + capacity
                    + " rows; it needs a list, no negative capacity, and a sum of at most " + MAX_CAPACITY);
        }
        this.listCount = listCount;
        rows = new IndexLink[capacity];
        rings = new IndexRings(listCount, capacity);
    }

    /** Returns the number of lists. */
    public int listCount() {
        return listCount;
    }

    /** Returns the number of slots handed out so far, vacated ones included. */
    public int slotCount() {
        return slotCount;
    }

    /** Returns the number of slots that fit before the table grows. Each costs four ints and a reference. */
    public int capacity() {
        return rows.length;
    }

    /**
     * Makes room for that many slots, so that registering up to there does not allocate. Unless there is room already,
     * it is linear, allocates, and grows by at least half.
     *
     * @throws IllegalArgumentException if that is negative, or with the lists more than {@link #MAX_CAPACITY}
     */
    public void ensureCapacity(int capacity) {
        if (capacity < 0 || capacity > MAX_CAPACITY - listCount) {
            throw new IllegalArgumentException(
                    "the capacity is " + capacity + ", but must be from 0 to " + (MAX_CAPACITY - listCount));
        }
        if (capacity > rows.length) {
            int halfMore = Math.min(rows.length + rows.length / 2 + 1, MAX_CAPACITY - listCount);
            @Nullable IndexLink[] larger = Arrays.copyOf(rows, Math.max(capacity, halfMore));
            rings.resize(listCount + larger.length);
            rows = larger;
        }
    }

    /** Gives {@code row} the next slot, in no list, and returns the slot. A full table allocates, to grow by half. */
    public int register(T row) {
        requireUnregistered(row);
        if (slotCount == rows.length) {
            grow();
        }
        seat(slotCount, row);
        return slotCount++;
    }

    /** Gives {@code row} a slot that {@link #unregister} has vacated, in no list. */
    public void register(int slot, T row) {
        requireUnregistered(row);
        if (get(slot) != null) {
            throw new IllegalStateException("slot " + slot + " is taken; unregister its row first");
        }
        seat(slot, row);
    }

    /** Takes {@code row} out of its list, if any, and out of the table. Its slot stays vacant until it is asked for. */
    public void unregister(T row) {
        unlink(row);
        rows[slotOf(row)] = null;
        row.table = null;
    }

    /** Returns the row in {@code slot}, which is below {@link #slotCount}, or null if the slot is vacant. */
    @SuppressWarnings("unchecked") // Only register() fills the array.
    public @Nullable T get(int slot) {
        return (T) rows[Objects.checkIndex(slot, slotCount)];
    }

    /** Returns the slot that {@code row} was registered in. */
    public int slotOf(T row) {
        return IndexRings.index(nodeOf(row)) - listCount;
    }

    /** Returns the list that holds {@code row}, or -1 if none does. */
    public int listOf(T row) {
        return IndexRings.index(rings.list(nodeOf(row)));
    }

    /** Returns the number of rows in {@code list}. */
    public int size(int list) {
        return rings.size(sentinel(list));
    }

    /** Tells whether {@code list} has no rows. */
    public boolean isEmpty(int list) {
        return size(list) == 0;
    }

    /** Tells whether {@code row} has a slot in this table, in a list or not. */
    public boolean isRegistered(T row) {
        return row.table == this;
    }

    /** Tells whether {@code list} holds {@code row}, which may be of any table. */
    public boolean contains(int list, T row) {
        int sentinel = sentinel(list);
        return row.table == this && rings.list(row.node) == sentinel;
    }

    /** Returns the row at the front of {@code list}, or null if it is empty. */
    public @Nullable T first(int list) {
        return rowAt(rings.next(sentinel(list)));
    }

    /** Returns the row at the back of {@code list}, or null if it is empty. */
    public @Nullable T last(int list) {
        return rowAt(rings.previous(sentinel(list)));
    }

    /** Returns the row that follows {@code row} in its list, or null at the back. */
    public @Nullable T after(T row) {
        return rowAt(rings.next(linked(row)));
    }

    /** Returns the row that precedes {@code row} in its list, or null at the front. */
    public @Nullable T before(T row) {
        return rowAt(rings.previous(linked(row)));
    }

    /**
     * Like {@link #before}, from slot to slot, without reading a row. It returns -1 at the front.
     *
     * @throws IllegalStateException if the slot is vacant or its row is in no list
     */
    public int slotBefore(int slot) {
        int node = IndexRings.node(listCount + Objects.checkIndex(slot, slotCount));
        if (rings.list(node) == NO_LIST) {
            throw unlisted(slot);
        }
        return Math.max(IndexRings.index(rings.previous(node)) - listCount, -1);
    }

    /** Puts an unlinked row at the front of {@code list}. */
    public void addFirst(int list, T row) {
        rings.linkAfter(sentinel(list), sentinel(list), unlinked(row));
    }

    /** Puts an unlinked row at the back of {@code list}. */
    public void addLast(int list, T row) {
        rings.linkLast(sentinel(list), unlinked(row));
    }

    /** Puts an unlinked row just before {@code anchor}, in the anchor's list. */
    public void addBefore(T anchor, T row) {
        int next = linked(anchor);
        rings.linkAfter(rings.list(next), rings.previous(next), unlinked(row));
    }

    /** Puts an unlinked row just after {@code anchor}, in the anchor's list. */
    public void addAfter(T anchor, T row) {
        int previous = linked(anchor);
        rings.linkAfter(rings.list(previous), previous, unlinked(row));
    }

    /** Brings {@code row} to the front of {@code list} from wherever it is: that list, another, or none. */
    public void moveFirst(int list, T row) {
        int sentinel = sentinel(list);
        int node = nodeOf(row);
        rings.unlink(node);
        rings.linkAfter(sentinel, sentinel, node);
    }

    /** Brings {@code row} to the back of {@code list} from wherever it is: that list, another, or none. */
    public void moveLast(int list, T row) {
        rings.moveLast(sentinel(list), nodeOf(row));
    }

    /**
     * Like {@link #moveLast}, for the row in a slot, which it does not have to read.
     *
     * @throws IllegalStateException if the slot is vacant
     */
    public void moveSlotLast(int list, int slot) {
        int sentinel = sentinel(list);
        if (get(slot) == null) {
            throw vacant(slot);
        }
        rings.moveLast(sentinel, IndexRings.node(listCount + slot));
    }

    /** Moves the front row of {@code source} to the back of {@code list} and returns it, or null if there is none. */
    public @Nullable T moveLastFrom(int list, int source) {
        int sentinel = sentinel(list);
        int node = rings.next(sentinel(source));
        T row = rowAt(node);
        if (row != null) {
            rings.moveLast(sentinel, node);
        }
        return row;
    }

    /** Takes {@code row} out of {@code list}. It keeps its slot. */
    public void remove(int list, T row) {
        int node = nodeOf(row);
        if (rings.list(node) != sentinel(list)) {
            throw misplaced(row, "it cannot be removed from list " + list);
        }
        rings.unlink(node);
    }

    /** Takes {@code row} out of whichever list holds it, and returns false if none did. It keeps its slot. */
    public boolean unlink(T row) {
        return rings.unlink(nodeOf(row));
    }

    /** Removes and returns the row at the front of {@code list}, or returns null if it is empty. */
    public @Nullable T pollFirst(int list) {
        return take(rings.next(sentinel(list)));
    }

    /** Removes and returns the row at the back of {@code list}, or returns null if it is empty. */
    public @Nullable T pollLast(int list) {
        return take(rings.previous(sentinel(list)));
    }

    /** Like {@link #pollFirst}, but an empty list throws {@link NoSuchElementException}. */
    public T removeFirst(int list) {
        return present(pollFirst(list), list);
    }

    /** Like {@link #pollLast}, but an empty list throws {@link NoSuchElementException}. */
    public T removeLast(int list) {
        return present(pollLast(list), list);
    }

    /** Unlinks every row of {@code list}, in O(n). */
    public void clear(int list) {
        int sentinel = sentinel(list);
        while (rings.size(sentinel) != 0) {
            rings.unlink(rings.next(sentinel));
        }
    }

    /** Like {@link #forEach(int, Object, BiConsumer)}, for an action that needs no context. */
    public void forEach(int list, Consumer<? super T> action) {
        forEach(list, Objects.requireNonNull(action, "action"), Consumer::accept);
    }

    /**
     * Visits the rows of {@code list} from front to back, in O(n). The action may add, move or remove any row, and loop
     * again: each row that stays is visited once, and those added or moved meanwhile are not. Only the first loop to nest
     * more than four deep allocates.
     */
    public <C extends @Nullable Object> void forEach(int list, C context, BiConsumer<? super C, ? super T> action) {
        Objects.requireNonNull(action, "action");
        int loop = rings.openLoop(sentinel(list));
        try {
            for (T row = rowAt(rings.advance(loop)); row != null; row = rowAt(rings.advance(loop))) {
                action.accept(context, row);
            }
        } finally {
            rings.closeLoop();
        }
    }

    /** Checks every row and list, in O(n), and throws {@link IllegalStateException} at the first fault. */
    public void verify() {
        for (int slot = 0; slot < slotCount; slot++) {
            IndexLink row = rows[slot];
            int node = IndexRings.node(listCount + slot);
            if (row == null ? rings.list(node) != NO_LIST : row.table != this || row.node != node) {
                throw new IllegalStateException("the table is corrupt: slot " + slot + " and its row disagree");
            }
        }
        rings.verify(listCount, slotCount);
    }

    private void seat(int slot, T row) {
        rows[slot] = row;
        row.table = this;
        row.node = IndexRings.node(listCount + slot);
        rings.initialise(row.node);
    }

    private void grow() {
        if (slotCount == MAX_CAPACITY - listCount) {
            throw new IllegalStateException("the table has its most slots, " + slotCount + "; reuse vacant ones");
        }
        ensureCapacity(slotCount + 1);
    }

    /** Null for a sentinel. */
    @SuppressWarnings("unchecked") // Only register() fills the array.
    private @Nullable T rowAt(int node) {
        int slot = IndexRings.index(node) - listCount;
        return slot < 0 ? null : (T) rows[slot];
    }

    private @Nullable T take(int node) {
        T row = rowAt(node);
        if (row != null) {
            rings.unlink(node);
        }
        return row;
    }

    private int sentinel(int list) {
        return IndexRings.node(Objects.checkIndex(list, listCount));
    }

    private int nodeOf(T row) {
        if (row.table != this) {
            throw stranger(row, "register it here first");
        }
        return row.node;
    }

    private int linked(T row) {
        int node = nodeOf(row);
        if (rings.list(node) == NO_LIST) {
            throw misplaced(row, "add it to one first");
        }
        return node;
    }

    private int unlinked(T row) {
        int node = nodeOf(row);
        if (rings.list(node) != NO_LIST) {
            throw misplaced(row, "unlink it first, or move it instead of adding it");
        }
        return node;
    }

    private void requireUnregistered(T row) {
        if (row.table != null) {
            throw stranger(row, "a row has one slot at a time");
        }
    }

    private T present(@Nullable T row, int list) {
        if (row == null) {
            throw new NoSuchElementException(
                    "list " + list + " is empty; pollFirst() and pollLast() give null instead");
        }
        return row;
    }

    private static IllegalStateException vacant(int slot) {
        return new IllegalStateException("slot " + slot + " is vacant; register a row in it first");
    }

    private IllegalStateException unlisted(int slot) {
        T row = get(slot);
        return row == null ? vacant(slot) : misplaced(row, "add it to one first");
    }

    private IllegalStateException stranger(T row, String remedy) {
        String where = row.table == null ? "no table" : row.table == this ? "this table already" : "another table";
        return new IllegalStateException("the " + row.getClass().getName() + " is in " + where + "; " + remedy);
    }

    private IllegalStateException misplaced(T row, String remedy) {
        String where = listOf(row) < 0 ? "no list" : "list " + listOf(row);
        return new IllegalStateException("the row in slot " + slotOf(row) + " is in " + where + "; " + remedy);
    }
}
