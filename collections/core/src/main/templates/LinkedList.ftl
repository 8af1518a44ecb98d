<#list types.of("int", "long", "float", "double") as E>
<#assign arrayType = "Native${E.title}Array">
<#assign listType = "Native${E.title}LinkedList">
<@javaFile name="Native${E.title}LinkedList">
package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.LinkedLayout;
import dev.noalloc.collections.internal.layout.Nodes;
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
 * A doubly linked list of {@code ${E}}s off the Java heap, whose values are dense in storage.
 * {@link AbstractNativeLinkedList} explains cursors and indexes, and {@link NativeCollection} lists the checks. Asking for
 * an end of an empty list throws {@link java.util.NoSuchElementException}.
 */
public final class Native${E.title}LinkedList extends AbstractNativeLinkedList {
    private static final LinkedLayout LAYOUT = new LinkedLayout(Element.${E.upper});

    private final ReadOnly readOnly = new ReadOnly(this);

    private Native${E.title}LinkedList(ManagerAccess manager) {
        super(manager, LAYOUT);
    }

    /** A view of nothing yet, to {@link #create} or {@link #bind} again and again. Allocates the view. */
    public static Native${E.title}LinkedList unbound(MemoryManager memory) {
        return new Native${E.title}LinkedList(Bridge.manager(memory));
    }

    /** A new view, on which it has called {@link #bind}. Allocates the view. */
    public static Native${E.title}LinkedList view(MemoryManager memory, long handle) {
        Native${E.title}LinkedList view = unbound(memory);
        view.bind(handle);
        return view;
    }

