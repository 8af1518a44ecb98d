package dev.noalloc.pools;

import static dev.noalloc.pools.Bitmap.WORD_SHIFT;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Which slots of an {@link ObjectPool} are active, and the loops over them in slot order.
 *
 * <p>A loop works from its own copy of the bitmap. A release takes the slot out of every copy and an acquisition adds it
 * to none, so a loop visits neither those that have left nor newcomers.
 */
final class ActiveSlots<T extends Pooled> {
    private static final int PREPARED_NESTING = 4;

    /** The table's rows again, where a loop reaches them in one load. A vacant slot has null. */
    private T[] objects;

    private long[] bitmap;

    /** Room for a copy at each level of nesting. */
    private long[][] spares;

    /** The copies of the open loops, outermost first. One that began before the pool grew is no longer a spare. */
    private long[][] copies = new long[PREPARED_NESTING][];

    private int openLoops;

    // The word of the bitmap that the last cursor step ended in, and its first slot. The next step needs nothing else.
    // A release updates the copy. An acquisition clears it, which sends that step back to the bitmap.
    private long cursorBits;
    private int cursorBase;

    @SuppressWarnings("unchecked") // Pooled is the erasure of T.
    ActiveSlots(int capacity) {
        objects = (T[]) new Pooled[capacity];
        bitmap = Bitmap.create(capacity);
        spares = new long[PREPARED_NESTING][bitmap.length];
    }

    void grow(int capacity) {
        long[] larger = Bitmap.grown(bitmap, capacity);
        long[][] largerSpares = new long[spares.length][larger.length];
        objects = Arrays.copyOf(objects, capacity);
        bitmap = larger;
        spares = largerSpares;
    }

    /** Growth replaces the array, but an object that stays active stays in the old one too. */
    T[] objects() {
        return objects;
    }

    void seat(T object) {
        objects[object.slot] = object;
    }

    @SuppressWarnings("NullAway") // Only atSlot reads a slot that may be vacant, and it tests for null.
    void vacate(int slot) {
        objects[slot] = null;
    }

    boolean contains(int slot) {
        return Bitmap.contains(bitmap, slot);
    }

    void add(int slot) {
        Bitmap.add(bitmap, slot);
        cursorBits = 0;
    }

    void remove(int slot) {
        Bitmap.remove(bitmap, slot);
        if (isInCursorWord(slot)) {
            cursorBits &= ~(1L << slot);
        }
        if (openLoops != 0) {
            // It is a method of its own, because entering a compiled loop costs more than clearing a bit.
            Bitmap.remove(copies[0], slot);
            for (int level = 1; level < openLoops; level++) {
                Bitmap.remove(copies[level], slot);
            }
        }
    }

    /** Returns the lowest active slot, or -1. */
    int first() {
        return searchFrom(0);
    }

    /** Returns the lowest active slot above {@code slot}, or -1. */
    int after(int slot) {
        long bitsAbove = cursorBits & (-2L << slot);
        if (isInCursorWord(slot) && bitsAbove != 0) {
            return cursorBase + Long.numberOfTrailingZeros(bitsAbove);
        }
        return searchAfter(slot);
    }

    <C extends @Nullable Object> void forEach(SlotLoop loop, C context, BiConsumer<? super C, ? super T> action) {
        long[] due = openLoop();
        try {
            loop.run(due, objects, context, action);
        } finally {
            openLoops--;
        }
    }

    private boolean isInCursorWord(int slot) {
        return (slot & -Long.SIZE) == cursorBase;
    }

    private int searchAfter(int slot) {
        if (slot < 0) {
            throw noneAfter(slot);
        }
        return searchFrom(slot + 1);
    }

    /** The slot is unsigned. */
    private int searchFrom(int slot) {
        long mask = -1L << slot;
        for (int word = slot >>> WORD_SHIFT; word < bitmap.length; word++, mask = -1L) {
            long bits = bitmap[word] & mask;
            if (bits != 0) {
                cursorBits = bitmap[word];
                cursorBase = word << WORD_SHIFT;
                return cursorBase + Long.numberOfTrailingZeros(bits);
            }
        }
        return -1;
    }

    private long[] openLoop() {
        if (openLoops == spares.length) {
            addLevel();
        }
        long[] copy = spares[openLoops];
        System.arraycopy(bitmap, 0, copy, 0, bitmap.length);
        copies[openLoops++] = copy;
        return copy;
    }

    private void addLevel() {
        long[][] more = Arrays.copyOf(spares, spares.length + 1);
        more[spares.length] = new long[bitmap.length];
        copies = Arrays.copyOf(copies, more.length);
        spares = more;
    }

    private static IllegalArgumentException noneAfter(int slot) {
        return new IllegalArgumentException("no slot follows " + slot + "; end the loop when its slot is negative");
    }
}
