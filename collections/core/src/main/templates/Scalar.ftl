<#assign scalars = types.of("byte", "short", "char", "int", "long", "float", "double")>
<#function width E><#return E.is("char")?then("Character", E.box) + ".BYTES"></#function>
<#-- A char is stored as a short. -->
<#function stored E><#return E.is("char")?then("Short", E.title)></#function>
<#function loaded E><#return E.is("char")?then("(char) ", "")></#function>
<#function value E><#return E.is("char")?then("(short) value", "value")></#function>
<@javaFile name="Scalar">
package dev.noalloc.collections;

import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import java.util.Objects;

/**
 * Where the primitives of a struct lie, and the short path to them. It is for generated views, and is not API.
 *
 * <p>Each place is a record, because the JIT compiler folds the fields of a constant record. It is checked once, when it
 * is made. Its key stands for its stride, so a place of another struct fails the test that every access makes anyway.
 */
public final class Scalar {
    private Scalar() {}
<#list scalars as E>

    /** A {@code ${E}} at an offset of an element. */
    public record Of${E.title}(long stride, long offset, long key) {
        /** Refuses a place that is outside the element. */
        public Of${E.title} {
            check(stride, offset, ${width(E)}, key);
        }

        /** The form that generated code calls. */
        public Of${E.title}(int stride, int offset) {
            this(stride, offset, keyOf(stride));
        }
    }
</#list>

    static long keyOf(long stride) {
        return stride * Gate.UNIT;
    }

    private static void check(long stride, long offset, int bytes, long key) {
        if (offset < 0 || stride != (int) stride || offset > stride - bytes || key != keyOf(stride)) {
            throw new IllegalArgumentException(
                    bytes + " bytes at offset " + offset + " are not inside a struct of " + stride + " bytes");
        }
    }

    /**
     * The part of a {@link StructView} that reads and writes primitives. A {@code shift} is added to the place's offset,
     * to choose an item of an array. The plain forms are for elements that lie in order from the start of their block,
     * and the indirect ones are for a queue and for a map's keys.
     */
    /*
     * The JIT compiler inlines at most 8,000 bytes of bytecode into one method. An access to a field takes about 115 in
     * all. A read saves five by spelling out Header.checkRead, and a write saves three by returning from inside its try.
     * A failed check leaves compiled code, so the catch costs nothing.
     */
    @SuppressWarnings("NullAway.Init") // its container sets the header before anyone else sees it
    public abstract static class Accessors {
        Header header;

        /** The container's key, with the struct's stride, and with whether this view is read-only. */
        long key;

        Accessors() {}

        abstract RuntimeException readRefusal(int index);

        abstract RuntimeException writeRefusal(int index);

        /** Where in the block a checked element starts, however the container lays its elements out. */
        abstract long at(Header h, int index, long stride);
<#list scalars as E>

        /** Reads a field. */
        protected final ${E} read${E.title}(int index, Of${E.title} field) {
            try {
                Header h = header;
                Objects.checkIndex(
                        (h.key ^ key ^ field.key) | (h.gate.key ^ Thread.currentThread().threadId() * h.threadUnit),
                        Gate.READ);
                Objects.checkIndex(index - h.from, h.length);
                return ${loaded(E)}h.load${stored(E)}(index * field.stride + field.offset);
            } catch (IndexOutOfBoundsException e) {
                throw readRefusal(index);
            }
        }

        /** Writes a field. */
        protected final void write${E.title}(int index, Of${E.title} field, ${E} value) {
            try {
                header.checkWrite(key ^ field.key, index)
                        .store${stored(E)}(index * field.stride + field.offset, ${value(E)});
                return;
            } catch (IndexOutOfBoundsException e) {
                throw writeRefusal(index);
            }
        }
<#list ["", "Indirect"] as way>
<#assign start = (way == "")?then("index * field.stride", "at(h, index, field.stride)")>
<#assign offset = "Objects.checkIndex(field.offset + shift, field.stride - (${width(E)} - 1))">

        /** Reads a field, or an item of one. */
        protected final ${E} read${way}${E.title}(int index, Of${E.title} field, int shift) {
            Header h = reading(index, field.key);
            return ${loaded(E)}h.${(way == "")?then("load", "get")}${stored(E)}(${start} + ${offset});
        }

        /** Writes a field, or an item of one. */
        protected final void write${way}${E.title}(int index, Of${E.title} field, int shift, ${E} value) {
            Header h = writing(index, field.key);
            h.${(way == "")?then("store", "set")}${stored(E)}(${start} + ${offset}, ${value(E)});
        }
<#if E.is("int")>

        /** Reads the size of a bounded list that is about to change. That takes the right to write, and not to read. */
        protected final int peek${way}Int(int index, OfInt field, int shift) {
            Header h = writing(index, field.key);
            return h.${(way == "")?then("load", "get")}Int(${start} + ${offset});
        }
</#if>
</#list>
</#list>
<#list {"reading": "read", "writing": "write"} as method, verb>

        final Header ${method}(int index, long strideKey) {
            try {
                return header.check${verb?cap_first}(key ^ strideKey, index);
            } catch (IndexOutOfBoundsException e) {
                throw ${verb}Refusal(index);
            }
        }
</#list>
    }
}
</@javaFile>
