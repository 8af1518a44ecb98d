package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How many comparisons a sort with a comparator makes. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class ComparisonCountTest {
    private static final int COUNT = 512;
    private static final int N_LOG_N = COUNT * 9;
    private static final int START = 3;

    @Parameter
    boolean structs;

    private int comparisons;

    /** Sorts the numbers in a range that does not start at 0, and returns them. */
    private List<Integer> sort(int[] numbers, Comparator<Integer> order) {
        Comparator<Integer> counted = (a, b) -> {
            comparisons++;
            return order.compare(a, b);
        };
        try (MemoryManager memory = MemoryManager.builder().temp(1 << 16).build()) {
            NativeIntArray ints = NativeIntArray.allocate(memory.temp(), START + COUNT);
            NativeArray<DotView> dots = NativeArray.allocate(memory.temp(), DotView.TYPE, START + COUNT);
            for (int i = 0; i < COUNT; i++) {
                ints.set(START + i, numbers[i]);
                dots.values().setKey(START + i, (short) numbers[i]);
            }
            if (structs) {
                dots.sort(START, COUNT, counted, (by, view, a, b) -> by.compare((int) view.key(a), (int) view.key(b)));
            } else {
                ints.sort(START, COUNT, counted, Comparator::compare);
            }
            return IntStream.range(START, START + COUNT)
                    .mapToObj(i -> structs ? dots.values().key(i) : ints.get(i))
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"random", "rising", "falling", "equal"})
    void ordinaryInputTakesAboutNLogN(String pattern) {
        SplittableRandom random = new SplittableRandom(1);
        int[] numbers = IntStream.range(0, COUNT)
                .map(i -> switch (pattern) {
                    case "random" -> random.nextInt(10_000);
                    case "rising" -> i;
                    case "falling" -> -i;
                    default -> 0;
                })
                .toArray();

        assertThat(sort(numbers, Comparator.naturalOrder())).isSorted();

        assertThat(comparisons).isLessThan(pattern.equals("random") ? N_LOG_N * 23 / 20 : N_LOG_N * 9 / 10);
    }

    /** After McIlroy's "A Killer Adversary for Quicksort": each value is decided as late as possible, and a pivot is low. */
    @Test
    void anAdversaryCannotMakeItQuadratic() {
        int[] values = new int[COUNT];
        Arrays.fill(values, COUNT);
        int[] decided = {0};
        int[] candidate = {0};
        int[] indexes = IntStream.range(0, COUNT).toArray();
        sort(indexes, (a, b) -> {
            if (values[a] == COUNT && values[b] == COUNT) {
                values[a == candidate[0] ? a : b] = decided[0]++;
            }
            candidate[0] = values[a] == COUNT ? a : values[b] == COUNT ? b : candidate[0];
            return Integer.compare(values[a], values[b]);
        });
        assertThat(comparisons).isBetween(2 * N_LOG_N, 5 * N_LOG_N);

        // The quicksort has decided only the lowest values. Shuffling the rest gives the heapsort real work.
        SplittableRandom random = new SplittableRandom(2);
        Arrays.setAll(values, i -> values[i] < 60 ? values[i] : 60 + random.nextInt(10_000));
        comparisons = 0;

        assertThat(sort(values, Comparator.naturalOrder()))
                .containsExactlyElementsOf(IntStream.of(values).sorted().boxed().toList());
        assertThat(comparisons).isBetween(2 * N_LOG_N, 5 * N_LOG_N);
    }
}
