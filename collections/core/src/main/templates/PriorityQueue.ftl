<#list types.of("int", "long") as E>
<#list types.of("double", "long") as P>
<#assign Self = "Native${E.title}${P.is('long')?then('Long', '')}PriorityQueue">
<#assign narrow = E.is("int")?then("(int) ", "")>
<#assign selfType = Self>
<#assign kind = "queue">
<#assign capacityUnit = "items">
<#include "parts/NoTypeParameters.ftl">
<@javaFile name=Self>
package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.PriorityLayout;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A queue of {@code ${E}} items with {@code ${P}} priorities, off the Java heap. The lowest priority comes out first, and
 * equal ones in order of arrival. An item may be in it more than once. Asking an empty queue for its first item throws
 * {@link java.util.NoSuchElementException}. {@link NativeCollection} lists the other checks.
<#if P.is("double")>
 *
 * <p>A {@code double} cannot hold every whole number above 2<sup>53</sup>. For times in nanoseconds, use
 * {@link Native${E.title}LongPriorityQueue}.
</#if>
 */
public final class ${Self} extends AbstractNativePriorityQueue {
    private static final PriorityLayout LAYOUT = PriorityLayout.by${P.title}(Element.${E.upper});

    private final ReadOnly readOnly = new ReadOnly(this);

    private ${Self}(ManagerAccess manager) {
        super(manager, LAYOUT);
    }

<#include "parts/Factories.ftl">

<#if P.is("double")>
    /**
     * Adds an item, in amortised O(log n). A priority of -0.0 counts as 0.0.
     *
     * @throws IllegalArgumentException if the priority is NaN
     */
    public void add(${E} item, double priority) {
        if (Double.isNaN(priority)) {
            throw notANumber(item);
        }
        push(item, PriorityLayout.keyOf(priority));
    }

    /**
     * Adds an item whose priority is a whole number, which Java would otherwise round without a warning.
     *
     * @throws IllegalArgumentException if no {@code double} is exactly that number
     */
    public void add(${E} item, long priority) {
        add(item, exactly(priority, "Native${E.title}LongPriorityQueue"));
    }
<#else>
    /** Adds an item, in amortised O(log n). */
    public void add(${E} item, long priority) {
        push(item, priority);
    }
</#if>

    /** Takes the item with the lowest priority, in O(log n). */
    public ${E} removeFirst() {
        return ${narrow}pop();
    }

    /** The item that {@link #removeFirst} would take, in O(1). */
    public ${E} first() {
        return item(notEmpty(checkReadAll()), 0);
    }

    /** The lowest priority, in O(1). */
    public ${P} firstPriority() {
        return priority(notEmpty(checkReadAll()), 0);
    }

    /** The item at an index, in O(1). Index 0 is the first item, and the rest are not sorted. */
    public ${E} itemAt(int index) {
        return item(checkReadAt(index), index);
    }

    /** The priority of {@link #itemAt} that index, in O(1). */
    public ${P} priorityAt(int index) {
        return priority(checkReadAt(index), index);
    }

    /** Whether an item is in the queue, in O(n). */
    public boolean contains(${E} item) {
        return has(item);
    }

    /** Removes an item in O(n), and returns whether it was there. Of several, the one that is due soonest goes. */
    public boolean remove(${E} item) {
        return PriorityLayout.remove(checkStructural(), item);
    }

    /**
     * Removes the items that the filter accepts, in O(n), and returns how many went. The filter should look only at the
     * item that it is given. If it throws, those that it had accepted are gone.
     */
    public <C extends @Nullable Object> int removeIf(C context, ${E.title}Filter<C> filter) {
        return removeIf(this, context, filter, (queue, with, wanted, index) -> wanted.test(with, queue.itemAt(index)));
    }

    /** Visits the items by index, not by priority. The visitor may start other loops, but not add or remove. */
    public <C extends @Nullable Object> void forEach(C context, ${E.title}Visitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
<#assign visited = "item(h, i)">
<#include "parts/VisitEntries.ftl">
    }

    private static ${E} item(Header h, int index) {
        return ${narrow}PriorityLayout.item(h, index);
    }

    private static ${P} priority(Header h, int index) {
<#if P.is("double")>
        return PriorityLayout.priorityOf(PriorityLayout.key(h, index));
<#else>
        return PriorityLayout.key(h, index);
</#if>
    }

    @Override
    ${Self} twin() {
        return new ${Self}(manager);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
        text.append(itemAt(index)).append(" at ").append(priorityAt(index));
    }

    /** The reading methods of a {@link ${Self}}, with the same costs and checks. */
    public static final class ReadOnly {
        private final ${Self} view;

        private ReadOnly(${Self} view) {
            this.view = view;
        }

        /** The item with the lowest priority. */
        public ${E} first() {
            return view.first();
        }

        /** The lowest priority. */
        public ${P} firstPriority() {
            return view.firstPriority();
        }

        /** See {@link ${Self}#itemAt}. */
        public ${E} itemAt(int index) {
            return view.itemAt(index);
        }

        /** The priority of {@link #itemAt} that index. */
        public ${P} priorityAt(int index) {
            return view.priorityAt(index);
        }

        /** Whether an item is in the queue. */
        public boolean contains(${E} item) {
            return view.contains(item);
        }

        /** Visits the items by index, not by priority. */
        public <C extends @Nullable Object> void forEach(C context, ${E.title}Visitor<C> visitor) {
            view.forEach(context, visitor);
        }

<#include "parts/ReadOnlySize.ftl">
    }
}
</@javaFile>
</#list>
</#list>
