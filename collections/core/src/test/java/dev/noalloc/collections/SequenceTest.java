package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The corners of arrays, lists and queues that their models do not reach. */
class SequenceTest {
    private final MemoryManager memory = MemoryManager.create();
    private final Heap heap = memory.temp();

    @AfterEach
    void close() {
        memory.close();
    }

    private NativeArray<DotView> dots(int count) {
        NativeArray<DotView> dots = NativeArray.allocate(heap, DotView.TYPE, count);
        for (short i = 0; i < count; i++) {
            dots.values().setKey(i, i);
            dots.values().setLast(i, i);
        }
        return dots;
    }

    private static void assertPermutation(NativeArray<DotView> dots) {
        int[] keys = new int[dots.size()];
        dots.forEach(keys, (all, values, i) -> all[i] = values.key(i) == values.last(i) ? values.key(i) : -1);
        assertThat(keys).doesNotContain(-1).doesNotHaveDuplicates();
    }

    @Test
    void everyPrimitiveSortsAndSearchesAsItsJavaArrayDoes() {
        double[] values = new Random(1).doubles(500, -200, 200).toArray();
        System.arraycopy(new double[] {Double.NaN, 0.0, -0.0, Double.NEGATIVE_INFINITY, -Double.NaN}, 0, values, 0, 5);
        NativeByteList bytes = NativeByteList.allocate(heap, 0);
        NativeShortList shorts = NativeShortList.allocate(heap, 0);
        NativeLongList longs = NativeLongList.allocate(heap, 0);
        NativeFloatList floats = NativeFloatList.allocate(heap, 0);
        NativeDoubleList doubles = NativeDoubleList.allocate(heap, 0);
        for (double value : values) {
            bytes.add((byte) (int) value);
            shorts.add((short) (int) (value * 100));
            longs.add((long) (value * 4e16));
            floats.add((float) value);
            doubles.add(value);
        }
        List.<Runnable>of(bytes::sort, shorts::sort, longs::sort, floats::sort, doubles::sort)
                .forEach(Runnable::run);
        Arrays.sort(values);

        assertThat(doubles.toArray()).isEqualTo(values);
        assertThat(bytes.toArray()).isSorted();
        assertThat(shorts.toArray()).isSorted();
        assertThat(longs.toArray()).isSorted();
        assertThat(floats.toArray()).isSorted();
        assertThat(floats.binarySearch(Float.NaN)).isEqualTo(498);
        assertThat(floats.indexOf(0f)).isEqualTo(floats.indexOf(-0f) + 1);
        assertThat(doubles.binarySearch(1000)).isEqualTo(-499);
    }

    /** The comparator decides each element's rank as late as it can, which drives any plain quicksort quadratic. */
    @Test
    void sortingStaysFastAgainstAnAdversary() {
        int count = 4000;
        NativeArray<DotView> dots = dots(count);
        int[] ranks = new int[count];
        Arrays.fill(ranks, count);
        int[] state = new int[3];
        dots.sort(state, (s, values, first, second) -> {
            int a = values.key(first);
            int b = values.key(second);
            if (ranks[a] == count && ranks[b] == count) {
                ranks[a == s[1] ? a : b] = s[0]++;
            }
            s[1] = ranks[a] == count ? a : ranks[b] == count ? b : s[1];
            s[2]++;
            return Integer.compare(ranks[a], ranks[b]);
        });
        assertThat(state[2]).isLessThan(60 * count);
        int[] sorted = new int[count];
        dots.forEach(sorted, (all, values, i) -> all[i] = ranks[values.key(i)]);
        assertThat(sorted).isSorted();
        assertPermutation(dots);
    }

    @Test
    void aComparatorThatLiesOrThrowsLosesNoElement() {
        NativeArray<DotView> dots = dots(500);
        dots.sort(new Random(2), (random, values, a, b) -> random.nextInt(3) - 1);
        dots.sort(null, (none, values, a, b) -> -1);
        assertThatExceptionOfType(ArithmeticException.class)
                .isThrownBy(() -> dots.sort(new int[] {900}, (left, values, a, b) -> (a - b) / --left[0]));
        assertPermutation(dots);
        dots.sort(null, (none, values, a, b) -> values.key(a) - values.key(b));
        assertThat(dots.binarySearch(77, (wanted, values, i) -> values.key(i) - wanted))
                .isEqualTo(77);
    }

