package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SortScratchTest {
    private static final int LARGE = SortScratch.KEPT_LENGTH + 1;

    private final SortScratch scratch = new SortScratch();

    @Test
    void aListThatGrowsByOneSeldomNeedsNewArrays() {
        Set<Object> keys = new HashSet<>();
        Set<Object> ints = new HashSet<>();
        for (int length = 1; length <= 4 * SortScratch.KEPT_LENGTH; length++) {
            keys.add(scratch.keyed(length).keys);
            ints.add(scratch.ints(Math.min(length, SortScratch.KEPT_LENGTH)).values);
        }
        assertThat(keys.size()).isLessThan(25);
        assertThat(ints.size()).isLessThan(18);
    }

    @Test
    void largeArraysThatAreInUseOutliveCollectionsAndShorterSorts() {
        WeakReference<SortScratch.Longs> first = new WeakReference<>(scratch.keyed(LARGE));
        for (int frame = 0; frame < 2; frame++) {
            scratch.keyed(10);
            System.gc();
            assertThat(scratch.keyed(LARGE)).isSameAs(first.get());
        }
    }

    @Test
    void aShorterSortAfterALargeOneNeedsNothingNewAndLeavesTheLargeArraysAlone() {
        SortScratch.Longs large = scratch.keyed(LARGE);
        SortScratch.Longs small = scratch.keyed(1);

        assertThat(small).isNotSameAs(large);
        assertThat(small.keys.length).isEqualTo(SortScratch.KEPT_LENGTH);
        assertThat(large.keys.length).isGreaterThanOrEqualTo(LARGE);
    }
}
