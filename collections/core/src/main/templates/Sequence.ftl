<#list types.of("byte", "short", "int", "long", "float", "double") as E>
<#list types.of("array", "list") as S>
<#assign elementBytes = "${E.box}.BYTES">
<@javaFile name="Native${E.title}${S.title}">
package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.DenseLayout;
import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
<#if E.is("byte")>
import java.nio.ByteOrder;
</#if>
import java.util.Objects;
<#if E.is("int", "long", "double")>
import java.util.function.${E.title}Consumer;
<#if S.is("list")>
import java.util.function.${E.title}Predicate;
</#if>
</#if>
import org.jspecify.annotations.Nullable;

<#if S.is("array")>
/** A fixed number of {@code ${E}}s off the Java heap, zero at first. {@link NativeCollection} lists the checks. */
public final class Native${E.title}Array extends NativeCollection {
<#else>
/** A growing list of {@code ${E}}s off the Java heap. {@link NativeCollection} lists the checks. */
public final class Native${E.title}List extends AbstractNativeList {
</#if>
    private static final Layout LAYOUT = DenseLayout.of${S.title}(element());

    private final ReadOnly readOnly = new ReadOnly(this);
    private final ${E.title}Sorter sorter = new ${E.title}Sorter(this);

    private Native${E.title}${S.title}(ManagerAccess manager) {
<#if S.is("array")>
        super(manager, LAYOUT);
<#else>
        super(manager, LAYOUT, element());
</#if>
    }

    /** A view of nothing yet, to {@link #create} or {@link #bind} again and again. Allocates the view. */
    public static Native${E.title}${S.title} unbound(MemoryManager memory) {
        return new Native${E.title}${S.title}(Bridge.manager(memory));
    }

    /** A new view, on which it has called {@link #bind}. Allocates the view. */
    public static Native${E.title}${S.title} view(MemoryManager memory, long handle) {
        Native${E.title}${S.title} view = unbound(memory);
        view.bind(handle);
        return view;
    }

