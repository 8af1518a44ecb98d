<#list types.of("int", "long") as K>
<#list types.of("int", "long") as V>
<#assign className = "Native${K.title}${V.title}MultiMap">
<#assign selfType = className>
<#assign kind = "multimap">
<#assign capacityUnit = "pairs">
<#include "parts/NoTypeParameters.ftl">
<@javaFile name="${className}">
package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.MultiMapLayout;
import dev.noalloc.collections.internal.layout.Pairs;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Any number of {@code ${V}} values for each {@code ${K}} key, off the Java heap. The same pair may be there several times.
 * {@link HashCollection} gives the indexes and the costs, and {@link NativeCollection} the checks.
 *
 * {@snippet :
 * for (int at = grid.first(cell); at >= 0; at = grid.next(at)) {
 *     visit(grid.valueAt(at));
 * }
 * }
 */
public final class ${className} extends AbstractNativeMultiMap {
    private static final MultiMapLayout LAYOUT = new MultiMapLayout(Element.${K.upper}, Element.${V.upper});
    private static final Pairs PAIRS = LAYOUT.pairs;

    private final ReadOnly readOnly = new ReadOnly(this);

    private ${className}(ManagerAccess manager) {
        super(manager, LAYOUT);
    }

<#include "parts/Factories.ftl">

    /** Adds a pair after the others of its key, in expected O(1), and returns its index. */
    public int add(${K} key, ${V} value) {
        Header h = append();
        int index = h.length();
        h.set${V.title}(PAIRS.valueAt(index), value);
        h.set${K.title}(PAIRS.keyAt(index), key);
        if (MultiMapLayout.isIndexed(h)) {
            PAIRS.link(h, index, key);
        } else {
            PAIRS.leaveUnlinked(h, index);
        }
        h.length++;
        return index;
    }

    /** How many values a key has, in expected O(1). */
    public int count(${K} key) {
        return PAIRS.count(checkReadAll(), key);
    }

    /** Whether the key has a value. */
    public boolean containsKey(${K} key) {
        return first(key) >= 0;
    }

    /** The index of the earliest such pair, or -1. It takes a step for each value of the key. */
    public int indexOf(${K} key, ${V} value) {
        return PAIRS.indexOf(checkReadAll(), key, value);
    }

    /** Whether {@link #indexOf} finds the pair. */
    public boolean contains(${K} key, ${V} value) {
        return indexOf(key, value) >= 0;
    }

    /** The index of a key's earliest pair, or -1, in expected O(1). It holds until the next removal. */
    public int first(${K} key) {
        return PAIRS.first(checkReadAll(), key);
    }

    /** The index of the pair that came next for the same key, or -1, in O(1). */
    public int next(int index) {
        return PAIRS.next(checkReadAt(index), index);
    }

    /** The key at an index, in O(1). */
    public ${K} keyAt(int index) {
        return checkReadAt(index).load${K.title}(PAIRS.keyAt(index));
    }

    /** The value at an index, in O(1). */
    public ${V} valueAt(int index) {
        return checkReadAt(index).load${V.title}(PAIRS.valueAt(index));
    }

    /** Overwrites the value at an index, in O(1). */
    public void setValueAt(int index, ${V} value) {
        checkWriteAt(index).set${V.title}(PAIRS.valueAt(index), value);
    }

    /** Removes the pair that {@link #indexOf} finds, by moving the last pair into its place; false if there is none. */
    public boolean remove(${K} key, ${V} value) {
        Header h = checkStructural();
        int index = PAIRS.indexOf(h, key, value);
        if (index >= 0) {
            PAIRS.removeAt(h, index);
        }
        return index >= 0;
    }

    /** Removes every pair of a key, each in expected O(1), and returns how many there were. */
    public int removeAll(${K} key) {
        return PAIRS.removeAll(checkStructural(), key);
    }

    /** Visits a key's values in order of arrival. The visitor may search, set values and start other loops, but not add or remove. */
    public <C extends @Nullable Object> void forEachValue(${K} key, C context, ${V.title}Visitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        Header h = enterLoop();
        long stamp = h.stamp;
        try {
            for (int i = PAIRS.first(h, key), length = h.length(); i >= 0; i = next(i)) {
                visitor.visit(context, valueAt(i));
                checkLoop(h, stamp, length);
            }
        } finally {
            exitLoop(h);
        }
    }

    /** Visits all pairs by index, under the rules of {@link #forEachValue}. */
    public <C extends @Nullable Object> void forEach(C context, Visitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
<#assign visited = "keyAt(i), valueAt(i)">
<#include "parts/VisitEntries.ftl">
    }

    /**
     * Tests each pair once, removes those that the filter accepts, and returns how many went. If the filter throws, those
     * that it had accepted are gone.
     */
    public <C extends @Nullable Object> int removeIf(C context, Filter<C> filter) {
        return removeIf(this, context, filter, (map, with, wanted, i) -> wanted.test(with, map.keyAt(i), map.valueAt(i)));
    }

    @Override
    ${className} twin() {
        return new ${className}(manager);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
        text.append(keyAt(index)).append('=').append(valueAt(index));
    }

<#assign entryParameters = "${K} key, ${V} value">
<#include "parts/EntryCallbacks.ftl">

    /** The reading methods of a {@link ${className}}, with the same costs and checks. */
    public static final class ReadOnly {
        private final ${className} view;

        private ReadOnly(${className} view) {
            this.view = view;
        }

        /** How many values a key has. */
        public int count(${K} key) {
            return view.count(key);
        }

        /** Whether the key has a value. */
        public boolean containsKey(${K} key) {
            return view.containsKey(key);
        }

        /** The index of the earliest such pair, or -1. */
        public int indexOf(${K} key, ${V} value) {
            return view.indexOf(key, value);
        }

        /** Whether {@link #indexOf} finds the pair. */
        public boolean contains(${K} key, ${V} value) {
            return view.contains(key, value);
        }

        /** The index of a key's earliest pair, or -1. */
        public int first(${K} key) {
            return view.first(key);
        }

        /** The index of the pair that came next for the same key, or -1. */
        public int next(int index) {
            return view.next(index);
        }

        /** The key at an index. */
        public ${K} keyAt(int index) {
            return view.keyAt(index);
        }

        /** The value at an index. */
        public ${V} valueAt(int index) {
            return view.valueAt(index);
        }

        /** Visits a key's values in order of arrival. */
        public <C extends @Nullable Object> void forEachValue(${K} key, C context, ${V.title}Visitor<C> visitor) {
            view.forEachValue(key, context, visitor);
        }

        /** Visits all pairs by index. */
        public <C extends @Nullable Object> void forEach(C context, Visitor<C> visitor) {
            view.forEach(context, visitor);
        }

<#include "parts/ReadOnlySize.ftl">
    }
}
</@javaFile>
</#list>
</#list>