    @Test
    void aFilterThatThrowsLeavesWhatItHadNotAccepted() {
        NativeIntList list = NativeIntList.allocate(heap, 0);
        list.addAll(new int[] {1, 5, 1, 6, 0, 1});
        assertThatExceptionOfType(ArithmeticException.class).isThrownBy(() -> list.removeIf(value -> 1 / value == 1));
        assertThat(list.toArray()).containsExactly(5, 6, 0, 1);
    }

    @Test
    void bytesAreCopiedLittleEndianToBuffersAndSegments() {
        NativeShortArray array = NativeShortArray.allocate(heap, 8);
        array.fill(1, 6, (short) 0x0102);
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(13), ByteBuffer.allocateDirect(13))) {
            array.copyTo(1, buffer.order(ByteOrder.LITTLE_ENDIAN).position(1), 6);
            assertThat(buffer.position()).isEqualTo(13);
            assertThat(buffer.getShort(11)).isEqualTo((short) 0x0102);
            NativeShortArray back = NativeShortArray.allocate(heap, 8);
            back.copyFrom(1, buffer.position(1), 6);
            assertThat(back.toArray()).isEqualTo(array.toArray());
        }
        byte[] bytes = new byte[5];
        array.copyTo(0, MemorySegment.ofArray(bytes), 1, 2);
        assertThat(bytes).containsExactly(0, 0, 0, 2, 1);
        array.copyFrom(7, MemorySegment.ofArray(bytes), 2, 1);
        assertThat(array.get(7)).isEqualTo((short) 0x0200);
    }

    @Test
    void badRangesAndNullsAreRefusedByName() {
        NativeIntList list = NativeIntList.allocate(heap, 8);
        list.resize(3);
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> list.get(3))
                .withMessageContainingAll("index 3", "size is 3");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.set(-1, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.insert(4, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.removeRange(1, Integer.MAX_VALUE));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.fill(1, -1, 0));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> list.addAll(new int[2], 1, 2))
                .withMessageContaining("source array");
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> list.copyTo(0, ByteBuffer.allocate(11), 3))
                .withMessageContaining("target buffer");
        assertThatExceptionOfType(ReadOnlyBufferException.class)
                .isThrownBy(() -> list.copyTo(0, ByteBuffer.allocate(12).asReadOnlyBuffer(), 3));
        assertThatNullPointerException()
                .isThrownBy(() -> list.copyFrom(0, (int[]) null, 0, 0))
                .withMessage("source");
        assertThatIllegalStateException().isThrownBy(list::unpin).withMessageContaining("not pinned");
        assertThat(list.toArray()).containsExactly(0, 0, 0);
    }

    @Test
    void addWithinCapacityFillsAListAndThenRefusesWithNothingChanged() {
        NativeIntList ints = NativeIntList.allocate(heap, 2);
        NativeList<DotView> dots = NativeList.allocate(heap, DotView.TYPE, 1);
        dots.values().setKey(dots.add(), (short) 9);
        dots.clear();

        ints.addWithinCapacity(7);
        ints.addWithinCapacity(8);
        assertThat(dots.values().key(dots.addWithinCapacity())).isZero();

        assertThatThrownBy(() -> ints.addWithinCapacity(9))
                .isInstanceOf(CollectionFullException.class)
                .hasMessageContaining("room for 2 elements, not 3");
        assertThatThrownBy(dots::addWithinCapacity).isInstanceOf(CollectionFullException.class);
        assertThat(ints.toArray()).containsExactly(7, 8);
        assertThat(ints.capacity()).isEqualTo(2);
        assertThat(dots.size()).isEqualTo(1);
    }

    @Test
    void anEmptyQueueOrListHasNothingToTake() {
        NativeLongQueue queue = NativeLongQueue.allocate(heap, 0);
        for (Runnable take : List.<Runnable>of(
                queue::first,
                queue::last,
                queue::removeFirst,
                queue::removeLast,
                NativeIntList.allocate(heap, 0)::removeLast)) {
            assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(take::run);
        }
    }

    @Test
    void structValuesFollowBindAndAreReadOnlyWhereTheyShouldBe() {
        NativeList<DotView> list = NativeList.unbound(memory, DotView.TYPE);
        DotView values = list.values();
        list.create(heap, 0);
        list.addAll(dots(3), 1, 2);
        list.fill(values, 1);
        assertThat(values.last(0)).isEqualTo((short) 2);
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> list.readOnly().values().setKey(0, (short) 1));
        list.create(heap, 0);
        assertThat(values.last(list.add())).isZero();
    }
}
