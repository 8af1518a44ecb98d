<#list types.of("int", "long") as E>
<@javaFile name="${E.title}Radix">
package dev.noalloc.collections;

import dev.noalloc.memory.internal.SortScratch;
import java.util.Arrays;

/**
 * A stable radix sort of {@code ${E}}s in Java arrays, by some bits of their distance from a minimum. It takes at most
 * three digits, lowest first. Where the values have more bits, few agree in all three, and the caller sorts those again.
 */
final class ${E.title}Radix {
    private static final int MOST_DIGITS = 3;

    private ${E.title}Radix() {}

    /** How many bits one sort of so many values takes at most. */
    static int mostBits(int count) {
        return MOST_DIGITS * digitBits(count);
    }

    /** With more counts than values, clearing and summing the counts would take most of the time. */
    private static int digitBits(int count) {
        return Math.min(SortScratch.DIGIT_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(count));
    }

    /**
     * Sorts a range of at least two values by the bits of {@code value - min} from {@code lowBit} to just before
     * {@code highBit}. The bits above those must be 0. Returns whichever of the two arrays has the result.
     */
    static ${E}[] sort(${E}[] values, ${E}[] spare, int from, int to, ${E} min, int lowBit, int highBit, int[] counts) {
        int digits = Math.ceilDiv(highBit - lowBit, digitBits(to - from));
        int width = Math.ceilDiv(highBit - lowBit, digits);
        int mask = (1 << width) - 1;
        ${E}[] source = values;
        ${E}[] target = spare;
        for (int shift = lowBit; shift < highBit; shift += width) {
            count(source, from, to, min, shift, mask, counts);
            boolean allAgree = counts[digit(source[from], min, shift, mask)] == to - from;
            if (!allAgree) {
                countsToStarts(counts, mask, from);
                distribute(source, target, from, to, min, shift, mask, counts);
                ${E}[] filled = target;
                target = source;
                source = filled;
            }
        }
        return source;
    }

    private static void count(${E}[] source, int from, int to, ${E} min, int shift, int mask, int[] counts) {
        Arrays.fill(counts, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            counts[digit(source[i], min, shift, mask)]++;
        }
    }

    private static void countsToStarts(int[] counts, int mask, int from) {
        int start = from;
        for (int digit = 0; digit <= mask; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
    }

    private static void distribute(
            ${E}[] source, ${E}[] target, int from, int to, ${E} min, int shift, int mask, int[] starts) {
        for (int i = from; i < to; i++) {
            ${E} value = source[i];
            target[starts[digit(value, min, shift, mask)]++] = value;
        }
    }

    private static int digit(${E} value, ${E} min, int shift, int mask) {
        return <#if E.is("long")>(int) </#if>((value - min) >>> shift) & mask;
    }
}
</@javaFile>
</#list>
