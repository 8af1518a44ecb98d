package dev.noalloc.model.sequences;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeByteList;
import dev.noalloc.collections.NativeDoubleList;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.collections.NativeShortList;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Sorts against the JDK's, with keys that differ in any set of bits, and so take every path of a radix sort. */
class SortModelTest {
    /** Each key differs from a common one in the bits of one of a few masks. */
    @Provide
    Arbitrary<long[]> keys() {
        return Combinators.combine(
                        Arbitraries.oneOf(
                                Arbitraries.integers().between(0, 80),
                                Arbitraries.integers().between(0, 3000)),
                        Arbitraries.longs(),
                        masks().array(long[].class).ofMinSize(1).ofMaxSize(4),
                        Arbitraries.longs())
                .as((size, common, masks, seed) -> {
                    SplittableRandom random = new SplittableRandom(seed);
                    return random.longs(size)
                            .map(bits -> common ^ (bits & masks[random.nextInt(masks.length)]))
                            .toArray();
                });
    }

    private static Arbitrary<Long> masks() {
        Arbitrary<Integer> shifts = Arbitraries.integers().between(0, Long.SIZE - 1);
        Arbitrary<Long> run = Combinators.combine(shifts, shifts).as((right, left) -> -1L >>> right << left);
        return Arbitraries.oneOf(run, Combinators.combine(run, run).as((first, second) -> first ^ second));
    }

    @Property(tries = 300)
    void aSortByKeyIsTheJdksStableSort(@ForAll("keys") long[] keys) {
        try (MemoryManager memory = MemoryManager.builder().temp(1 << 18).build()) {
            NativeIntList ints = NativeIntList.allocate(memory.temp(), keys.length);
            NativeLongList longs = NativeLongList.allocate(memory.temp(), keys.length);
            NativeArray<ItemView> items = NativeArray.allocate(memory.temp(), ItemView.TYPE, keys.length);
            for (int i = 0; i < keys.length; i++) {
                ints.add(i);
                longs.add(i);
                items.values().set(i, new Item((byte) i, keys[i]));
            }

            ints.sortByKey(keys, (all, index) -> all[index]);
            longs.sortByDoubleKey(keys, (all, index) -> Double.longBitsToDouble(all[(int) index]));
            items.sortByKey(keys, (none, all, index) -> all.value(index));

            int[] byLong = order(keys.length, Comparator.comparingLong(index -> keys[index]));
            int[] byDouble =
                    order(keys.length, Comparator.comparingDouble(index -> Double.longBitsToDouble(keys[index])));
            assertThat(ints.toArray()).isEqualTo(byLong);
            assertThat(longs.toArray())
                    .isEqualTo(IntStream.of(byDouble).asLongStream().toArray());
            assertThat(IntStream.range(0, keys.length)
                            .mapToObj(items.values()::get)
                            .toList())
                    .isEqualTo(IntStream.of(byLong)
                            .mapToObj(index -> new Item((byte) index, keys[index]))
                            .toList());
        }
    }

    private static int[] order(int size, Comparator<Integer> by) {
        return IntStream.range(0, size)
                .boxed()
                .sorted(by)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    @Property(tries = 300)
    void valuesOfEveryWidthSortAsInTheJdk(@ForAll("keys") long[] keys) {
        try (MemoryManager memory = MemoryManager.builder().temp(1 << 18).build()) {
            NativeByteList bytes = NativeByteList.allocate(memory.temp(), keys.length);
            NativeShortList shorts = NativeShortList.allocate(memory.temp(), keys.length);
            NativeIntList ints = NativeIntList.allocate(memory.temp(), keys.length);
            NativeLongList longs = NativeLongList.allocate(memory.temp(), keys.length);
            NativeDoubleList doubles = NativeDoubleList.allocate(memory.temp(), keys.length);
            for (long key : keys) {
                bytes.add((byte) key);
                shorts.add((short) key);
                ints.add((int) key);
                longs.add(key);
                doubles.add(Double.longBitsToDouble(key));
            }
            byte[] sortedBytes = bytes.toArray();
            short[] sortedShorts = shorts.toArray();
            int[] sortedInts = Arrays.stream(ints.toArray()).sorted().toArray();
            double[] sortedDoubles = Arrays.stream(doubles.toArray()).sorted().toArray();
            Arrays.sort(sortedBytes);
            Arrays.sort(sortedShorts);

            bytes.sort();
            shorts.sort();
            ints.sort();
            longs.sort();
            doubles.sort();

            assertThat(bytes.toArray()).isEqualTo(sortedBytes);
            assertThat(shorts.toArray()).isEqualTo(sortedShorts);
            assertThat(ints.toArray()).isEqualTo(sortedInts);
            assertThat(longs.toArray()).isEqualTo(Arrays.stream(keys).sorted().toArray());
            assertThat(doubles.toArray()).isEqualTo(sortedDoubles);
        }
    }
}
