<#list types.of("float", "double") as E>
<#if E.is("float")>
<#assign bits = "int">
<#assign bitsTitle = "Int">
<#assign bitsBox = "Integer">
<#else>
<#assign bits = "long">
<#assign bitsTitle = "Long">
<#assign bitsBox = "Long">
</#if>
<@javaFile name="${E.title}Sort">
package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.SortScratch;
import org.jspecify.annotations.Nullable;

/** Sorts {@code ${E}}s into the order of {@link ${E.box}#compare}, as the {@code ${bits}}s that have the same order. */
final class ${E.title}Sort {
    static final int RADIX_SIZE = ${bitsTitle}Sort.RADIX_SIZE;

    private ${E.title}Sort() {}

    static void sort(Header h, int base, int count, @Nullable SortScratch scratch) {
        int end = moveNaNsLast(h, base, base + count);
        flipNegatives(h, base, end);
        ${bitsTitle}Sort.sort(h, base, end - base, scratch);
        flipNegatives(h, base, end);
    }

    /** Returns where the NaNs start. */
    private static int moveNaNsLast(Header h, int start, int end) {
        int firstNaN = end;
        for (int i = end - 1; i >= start; i--) {
            if (${E.box}.isNaN(h.get${E.title}((long) i * ${E.box}.BYTES))) {
                Element.${E.upper}.swap(h, i, --firstNaN);
            }
        }
        return firstNaN;
    }

    /** Among negative numbers, larger bits mean a smaller value. Inverting all but the sign turns that round. */
    private static void flipNegatives(Header h, int start, int end) {
        for (int i = start; i < end; i++) {
            long at = (long) i * ${E.box}.BYTES;
            ${bits} bits = h.get${bitsTitle}(at);
            h.set${bitsTitle}(at, bits ^ (bits >> (${bitsBox}.SIZE - 1) >>> 1));
        }
    }
}
</@javaFile>
</#list>
