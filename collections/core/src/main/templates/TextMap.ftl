<#assign className = "NativeTextLongMap">
<#assign selfType = className>
<#assign kind = "map">
<#assign capacityUnit = "keys">
<#include "parts/NoTypeParameters.ftl">
<#-- Each way to pass a key: its parameters, the same as arguments, and what the untyped methods take. -->
<#assign keyForms = [{
    "parameters": "CharSequence key", "arguments": "key", "untyped": "Objects.requireNonNull(key, \"key\"), 0, CHARS"}]>
<#list ["byte[]", "ByteBuffer", "MemorySegment", "NativeByteArray", "NativeByteList"] as source>
<#assign keyForms += [{
    "parameters": "${source} key, ${(source == 'MemorySegment')?then('long', 'int')} offset, int length",
    "arguments": "key, offset, length",
    "untyped": "checked(key, offset, length), offset, length"}]>
</#list>
<#-- Writes one method for each form of key. The first gets the Javadoc, and the others point to it. -->
<#macro overloads returns name doc more="" delegate=false>
<#local moreTypes = more?has_content?then(", long", "")>
<#list keyForms as form>
    /** <#if form?is_first>${doc}<#else>As {@link #${name}(CharSequence${moreTypes})}, for a range of bytes.</#if> */
    public ${returns} ${name}(${form.parameters}${more?has_content?then(", long " + more, "")}) {
        ${(returns == "void")?then("", "return ")}<#if delegate>view.${name}(${form.arguments}<#else>${name}Any(${form.untyped}</#if>${more?has_content?then(", " + more, "")});
    }

</#list>
</#macro>
<#macro searches delegate>
<@overloads "int" "indexOf" "The index of a key, or -1. It holds until the next removal." "" delegate/>
<@overloads "boolean" "containsKey" "Whether the key is there." "" delegate/>
<@overloads "long" "get" "The value of a key, or throws {@link java.util.NoSuchElementException}." "" delegate/>
<@overloads "long" "getOrDefault" "The value of a key, or {@code fallback} if it is absent." "fallback" delegate/>
</#macro>
<@javaFile name="${className}">
package dev.noalloc.collections;

import static dev.noalloc.collections.internal.layout.TextEntries.CHARS;

import dev.noalloc.collections.internal.Utf8;
import dev.noalloc.collections.internal.layout.TextArea;
import dev.noalloc.collections.internal.layout.TextEntries;
import dev.noalloc.collections.internal.layout.TextMapLayout;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A map from text to {@code long} values, off the Java heap. It copies each key that it adds. {@link AbstractNativeTextMap} says
 * what room they take, {@link HashCollection} gives the order, and {@link NativeCollection} the checks.
 *
 * <p>A key is a {@link CharSequence}, which stands for its UTF-8, or a range of any bytes. A range of a {@code ByteBuffer} counts
 * from its start and ends within its limit, and the position is neither used nor moved. A text with an unpaired surrogate is never
 * found, and adding it throws {@link IllegalArgumentException}. Each operation takes expected time in proportion to the key's length.
 */
public final class ${className} extends AbstractNativeTextMap {
    private static final TextMapLayout LAYOUT = new TextMapLayout();
    private static final long TEXT_BYTES_PER_KEY = 32;

    private final ReadOnly readOnly = new ReadOnly(this);

    private ${className}(ManagerAccess manager) {
        super(manager, LAYOUT);
    }

<#assign extraBytes = ", Math.clamp(capacity * TEXT_BYTES_PER_KEY, 0, TextArea.MAX_BYTES)">
<#include "parts/Factories.ftl">

