<#list types.of("int", "long", "float", "double") as E>
<@javaFile name="Native${E.title}Queue">
package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.RingLayout;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
<#if E.is("int", "long", "double")>
import java.util.function.${E.title}Consumer;
import java.util.function.${E.title}Predicate;
</#if>
import org.jspecify.annotations.Nullable;

/**
 * A double-ended queue of {@code ${E}}s off the Java heap. Work at either end is amortised O(1); taking from an empty
 * queue throws {@link java.util.NoSuchElementException}. {@link NativeCollection} lists the other checks.
 */
public final class Native${E.title}Queue extends AbstractNativeQueue {
    private static final RingLayout LAYOUT = new RingLayout(Element.${E.upper});

    private final ReadOnly readOnly = new ReadOnly(this);

    private Native${E.title}Queue(ManagerAccess manager) {
        super(manager, LAYOUT);
    }

    /** A view of nothing yet, to {@link #create} or {@link #bind} again and again. Allocates the view. */
    public static Native${E.title}Queue unbound(MemoryManager memory) {
        return new Native${E.title}Queue(Bridge.manager(memory));
    }

    /** A new view, on which it has called {@link #bind}. Allocates the view. */
    public static Native${E.title}Queue view(MemoryManager memory, long handle) {
        Native${E.title}Queue view = unbound(memory);
        view.bind(handle);
        return view;
    }

    /** A new view, on which it has called {@link #create}. Allocates the view. */
    public static Native${E.title}Queue allocate(Heap heap, int capacity) {
        Native${E.title}Queue view = new Native${E.title}Queue(managerOf(heap));
        view.create(heap, capacity);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static Native${E.title}Queue root(Heap heap, String name, int capacity) {
        return Root.open(new Native${E.title}Queue(managerOf(heap)), heap, name, capacity);
    }

    /**
     * Makes an empty queue and points this view at it. The one that it showed is not closed.
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the heap has no room
     */
    public void create(Heap heap, int capacity) {
        open(heap, capacity);
    }

    /** This view without its mutators. It is always the same object, and follows {@link #bind}. */
    public ReadOnly readOnly() {
        return readOnly;
    }

    /** Adds an element at index 0. */
    public void addFirst(${E} value) {
        Header h = roomFor(1);
        store(h, pushFirst(h), value);
    }

    /** Adds an element after all the others. */
    public void addLast(${E} value) {
        Header h = roomFor(1);
        store(h, pushLast(h), value);
    }

    /** Adds all of a Java array after all the others. */
    public void addAll(${E}[] source) {
        addAll(source, 0, Objects.requireNonNull(source, "source").length);
    }

    /** Adds a range of a Java array after all the others. */
    public void addAll(${E}[] source, int sourceIndex, int count) {
        BulkCopy.check("source array", sourceIndex, count, Objects.requireNonNull(source, "source").length);
        Header h = roomFor(count);
        int slot = RingLayout.slot(h, h.length());
        int front = RingLayout.beforeEnd(h, slot, count);
        MemorySegment.copy(source, sourceIndex, h.segment, Bytes.${E.upper}, at(h, slot), front);
        MemorySegment.copy(source, sourceIndex + front, h.segment, Bytes.${E.upper}, at(h, 0), count - front);
        h.extend(count);
    }

    /** Takes the element at index 0. */
    public ${E} removeFirst() {
        Header h = notEmpty(checkRemove());
        return load(h, popFirst(h));
    }

    /** Takes the element at the highest index. */
    public ${E} removeLast() {
        Header h = notEmpty(checkRemove());
        return load(h, popLast(h));
    }

    /** The element that {@link #removeFirst} would take. */
    public ${E} first() {
        Header h = notEmpty(checkReadAll());
        return load(h, RingLayout.head(h));
    }

    /** The element that {@link #removeLast} would take. */
    public ${E} last() {
        Header h = notEmpty(checkReadAll());
        return load(h, RingLayout.slot(h, h.length() - 1));
    }

    /** The element that many after the first, in O(1). */
    public ${E} get(int index) {
        Header h = checkReadAt(index);
        return load(h, RingLayout.slot(h, index));
    }

    /** Overwrites the element that many after the first, in O(1). */
    public void set(int index, ${E} value) {
        Header h = checkWriteAt(index);
        store(h, RingLayout.slot(h, index), value);
    }

    /**
     * Removes the elements that the filter accepts, in O(n), keeps the order of the rest, and returns how many went.
     * The filter should look only at the element that it is given. If it throws, those that it had accepted are gone.
     */
    public <C extends @Nullable Object> int removeIf(C context, ${E.title}Filter<C> filter) {
        Objects.requireNonNull(filter, "filter");
        ring.unwrap(checkRemove());
<#include "parts/RemoveIf.ftl">
    }

    /** Visits the elements from first to last. The visitor may set elements and start loops, but not add or remove. */
    public <C extends @Nullable Object> void forEach(C context, ${E.title}Visitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        Header h = enterLoop();
        long stamp = h.stamp;
        try {
            for (int i = 0, length = h.length(); i < length; i++) {
                visitor.visit(context, load(h, RingLayout.slot(h, i)));
                checkLoop(h, stamp, length);
            }
        } finally {
            exitLoop(h);
        }
    }
<#if E.is("int", "long", "double")>

    /** As {@link #removeIf(Object, ${E.title}Filter)}, without a context. */
    public int removeIf(${E.title}Predicate filter) {
        return removeIf(Objects.requireNonNull(filter, "filter"), ${E.title}Predicate::test);
    }

    /** As {@link #forEach(Object, ${E.title}Visitor)}, without a context. */
    public void forEach(${E.title}Consumer action) {
        forEach(Objects.requireNonNull(action, "action"), ${E.title}Consumer::accept);
    }
</#if>

    /** The elements from first to last in a new Java array, which it allocates. */
    public ${E}[] toArray() {
        ${E}[] array = new ${E}[checkReadAll().length()];
        copyTo(0, array, 0, array.length);
        return array;
    }

    /** Copies {@code count} elements from {@code index} into a Java array. */
    public void copyTo(int index, ${E}[] target, int targetIndex, int count) {
        Header h = checkReadRange(index, count);
        BulkCopy.check("target array", targetIndex, count, Objects.requireNonNull(target, "target").length);
        int slot = RingLayout.slot(h, index);
        int front = RingLayout.beforeEnd(h, slot, count);
        MemorySegment.copy(h.segment, Bytes.${E.upper}, at(h, slot), target, targetIndex, front);
        MemorySegment.copy(h.segment, Bytes.${E.upper}, at(h, 0), target, targetIndex + front, count - front);
    }

<#include "parts/Views.ftl">

    @Override
    Native${E.title}Queue twin() {
        return new Native${E.title}Queue(manager);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
        text.append(get(index));
    }

<#include "parts/Slots.ftl">

    /** The reading methods of a {@link Native${E.title}Queue}, with the same costs and checks. */
    public static final class ReadOnly {
        private final Native${E.title}Queue view;

        private ReadOnly(Native${E.title}Queue view) {
            this.view = view;
        }

        /** The element at index 0. */
        public ${E} first() {
            return view.first();
        }

        /** The element at the highest index. */
        public ${E} last() {
            return view.last();
        }

<#include "parts/ReadOnlyValues.ftl">
    }
}
</@javaFile>
</#list>
