<#-- A class for each type of element, so that the JIT compiler profiles the calls of comparators and key functions apart. -->
<#list types.of("byte", "short", "int", "long", "float", "double", "struct") as E>
<#assign comparator = E.is("struct")?then("StructComparator<C, V>", "${E.title}Comparator<C>")>
<@javaFile name="${E.title}Sorter">
package dev.noalloc.collections;

<#if E.is("int", "long", "struct")>
import dev.noalloc.collections.internal.layout.Element;
</#if>
import dev.noalloc.memory.internal.Header;
<#if !E.is("struct")>
import dev.noalloc.memory.internal.SortScratch;
</#if>
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the <#if E.is("struct")>structs<#else>{@code ${E}}s</#if> of one view of an array or a list. With a comparator it is a quicksort that
 * turns to heapsort when it goes too deep. That only swaps, so no element is lost if the comparator throws.
 */
<#if E.is("struct")>
final class StructSorter<V> extends Sorter {
<#else>
final class ${E.title}Sorter extends Sorter {
</#if>
    private static final int INSERTION_LIMIT = 12;

<#if E.is("struct")>
    private final Element element;

    /** What a comparator or a key function is shown. */
    private final V values;

    StructSorter(NativeCollection view, Element element, V values) {
        super(view);
        this.element = element;
        this.values = values;
    }
<#else>
    ${E.title}Sorter(NativeCollection view) {
        super(view);
    }

    void sort(int index, int count) {
        Header h = view.beginSort(index, count);
        if (count < ${E.title}Sort.RADIX_SIZE) {
            ${E.title}Sort.sort(h, index, count, null);
            return;
        }
        SortScratch scratch = acquireScratch();
        try {
            // All of it is made before an element moves.
            scratch.counts();
            scratch.<#if E.is("long", "double")>longs<#else>ints</#if>(Math.min(count, SortScratch.KEPT_LENGTH));
            ${E.title}Sort.sort(h, index, count, scratch);
        } finally {
            scratch.release();
        }
    }
</#if>
<#if E.is("int", "long", "struct")>
<#list ["", "Double"] as K>
<#assign function = "${E.title}${K}SortKey<C${E.is('struct')?then(', V', '')}>">
<#assign call = "function.key(context, ${E.is('struct')?then('values, i', 'h.get${E.title}(at(i))')})">

    <C extends @Nullable Object> void sortBy${K}Key(C context, ${function} function) {
        KeySorter.sort(this, <#if E.is("struct")>element<#else>Element.${E.upper}</#if>, context, function, ${E.title}Sorter::read${K}Keys);
    }

    private <C extends @Nullable Object> void read${K}Keys(Header h, C context, ${function} function, long[] keys) {
        long stamp = h.stamp;
        for (int i = 0, length = h.length(); i < length; i++) {
            keys[i] = <#if K == "">${call}<#else>KeyOrder.keyOf(${call})</#if>;
            view.checkLoop(h, stamp, length);
        }
    }
</#list>
</#if>

    <C extends @Nullable Object> void sort(C context, ${comparator} by) {
        sort(0, view.checkRemove().length(), context, by);
    }

    <C extends @Nullable Object> void sort(int index, int count, C context, ${comparator} by) {
        Objects.requireNonNull(by, "comparator");
        Header h = view.beginSort(index, count);
        // A batch can change no structure anyway, and must not look like a loop to the other batches.
        boolean guarded = view.mayChangeStructure(h);
        if (guarded) {
            view.enterLoop();
        }
        try {
            quicksort(h, context, by, index, index + count, 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(count)));
        } finally {
            if (guarded) {
                view.exitLoop(h);
            }
        }
    }

<#if E.is("struct")>
    /** The first index that matches {@code probe}, or else -1 - the insertion point. */
    <C extends @Nullable Object> int search(C context, StructProbe<C, V> probe) {
        Header h = view.enterLoop();
        try {
            long stamp = h.stamp;
            int length = h.length();
            int low = 0;
            int high = length;
            boolean found = false;
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = probe.compare(context, values, middle);
                view.checkLoop(h, stamp, length);
                found |= order == 0;
                if (order < 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return found ? low : -1 - low;
        } finally {
            view.exitLoop(h);
        }
    }

</#if>
    private <C extends @Nullable Object> boolean less(Header h, C context, ${comparator} by, int first, int second) {
        long stamp = h.stamp;
        int length = h.length();
<#if E.is("struct")>
        int order = by.compare(context, values, first, second);
<#else>
        int order = by.compare(context, h.get${E.title}(at(first)), h.get${E.title}(at(second)));
</#if>
        view.checkSort(h, stamp, length);
        return order < 0;
    }

<#if E.is("struct")>
    private void swap(Header h, int first, int second) {
        element.swap(h, first, second);
    }
<#else>
    private static void swap(Header h, int first, int second) {
        ${E} value = h.get${E.title}(at(first));
        h.set${E.title}(at(first), h.get${E.title}(at(second)));
        h.set${E.title}(at(second), value);
    }

    private static long at(int index) {
        return (long) index * ${E.box}.BYTES;
    }
</#if>

    private <C extends @Nullable Object> void quicksort(
            Header h, C context, ${comparator} by, int start, int end, int depth) {
        int from = start;
        for (int left = depth; end - from > INSERTION_LIMIT; left--) {
            if (left == 0) {
                heapsort(h, context, by, from, end - from);
                return;
            }
            int pivot = partition(h, context, by, from, end - 1);
            quicksort(h, context, by, from, pivot, left - 1);
            from = pivot + 1;
        }
        for (int next = from + 1; next < end; next++) {
            for (int i = next; i > from && less(h, context, by, i, i - 1); i--) {
                swap(h, i, i - 1);
            }
        }
    }

    /**
     * Both scans stop at an equal element, which splits a run of equals evenly. They also stop at the ends, even if the
     * comparator is inconsistent.
     */
    private <C extends @Nullable Object> int partition(
            Header h, C context, ${comparator} by, int first, int last) {
        int quarter = (last - first) >>> 2;
        swap(h, first, median(h, context, by, first + quarter, first + 2 * quarter, last - quarter));
        int low = first + 1;
        int high = last;
        while (true) {
            while (low <= high && less(h, context, by, low, first)) {
                low++;
            }
            while (low <= high && less(h, context, by, first, high)) {
                high--;
            }
            if (low >= high) {
                swap(h, first, high);
                return high;
            }
            swap(h, low++, high--);
        }
    }

    private <C extends @Nullable Object> int median(
            Header h, C context, ${comparator} by, int a, int b, int c) {
        boolean rising = less(h, context, by, a, b);
        if (rising == less(h, context, by, b, c)) {
            return b;
        }
        return rising == less(h, context, by, a, c) ? c : a;
    }

    private <C extends @Nullable Object> void heapsort(
            Header h, C context, ${comparator} by, int base, int count) {
        for (int root = count / 2 - 1; root >= 0; root--) {
            sift(h, context, by, base, root, count);
        }
        for (int last = count - 1; last > 0; last--) {
            swap(h, base, base + last);
            sift(h, context, by, base, 0, last);
        }
    }

    private <C extends @Nullable Object> void sift(
            Header h, C context, ${comparator} by, int base, int root, int count) {
        int parent = root;
        while (parent < count / 2) {
            int child = 2 * parent + 1;
            if (child + 1 < count && less(h, context, by, base + child, base + child + 1)) {
                child++;
            }
            if (!less(h, context, by, base + parent, base + child)) {
                return;
            }
            swap(h, base + parent, base + child);
            parent = child;
        }
    }
}
</@javaFile>
</#list>
