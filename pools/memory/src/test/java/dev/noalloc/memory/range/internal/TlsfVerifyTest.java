package dev.noalloc.memory.range.internal;

import static dev.noalloc.memory.range.internal.Tlsf.NONE;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

/** Breaks one invariant at a time. */
class TlsfVerifyTest extends TlsfFixture {
    private final TlsfLoader loader = new TlsfLoader(ranges);

    @Test
    void findsNeighboursThatDisagree() {
        addSpan(0, 30);
        int[] r = carve(10, 10, 10);
        ranges.join(r[0], r[2]);

        assertFault("neighbouring ranges disagree (at 10)");
    }

    @Test
    void findsAnEmptyFreeRange() {
        addSpan(5, 0);

        assertFault("a free range is empty (at 5)");
    }

    @Test
    void findsAUsedRangeThatIsAllPadding() {
        loader.addUsed(1, 16);
        loader.endSpan(16);

        assertFault("a used range is empty (at 1)");
    }

    @Test
    void findsFreeRangesThatTouch() {
        addSpan(0, 20);
        ranges.enterBin(take(10, 1));

        assertFault("two free ranges were not merged (at 0)");
    }

    @Test
    void findsASpareRowInUse() {
        int span = addSpan(0, 10);
        ranges.removeSpan(span);
        isolate(span);

        assertFault("the count of spare rows is wrong");
    }

    @Test
    void findsAFreeRangeThatWasNeverCounted() {
        loader.addFree(0);
        loader.endSpan(10);

        assertFault("the count of free ranges is wrong");
    }

    @Test
    void findsABinWhoseLinksDisagree() {
        int span = addSpan(0, 10);
        ranges.set(ranges.above(span), Tlsf.STATE, span);

        assertFault("a bin's links disagree");
    }

    @Test
    void findsABinThatWasCutShort() {
        addSpan(0, 10);
        addSpan(10, 10);
        ranges.set(ranges.firstFree(), Tlsf.USER, NONE);

        assertFault("free ranges are missing from the bins");
    }

    @Test
    void findsAFreeRangeThatOutgrewItsBin() {
        widenAHoleUncounted(100);

        assertFault("a free range is in the wrong bin");
    }

    @Test
    void findsAFreeRangeThatGrewWithinItsBin() {
        widenAHoleUncounted(1);

        assertFault("the count of free bytes is wrong");
    }

    private void widenAHoleUncounted(long bytes) {
        addSpan(0, 2000);
        int[] r = carve(-1000, bytes, 1);
        ranges.join(r[0], r[2]);
        isolate(r[1]);
    }

    /** Makes a row the sentinel of a ring of its own, which is no fault in itself. */
    private void isolate(int row) {
        ranges.join(row, row);
        ranges.set(row, Tlsf.STATE, Tlsf.SENTINEL);
    }

    private void assertFault(String fault) {
        assertThatIllegalStateException().isThrownBy(ranges::verify).withMessageContaining(fault);
    }
}