    /** A new view, on which it has called {@link #create(Heap, int, int)}. Allocates the view. */
    public static ${className} allocate(Heap heap, int capacity, int textCapacity) {
        ${className} view = new ${className}(managerOf(heap));
        view.create(heap, capacity, textCapacity);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static ${className} root(Heap heap, String name, int capacity, int textCapacity) {
        Checks.notNegative(textCapacity, "the text capacity");
        return Root.open(new ${className}(managerOf(heap)), heap, name, capacity, textCapacity);
    }

    /** As {@link #create(Heap, int)}, with that {@link #textCapacity} in place of 32 bytes for each key. */
    public void create(Heap heap, int capacity, int textCapacity) {
        Checks.notNegative(textCapacity, "the text capacity");
        open(heap, capacity, textCapacity);
    }

    /** The value at an index, in O(1). */
    public long valueAt(int index) {
        return load(checkReadAt(index), index);
    }

    /** Overwrites the value at an index, in O(1). */
    public void setValueAt(int index, long value) {
        store(checkWriteAt(index), index, value);
    }

<@searches false/>
<@overloads "void" "add" "Adds an entry, or throws {@link IllegalArgumentException} if the key is there already." "value"/>
<@overloads "boolean" "tryAdd" "Adds an entry; false, with nothing changed, if the key is there already." "value"/>
<@overloads "void" "set" "Overwrites the value of a key, or throws {@link java.util.NoSuchElementException}." "value"/>
<@overloads "void" "put" "Overwrites the value of a key, or adds the entry." "value"/>
<@overloads "long" "getOrAdd" "The value of a key, which is first added with {@code initial} if it is absent." "initial"/>
<@overloads "long" "addTo" "Adds to the value of a key, or puts {@code amount} if it is absent. Returns the new value." "amount"/>
<@overloads "boolean" "remove" "Removes a key by moving the last entry into its place; false if it is absent."/>
    /** Puts each entry of {@code source}, in its order, or none if there is no room for all. */
    public void putAll(${className} source) {
        Header h = checkStructural();
        Header from = Objects.requireNonNull(source, "source").checkReadAll();
        int missing = 0;
        long textBytes = 0;
        for (int i = 0; i < from.length(); i++) {
            int length = TextEntries.keyLength(from, i);
            if (find(h, from, TextEntries.keyAt(from, i), length) < 0) {
                missing++;
                textBytes += TextEntries.areaBytes(length);
            }
        }
        makeRoom(h, missing, textBytes);
        for (int i = 0; i < from.length(); i++) {
            putAny(from, TextEntries.keyAt(from, i), TextEntries.keyLength(from, i), load(from, i));
        }
    }

    /**
     * Visits the entries by index, at which {@link #appendKey} has their keys. The visitor may search, set values and start
     * other loops, but not add or remove.
     */
    public <C extends @Nullable Object> void forEach(C context, Visitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
<#assign visited = "i, load(h, i)">
<#include "parts/VisitEntries.ftl">
    }

    /** Tests each entry once, removes those that the filter accepts, and returns how many went. If it throws, they are gone. */
    public <C extends @Nullable Object> int removeIf(C context, Filter<C> filter) {
        return removeIf(this, context, filter, (map, with, wanted, i) -> wanted.test(with, i, map.valueAt(i)));
    }

    /** A live view for {@code java.util} code, for a map whose keys are all UTF-8. It allocates, as does its use. */
    public Map<String, Long> asMap() {
        BoxedKeys<String> keys = new BoxedKeys<>(this, String.class, this::keyAt, this::indexOf, null) {
            @Override
            void makeRoomFor(List<String> wanted) {
                List<String> missing = wanted.stream().filter(key -> !containsKey(key)).distinct().toList();
                long textBytes = missing.stream().mapToLong(key -> TextEntries.areaBytes(Utf8.length(key))).sum();
                if (!missing.isEmpty()) {
                    makeRoom(checkStructural(), missing.size(), textBytes);
                }
            }
        };
        return new BoxedMap<>(keys, this::valueAt, this::put, value -> {});
    }

    @Override
    ${className} twin() {
        return new ${className}(manager);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
        appendKey(index, text).append('=').append(valueAt(index));
    }

    // Each operation once, for a key in the form that find takes.

    private int indexOfAny(Object key, long at, int length) {
        return find(checkReadAll(), key, at, length);
    }

    private boolean containsKeyAny(Object key, long at, int length) {
        return indexOfAny(key, at, length) >= 0;
    }

    private long getAny(Object key, long at, int length) {
        Header h = checkReadAll();
        return load(h, indexOrThrow(h, key, at, length));
    }

    private long getOrDefaultAny(Object key, long at, int length, long fallback) {
        Header h = checkReadAll();
        int index = find(h, key, at, length);
        return index < 0 ? fallback : load(h, index);
    }

    private void addAny(Object key, long at, int length, long value) {
        if (!tryAddAny(key, at, length, value)) {
            throw duplicate(live(), describe(key, at, length));
        }
    }

    private boolean tryAddAny(Object key, long at, int length, long value) {
        Header h = checkStructural();
        boolean absent = find(h, key, at, length) < 0;
        if (absent) {
            insert(h, key, at, length, value);
        }
        return absent;
    }

    private void setAny(Object key, long at, int length, long value) {
        Header h = checkWriteAll();
        store(h, indexOrThrow(h, key, at, length), value);
    }

    private void putAny(Object key, long at, int length, long value) {
        Header h = checkWriteAll();
        int index = find(h, key, at, length);
        if (index < 0) {
            insert(h, key, at, length, value);
        } else {
            store(h, index, value);
        }
    }

    private long getOrAddAny(Object key, long at, int length, long initial) {
        Header h = checkReadWrite();
        int index = find(h, key, at, length);
        if (index >= 0) {
            return load(h, index);
        }
        insert(h, key, at, length, initial);
        return initial;
    }

    private long addToAny(Object key, long at, int length, long amount) {
        Header h = checkReadWrite();
        int index = find(h, key, at, length);
        if (index < 0) {
            insert(h, key, at, length, amount);
            return amount;
        }
        long sum = load(h, index) + amount;
        store(h, index, sum);
        return sum;
    }

    private boolean removeAny(Object key, long at, int length) {
        Header h = checkStructural();
        int index = find(h, key, at, length);
        if (index >= 0) {
            LAYOUT.removeAt(h, index);
        }
        return index >= 0;
    }

    private static long load(Header h, int index) {
        return h.getLong(TextEntries.valueAt(index));
    }

    private static void store(Header h, int index, long value) {
        h.setLong(TextEntries.valueAt(index), value);
    }
<#list {"byte[]": ["array", "length"], "ByteBuffer": ["buffer", "limit()"], "MemorySegment": ["segment", "byteSize()"]} as source, words>

    private static Object checked(${source} key, long offset, int length) {
        BulkCopy.check("key's ${words[0]}", offset, length, Objects.requireNonNull(key, "key").${words[1]});
        return key;
    }
</#list>

    private static Object checked(NativeCollection key, int offset, int length) {
        return Objects.requireNonNull(key, "key").checkReadRange(offset, length);
    }

<#assign entryParameters = "int index, long value">
<#include "parts/EntryCallbacks.ftl">

    /** The reading methods of a {@link ${className}}, with the same costs and checks. */
    public static final class ReadOnly {
        private final ${className} view;

        private ReadOnly(${className} view) {
            this.view = view;
        }

<#assign methods><@searches true/></#assign>
${methods?replace("(?m)^(?=.)", "    ", "r")}<#rt>
        /** The key at an index. Allocates it. */
        public String keyAt(int index) {
            return view.keyAt(index);
        }

        /** Appends the key at an index, and returns {@code target}. */
        public StringBuilder appendKey(int index, StringBuilder target) {
            return view.appendKey(index, target);
        }

        /** How many bytes the key at an index has. */
        public int keyLength(int index) {
            return view.keyLength(index);
        }

        /** Copies the bytes of the key at an index, and returns how many they are. */
        public int copyKeyTo(int index, byte[] target, int offset) {
            return view.copyKeyTo(index, target, offset);
        }

        /** The value at an index. */
        public long valueAt(int index) {
            return view.valueAt(index);
        }

        /** Visits the entries by index. */
        public <C extends @Nullable Object> void forEach(C context, Visitor<C> visitor) {
            view.forEach(context, visitor);
        }

        /** An unmodifiable {@link ${className}#asMap}. It allocates, as does its use. */
        public Map<String, Long> asMap() {
            return java.util.Collections.unmodifiableMap(view.asMap());
        }

<#include "parts/ReadOnlySize.ftl">
    }
}
</@javaFile>