    /** A new view, on which it has called {@link #create}. Allocates the view. */
<#if S.is("array")>
    public static Native${E.title}Array allocate(Heap heap, int length) {
        Native${E.title}Array view = new Native${E.title}Array(managerOf(heap));
        view.create(heap, length);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static Native${E.title}Array root(Heap heap, String name, int length) {
        return Root.open(new Native${E.title}Array(managerOf(heap)), heap, name, length);
    }

    /**
     * Makes an array of zeros and points this view at it. The one that it showed is not closed.
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the heap has no room
     */
    public void create(Heap heap, int length) {
        open(heap, length);
    }

    /** The number of elements, in O(1). It never changes, so no job's claim hides it. */
    @Override
    public int size() {
        return checkThread().length();
    }
<#else>
    public static Native${E.title}List allocate(Heap heap, int capacity) {
        Native${E.title}List view = new Native${E.title}List(managerOf(heap));
        view.create(heap, capacity);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static Native${E.title}List root(Heap heap, String name, int capacity) {
        return Root.open(new Native${E.title}List(managerOf(heap)), heap, name, capacity);
    }

    /**
     * Makes an empty list and points this view at it. The one that it showed is not closed.
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the heap has no room
     */
    public void create(Heap heap, int capacity) {
        open(heap, capacity);
    }
</#if>

    /** This view without its mutators. It is always the same object, and follows {@link #bind}. */
    public ReadOnly readOnly() {
        return readOnly;
    }

    /** The element at an index, in O(1). */
    public ${E} get(int index) {
        return checkReadAt(index).load${E.title}${E.is("byte")?then("", "At")}(index);
    }

    /** Overwrites the element at an index, in O(1). */
    public void set(int index, ${E} value) {
        checkWriteAt(index).store${E.title}${E.is("byte")?then("", "At")}(index, value);
    }
<#if E.is("byte")>

<#include "parts/ByteAccess.ftl">
</#if>
<#if S.is("list")>

    /** Adds to the end, in amortised O(1). */
    public void add(${E} value) {
        Header h = checkAppend();
        push(h, nextIndex(h), value);
    }

    /**
     * Adds to the end of a list that has room, in O(1). A loop of these is faster than one of {@link #add}, whose checks
     * are repeated for each element once any list in the JVM has grown.
     *
     * @throws CollectionFullException if the list is full
     * @throws IllegalStateException on a job's append view, which takes {@code add}
     */
    public void addWithinCapacity(${E} value) {
        // Not checkAppend: the list behind a job's append view starts small, and has to grow.
        Header h = checkStructural();
        push(h, nextIndexWithinCapacity(h), value);
    }

    private static void push(Header h, int index, ${E} value) {
        h.store${E.title}((long) index * ${E.box}.BYTES, value);
        h.length = index + 1;
    }

    /** Adds all of a Java array to the end. */
    public void addAll(${E}[] source) {
        addAll(source, 0, Objects.requireNonNull(source, "source").length);
    }

    /** Adds a range of a Java array to the end. */
    public void addAll(${E}[] source, int sourceIndex, int count) {
        BulkCopy.check("source array", sourceIndex, count, Objects.requireNonNull(source, "source").length);
        Header h = append(count);
        MemorySegment.copy(source, sourceIndex, h.segment, Bytes.${E.upper}, at(h, h.length()), count);
        h.extend(count);
    }

    /** Adds a range of a native array to the end. */
    public void addAll(Native${E.title}Array source, int sourceIndex, int count) {
        appendRange(source, sourceIndex, count);
    }

    /** Adds a range of a list, which may be this one, to the end. */
    public void addAll(Native${E.title}List source, int sourceIndex, int count) {
        appendRange(source, sourceIndex, count);
    }

    /** Adds before the element at an index, or at the end if the index is the size, in O(n). */
    public void insert(int index, ${E} value) {
        store(openGap(index), index, value);
    }

    /** Removes and returns the last element in O(1), or throws {@link java.util.NoSuchElementException}. */
    public ${E} removeLast() {
        Header h = notEmpty(checkRemove());
        return load(h, h.dropLast());
    }

    /**
     * Removes the elements that the filter accepts, in O(n), keeps the order of the rest, and returns how many went.
     * The filter should look only at the element that it is given. If it throws, those that it had accepted are gone.
     */
    public <C extends @Nullable Object> int removeIf(C context, ${E.title}Filter<C> filter) {
        Objects.requireNonNull(filter, "filter");
<#include "parts/RemoveIf.ftl">
    }
<#if E.is("int", "long", "double")>

    /** As {@link #removeIf(Object, ${E.title}Filter)}, without a context. */
    public int removeIf(${E.title}Predicate filter) {
        return removeIf(Objects.requireNonNull(filter, "filter"), ${E.title}Predicate::test);
    }
</#if>
</#if>

    /** Sets every element. */
    public void fill(${E} value) {
        fill(0, checkWriteAll().length(), value);
    }

    /** Sets {@code count} elements from {@code index}. */
    public void fill(int index, int count, ${E} value) {
        Header h = checkWriteRange(index, count);
        if (count > 0) {
            store(h, index, value);
            element().repeat(h, index, count);
        }
    }

    /**
     * Sorts into the order of {@link ${E.box}#compare}, in O(n log n) at worst. It works in at most 1 MiB of Java heap, which the
     * manager keeps for the next sort. So it allocates only at a new peak.
     */
    public void sort() {
        sort(0, checkRemove().length());
    }

    /** As {@link #sort()}, for {@code count} elements from {@code index}. A batch of a job may sort its own range. */
    public void sort(int index, int count) {
        sorter.sort(index, count);
    }

    /**
     * Sorts in place, in O(n log n) at worst; equal elements may change places. If the comparator throws or contradicts
     * itself, every element is still there, in some order.
     */
    public <C extends @Nullable Object> void sort(C context, ${E.title}Comparator<C> comparator) {
        sorter.sort(context, comparator);
    }

    /** As {@link #sort(Object, ${E.title}Comparator)}, for {@code count} elements from {@code index}. */
    public <C extends @Nullable Object> void sort(int index, int count, C context, ${E.title}Comparator<C> comparator) {
        sorter.sort(index, count, context, comparator);
    }
<#if E.is("int", "long")>

<#assign keyed = E.title keyParameters = "C" keySorter = "sorter">
<#include "parts/SortByKey.ftl">
</#if>

    /** The first index of a value among sorted elements, or else -1 minus the index where it belongs, in O(log n). */
    public int binarySearch(${E} value) {
        return ${E.title}Search.binarySearch(checkReadAll(), value);
    }

    /** The first index of a value, as {@link ${E.box}#equals} sees it, or -1, in O(n). */
    public int indexOf(${E} value) {
        return ${E.title}Search.indexOf(checkReadAll(), value);
    }

    /** Whether {@link #indexOf} finds the value. */
    public boolean contains(${E} value) {
        return indexOf(value) >= 0;
    }

    /** Visits the elements in order. The visitor may set elements and start other loops, but not add, remove or sort. */
    public <C extends @Nullable Object> void forEach(C context, ${E.title}Visitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        Header h = enterLoop();
        long stamp = h.stamp;
        try {
            for (int i = 0, length = h.length(); i < length; i++) {
                visitor.visit(context, load(h, i));
                checkLoop(h, stamp, length);
            }
        } finally {
            exitLoop(h);
        }
    }
<#if E.is("int", "long", "double")>

    /** As {@link #forEach(Object, ${E.title}Visitor)}, without a context. */
    public void forEach(${E.title}Consumer action) {
        forEach(Objects.requireNonNull(action, "action"), ${E.title}Consumer::accept);
    }
</#if>

    /** The elements in a new Java array, which it allocates. */
    public ${E}[] toArray() {
        ${E}[] array = new ${E}[checkReadAll().length()];
        copyTo(0, array, 0, array.length);
        return array;
    }

    /** Overwrites {@code count} elements from {@code index} with a range of a Java array. */
    public void copyFrom(int index, ${E}[] source, int sourceIndex, int count) {
        Header h = checkWriteRange(index, count);
        BulkCopy.check("source array", sourceIndex, count, Objects.requireNonNull(source, "source").length);
        MemorySegment.copy(source, sourceIndex, h.segment, Bytes.${E.upper}, at(h, index), count);
    }

    /** Copies {@code count} elements from {@code index} into a Java array. */
    public void copyTo(int index, ${E}[] target, int targetIndex, int count) {
        Header h = checkReadRange(index, count);
        BulkCopy.check("target array", targetIndex, count, Objects.requireNonNull(target, "target").length);
        MemorySegment.copy(h.segment, Bytes.${E.upper}, at(h, index), target, targetIndex, count);
    }

    /** Overwrites {@code count} elements from {@code index} with a range of a native array, which may overlap them. */
    public void copyFrom(int index, Native${E.title}Array source, int sourceIndex, int count) {
        BulkCopy.copy(element(), source, sourceIndex, this, index, count);
    }

    /** Copies {@code count} elements from {@code index} over a range of a native array, which may overlap them. */
    public void copyTo(int index, Native${E.title}Array target, int targetIndex, int count) {
        BulkCopy.copy(element(), this, index, target, targetIndex, count);
    }

    /** Overwrites {@code count} elements from {@code index} with a range of a list, which may overlap them. */
    public void copyFrom(int index, Native${E.title}List source, int sourceIndex, int count) {
        BulkCopy.copy(element(), source, sourceIndex, this, index, count);
    }

    /** Copies {@code count} elements from {@code index} over a range of a list, which may overlap them. */
    public void copyTo(int index, Native${E.title}List target, int targetIndex, int count) {
        BulkCopy.copy(element(), this, index, target, targetIndex, count);
    }

<#include "parts/Bulk.ftl">

<#include "parts/Views.ftl">

    @Override
    Native${E.title}${S.title} twin() {
        return new Native${E.title}${S.title}(manager);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
        text.append(get(index));
    }

    private static Element element() {
        return Element.${E.upper};
    }

<#include "parts/Slots.ftl">

    /** The reading methods of a {@link Native${E.title}${S.title}}, with the same costs and checks. */
    public static final class ReadOnly {
        private final Native${E.title}${S.title} view;

        private ReadOnly(Native${E.title}${S.title} view) {
            this.view = view;
        }

        /** See {@link Native${E.title}${S.title}#binarySearch}. */
        public int binarySearch(${E} value) {
            return view.binarySearch(value);
        }

        /** The first index of a value, or -1. */
        public int indexOf(${E} value) {
            return view.indexOf(value);
        }

        /** Whether {@link #indexOf} finds the value. */
        public boolean contains(${E} value) {
            return view.contains(value);
        }

        /** Copies {@code count} elements from {@code index} over a range of a native array. */
        public void copyTo(int index, Native${E.title}Array target, int targetIndex, int count) {
            view.copyTo(index, target, targetIndex, count);
        }

        /** Copies {@code count} elements from {@code index} over a range of a list. */
        public void copyTo(int index, Native${E.title}List target, int targetIndex, int count) {
            view.copyTo(index, target, targetIndex, count);
        }

<#if E.is("byte")>
<#include "parts/ReadOnlyByteAccess.ftl">

</#if>
<#include "parts/ReadOnlyBulk.ftl">

<#include "parts/ReadOnlyValues.ftl">
    }
}
</@javaFile>
</#list>
</#list>
