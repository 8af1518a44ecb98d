package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sorts and searches of primitives, against those of {@link Arrays}. */
class SortAndSearchTest {
    private final MemoryManager memory = MemoryManager.create();
    private final Heap heap = memory.temp();

    @AfterEach
    void close() {
        memory.close();
    }

    private static List<IntUnaryOperator> patterns(int count) {
        Random random = new Random(count);
        int[] extremes = {Integer.MIN_VALUE, -1, 0, Integer.MAX_VALUE - 1, Integer.MAX_VALUE};
        return List.of(
                i -> random.nextInt(),
                i -> random.nextInt(3),
                i -> extremes[random.nextInt(extremes.length)],
                i -> i,
                i -> -i,
                i -> Math.min(i, count - i),
                i -> i % 7,
                i -> i == count - 1 ? -1 : 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 7, 8, 9, 15, 16, 17, 127, 128, 129, 3000})
    void everyPatternSortsInEveryWidth(int count) {
        for (IntUnaryOperator pattern : patterns(count)) {
            int[] ints = IntStream.range(0, count).map(pattern).toArray();
            byte[] bytes = new byte[count];
            short[] shorts = new short[count];
            long[] longs = new long[count];
            for (int i = 0; i < count; i++) {
                // Each keeps the extremes of its own type.
                bytes[i] = (byte) (ints[i] >> 24 ^ (ints[i] == Integer.MAX_VALUE ? 0 : ints[i]));
                shorts[i] = (short) (ints[i] >> 16);
                longs[i] = (long) ints[i] << 32 | Integer.toUnsignedLong(ints[i] > 0 ? -1 : 0);
            }
            var nativeBytes = NativeByteArray.allocate(heap, count);
            var nativeShorts = NativeShortArray.allocate(heap, count);
            var nativeInts = NativeIntList.allocate(heap, count + 8);
            var nativeLongs = NativeLongArray.allocate(heap, count);
            nativeBytes.copyFrom(0, bytes, 0, count);
            nativeShorts.copyFrom(0, shorts, 0, count);
            nativeInts.addAll(ints);
            nativeLongs.copyFrom(0, longs, 0, count);

            List.<Runnable>of(nativeBytes::sort, nativeShorts::sort, nativeInts::sort, nativeLongs::sort)
                    .forEach(Runnable::run);
            Arrays.sort(bytes);
            Arrays.sort(shorts);
            Arrays.sort(ints);
            Arrays.sort(longs);

            assertThat(nativeBytes.toArray()).isEqualTo(bytes);
            assertThat(nativeShorts.toArray()).isEqualTo(shorts);
            assertThat(nativeInts.toArray()).isEqualTo(ints);
            assertThat(nativeLongs.toArray()).isEqualTo(longs);
            memory.endFrame();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aQuicksortThatRunsOutOfDepthFinishesByHeapsort(int depth) {
        int[] values = new Random(depth).ints(500, 0, 200).toArray();
        var array = NativeIntArray.allocate(heap, values.length);
        array.copyFrom(0, values, 0, values.length);
        IntSort.quicksort(array.live(), 0, 0, values.length, depth, null);
        Arrays.sort(values);
        assertThat(array.toArray()).isEqualTo(values);
    }

    @Test
    void theNetworkSortsEverySequenceOfEightBits() {
        var array = NativeIntArray.allocate(heap, 8);
        for (int bits = 0; bits < 256; bits++) {
            for (int i = 0; i < 8; i++) {
                array.set(i, bits >> i & 1);
            }
            array.sort();
            assertThat(array.toArray()).isSorted();
            assertThat(array.stream().sum()).isEqualTo(Integer.bitCount(bits));
        }
    }

    @Test
    void aNaNKeepsItsBitsSortsLastAndEqualsEveryOther() {
        int negativeNaN = 0xFFC0_1234;
        var floats = NativeFloatList.allocate(heap, 4);
        floats.addAll(new float[] {Float.intBitsToFloat(negativeNaN), 0f, Float.POSITIVE_INFINITY, -0f, -2f});
        assertThat(floats.indexOf(Float.NaN)).isZero();
        assertThat(floats.indexOf(-0f)).isEqualTo(3);
        floats.sort();
        assertThat(floats).hasToString("NativeFloatList[-2.0, -0.0, 0.0, Infinity, NaN]");
        assertThat(Float.floatToRawIntBits(floats.get(4))).isEqualTo(negativeNaN);
        assertThat(floats.binarySearch(Float.NaN)).isEqualTo(4);
    }

    @Test
    void indexOfFindsTheFirstMatchAtEveryIndexAndNothingPastTheSize() {
        var bytes = NativeByteList.allocate(heap, 32);
        var shorts = NativeShortList.allocate(heap, 32);
        var ints = NativeIntList.allocate(heap, 32);
        for (int i = 0; i < 40; i++) {
            bytes.add((byte) (i % 21 - 10));
            shorts.add((short) (i % 21 - 10));
            ints.add(i % 21 - 10);
        }
        for (int size = 40; size >= 0; size--) {
            bytes.resize(size);
            shorts.resize(size);
            ints.resize(size);
            for (int value = -10; value <= 11; value++) {
                int expected = value < 11 && value + 10 < size ? value + 10 : -1;
                assertThat(new int[] {bytes.indexOf((byte) value), shorts.indexOf((short) value), ints.indexOf(value)})
                        .containsOnly(expected);
            }
        }
    }

    @Test
    void binarySearchGivesTheFirstOfEqualsOrTheInsertionPoint() {
        var list = NativeLongList.allocate(heap, 32);
        for (int size = 0; size < 30; size++) {
            for (long value = -1; value < 22; value++) {
                long wanted = value;
                int below =
                        (int) list.stream().filter(element -> element < wanted).count();
                assertThat(list.binarySearch(value)).isEqualTo(list.contains(value) ? below : -1 - below);
            }
            list.add(size / 3 * 2L);
        }
    }

    @Test
    void aSearchForNaNFindsTheFirstAndNothingPastTheSize() {
        NativeFloatList floats = NativeFloatList.allocate(memory.temp(), 4);
        floats.addAll(new float[] {1, 2, Float.NaN});
        assertThat(floats.indexOf(Float.NaN)).isEqualTo(2);

        floats.removeLast();

        assertThat(floats.indexOf(Float.NaN)).isEqualTo(-1);
    }

    @Test
    void aBinarySearchOfStructsOrPastTheSizeGivesTheInsertionPoint() {
        NativeList<DotView> dots = NativeList.allocate(memory.temp(), DotView.TYPE, 4);
        NativeIntList ints = NativeIntList.allocate(memory.temp(), 4);
        for (short key : new short[] {2, 4, 6}) {
            dots.values().setKey(dots.add(), key);
            ints.add(key);
        }
        ints.removeLast();

        assertThat(IntStream.of(1, 4, 5, 7).map(key -> dots.binarySearch(key, (k, view, i) -> view.key(i) - k)))
                .containsExactly(-1, 1, -3, -4);
        assertThat(ints.binarySearch(6)).isEqualTo(-3);
    }
}