    /** A new view, on which it has called {@link #create}. Allocates the view. */
    public static Native${E.title}LinkedList allocate(Heap heap, int capacity) {
        Native${E.title}LinkedList view = new Native${E.title}LinkedList(managerOf(heap));
        view.create(heap, capacity);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static Native${E.title}LinkedList root(Heap heap, String name, int capacity) {
        return Root.open(new Native${E.title}LinkedList(managerOf(heap)), heap, name, capacity);
    }

    /**
     * Makes an empty linked list and points this view at it. The one that it showed is not closed.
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

    /** A node's value, in O(1). */
    public ${E} value(long cursor) {
        Header h = checkReadAll();
        return load(h, index(h, cursor));
    }

    /** Overwrites a node's value, in O(1). */
    public void setValue(long cursor, ${E} value) {
        Header h = checkWriteAll();
        store(h, index(h, cursor), value);
    }

    /** The value at an index of the storage, in O(1). */
    public ${E} get(int index) {
        return load(checkReadAt(index), index);
    }

    /** Overwrites the value at an index of the storage, in O(1). */
    public void set(int index, ${E} value) {
        store(checkWriteAt(index), index, value);
    }

    /** The head's value. */
    public ${E} first() {
        Header h = checkReadAll();
        return load(h, Nodes.index(h, end(h, true)));
    }

    /** The tail's value. */
    public ${E} last() {
        Header h = checkReadAll();
        return load(h, Nodes.index(h, end(h, false)));
    }

    /** Adds a new head, in amortised O(1), and returns it. */
    public long addFirst(${E} value) {
        return addAfter(NONE, value);
    }

    /** Adds a new tail, in amortised O(1), and returns it. */
    public long addLast(${E} value) {
        return addBefore(NONE, value);
    }

    /** Removes the head in O(1), and returns its value. */
    public ${E} removeFirst() {
        Header h = removeEnd(checkRemove(), true);
        return load(h, h.length());
    }

    /** Removes the tail in O(1), and returns its value. */
    public ${E} removeLast() {
        Header h = removeEnd(checkRemove(), false);
        return load(h, h.length());
    }

    /** Inserts a value before a node, in amortised O(1), and returns the new node. */
    public long addBefore(long cursor, ${E} value) {
        Header h = reserve(cursor, 1);
        store(h, h.length(), value);
        return link(h, cursor, BEFORE);
    }

    /** Inserts all of a Java array before a node, and returns the first new node or {@link #NONE}. */
    public long addAllBefore(long cursor, ${E}[] source) {
        return addAllBefore(cursor, source, 0, Objects.requireNonNull(source, "source").length);
    }

    /** Inserts a range of a Java array before a node, and returns the first new node or {@link #NONE}. */
    public long addAllBefore(long cursor, ${E}[] source, int sourceIndex, int count) {
        return link(stage(cursor, source, sourceIndex, count), cursor, BEFORE, count);
    }

    /** Inserts a value after a node, in amortised O(1), and returns the new node. */
    public long addAfter(long cursor, ${E} value) {
        Header h = reserve(cursor, 1);
        store(h, h.length(), value);
        return link(h, cursor, AFTER);
    }

    /** Inserts all of a Java array after a node, and returns the first new node or {@link #NONE}. */
    public long addAllAfter(long cursor, ${E}[] source) {
        return addAllAfter(cursor, source, 0, Objects.requireNonNull(source, "source").length);
    }

    /** Inserts a range of a Java array after a node, and returns the first new node or {@link #NONE}. */
    public long addAllAfter(long cursor, ${E}[] source, int sourceIndex, int count) {
        return link(stage(cursor, source, sourceIndex, count), cursor, AFTER, count);
    }

<#include "parts/LinkedBulk.ftl">

    /** Copies every value, from the head on, into a Java array. */
    public void copyTo(${E}[] target, int targetIndex) {
        copyOut(head(), FORWARD, target, targetIndex, size());
    }

    /** Copies the values of {@code count} nodes, from {@code first} on, into a Java array. */
    public void copyTo(long first, ${E}[] target, int targetIndex, int count) {
        copyOut(first, FORWARD, target, targetIndex, count);
    }

    /** Copies every value, from the tail back, into a Java array. */
    public void copyReversedTo(${E}[] target, int targetIndex) {
        copyOut(tail(), BACKWARD, target, targetIndex, size());
    }

    /** Copies the values of {@code count} nodes, from {@code last} back, into a Java array. */
    public void copyReversedTo(long last, ${E}[] target, int targetIndex, int count) {
        copyOut(last, BACKWARD, target, targetIndex, count);
    }

    /** The values in list order in a new Java array, which it allocates. */
    public ${E}[] toArray() {
        ${E}[] array = new ${E}[checkReadAll().length()];
        copyTo(array, 0);
        return array;
    }

    /**
     * Removes the nodes whose values the filter accepts, in O(n), and returns how many went. If the filter throws, those
     * that it had accepted are gone.
     */
    public <C extends @Nullable Object> int removeIf(C context, ${E.title}Filter<C> filter) {
        return removeIf(this, context, filter, (list, with, wanted, index) -> wanted.test(with, list.get(index)));
    }

    /** Visits the values in list order. The visitor may set values and start loops, but not add, remove or move nodes. */
    public <C extends @Nullable Object> void forEach(C context, ${E.title}Visitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        Header h = enterLoop();
        long stamp = h.stamp;
        try {
            int length = h.length();
            for (int node = Nodes.head(h); node != Nodes.NONE; node = Nodes.next(h, node)) {
                visitor.visit(context, load(h, Nodes.index(h, node)));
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

<#include "parts/Views.ftl">

    /** Puts a range of a Java array just past the length. */
    private Header stage(long anchor, ${E}[] source, int sourceIndex, int count) {
        checkStructural();
        BulkCopy.check("source array", sourceIndex, count, Objects.requireNonNull(source, "source").length);
        Header h = reserve(anchor, count);
        MemorySegment.copy(source, sourceIndex, h.segment, Bytes.${E.upper}, at(h, h.length()), count);
        return h;
    }

    private void copyOut(long start, boolean forward, ${E}[] target, int targetIndex, int count) {
        Header h = checkReadAll();
        BulkCopy.check("target array", targetIndex, count, Objects.requireNonNull(target, "target").length);
        int node = run(h, start, forward, count);
        for (int i = 0; i < count; i++) {
            target[targetIndex + i] = load(h, Nodes.index(h, node));
            node = Nodes.step(h, node, forward);
        }
    }

    @Override
    Native${E.title}LinkedList twin() {
        return new Native${E.title}LinkedList(manager);
    }

    @Override
    void appendElement(StringBuilder text, int position) {
        text.append(value(seek(position)));
    }

<#include "parts/Slots.ftl">

    /** The reading methods of a {@link Native${E.title}LinkedList}, with the same costs and checks. */
    public static final class ReadOnly {
        private final Native${E.title}LinkedList view;

        private ReadOnly(Native${E.title}LinkedList view) {
            this.view = view;
        }

        /** A node's value. */
        public ${E} value(long cursor) {
            return view.value(cursor);
        }

        /** The value at an index of the storage. */
        public ${E} get(int index) {
            return view.get(index);
        }

        /** The head's value. */
        public ${E} first() {
            return view.first();
        }

        /** The tail's value. */
        public ${E} last() {
            return view.last();
        }

        /** Visits the values in list order. */
        public <C extends @Nullable Object> void forEach(C context, ${E.title}Visitor<C> visitor) {
            view.forEach(context, visitor);
        }
<#if E.is("int", "long", "double")>

        /** Visits the values in list order. */
        public void forEach(${E.title}Consumer action) {
            view.forEach(action);
        }
</#if>

        /** The values in list order in a new Java array, which it allocates. */
        public ${E}[] toArray() {
            return view.toArray();
        }

        /** Copies every value, from the head on, into a Java array. */
        public void copyTo(${E}[] target, int targetIndex) {
            view.copyTo(target, targetIndex);
        }

        /** Copies the values of {@code count} nodes, from {@code first} on, into a Java array. */
        public void copyTo(long first, ${E}[] target, int targetIndex, int count) {
            view.copyTo(first, target, targetIndex, count);
        }

        /** Copies every value, from the tail back, into a Java array. */
        public void copyReversedTo(${E}[] target, int targetIndex) {
            view.copyReversedTo(target, targetIndex);
        }

        /** Copies the values of {@code count} nodes, from {@code last} back, into a Java array. */
        public void copyReversedTo(long last, ${E}[] target, int targetIndex, int count) {
            view.copyReversedTo(last, target, targetIndex, count);
        }

<#include "parts/ReadOnlyLinked.ftl">

<#include "parts/ReadOnlyViews.ftl">

<#include "parts/ReadOnlySize.ftl">
    }
}
</@javaFile>
</#list>
