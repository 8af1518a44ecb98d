<#list types.of("array", "list") as S>
<#assign elementBytes = "element.bytes()">
<@javaFile name="Native${S.title}">
package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.DenseLayout;
import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.Nodes;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
<#if S.is("array")>
 * A fixed number of {@link Struct}s off the Java heap, zeroed at first. {@link NativeCollection} lists the checks.
<#else>
 * A growing list of {@link Struct}s off the Java heap. {@link NativeCollection} lists the checks.
</#if>
 *
 * @param <V> the generated view
 */
<#if S.is("array")>
public final class NativeArray<V extends StructView> extends NativeCollection {
    private final Element element;
<#else>
public final class NativeList<V extends StructView> extends AbstractNativeList {
</#if>
    private final StructType<V> type;
    private final V values;
    private final StructSorter<V> order;
    private final ReadOnly<V> readOnly;

    private Native${S.title}(ManagerAccess manager, StructType<V> type) {
        this(manager, type, StructType.elementOf(type));
    }

    private Native${S.title}(ManagerAccess manager, StructType<V> type, Element element) {
<#if S.is("array")>
        super(manager, DenseLayout.ofArray(element));
        this.element = element;
<#else>
        super(manager, DenseLayout.ofList(element), element);
</#if>
        this.type = type;
        values = type.newView(this, true);
        readOnly = new ReadOnly<>(this, type.newView(this, false));
        order = new StructSorter<>(this, element, readOnly.values);
    }

<#include "parts/StructContainer.ftl">
<#if S.is("list")>

    /** Adds a zeroed element to the end, in amortised O(1), and returns its index. */
    public int add() {
        Header h = checkAppend();
        return pushZeroed(h, nextIndex(h));
    }

    /**
     * Adds a zeroed element to the end of a list that has room, in O(1), and returns its index.
     *
     * @throws CollectionFullException if the list is full
     * @throws IllegalStateException on a job's append view, which takes {@code add}
     */
    public int addWithinCapacity() {
        // Not checkAppend: the list behind a job's append view starts small, and has to grow.
        Header h = checkStructural();
        return pushZeroed(h, nextIndexWithinCapacity(h));
    }

    private int pushZeroed(Header h, int index) {
        element.zero(h, index);
        h.length = index + 1;
        return index;
    }

    /** Adds a copy of an element of any collection, this one included, to the end, and returns its index. */
    public int add(V source, int sourceIndex) {
        Header from = Objects.requireNonNull(source, "source").readingAs(type, sourceIndex);
        Header h = append(1);
        element.copy(from, source.at(from, sourceIndex), h, h.length());
        return h.length++;
    }

    /** Adds a range of an array to the end. */
    public void addAll(NativeArray<V> source, int sourceIndex, int count) {
        appendRange(source, sourceIndex, count);
    }

    /** Adds a range of a list, which may be this one, to the end. */
    public void addAll(NativeList<V> source, int sourceIndex, int count) {
        appendRange(source, sourceIndex, count);
    }

    /** Adds a zeroed element before the one at an index, or at the end if the index is the size, in O(n). */
    public void insert(int index) {
        element.zero(openGap(index), index);
    }

    /** Drops the last element in O(1), or throws {@link java.util.NoSuchElementException}; read it first. */
    public void removeLast() {
        notEmpty(checkStructural()).dropLast();
    }

    /**
     * Removes the elements that the filter accepts, in O(n), keeps the order of the rest, and returns how many went.
     * The filter should look only at the element that it is given. If it throws, those that it had accepted are gone.
     */
    public <C extends @Nullable Object> int removeIf(C context, StructFilter<C, V> filter) {
        return RemoveIf.removeIf(
                this, element, context, filter, (list, with, wanted, index) -> wanted.test(with, list.values, index));
    }
</#if>

    /** Sets every element to a copy of one of any collection, this one included. */
    public void fill(V source, int sourceIndex) {
        fill(0, checkWriteAll().length(), source, sourceIndex);
    }

    /** Sets {@code count} elements from {@code index} to a copy of one of any collection, this one included. */
    public void fill(int index, int count, V source, int sourceIndex) {
        Header h = checkWriteRange(index, count);
        Header from = Objects.requireNonNull(source, "source").readingAs(type, sourceIndex);
        if (count > 0) {
            element.copy(from, source.at(from, sourceIndex), h, index);
            element.repeat(h, index, count);
        }
    }

    /**
     * Sorts in place, in O(n log n) at worst; equal elements may change places. The comparator is shown read-only
     * values. If it throws or contradicts itself, every element is still there, in some order.
     */
    public <C extends @Nullable Object> void sort(C context, StructComparator<C, V> comparator) {
        order.sort(context, comparator);
    }

    /**
     * As {@link #sort(Object, StructComparator)}, for {@code count} elements from {@code index}. A batch of a job may sort
     * its own range.
     */
    public <C extends @Nullable Object> void sort(int index, int count, C context, StructComparator<C, V> comparator) {
        order.sort(index, count, context, comparator);
    }

<#assign keyed = "Struct" keyParameters = "C, V" keySorter = "order">
<#include "parts/SortByKey.ftl">

    /** The first index that matches among sorted elements, or else -1 minus where one would belong, in O(log n). */
    public <C extends @Nullable Object> int binarySearch(C context, StructProbe<C, V> probe) {
        return order.search(context, Objects.requireNonNull(probe, "probe"));
    }

    /** Overwrites {@code count} elements from {@code index} with a range of an array, which may overlap them. */
    public void copyFrom(int index, NativeArray<V> source, int sourceIndex, int count) {
        BulkCopy.copy(element, source, sourceIndex, this, index, count);
    }

    /** Copies {@code count} elements from {@code index} over a range of an array, which may overlap them. */
    public void copyTo(int index, NativeArray<V> target, int targetIndex, int count) {
        BulkCopy.copy(element, this, index, target, targetIndex, count);
    }

    /** Overwrites {@code count} elements from {@code index} with a range of a list, which may overlap them. */
    public void copyFrom(int index, NativeList<V> source, int sourceIndex, int count) {
        BulkCopy.copy(element, source, sourceIndex, this, index, count);
    }

    /** Copies {@code count} elements from {@code index} over a range of a list, which may overlap them. */
    public void copyTo(int index, NativeList<V> target, int targetIndex, int count) {
        BulkCopy.copy(element, this, index, target, targetIndex, count);
    }

<#include "parts/FloatCopies.ftl">

<#include "parts/Bulk.ftl">

    private Element element() {
        return element;
    }

<#include "parts/ReadOnlyStructs.ftl">

        /** See {@link Native${S.title}#binarySearch}. */
        public <C extends @Nullable Object> int binarySearch(C context, StructProbe<C, V> probe) {
            return view.binarySearch(context, probe);
        }

        /** Copies {@code count} elements from {@code index} over a range of an array. */
        public void copyTo(int index, NativeArray<V> target, int targetIndex, int count) {
            view.copyTo(index, target, targetIndex, count);
        }

        /** Copies {@code count} elements from {@code index} over a range of a list. */
        public void copyTo(int index, NativeList<V> target, int targetIndex, int count) {
            view.copyTo(index, target, targetIndex, count);
        }

<#include "parts/ReadOnlyFloatCopies.ftl">

<#include "parts/ReadOnlyBulk.ftl">
    }
}
</@javaFile>
</#list>
