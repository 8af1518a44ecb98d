package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs the hash function or the bytes of the block. */
class HashIndexTest {
    @Struct
    record WideKey(long id, long spare) {}

    private final MemoryManager memory = MemoryManager.create();
    private final NativeIntIntMap map = NativeIntIntMap.allocate(memory.temp(), 1000);
    private final Header h = map.live();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void theHashThatSavedFilesDependOnDoesNotChange() {
        assertThat(HashEntries.hash(h, 42)).isEqualTo(0xDD4EE9E2633F5514L);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 249})
    void aThousandCollidingKeysReadBackAndDoNotMakeItGrow(int bucket) {
        int[] keys = keysOf(bucket, 1001);
        for (int i = 0; i < 1000; i++) {
            map.add(keys[i], i);
        }
        map.verify();
        assertThat(map.capacity()).isEqualTo(1000);
        assertThat(map.containsKey(keys[1000])).isFalse();

        for (int i = 0; i < 1000; i++) {
            assertThat(map.get(keys[i])).isEqualTo(i);
            assertThat(map.remove(keys[i])).isTrue();
        }
        map.verify();
    }

    @Test
    void anotherSeedScattersCollidingKeysAndKeepsTheirOrder() {
        int[] keys = keysOf(0, 1000);
        for (int key : keys) {
            map.add(key, 0);
        }

        map.setHashSeed(0x5EED_5EED_5EEDL);

        assertThat(passes(h)).isLessThan(100);
        assertThat(IntStream.range(0, 1000).map(map::keyAt).toArray()).isEqualTo(keys);
        map.verify();
    }

    @Test
    void aMissEndsEvenWhenEveryBucketHasOverflowed() {
        for (int bucket = 0; bucket < h.word2; bucket++) {
            h.segment.set(Bytes.BYTE, h.offset + h.word1 + 64L * bucket, (byte) HashIndex.MANY_PASSERS);
        }

        assertThat(map.containsKey(1)).isFalse();
    }

    @Test
    void copyingInIterationOrderIntoAGrowingMapTakesLinearWork() {
        new SplittableRandom(1).ints(60_000).forEach(key -> map.put(key, 0));
        NativeIntIntMap copy = NativeIntIntMap.allocate(memory.temp(), 0);

        map.forEach(copy, (target, key, value) -> {
            if (target.size() == target.capacity()) {
                assertThat(passes(target.live())).isLessThan(8 + target.size() / 10);
            }
            target.put(key, value);
        });

        assertThat(copy.size()).isEqualTo(map.size());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 12, 20, 32, 44, 50})
    void keysThatDifferInAFewNeighbouringBitsSpreadEvenly(int shift) {
        NativeLongSet set = NativeLongSet.allocate(memory.temp(), 8192);
        for (long i = 0; i < 8192; i++) {
            set.add(i << shift);
        }

        assertThat(passes(set.live())).isLessThan(8192 / 10);
    }

    @Test
    void longKeysWithTheSameMarkAreToldApart() {
        NativeLongSet set = NativeLongSet.allocate(memory.temp(), 4);
        long[] twins = sameMark(key -> key);

        set.add(twins[0]);
        assertThat(set.contains(twins[1])).isFalse();
        set.add(twins[1]);
        set.add(0);
        set.removeAtSwapBack(1);

        assertThat(set.asSet()).containsExactly(twins[0], 0L);
        set.verify();
    }

    @Test
    void structKeysWithTheSameMarkAreToldApart() {
        NativeSet<WideKeyView> set = NativeSet.allocate(memory.temp(), WideKeyView.TYPE, 4);
        MemorySegment key = MemorySegment.ofArray(new byte[16]);
        long[] twins = sameMark(id -> {
            key.set(Bytes.LONG, 0, id);
            return set.entries.digest(h, key, 0);
        });

        set.asSet(WideKey.class).add(new WideKey(twins[0], 0));

        assertThat(set.asSet(WideKey.class).add(new WideKey(twins[1], 0))).isTrue();
        set.verify();
    }

    @Test
    void verifyNamesEachKindOfDamage() {
        for (int key : keysOf(0, 9)) {
            map.add(key, 0);
        }
        long table = h.offset + h.word1;

        assertDamage(table, 1, "miscounts its overflow");
        assertDamage(table + 1, 1, "does not match its key");
        assertDamage(table + 8, 1, "does not match its key");
        assertDamage(table + 16, 1, "in two slots");
        assertDamage(table + 11, 0x80, "leads to no entry");
        assertDamage(table + 1, h.segment.get(Bytes.BYTE, table + 1), "missing from the index");
        assertDamage(map.entries.keyAt(h, 3), 1, "does not match its key");

        map.entries.append(h, map.keyAt(0));
        assertThatThrownBy(map::verify).hasMessageContaining("there twice");
        h.word2++;
        assertThatThrownBy(map::verify).hasMessageContaining("number of buckets");
        h.word1++;
        assertThatThrownBy(map::verify).hasMessageContaining("misplaced");
    }

    @Test
    void verifyRefusesGarbageAndEnds() {
        SplittableRandom random = new SplittableRandom(2);
        for (int round = 0; round < 200; round++) {
            for (long at = 0; at < h.bytes; at += Long.BYTES) {
                h.segment.set(Bytes.LONG, h.offset + at, round % 2 == 0 ? random.nextLong() : random.nextLong(1000));
            }
            h.length = random.nextInt(1001);
            assertThatThrownBy(map::verify).isInstanceOf(IllegalStateException.class);
        }
    }

    private void assertDamage(long at, int flippedBits, String message) {
        byte sound = h.segment.get(Bytes.BYTE, at);
        h.segment.set(Bytes.BYTE, at, (byte) (sound ^ flippedBits));
        assertThatThrownBy(map::verify)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(message);
        h.segment.set(Bytes.BYTE, at, sound);
        map.verify();
    }

    private int[] keysOf(int bucket, int count) {
        return IntStream.iterate(0, key -> key + 1)
                .filter(key -> HashIndex.home(h, HashEntries.hash(h, key)) == bucket)
                .limit(count)
                .toArray();
    }

    private long[] sameMark(LongUnaryOperator digest) {
        Map<Integer, Long> keyOfMark = new HashMap<>();
        SplittableRandom random = new SplittableRandom(3);
        while (true) {
            long key = random.nextLong();
            Long twin = keyOfMark.put((int) HashEntries.hash(h, digest.applyAsLong(key)), key);
            if (twin != null) {
                return new long[] {twin, key};
            }
        }
    }

    /** The buckets that all entries together had to pass: the work of inserting them, beyond one step each. */
    private static int passes(Header h) {
        return IntStream.range(0, (int) h.word2)
                .map(bucket -> HashIndex.passers(HashIndex.control(h, bucket)))
                .sum();
    }
}
