package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.SortScratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SortByKeyTest {
    private static final IntSortKey<String> ITSELF = (none, value) -> value;

    @Struct
    record ThreeInts(int key, int a, int b) {}

    @Struct
    record FiveLongs(long key, long a, long b, long c, long d) {}

    private final MemoryManager memory =
            MemoryManager.builder().sharedHeap("shared", 1 << 20).build();
    private final Heap heap = memory.persistent();
    private final SplittableRandom random = new SplittableRandom(26);

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    private static NativeIntList listOf(Heap heap, int... values) {
        NativeIntList list = NativeIntList.allocate(heap, values.length);
        list.addAll(values);
        return list;
    }

    private static int[] sorted(int[] values) {
        return IntStream.of(values).sorted().toArray();
    }

    @Test
    void eachKeyIsAskedOnceAndEqualKeysKeepTheirOrder() {
        NativeIntList list = listOf(heap, 31, 12, 30, 11, 32, 10);
        List<Integer> asked = new ArrayList<>();
        list.sortByKey(asked, (log, value) -> {
            log.add(value);
            return value / 10;
        });
        assertThat(asked).containsExactly(31, 12, 30, 11, 32, 10);
        assertThat(list.toArray()).containsExactly(12, 11, 10, 31, 30, 32);
    }

    @Test
    void doubleKeysAreInTheOrderOfDoubleCompare() {
        double negativeNaN = Double.longBitsToDouble(-1);
        double[] keys = {
            Double.NaN, 0.0, negativeNaN, -0.0, Double.POSITIVE_INFINITY, -1, Double.MIN_VALUE, Double.NEGATIVE_INFINITY
        };
        NativeIntList list = listOf(heap, 0, 1, 2, 3, 4, 5, 6, 7);
        list.sortByDoubleKey(keys, (all, index) -> all[index]);
        assertThat(list.toArray()).containsExactly(7, 5, 3, 1, 6, 4, 0, 2);
    }

    @Test
    void structsOfEverySizeMoveWhole() {
        assertSorts(ThreeIntsView.TYPE, ThreeInts.class, i -> new ThreeInts(i % 7, i, -i), ThreeInts::key);
        assertSorts(FiveLongsView.TYPE, FiveLongs.class, i -> new FiveLongs(i % 7, i, -i, ~i, i), s -> (int) s.key());
        short zero = 0;
        assertSorts(
                DotView.TYPE,
                Dot.class,
                i -> new Dot((short) (i % 7), zero, (short) i, zero, (short) -i, zero, (short) i),
                Dot::key);
    }

    private <R extends Record, V extends StructView> void assertSorts(
            StructType<V> type, Class<R> record, IntFunction<R> make, ToIntFunction<R> key) {
        List<R> structs = random.ints(200).mapToObj(make).toList();
        NativeList<V> list = NativeList.allocate(heap, type, 0);
        List<R> boxed = list.asList(record);
        boxed.addAll(structs);
        list.sortByKey(boxed, (all, values, index) -> key.applyAsInt(all.get(index)));
        assertThat(boxed)
                .isEqualTo(structs.stream().sorted(Comparator.comparingInt(key)).toList());
    }

    @Test
    void moreElementsThanTheKeptScratchHoldsAreSorted() {
        int[] values = random.ints(3 * SortScratch.KEPT_LENGTH).toArray();
        NativeIntList byKey = listOf(heap, values);
        NativeIntList byValue = listOf(heap, values);
        byKey.sortByKey("", ITSELF);
        byValue.sort();
        assertThat(byKey.toArray()).isEqualTo(sorted(values)).isEqualTo(byValue.toArray());
    }

    @Test
    void aKeyFunctionThatThrowsChangesNothing() {
        NativeIntList list = listOf(heap, 3, 2, 1, 0);
        Iterator<Integer> iterator = list.asList().iterator();
        assertThatThrownBy(() -> list.sortByKey("", (none, value) -> -6 / value))
                .isInstanceOf(ArithmeticException.class);
        assertThatNullPointerException().isThrownBy(() -> list.sortByKey("", null));
        assertThat(list.toArray()).containsExactly(3, 2, 1, 0);
        assertThat(iterator.next()).isEqualTo(3);

        list.set(0, 4);
        list.sortByKey("", ITSELF);
        assertThat(list.toArray()).containsExactly(0, 1, 2, 4);
        assertThatThrownBy(iterator::next).isInstanceOf(ConcurrentModificationException.class);
    }

    @Test
    void aKeyFunctionCannotChangeTheCollection() {
        List<Consumer<NativeIntList>> changes = List.of(
                it -> it.set(0, 9),
                it -> it.fill(9),
                it -> it.swap(0, 1),
                it -> it.copyFrom(0, new int[1], 0, 1),
                it -> it.asList().replaceAll(value -> 9),
                it -> it.add(9),
                NativeIntList::clear,
                NativeIntList::sort,
                it -> it.sortByKey("", ITSELF),
                NativeIntList::close);
        for (Heap where : List.of(heap, memory.generalHeap("shared"))) {
            NativeIntList list = listOf(where, 3, 2, 1);
            NativeIntList other = NativeIntList.view(memory, list.handle());
            for (Consumer<NativeIntList> change : changes) {
                assertThatIllegalStateException()
                        .isThrownBy(() -> whileAskingForKeys(list, () -> change.accept(other)))
                        .withMessageMatching("cannot change .*(while its sort asks for keys|inside a loop).*");
                assertThat(list.toArray()).containsExactly(3, 2, 1);
            }
        }
    }

    @Test
    void aKeyFunctionCannotSetAField() {
        NativeArray<DotView> dots = NativeArray.allocate(heap, DotView.TYPE, 2);
        assertThatIllegalStateException()
                .isThrownBy(() -> dots.sortByKey(dots.values(), (writable, values, index) -> {
                    writable.setKey(index, (short) 1);
                    return 0;
                }))
                .withMessageContaining("while its sort asks for keys");
        assertThat(dots.values().key(0)).isZero();
    }

    private static void whileAskingForKeys(NativeIntList list, Runnable action) {
        list.sortByKey(action, (first, value) -> {
            first.run();
            return value;
        });
    }

    @Test
    void aCollectionThatEndsOrIsReplacedInAKeyFunctionIsNotSorted() {
        NativeIntList brief = listOf(memory.temp(), 2, 1);
        assertThatThrownBy(() -> whileAskingForKeys(brief, memory::endFrame)).isInstanceOf(StaleHandleException.class);

        NativeIntList first = listOf(heap, 2, 1);
        NativeIntList second = listOf(heap, 4, 3);
        NativeIntList view = NativeIntList.view(memory, first.handle());
        assertThatIllegalStateException().isThrownBy(() -> whileAskingForKeys(view, () -> view.bind(second.handle())));
        first.set(0, 5);
        assertThat(first.toArray()).containsExactly(5, 1);
        assertThat(second.toArray()).containsExactly(4, 3);
    }

    @Test
    void aJobThatAKeyFunctionSchedulesKeepsItsClaim() {
        NativeIntList list = listOf(heap, 2, 1);
        try (JobScheduler jobs = JobScheduler.create(memory, 1)) {
            var reader = jobs.define("reader").reads(list).single(ctx -> {});
            List<Long> runs = new ArrayList<>();
            assertThatIllegalStateException()
                    .isThrownBy(() -> whileAskingForKeys(list, () -> runs.add(reader.schedule())))
                    .withMessageContaining("reader");
            assertThatIllegalStateException().isThrownBy(() -> list.set(0, 9));
            runs.forEach(jobs::complete);
        }
        list.set(1, 0);
        assertThat(list.toArray()).containsExactly(2, 0);
    }

    @Test
    void aSnapshotFromAKeyFunctionRestoresAWritableCollection() {
        NativeIntList list = listOf(heap, 2, 1);
        try (Snapshot snapshot = memory.snapshot()) {
            whileAskingForKeys(list, () -> memory.snapshot(snapshot));
            memory.restore(snapshot);
        }
        list.set(1, 0);
        assertThat(list.toArray()).containsExactly(2, 0);
    }

    @Test
    void aKeyFunctionMaySortAnotherCollection() {
        int[] values = random.ints(100).toArray();
        NativeIntList outer = listOf(heap, values);
        NativeIntList inner = listOf(heap, random.ints(100).toArray());
        whileAskingForKeys(outer, () -> {
            inner.sortByKey("", (none, value) -> -(long) value);
            inner.sort();
        });
        assertThat(outer.toArray()).isEqualTo(sorted(values));
        assertThat(inner.toArray()).isSorted();
    }

    @Test
    void sortingTakesNothingFromAFullHeapAndLeavesNoTraceInTheState() {
        int[] values = random.ints(1000).toArray();
        try (MemoryManager small = MemoryManager.builder().persistent(1 << 16).build()) {
            NativeIntList list = listOf(small.persistent(), sorted(values));
            list.setGrowable(false);
            List<Long> blocks = new ArrayList<>();
            assertThatThrownBy(() -> IntStream.range(0, 1 << 16)
                            .forEach(i -> blocks.add(small.persistent().allocate(256, 8))))
                    .isInstanceOf(HeapExhaustedException.class);
            long checksum = small.checksum();

            list.copyFrom(0, values, 0, values.length);
            list.sortByKey("", ITSELF);
            assertThat(small.checksum()).isEqualTo(checksum);
            list.copyFrom(0, values, 0, values.length);
            list.sort();
            assertThat(small.checksum()).isEqualTo(checksum);

            blocks.forEach(small::free);
            list.close();
        }
    }

    @Test
    void workersSortTheirOwnListsAtOnce() {
        int[][] values = new int[64][];
        Arrays.setAll(values, i -> random.ints(2000).toArray());
        NativeIntList[] lists = new NativeIntList[values.length];
        Arrays.setAll(lists, i -> listOf(heap, values[i]));
        long[] handles = Arrays.stream(lists).mapToLong(NativeIntList::handle).toArray();
        NativeIntList local = NativeIntList.unbound(memory);
        try (JobScheduler jobs = JobScheduler.create(memory, 3)) {
            jobs.complete(jobs.define("sort")
                    .writesHeap(heap)
                    .local(local)
                    .batchSize(1)
                    .parallelFor((ctx, from, to) -> {
                        NativeIntList list = ctx.local(local);
                        list.bind(handles[from]);
                        list.sortByKey("", ITSELF);
                    })
                    .schedule(values.length));
        }
        for (int i = 0; i < values.length; i++) {
            assertThat(lists[i].toArray()).isEqualTo(sorted(values[i]));
        }
    }

    @Test
    void aSortThatHasEndedGivesItsScratchBack() {
        NativeIntList list = listOf(heap, random.ints(100).toArray());
        list.sort();
        list.sortByKey("", ITSELF);
        assertThatIllegalStateException().isThrownBy(() -> whileAskingForKeys(list, list::clear));
        SortScratch first = list.manager.sortScratch();
        assertThat(first.acquire(null)).isSameAs(first);
        assertThat(first.acquire(first)).isNotSameAs(first);
    }
}
