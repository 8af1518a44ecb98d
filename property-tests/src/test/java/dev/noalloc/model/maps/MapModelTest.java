package dev.noalloc.model.maps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.HashCollection;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Maps and sets agree with a {@code HashMap} on contents, and with a list that removes by swapping back on order. */
class MapModelTest {
    enum Action {
        TRY_ADD,
        ADD_TO,
        REMOVE,
        REMOVE_AT,
        REMOVE_IF,
        CLEAR,
        TRIM,
        RESERVE,
        RESEED,
        COMPACT
    }

    record Step(Action action, int key, int value) {}

    @Provide
    Arbitrary<List<Step>> steps() {
        return Combinators.combine(
                        Arbitraries.of(12, 60, 1000), Arbitraries.integers().between(5, 60))
                .flatAs((keys, removals) -> Combinators.combine(
                                actions(removals),
                                Arbitraries.integers().between(-keys, keys).withoutEdgeCases(),
                                Arbitraries.integers().between(0, 99))
                        .as(Step::new)
                        .list()
                        .ofMinSize(1)
                        .ofMaxSize(400)
                        .withSizeDistribution(RandomDistribution.uniform()));
    }

    private static Arbitrary<Action> actions(int removals) {
        return Arbitraries.frequencyOf(
                Tuple.of(100, Arbitraries.of(Action.TRY_ADD, Action.ADD_TO)),
                Tuple.of(removals, Arbitraries.of(Action.REMOVE, Action.REMOVE_AT)),
                Tuple.of(10, Arbitraries.of(Action.TRIM, Action.RESERVE, Action.RESEED, Action.COMPACT)),
                Tuple.of(1, Arbitraries.of(Action.REMOVE_IF, Action.CLEAR)));
    }

    @Property(tries = 30, seed = "404")
    void everyTypeAgreesWithTheModelOnEveryKindOfHeap(@ForAll("steps") List<Step> steps) {
        List<Function<Heap, Subject>> types =
                List.of(Subject::intToInt, Subject::longToFloat, Subject::intSet, Subject::structToStruct);
        try (MemoryManager memory = MemoryManager.builder()
                .sharedHeap("shared", 1 << 20)
                .stackHeap("stack", 1 << 20)
                .build()) {
            List<Heap> heaps = List.of(
                    memory.persistent(),
                    memory.generalHeap("shared"),
                    memory.stackHeap("stack"),
                    memory.stackHeap("stack").opposite(),
                    memory.temp(),
                    memory.tempJob());
            for (Heap heap : heaps) {
                types.forEach(type -> new Model(heap, type.apply(heap)).run(steps));
            }
            memory.verify();
        }
    }

    private static final class Model {
        private final Map<Integer, Integer> contents = new HashMap<>();
        private final List<Integer> order = new ArrayList<>();
        private final Heap heap;
        private final Subject subject;
        private final HashCollection collection;

        Model(Heap heap, Subject subject) {
            this.heap = heap;
            this.subject = subject;
            this.collection = subject.collection();
        }

        void run(List<Step> steps) {
            try (collection) {
                for (Step step : steps) {
                    assertThat(subject.indexOf().applyAsInt(step.key())).isEqualTo(order.indexOf(step.key()));
                    apply(step, subject.hasValues() ? step.value() : 0);
                    collection.verify();
                    int[] expected = order.stream()
                            .flatMapToInt(key -> IntStream.of(key, contents.get(key)))
                            .toArray();
                    assertThat(entries()).isEqualTo(expected);
                }
            }
        }

        private int[] entries() {
            int[] entries = new int[2 * collection.size()];
            for (int i = 0; i < collection.size(); i++) {
                entries[2 * i] = subject.keyAt().applyAsInt(i);
                entries[2 * i + 1] = subject.valueAt().applyAsInt(i);
            }
            return entries;
        }

        private void apply(Step step, int value) {
            int key = step.key();
            boolean present = contents.containsKey(key);
            switch (step.action()) {
                case TRY_ADD -> {
                    assertThat(subject.tryAdd().attempt(key, value)).isEqualTo(!present);
                    add(key, present ? 0 : value);
                }
                case ADD_TO ->
                    assertThat(subject.addTo().applyAsInt(key, value)).isEqualTo(add(key, value));
                case REMOVE -> {
                    assertThat(subject.remove().test(key)).isEqualTo(present);
                    if (present) {
                        removeAt(order.indexOf(key));
                    }
                }
                case REMOVE_AT -> {
                    if (!order.isEmpty()) {
                        int index = Math.floorMod(key, order.size());
                        collection.removeAtSwapBack(index);
                        removeAt(index);
                    }
                }
                case REMOVE_IF -> removeMultiplesOf(step.value() % 4 + 1);
                case CLEAR -> {
                    collection.clear();
                    contents.clear();
                    order.clear();
                }
                case TRIM -> collection.trim();
                case RESERVE -> collection.ensureCapacity(order.size() + step.value());
                case RESEED -> collection.setHashSeed(key * 31L + step.value());
                case COMPACT -> {
                    if (heap instanceof GeneralHeap general && !heap.name().equals("shared")) {
                        general.compact(1 << 20);
                    }
                }
            }
        }

        private int add(int key, int amount) {
            if (!contents.containsKey(key)) {
                order.add(key);
            }
            return contents.merge(key, amount, Integer::sum);
        }

        private void removeMultiplesOf(int divisor) {
            int before = order.size();
            for (int i = 0; i < order.size(); i++) {
                while (i < order.size() && order.get(i) % divisor == 0) {
                    removeAt(i);
                }
            }
            assertThat(subject.removeIf().applyAsInt(key -> key % divisor == 0)).isEqualTo(before - order.size());
        }

        private void removeAt(int index) {
            contents.remove(order.set(index, order.getLast()));
            order.removeLast();
        }
    }
}
