package dev.noalloc.cost;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.instrumented.InstrumentingLoader.Suite;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/** Shows that the check can fail, for each kind of step and for each order of growth. */
final class FalseClaims implements Suite {
    @Override
    public Stream<DynamicNode> get() {
        return Stream.of(
                        CollectionCosts.intLists()
                                .constant("a loop", (f, i) -> f.it.indexOf(-1))
                                .constant("a copy in native memory", (f, i) -> f.it.removeAt(0))
                                .constant("a new array", (f, i) -> f.it.toArray())
                                .constant("a binary search", (f, i) -> f.it.binarySearch(-1))
                                .amortised(
                                        "a search in each call", (f, i) -> f.it.indexOf(i < 50 ? -1 : f.it.get(i / 8)))
                                .logarithmic("a linear search", (f, i) -> f.it.contains(-1))
                                .linear("a sort", f -> f.it.sort(f, (context, a, b) -> Integer.compare(a, b)))
                                .linearithmic("removing each from the front", f -> {
                                    while (!f.it.isEmpty()) {
                                        f.it.removeAt(0);
                                    }
                                })
                                .constant("a call that misses the product", (f, i) -> {}),
                        IntrusiveCosts.longMaps()
                                .constant("a copy of a table", (f, i) -> f.it.ensureCapacity(4 * f.size)))
                .flatMap(table -> table.rows().stream())
                .map(row -> DynamicTest.dynamicTest(
                        "not " + row.getDisplayName(),
                        () -> assertThatThrownBy(row.getExecutable()::execute, "%s", row.getDisplayName())
                                .isInstanceOf(AssertionError.class)
                                .hasMessageContaining("but took")));
    }
}
