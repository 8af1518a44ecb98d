package dev.noalloc.collections.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.collections.contract.AnyContainer.LoopBody;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LoopContractTest extends Fixture {
    static List<Class<?>> types() throws Exception {
        return AnyContainer.typesMatching("(?!NativeBitSet).*");
    }

    static List<Class<?>> growableTypes() throws Exception {
        return AnyContainer.typesMatching("(?!NativeBitSet|.*Array).*");
    }

    @ParameterizedTest
    @MethodSource("types")
    void forEachVisitsEveryEntryOnceAndThenAllowsChanges(Class<?> type) {
        AnyContainer container = holding(type, 3, 1, 2);
        List<Integer> seen = new ArrayList<>();

        container.call("forEach", new LoopBody(seen::addAll));

        assertThat(seen).isEqualTo(container.is(".*Map") ? List.of(3, 13, 1, 11, 2, 12) : List.of(3, 1, 2));
        container.collection.close();
    }

    @ParameterizedTest
    @MethodSource("types")
    void forEachNoticesThatItsViewWasPointedElsewhere(Class<?> type) {
        assertNoticesRebinding(type, "forEach");
    }

    @ParameterizedTest
    @MethodSource("growableTypes")
    void removeIfNoticesThatItsViewWasPointedElsewhere(Class<?> type) {
        assertNoticesRebinding(type, "removeIf");
    }

    private void assertNoticesRebinding(Class<?> type, String loop) {
        AnyContainer container = holding(type, 1);
        long other = holding(type, 2).collection.handle();
        LoopBody rebind = new LoopBody(items -> {
            container.collection.bind(other);
            return false;
        });

        assertThatIllegalStateException().isThrownBy(() -> container.call(loop, rebind));
    }

    @ParameterizedTest
    @MethodSource("growableTypes")
    void removeIfRemovesWhatItAcceptsAndCountsIt(Class<?> type) {
        AnyContainer container = holding(type, 1, 2, 4, 3, 6, 5);

        int removed = container.number("removeIf", new LoopBody(items -> items.getLast() % 2 == 0));

        assertThat(removed).isEqualTo(3);
        List<Integer> left = new ArrayList<>();
        container.call("forEach", new LoopBody(items -> left.add(items.getFirst())));
        assertThat(left).containsExactlyInAnyOrder(1, 3, 5);
        if (container.is("(?!.*Priority).*(List|Queue)")) {
            assertThat(left).isSorted();
        }
    }

    @ParameterizedTest
    @MethodSource("growableTypes")
    void clearEmptiesAndGrowthCanBeTurnedOff(Class<?> type) {
        AnyContainer container = holding(type, 1, 2);
        GrowableCollection collection = (GrowableCollection) container.collection;
        assertThat(collection.isEmpty()).isFalse();
        assertThat(collection.isGrowable()).isTrue();

        container.call("clear");
        collection.setGrowable(false);

        assertThat(collection.isEmpty()).isTrue();
        assertThat(collection.isGrowable()).isFalse();
        assertThatIllegalArgumentException().isThrownBy(() -> collection.ensureCapacity(-1));
    }
}
