package dev.noalloc.collections;

import static dev.noalloc.collections.AbstractNativeLinkedList.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkedListTest {
    @Struct
    record Stop(short line, int minute, long station) {}

    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("small", 256).build();
    private final Heap heap = memory.temp();

    @AfterEach
    void close() {
        memory.close();
    }

    private NativeIntLinkedList of(int... values) {
        NativeIntLinkedList list = NativeIntLinkedList.allocate(heap, 0);
        list.addAllAfter(NONE, values);
        return list;
    }

    @Test
    void aLoopOverAnEmptyListEndsAndItsEndsAreRefused() {
        NativeIntLinkedList list = of();
        list.forEach(value -> {
            throw new AssertionError();
        });
        list.sortByAddress();
        assertThat(List.of(list.head(), list.tail())).containsOnly(NONE);
        assertThat(list.toArray()).isEmpty();
        assertThat(list.removeIf(value -> true)).isZero();
        for (Runnable call : List.<Runnable>of(list::first, list::last, list::removeFirst, list::removeLast)) {
            assertThatThrownBy(call::run).isInstanceOf(NoSuchElementException.class);
        }
    }

    @Test
    void anEmptyRangeChangesNothingAndAReversedOneIsRefused() {
        NativeIntLinkedList list = of(1, 2, 3);
        assertThat(list.addAllAfter(list.head(), new int[2], 2, 0)).isEqualTo(NONE);
        assertThat(list.addAllBefore(list.head(), of())).isEqualTo(NONE);
        assertThat(list.addAllBefore(list.head(), NativeIntArray.allocate(heap, 0)))
                .isEqualTo(NONE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> list.addAllAfter(NONE, list, list.tail(), list.head()))
                .withMessageContaining("reversed");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.addAllAfter(NONE, new int[2], 2, -1));
        assertThatNullPointerException().isThrownBy(() -> list.addAllAfter(NONE, (int[]) null));
        assertThat(list.toArray()).containsExactly(1, 2, 3);
    }

    @Test
    void aDestinationThatFitsExactlyIsFilledAndAShortOneIsUntouched() {
        NativeIntLinkedList list = of(1, 2, 3);
        int[] exact = new int[3];
        list.copyReversedTo(exact, 0);
        assertThat(exact).containsExactly(3, 2, 1);
        NativeIntArray target = NativeIntArray.allocate(heap, 3);
        list.copyTo(target, 0);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.copyTo(target, 1));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.copyTo(exact, 1));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> list.copyTo(list.next(list.head()), target, 0, 3))
                .withMessageContaining("a run of 3 nodes");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.copyTo(list.head(), exact, 0, -1));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> list.copyTo(list.head(), target, 0, -1))
                .withMessageContaining("a run of -1 nodes");
        assertThat(target.toArray()).containsExactly(1, 2, 3);
        assertThat(exact).containsExactly(3, 2, 1);
    }

    @Test
    void aListCanBeInsertedIntoItselfAsItGrows() {
        NativeIntLinkedList list = of(1, 2, 3);
        list.trim();
        long first = list.addAllAfter(list.head(), list);
        assertThat(list.toArray()).containsExactly(1, 1, 2, 3, 2, 3);
        assertThat(list.distance(list.head(), first)).isOne();
    }

    @Test
    void everyMethodRefusesAStaleForeignOrMadeUpCursor() {
        NativeIntLinkedList list = of(1, 2);
        long removed = list.addLast(3);
        list.remove(removed);
        long reused = list.addLast(4);
        long good = list.head();
        List<LongConsumer> calls = List.of(
                list::next,
                list::previous,
                list::index,
                list::value,
                list::remove,
                cursor -> list.step(cursor, 0),
                cursor -> list.setValue(cursor, 9),
                cursor -> list.distance(good, cursor),
                cursor -> list.swapNodes(good, cursor),
                cursor -> list.copyTo(cursor, new int[1], 0, 1),
                cursor -> list.addAllAfter(good, list, good, cursor));
        for (long bad : new long[] {removed, of(1, 2).head(), 1, 4, -1, reused + 1}) {
            assertThat(list.isValid(bad)).isFalse();
            calls.forEach(call -> assertThatIllegalStateException().isThrownBy(() -> call.accept(bad)));
            assertThatIllegalStateException().isThrownBy(() -> list.addBefore(bad, 9));
            assertThatIllegalStateException().isThrownBy(() -> list.addAllAfter(bad, new int[0]));
        }
        calls.forEach(call -> assertThatIllegalArgumentException().isThrownBy(() -> call.accept(NONE)));
        assertThat(list.toArray()).containsExactly(1, 2, 4);
    }

    @Test
    void aListThatTakesAClosedOnesPlaceRefusesItsCursors() {
        NativeIntLinkedList list = of(1);
        long cursor = list.head();
        list.close();
        assertThatThrownBy(() -> list.value(cursor)).isInstanceOf(StaleHandleException.class);
        assertThat(of(1).isValid(cursor)).isFalse();
    }

    @Test
    void aFullListRefusesAndKeepsItsNodes() {
        try (NativeIntLinkedList list = NativeIntLinkedList.allocate(memory.stackHeap("small"), 2)) {
            long cursor = list.addLast(1);
            assertThatThrownBy(() -> list.addAllAfter(cursor, new int[100])).isInstanceOf(HeapExhaustedException.class);
            list.setGrowable(false);
            assertThatThrownBy(() -> list.addAllAfter(cursor, new int[2])).isInstanceOf(CollectionFullException.class);
            assertThat(list.toArray()).containsExactly(1);
            assertThat(list.value(cursor)).isOne();
        }
    }

    @Test
    void aRefusedTrimKeepsTheCursorsAndTheIndexes() {
        try (MemoryManager guarded = MemoryManager.builder().diagnostics().build();
                NativeIntLinkedList list = NativeIntLinkedList.allocate(guarded.persistent(), 8)) {
            long cursor = list.addFirst(1);
            list.addFirst(2);
            Header h = list.live();
            long guard = h.segment.get(Bytes.LONG, h.offset + h.bytes);
            h.segment.set(Bytes.LONG, h.offset + h.bytes, ~guard);

            assertThatIllegalStateException().isThrownBy(list::trim);

            h.segment.set(Bytes.LONG, h.offset + h.bytes, guard);
            list.verify();
            assertThat(list.capacity()).isEqualTo(8);
            assertThat(list.index(cursor)).isZero();
        }
    }

    @Test
    void loopsNestAndRefuseChangesOfStructure() {
        NativeIntLinkedList list = of(2, 3);
        list.addFirst(1);
        List<Integer> pairs = new ArrayList<>();
        list.forEach(outer -> list.readOnly().forEach(inner -> pairs.add(10 * outer + inner)));
        assertThat(pairs).containsExactly(11, 12, 13, 21, 22, 23, 31, 32, 33);
        for (Runnable change : List.<Runnable>of(list::removeFirst, list::sortByAddress, () -> list.addLast(4))) {
            assertThatIllegalStateException().isThrownBy(() -> list.forEach(value -> change.run()));
        }
        assertThatThrownBy(() -> list.removeIf(value -> 1 / (2 - value) == 1)).isInstanceOf(ArithmeticException.class);
        assertThat(list).hasToString("NativeIntLinkedList[2, 3]");
        list.clear();
    }

    @Test
    void aRestoreBringsBackTheCursorsAndAReplayRepeatsThem() {
        try (NativeLongLinkedList list = NativeLongLinkedList.allocate(memory.persistent(), 1)) {
            long kept = list.addLast(7);
            Snapshot before = memory.snapshot();
            long added = list.addFirst(8);
            list.remove(kept);
            long checksum = memory.checksum();
            memory.restore(before);
            assertThat(list.isValid(added)).isFalse();
            assertThat(list.addFirst(8)).isEqualTo(added);
            list.remove(kept);
            assertThat(memory.checksum()).isEqualTo(checksum);
        }
    }

    @Test
    void aSavedFileKeepsTheListAndItsCursorsForAnotherManager(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("save");
        long handle;
        long cursor;
        try (MemoryManager first = MemoryManager.create();
                var route = NativeLinkedList.allocate(first.persistent(), StopView.TYPE, 1)) {
            handle = route.handle();
            cursor = route.addBefore(route.addLast());
            route.values().setMinute(route.index(cursor), 7);
            first.snapshot().writeTo(file);
        }
        try (MemoryManager second = MemoryManager.create()) {
            second.restore(Snapshot.readFrom(file));
            try (var route = NativeLinkedList.view(second, StopView.TYPE, handle)) {
                assertThat(route.head()).isEqualTo(cursor);
                assertThat(route.asList(Stop.class)).extracting(Stop::minute).containsExactly(7, 0);
            }
        }
    }

    @Test
    void everyPrimitiveKeepsItsWholeValue() {
        NativeLongLinkedList longs = NativeLongLinkedList.allocate(heap, 0);
        longs.addAllAfter(NONE, new long[] {Long.MIN_VALUE, 1, -1});
        assertThat(longs.removeFirst()).isEqualTo(Long.MIN_VALUE);
        assertThat(longs.toArray()).containsExactly(1, -1);
        NativeFloatLinkedList floats = NativeFloatLinkedList.allocate(heap, 0);
        floats.addBefore(floats.addLast(Float.NaN), -0f);
        floats.sortByAddress();
        assertThat(floats).hasToString("NativeFloatLinkedList[-0.0, NaN]");
        NativeDoubleLinkedList doubles = NativeDoubleLinkedList.allocate(heap, 0);
        doubles.addAfter(doubles.addFirst(Double.MIN_VALUE), Math.PI);
        assertThat(doubles.readOnly().toArray()).containsExactly(Double.MIN_VALUE, Math.PI);
        assertThatIllegalArgumentException().isThrownBy(() -> NativeLongLinkedList.view(memory, doubles.handle()));
    }

    @Test
    void structsFollowTheirNodes() {
        var route = NativeLinkedList.allocate(heap, StopView.TYPE, 0);
        var stops = route.values();
        long dropped = route.addLast();
        stops.set(route.index(dropped), new Stop((short) 1, 5, 100));
        long last = route.addAfter(dropped, stops, 0);
        stops.setMinute(route.index(last), 9);
        route.remove(dropped);
        long first = route.addFirst();
        assertThat(stops.get(route.index(first))).isEqualTo(new Stop((short) 0, 0, 0));

        var array = NativeArray.allocate(heap, StopView.TYPE, 2);
        route.copyReversedTo(array, 0);
        route.addAllAfter(last, array);
        List<Integer> minutes = new ArrayList<>();
        route.readOnly().forEach(minutes, (seen, shown, index) -> seen.add(shown.minute(index)));
        assertThat(minutes).containsExactly(0, 9, 9, 0);
        assertThat(route.toString()).startsWith("NativeLinkedList<Stop>[Stop[line=0");
        assertThat(route.removeIf(0, (minute, shown, index) -> shown.minute(index) == minute))
                .isEqualTo(2);
        assertThat(stops.get(route.index(last))).isEqualTo(new Stop((short) 1, 9, 100));
        route.verify();
    }

    /** A file may hold anything there. */
    @Test
    void growthIgnoresWhatLiesBetweenTheValuesAndTheNodes() {
        for (int capacity = 1; capacity <= 8; capacity++) {
            for (int added = 1; added <= 8; added++) {
                NativeIntLinkedList list = NativeIntLinkedList.allocate(heap, capacity);
                list.addLast(7);
                Header h = list.live();
                Bytes.fill(h.segment, h.offset + 4, h.bytes - 4 - 20L * capacity, (byte) -1);
                list.verify();

                list.ensureCapacity(capacity + added);

                list.verify();
                assertThat(list.toArray()).containsExactly(7);
            }
        }
    }

    @Test
    void verifyEndsOnAnyDamageAndWhatItPassesStillWorks() {
        Random random = new Random(4);
        int caught = 0;
        for (int round = 0; round < 2000; round++) {
            NativeIntLinkedList list = of(1, 2, 3, 4, 5);
            list.removeFirst();
            list.ensureCapacity(7);
            Header h = list.live();
            int garbage = random.nextBoolean() ? random.nextInt(-1, 9) : random.nextInt();
            switch (random.nextInt(12)) {
                case 0 -> h.word0 = garbage;
                case 1 -> h.word1 = garbage;
                case 2 -> h.length = garbage;
                default -> h.segment.set(Bytes.INT, h.offset + 4L * random.nextInt(7, 42), garbage);
            }
            Throwable fault = catchThrowable(list::verify);
            if (fault == null) {
                list.addAllAfter(list.head(), list);
                list.removeLast();
                list.trim();
                list.verify();
            } else {
                assertThat(fault).isInstanceOf(IllegalStateException.class).hasMessageContaining("is damaged");
                caught++;
            }
            memory.endFrame();
        }
        assertThat(caught).isGreaterThan(1000);
    }
}
