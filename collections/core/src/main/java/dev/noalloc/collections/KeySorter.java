package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.SortScratch;
import org.jspecify.annotations.Nullable;

/** The untyped part of sorting an array or a list by key: it gets the keys, finds their order, and moves the elements. */
final class KeySorter {
    /** Up to this size, moving one word of all elements at a time is faster than following the cycles of the order. */
    private static final int MOST_BYTES_BY_WORD = 32;

    /** Asks a typed function for the key of each element, without capturing anything. */
    interface Reader<S, C extends @Nullable Object, F> {
        void read(S sorter, Header h, C context, F function, long[] keys);
    }

    private KeySorter() {}

    static <S extends Sorter, C extends @Nullable Object, F> void sort(
            S sorter, Element element, C context, F function, Reader<S, C, F> reader) {
        NativeCollection view = sorter.view;
        Header h = view.checkRemove();
        long stamp = h.stamp;
        int count = h.length();
        SortScratch scratch = sorter.acquireScratch();
        try {
            SortScratch.Longs arrays = scratch.keyed(count);
            int[] counts = scratch.counts();
            view.enterLoop(h);
            h.deny(h.denied() | Gate.WRITE);
            try {
                reader.read(sorter, h, context, function, arrays.keys);
            } finally {
                // The function may have ended the collection, or given it to a job, whose denials must stay.
                if (h.stamp == stamp && isAskingForKeys(h)) {
                    h.deny(h.denied() & ~Gate.WRITE);
                }
                view.exitLoop(h);
            }
            view.beginSort(0, count);
            if (KeyOrder.find(arrays, count, counts)) {
                reorder(h, element, arrays.values, arrays.spare, count);
            }
        } finally {
            scratch.release();
        }
    }

    /** No job denies writing by index and allows other changes. */
    static boolean isAskingForKeys(Header h) {
        return (h.denied() & Gate.WRITES) == Gate.WRITE;
    }

    /** Gives each slot the element whose index is in the low half of its entry. */
    private static void reorder(Header h, Element element, long[] entries, long[] spare, int count) {
        int bytes = element.bytes();
        if (bytes > MOST_BYTES_BY_WORD || bytes % Integer.BYTES != 0) {
            followCycles(h, element, entries, count);
            return;
        }
        int offset = 0;
        for (; offset + Long.BYTES <= bytes; offset += Long.BYTES) {
            moveLongs(h, bytes, offset, entries, spare, count);
        }
        if (offset < bytes) {
            moveInts(h, bytes, offset, entries, spare, count);
        }
    }

    private static void moveLongs(Header h, long stride, int offset, long[] entries, long[] spare, int count) {
        for (int i = 0; i < count; i++) {
            spare[i] = h.getLong((int) entries[i] * stride + offset);
        }
        for (int i = 0; i < count; i++) {
            h.setLong(i * stride + offset, spare[i]);
        }
    }

    private static void moveInts(Header h, long stride, int offset, long[] entries, long[] spare, int count) {
        for (int i = 0; i < count; i++) {
            spare[i] = h.getInt((int) entries[i] * stride + offset);
        }
        for (int i = 0; i < count; i++) {
            h.setInt(i * stride + offset, (int) spare[i]);
        }
    }

    /** Each swap puts one element in its place, and the slot's entry then names the slot itself. */
    private static void followCycles(Header h, Element element, long[] entries, int count) {
        for (int start = 0; start < count; start++) {
            int slot = start;
            for (int source = (int) entries[slot]; source != start; source = (int) entries[slot]) {
                element.swap(h, slot, source);
                entries[slot] = slot;
                slot = source;
            }
            entries[slot] = slot;
        }
    }
}
