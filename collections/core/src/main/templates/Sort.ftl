<#list types.of("byte", "short", "int", "long") as E>
<#if E.is("long")>
<#assign wide = "long" box = "Long">
<#else>
<#assign wide = "int" box = "Integer">
</#if>
<@javaFile name="${E.title}Sort">
package dev.noalloc.collections;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.SortScratch;
<#if E.is("int", "long")>
import java.lang.foreign.MemorySegment;
</#if>
import org.jspecify.annotations.Nullable;

/**
 * Sorts {@code ${E}}s. It is a quicksort whose inner loops have no branch that depends on the data, since
 * mispredictions are most of an ordinary one's time. It turns to heapsort when it goes too deep, so it takes O(n log n)
 * at worst. A part that is not short, but fits in the scratch and so in the cache, gets a radix sort instead.
 */
final class ${E.title}Sort {
    /** From this many elements on, a radix sort is faster. */
    static final int RADIX_SIZE = 64;

    private static final int NETWORK_SIZE = 8;
    private static final int NINTHER_SIZE = 128;

    private ${E.title}Sort() {}

    /** Sorts {@code count} elements from {@code base}, and touches no other. Without scratch it uses no radix sort. */
    static void sort(Header h, int base, int count, @Nullable SortScratch scratch) {
        if (count < NETWORK_SIZE) {
            insertionSort(h, base, base + count);
        } else if (!isSorted(h, base, base + count)) {
            int depth = 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(count));
            quicksort(h, base, base, base + count, depth, scratch);
        }
    }

    private static boolean isSorted(Header h, int start, int end) {
        for (int i = start + 1; i < end; i++) {
            if (get(h, i) < get(h, i - 1)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Sorts part of a whole that begins at {@code base} and has at least eight elements. None of them before
     * {@code start} is larger than one in the part. This is one method so that it is too long to be inlined into itself,
     * which would use up the JIT compiler's budget in mid-loop.
     */
    static void quicksort(Header h, int base, int start, int end, int depth, @Nullable SortScratch scratch) {
        int from = start;
        for (int left = depth; end - from > NETWORK_SIZE; left--) {
            if (scratch != null && end - from >= RADIX_SIZE && end - from <= SortScratch.KEPT_LENGTH) {
                radixSort(h, from, end - from, scratch);
                return;
            }
            if (left == 0) {
                heapsort(h, from, end - from);
                return;
            }
            int step = (end - from) >>> 3;
            int first = from + step;
            int second = from + 4 * step;
            int third = from + 7 * step;
            if (end - from >= NINTHER_SIZE) {
                first = median(h, first - (step >>> 1), first, first + step);
                second = median(h, second - step, second, second + step);
                third = median(h, third - step, third, third + (step >>> 1));
            }
            ${wide} a = get(h, first);
            ${wide} b = get(h, second);
            ${wide} c = get(h, third);
            ${wide} pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
            set(h, medianIndex(first, a, second, b, third, c), get(h, from));

            // If nothing here can be below the pivot, all that equal it go to the front instead, and are done.
            boolean least = from > base && get(h, from - 1) == pivot;
            if (least && pivot == ${E.box}.MAX_VALUE) {
                return;
            }
            ${wide} limit = least ? pivot + 1 : pivot;
            int below = from + 1;
            for (int i = from + 1; i < end; i++) {
                ${E} value = h.get${E.title}((long) i * ${E.box}.BYTES);
                h.set${E.title}((long) i * ${E.box}.BYTES, h.get${E.title}((long) below * ${E.box}.BYTES));
                h.set${E.title}((long) below * ${E.box}.BYTES, value);
                below += isLess(value, limit);
            }
            set(h, from, get(h, below - 1));
            set(h, below - 1, pivot);
            if (!least) {
                quicksort(h, base, from, below - 1, left - 1, scratch);
            }
            from = below;
        }
        // The window may reach outside the range, which is harmless: the ranges are already in order among themselves,
        // so each element stays in its own.
        sortEight(h, Math.max(base, end - NETWORK_SIZE));
    }

    private static void radixSort(Header h, int base, int count, SortScratch scratch) {
        SortScratch.${wide?cap_first}s arrays = scratch.${wide}s(count);
        ${wide}[] values = arrays.values;
        copyOut(h, base, values, count);
        ${wide} first = values[0];
        ${wide} min = first;
        ${wide} max = first;
        ${wide} differing = 0;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
            differing |= values[i] ^ first;
        }
        if (differing == 0) {
            return;
        }
        int highBit = ${box}.SIZE - ${box}.numberOfLeadingZeros(max - min);
        int lowestDiffering = ${box}.numberOfTrailingZeros(differing);
        int lowBit = Math.max(lowestDiffering, highBit - ${wide?cap_first}Radix.mostBits(count));
        copyIn(${wide?cap_first}Radix.sort(values, arrays.spare, 0, count, min, lowBit, highBit, scratch.counts()), h, base, count);
        if (lowBit > lowestDiffering) {
            sortTies(h, base, base + count, min, lowBit, scratch);
        }
    }

    /** Sorts each run of elements that agree from {@code lowBit} up. */
    private static void sortTies(Header h, int from, int to, ${wide} min, int lowBit, SortScratch scratch) {
        int start = from;
        ${wide} high = (get(h, from) - min) >>> lowBit;
        for (int end = from + 1; end < to; end++) {
            ${wide} nextHigh = (h.get${E.title}((long) end * ${E.box}.BYTES) - min) >>> lowBit;
            if (nextHigh != high) {
                if (end - start > 1) {
                    sort(h, start, end - start, scratch);
                }
                start = end;
                high = nextHigh;
            }
        }
        sort(h, start, to - start, scratch);
    }

    private static void copyOut(Header h, int base, ${wide}[] target, int count) {
<#if E.is("int", "long")>
        MemorySegment.copy(h.segment, Bytes.${E.upper}, h.offset + (long) base * ${E.box}.BYTES, target, 0, count);
<#else>
        for (int i = 0; i < count; i++) {
            target[i] = get(h, base + i);
        }
</#if>
    }

    private static void copyIn(${wide}[] source, Header h, int base, int count) {
<#if E.is("int", "long")>
        MemorySegment.copy(source, 0, h.segment, Bytes.${E.upper}, h.offset + (long) base * ${E.box}.BYTES, count);
<#else>
        for (int i = 0; i < count; i++) {
            set(h, base + i, source[i]);
        }
</#if>
    }

    private static int median(Header h, int first, int second, int third) {
        return medianIndex(first, get(h, first), second, get(h, second), third, get(h, third));
    }

    /** Which of three indexes has the middle one of their values. */
    private static int medianIndex(int first, ${wide} a, int second, ${wide} b, int third, ${wide} c) {
        int ab = isLess(a, b);
        int secondOrThird = second + (third - second) * (ab ^ isLess(b, c));
        return secondOrThird + (first - secondOrThird) * (ab ^ isLess(a, c));
    }

    /** 1 or 0, as the sign of a difference, which the JIT compiler cannot turn into a branch. */
    private static int isLess(${wide} a, ${wide} b) {
<#if E.is("long")>
        long difference = a - b;
        // The sign is wrong exactly when the subtraction overflowed.
        return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
<#else>
        return (int) (((long) a - b) >>> 63);
</#if>
    }

    /** A sorting network of 19 comparisons, in registers. */
    private static void sortEight(Header h, int from) {
        ${wide} v0 = get(h, from);
        ${wide} v1 = get(h, from + 1);
        ${wide} v2 = get(h, from + 2);
        ${wide} v3 = get(h, from + 3);
        ${wide} v4 = get(h, from + 4);
        ${wide} v5 = get(h, from + 5);
        ${wide} v6 = get(h, from + 6);
        ${wide} v7 = get(h, from + 7);
        ${wide} low;
        low = Math.min(v0, v2); v2 = Math.max(v0, v2); v0 = low;
        low = Math.min(v1, v3); v3 = Math.max(v1, v3); v1 = low;
        low = Math.min(v4, v6); v6 = Math.max(v4, v6); v4 = low;
        low = Math.min(v5, v7); v7 = Math.max(v5, v7); v5 = low;
        low = Math.min(v0, v4); v4 = Math.max(v0, v4); v0 = low;
        low = Math.min(v1, v5); v5 = Math.max(v1, v5); v1 = low;
        low = Math.min(v2, v6); v6 = Math.max(v2, v6); v2 = low;
        low = Math.min(v3, v7); v7 = Math.max(v3, v7); v3 = low;
        low = Math.min(v0, v1); v1 = Math.max(v0, v1); v0 = low;
        low = Math.min(v2, v3); v3 = Math.max(v2, v3); v2 = low;
        low = Math.min(v4, v5); v5 = Math.max(v4, v5); v4 = low;
        low = Math.min(v6, v7); v7 = Math.max(v6, v7); v6 = low;
        low = Math.min(v2, v4); v4 = Math.max(v2, v4); v2 = low;
        low = Math.min(v3, v5); v5 = Math.max(v3, v5); v3 = low;
        low = Math.min(v1, v4); v4 = Math.max(v1, v4); v1 = low;
        low = Math.min(v3, v6); v6 = Math.max(v3, v6); v3 = low;
        low = Math.min(v1, v2); v2 = Math.max(v1, v2); v1 = low;
        low = Math.min(v3, v4); v4 = Math.max(v3, v4); v3 = low;
        low = Math.min(v5, v6); v6 = Math.max(v5, v6); v5 = low;
        set(h, from, v0);
        set(h, from + 1, v1);
        set(h, from + 2, v2);
        set(h, from + 3, v3);
        set(h, from + 4, v4);
        set(h, from + 5, v5);
        set(h, from + 6, v6);
        set(h, from + 7, v7);
    }

    private static void insertionSort(Header h, int start, int end) {
        for (int next = start; next < end; next++) {
            ${wide} value = get(h, next);
            int i = next;
            for (; i > start && value < get(h, i - 1); i--) {
                set(h, i, get(h, i - 1));
            }
            set(h, i, value);
        }
    }

    private static void heapsort(Header h, int base, int count) {
        for (int root = count / 2 - 1; root >= 0; root--) {
            sift(h, base, root, count, get(h, base + root));
        }
        for (int last = count - 1; last > 0; last--) {
            ${wide} value = get(h, base + last);
            set(h, base + last, get(h, base));
            sift(h, base, 0, last, value);
        }
    }

    /** Puts a value at or below {@code root} of a heap of {@code count}. */
    private static void sift(Header h, int base, int root, int count, ${wide} value) {
        int parent = root;
        while (parent < count / 2) {
            int child = 2 * parent + 1;
            if (child + 1 < count && get(h, base + child) < get(h, base + child + 1)) {
                child++;
            }
            if (get(h, base + child) <= value) {
                break;
            }
            set(h, base + parent, get(h, base + child));
            parent = child;
        }
        set(h, base + parent, value);
    }

    // Through the segment: the header's accessors can have two paths, and sixteen of those are too many to inline.

    private static ${wide} get(Header h, int index) {
        return h.segment.get(Bytes.${E.upper}, h.offset + (long) index * ${E.box}.BYTES);
    }

    private static void set(Header h, int index, ${wide} value) {
<#if E.is("byte", "short")>
        h.segment.set(Bytes.${E.upper}, h.offset + (long) index * ${E.box}.BYTES, (${E}) value);
<#else>
        h.segment.set(Bytes.${E.upper}, h.offset + (long) index * ${E.box}.BYTES, value);
</#if>
    }
}
</@javaFile>
</#list>
