package dev.noalloc.model.sequences;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntQueue;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** Arrays, lists and queues against an {@link ArrayList}, on every kind of heap. */
class SequenceModelTest {
    enum Home {
        GENERAL,
        SHARED,
        STACK,
        OPPOSITE_STACK,
        FRAME,
        SPILLING_FRAME;

        Heap in(MemoryManager memory) {
            return switch (this) {
                case GENERAL -> memory.generalHeap("general");
                case SHARED -> memory.generalHeap("shared");
                case STACK -> memory.stackHeap("stack");
                case OPPOSITE_STACK -> memory.stackHeap("stack").opposite();
                case FRAME -> memory.temp();
                case SPILLING_FRAME -> memory.tempJob();
            };
        }
    }

    record Step(int operation, int a, int b, int value) {}

    interface Apply<C> {
        void to(C subject, Step step, int index, int count);
    }

    private final List<Integer> model = new ArrayList<>();

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Integer> any = Arbitraries.integers().between(0, 999).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(any, any, any, Arbitraries.integers().between(-50, 50))
                .as(Step::new)
                .list()
                .ofMinSize(30)
                .ofMaxSize(150);
    }

    /** Each step gets a range of the model, which is empty only if the model is. */
    private <C extends NativeCollection> void check(
            Home home, List<Step> steps, Function<Heap, C> make, Function<C, IntUnaryOperator> read, Apply<C> apply) {
        try (MemoryManager memory = MemoryManager.builder()
                .generalHeap("general", 1 << 18)
                .sharedHeap("shared", 1 << 18)
                .stackHeap("stack", 1 << 17)
                .temp(1 << 17)
                .tempJob(32)
                .spillBudget(1 << 18)
                .build()) {
            Heap heap = home.in(memory);
            C subject = make.apply(heap);
            model.clear();
            model.addAll(Collections.nCopies(subject.size(), 0));
            for (Step step : steps) {
                int index = step.a() % Math.max(1, model.size());
                apply.to(subject, step, index, Math.min(1 + step.b() % 20, model.size() - index));
                disturb(subject, heap, step);
                subject.verify();
                List<Integer> actual = new ArrayList<>();
                for (int i = 0; i < subject.size(); i++) {
                    actual.add(read.apply(subject).applyAsInt(i));
                }
                assertThat(actual).isEqualTo(model);
            }
            memory.verify();
            subject.close();
        }
    }

    private static void disturb(NativeCollection subject, Heap heap, Step step) {
        if (subject instanceof GrowableCollection growable && step.b() % 7 == 0) {
            growable.trim();
            assertThat(growable.capacity()).isEqualTo(subject.size());
        } else if (subject instanceof GrowableCollection growable && step.b() % 7 == 1) {
            growable.ensureCapacity(subject.size() + step.a() % 4);
        } else if (heap instanceof GeneralHeap general && heap.name().equals("general")) {
            general.compact(step.a());
        }
    }

    private void resizeModel(int size) {
        model.subList(Math.min(size, model.size()), model.size()).clear();
        model.addAll(Collections.nCopies(size - model.size(), 0));
    }

    private void swapBackInModel(int index) {
        model.set(index, model.getLast());
        model.removeLast();
    }

    private int removeMultiplesFromModel(int divisor) {
        int before = model.size();
        model.removeIf(value -> value % divisor == 0);
        return before - model.size();
    }

    @Property(tries = 60, seed = "1")
    void anArrayActsAsAFixedList(@ForAll Home home, @ForAll("steps") List<Step> steps) {
        check(home, steps, heap -> NativeIntArray.allocate(heap, 40), array -> array::get, (array, step, i, count) -> {
            int other = step.b() % (41 - count);
            switch (step.operation() % 8) {
                case 0 -> {
                    array.fill(i, count, step.value());
                    Collections.fill(model.subList(i, i + count), step.value());
                }
                case 1 -> {
                    array.copyTo(i, array, other, count);
                    Collections.copy(model.subList(other, other + count), List.copyOf(model.subList(i, i + count)));
                }
                case 2 -> {
                    array.swap(i, other);
                    Collections.swap(model, i, other);
                }
                case 3 -> {
                    array.sort();
                    model.sort(null);
                    int first = model.indexOf(step.value());
                    assertThat(array.binarySearch(step.value()))
                            .isEqualTo(first >= 0 ? first : Collections.binarySearch(model, step.value()));
                }
                default -> {
                    array.set(i, step.value());
                    model.set(i, step.value());
                }
            }
        });
    }

    @Property(tries = 60, seed = "2")
    void aListActsAsAnArrayList(@ForAll Home home, @ForAll("steps") List<Step> steps) {
        check(home, steps, heap -> NativeIntList.allocate(heap, 0), list -> list::get, (list, step, i, count) -> {
            switch (count == 0 ? -1 : step.operation() % 14) {
                case 0 -> {
                    list.removeAt(i);
                    model.remove(/* index */ i);
                }
                case 1 -> {
                    list.removeAtSwapBack(i);
                    swapBackInModel(i);
                }
                case 2 -> {
                    list.removeRange(i, count);
                    model.subList(i, i + count).clear();
                }
                case 3 -> assertThat(list.removeLast()).isEqualTo(model.removeLast());
                case 4 -> assertThat(list.removeIf(value -> value % 3 == 0)).isEqualTo(removeMultiplesFromModel(3));
                case 5 -> {
                    list.resize(step.b() % 30);
                    resizeModel(step.b() % 30);
                }
                case 6 -> {
                    list.addAll(list, i, count);
                    model.addAll(List.copyOf(model.subList(i, i + count)));
                }
                case 7 -> assertThat(list.indexOf(step.value())).isEqualTo(model.indexOf(step.value()));
                case 8, 9 -> {
                    list.insert(i + count, step.value());
                    model.add(i + count, step.value());
                }
                default -> {
                    list.add(step.value());
                    model.add(step.value());
                }
            }
        });
    }

    @Property(tries = 60, seed = "3")
    void aListOfStructsActsAsAnArrayList(@ForAll Home home, @ForAll("steps") List<Step> steps) {
        check(
                home,
                steps,
                heap -> NativeList.allocate(heap, ItemView.TYPE, 0),
                list -> i -> (int) list.values().value(i),
                (list, step, i, count) -> {
                    switch (count == 0 ? -1 : step.operation() % 10) {
                        case 0 -> {
                            list.removeAtSwapBack(i);
                            swapBackInModel(i);
                        }
                        case 1 ->
                            assertThat(list.removeIf(5, (by, values, at) -> values.value(at) % by == 0))
                                    .isEqualTo(removeMultiplesFromModel(5));
                        case 2 -> {
                            list.insert(i);
                            model.add(i, 0);
                        }
                        case 3 -> model.add(list.add(list.values(), i), model.get(i));
                        case 4 -> model.add(list.add(), 0);
                        case 5 -> {
                            list.sort(null, (none, values, a, b) -> Long.compare(values.value(a), values.value(b)));
                            model.sort(null);
                        }
                        default -> {
                            list.values().setValue(list.add(), step.value());
                            model.add(step.value());
                        }
                    }
                });
    }

    @Property(tries = 60, seed = "4")
    void aQueueActsAsADeque(@ForAll Home home, @ForAll("steps") List<Step> steps) {
        check(home, steps, heap -> NativeIntQueue.allocate(heap, 0), queue -> queue::get, (queue, step, i, count) -> {
            switch (count == 0 ? -1 : step.operation() % 12) {
                case 0, 1 ->
                    assertThat(queue.first()).isEqualTo(queue.removeFirst()).isEqualTo(model.removeFirst());
                case 2 -> assertThat(queue.last()).isEqualTo(queue.removeLast()).isEqualTo(model.removeLast());
                case 3 -> assertThat(queue.removeIf(value -> value % 4 == 0)).isEqualTo(removeMultiplesFromModel(4));
                case 4 -> {
                    int[] copy = new int[count];
                    queue.copyTo(i, copy, 0, count);
                    assertThat(Arrays.stream(copy).boxed().toList()).isEqualTo(model.subList(i, i + count));
                    queue.addAll(copy, 0, count);
                    Arrays.stream(copy).forEach(model::add);
                }
                case 5 -> {
                    queue.set(i, step.value());
                    model.set(i, step.value());
                    List<Integer> seen = new ArrayList<>();
                    queue.forEach(seen, List::add);
                    assertThat(seen).isEqualTo(model);
                }
                case 6, 7, 8 -> {
                    queue.addFirst(step.value());
                    model.addFirst(step.value());
                }
                default -> {
                    queue.addLast(step.value());
                    model.addLast(step.value());
                }
            }
        });
    }

    @Property(tries = 60, seed = "5")
    void aQueueOfStructsActsAsADeque(@ForAll Home home, @ForAll("steps") List<Step> steps) {
        check(
                home,
                steps,
                heap -> NativeQueue.allocate(heap, ItemView.TYPE, 0),
                queue -> i -> (int) queue.values().value(i),
                (queue, step, i, count) -> {
                    switch (count == 0 ? -1 : step.operation() % 9) {
                        case 0 -> {
                            queue.removeFirst();
                            model.removeFirst();
                        }
                        case 1 -> {
                            queue.removeLast();
                            model.removeLast();
                        }
                        case 2 -> model.add(queue.addFirst(queue.values(), i), model.get(i));
                        case 3 -> model.add(queue.addLast(queue.values(), i), model.get(i));
                        case 4 -> model.add(queue.addFirst(), 0);
                        case 5 ->
                            assertThat(queue.removeIf(7, (by, values, at) -> values.value(at) % by == 0))
                                    .isEqualTo(removeMultiplesFromModel(7));
                        default -> {
                            queue.values().setValue(queue.addLast(), step.value());
                            model.addLast(step.value());
                        }
                    }
                });
    }
}
