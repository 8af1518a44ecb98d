package dev.noalloc.collections;

import static com.google.common.collect.testing.features.CollectionFeature.ALLOWS_NULL_QUERIES;
import static com.google.common.collect.testing.features.CollectionFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.testing.ListTestSuiteBuilder;
import com.google.common.collect.testing.SampleElements;
import com.google.common.collect.testing.TestListGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.Feature;
import com.google.common.collect.testing.features.ListFeature;
import com.google.common.collect.testing.testers.ListReplaceAllTester;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StaleHandleException;
import java.lang.reflect.Method;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ListViewTest {
    @Struct
    record Tile(byte kind, int height) {
        static Tile of(int number) {
            return new Tile((byte) number, 1000 * number);
        }
    }

    @Struct
    record Shift(DayOfWeek day) {}

    private static final List<Feature<?>> READING = List.of(CollectionSize.ANY, ALLOWS_NULL_QUERIES);
    private static final List<Feature<?>> SETTING =
            List.of(CollectionSize.ANY, ALLOWS_NULL_QUERIES, ListFeature.SUPPORTS_SET);
    private static final List<Feature<?>> ALL = List.of(
            CollectionSize.ANY,
            ALLOWS_NULL_QUERIES,
            ListFeature.GENERAL_PURPOSE,
            FAILS_FAST_ON_CONCURRENT_MODIFICATION);
    private static final List<Feature<?>> ALL_BUT_SETTING = List.of(
            CollectionSize.ANY,
            ALLOWS_NULL_QUERIES,
            CollectionFeature.GENERAL_PURPOSE,
            ListFeature.SUPPORTS_ADD_WITH_INDEX,
            ListFeature.SUPPORTS_REMOVE_WITH_INDEX,
            FAILS_FAST_ON_CONCURRENT_MODIFICATION);

    private final MemoryManager memory = MemoryManager.create();
    private final Heap heap = memory.temp();

    @AfterEach
    void close() {
        memory.close();
    }

    @TestFactory
    Stream<DynamicNode> theViewOfEachKindOfSequencePassesGuavasListSuite() {
        return Stream.of(
                fixed(
                        "byte array",
                        i -> (byte) i,
                        Byte[]::new,
                        n -> NativeByteArray.allocate(heap, n).asList()),
                fixed(
                        "int array",
                        i -> i,
                        Integer[]::new,
                        n -> NativeIntArray.allocate(heap, n).asList()),
                fixed(
                        "double array",
                        i -> i / 2.0,
                        Double[]::new,
                        n -> NativeDoubleArray.allocate(heap, n).asList()),
                growing(
                        "int list",
                        i -> i,
                        Integer[]::new,
                        () -> NativeIntList.allocate(heap, 0).asList()),
                growing(
                        "int queue",
                        i -> i,
                        Integer[]::new,
                        () -> NativeIntQueue.allocate(heap, 0).asList()),
                linked(
                        "int linked",
                        i -> i,
                        Integer[]::new,
                        () -> NativeIntLinkedList.allocate(heap, 0).asList()),
                fixed(
                        "struct array",
                        Tile::of,
                        Tile[]::new,
                        n -> NativeArray.allocate(heap, TileView.TYPE, n).asList(Tile.class)),
                growing(
                        "struct queue",
                        Tile::of,
                        Tile[]::new,
                        () -> NativeQueue.allocate(heap, TileView.TYPE, 0).asList(Tile.class)),
                linked(
                        "struct linked",
                        Tile::of,
                        Tile[]::new,
                        () -> NativeLinkedList.allocate(heap, TileView.TYPE, 0).asList(Tile.class)),
                suite("read-only", READING, i -> i, Integer[]::new, elements -> {
                    NativeIntLinkedList list = NativeIntLinkedList.allocate(heap, 0);
                    list.asList().addAll(elements);
                    return list.readOnly().asList();
                }));
    }

    @Test
    void streamsGiveTheElementsInOrderEvenWhenMadeParallel() {
        NativeIntLinkedList linked = NativeIntLinkedList.allocate(heap, 0);
        NativeLongQueue queue = NativeLongQueue.allocate(heap, 0);
        IntStream early = linked.stream();
        for (int i = 999; i >= 0; i--) {
            linked.addFirst(i);
            queue.addFirst(i);
        }
        assertThat(early.parallel().toArray())
                .isEqualTo(IntStream.range(0, 1000).toArray());
        assertThat(queue.readOnly().stream().limit(3).toArray()).containsExactly(0, 1, 2);
        NativeFloatArray floats = NativeFloatArray.allocate(heap, 4);
        floats.fill(0.5f);
        assertThat(floats.stream().sum()).isEqualTo(2);
        NativeByteList bytes = NativeByteList.allocate(heap, 0);
        bytes.add((byte) -1);
        assertThat(bytes.stream().toArray()).containsExactly(-1);
    }

    @Test
    void iteratorsAndStreamsNoticeAChangeThroughTheNativeView() {
        NativeIntList list = NativeIntList.allocate(heap, 0);
        NativeIntLinkedList linked = NativeIntLinkedList.allocate(heap, 0);
        List<Integer> boxes = list.asList();
        list.add(1);
        linked.addLast(1);
        assertThat(boxes).containsExactly(1);
        assertThatThrownBy(() -> list.stream().forEach(list::add)).isInstanceOf(ConcurrentModificationException.class);
        assertThatThrownBy(() -> {
                    for (int value : boxes) {
                        list.add(value);
                    }
                })
                .isInstanceOf(ConcurrentModificationException.class);
        Iterator<Integer> walk = linked.asList().iterator();
        linked.addLast(linked.removeFirst());
        assertThatThrownBy(walk::next).isInstanceOf(ConcurrentModificationException.class);
        list.close();
        assertThatThrownBy(boxes::size).isInstanceOf(StaleHandleException.class);
    }

    @Test
    void aSubListCannotClearARangeThatTheNativeViewHasChanged() {
        NativeIntQueue queue = NativeIntQueue.allocate(heap, 0);
        queue.addAll(new int[] {1, 2, 3});
        List<Integer> all = queue.asList().subList(0, 3);
        queue.removeLast();
        assertThatThrownBy(all::clear).isInstanceOf(ConcurrentModificationException.class);
        assertThat(queue.toArray()).containsExactly(1, 2);

        NativeIntList list = NativeIntList.allocate(heap, 0);
        list.addAll(new int[] {1, 2, 3});
        List<Integer> first = list.asList().subList(0, 1);
        list.removeAt(0);
        assertThatThrownBy(first::clear).isInstanceOf(ConcurrentModificationException.class);
        assertThat(list.toArray()).containsExactly(2, 3);
    }

    @Test
    void addAllTakesTheListItselfAndRefusesANullBeforeAnyChange() {
        for (List<Integer> boxes : List.of(
                NativeIntList.allocate(heap, 0).asList(),
                NativeIntQueue.allocate(heap, 0).asList(),
                NativeIntLinkedList.allocate(heap, 0).asList())) {
            boxes.addAll(List.of(1, 2));
            List<Integer> same = Collections.unmodifiableList(boxes);
            boxes.addAll(same);
            boxes.addAll(1, same);
            assertThatThrownBy(() -> boxes.addAll(Arrays.asList(3, null))).isInstanceOf(NullPointerException.class);
            assertThat(boxes).containsExactly(1, 1, 2, 1, 2, 2, 1, 2);
        }
    }

    @Test
    void aRecordThatCannotBeStoredLeavesTheElementsAsTheyWere() {
        List<Shift> week = List.of(new Shift(DayOfWeek.MONDAY), new Shift(DayOfWeek.FRIDAY));
        for (List<Shift> shifts : List.of(
                NativeList.allocate(heap, ShiftView.TYPE, 0).asList(Shift.class),
                NativeQueue.allocate(heap, ShiftView.TYPE, 0).asList(Shift.class),
                NativeLinkedList.allocate(heap, ShiftView.TYPE, 0).asList(Shift.class))) {
            shifts.addAll(week);
            assertThatThrownBy(() -> shifts.add(1, new Shift(null))).hasMessageContaining("Shift.day is null");
            assertThatThrownBy(() -> shifts.replaceAll(shift -> new Shift(null)))
                    .hasMessageContaining("Shift.day is null");
            assertThat(shifts).isEqualTo(week);
        }
    }

    private static <E> DynamicNode fixed(
            String name, IntFunction<E> sample, IntFunction<E[]> arrays, IntFunction<List<E>> ofLength) {
        return suite(name, SETTING, sample, arrays, elements -> {
            List<E> list = ofLength.apply(elements.size());
            Collections.copy(list, elements);
            return list;
        });
    }

    private static <E> DynamicNode growing(
            String name, IntFunction<E> sample, IntFunction<E[]> arrays, Supplier<List<E>> empty) {
        return suite(name, ALL, sample, arrays, filledFromTheFront(empty));
    }

    private static <E> DynamicNode linked(
            String name, IntFunction<E> sample, IntFunction<E[]> arrays, Supplier<List<E>> empty) {
        return suite(name, ALL_BUT_SETTING, sample, arrays, filledFromTheFront(empty));
    }

    /** A queue then wraps, and a linked list's storage is out of order. */
    private static <E> UnaryOperator<List<E>> filledFromTheFront(Supplier<List<E>> empty) {
        return elements -> {
            List<E> list = empty.get();
            elements.reversed().forEach(list::addFirst);
            return list;
        };
    }

    /** Guava expects a list that refuses {@code set} to refuse {@code replaceAll} too, which a linked list allows. */
    private static <E> DynamicNode suite(
            String name,
            List<Feature<?>> features,
            IntFunction<E> sample,
            IntFunction<E[]> arrays,
            UnaryOperator<List<E>> copy) {
        return GuavaSuites.toNode(ListTestSuiteBuilder.using(new Generator<>(sample, arrays, copy))
                .named(name)
                .withFeatures(features)
                .suppressing(features.equals(ALL_BUT_SETTING) ? ListReplaceAllTester.class.getMethods() : new Method[0])
                .createTestSuite());
    }

    private record Generator<E>(IntFunction<E> sample, IntFunction<E[]> arrays, UnaryOperator<List<E>> copy)
            implements TestListGenerator<E> {
        @Override
        public SampleElements<E> samples() {
            return new SampleElements<>(
                    sample.apply(0), sample.apply(-1), sample.apply(2), sample.apply(3), sample.apply(4));
        }

        @Override
        public List<E> create(Object... elements) {
            return copy.apply(Arrays.asList(Arrays.asList(elements).toArray(arrays)));
        }

        @Override
        public E[] createArray(int length) {
            return arrays.apply(length);
        }

        @Override
        public Iterable<E> order(List<E> insertionOrder) {
            return new ArrayList<>(insertionOrder);
        }
    }
}
