package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.internal.layout.HashEntries;
import dev.noalloc.collections.internal.layout.HashIndex;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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
        HashEntries longs = new HashEntries(Long.BYTES, 0);
        assertThat(map.entries.hash(h, 42)).isEqualTo(0x31706901);
        assertThat(longs.hash(h, 42)).isEqualTo(0xDD4EE9E2);
        assertThat(longs.hash(h, 42L << 32 | 42)).isEqualTo(0xD85CFC80);

        map.setHashSeed(0x0123_4567_89AB_CDEFL);

        assertThat(map.entries.hash(h, 42)).isEqualTo(0xAC1C5702);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2500, 2999})
    void aThousandCollidingKeysReadBackAndDoNotMakeItGrow(int slot) {
        int[] keys = keysOf(slot, 1001);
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

        assertThat(passes(h)).isLessThan(400);
        assertThat(IntStream.range(0, 1000).map(map::keyAt).toArray()).isEqualTo(keys);
        map.verify();
    }

    @Test
    void aMultiMapKeepsFourNeighbouringKeysInConsecutiveSlots() {
        NativeIntIntMultiMap grid = NativeIntIntMultiMap.allocate(memory.temp(), 1000);
        IntStream.range(40, 44).forEach(cell -> grid.add(cell, 0));
        Header table = grid.live();

        long[] used = LongStream.range(0, table.word2)
                .filter(slot -> table.getLong(HashIndex.start(table) + slot * Long.BYTES) != HashIndex.FREE)
                .toArray();

        assertThat(used).containsExactly(used[0], used[0] + 1, used[0] + 2, used[0] + 3);
        assertThat(passes(table)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 1 << 16})
    void aFullMultiMapOfEvenlySpacedKeysHasShortProbes(int spacing) {
        NativeIntIntMultiMap full = NativeIntIntMultiMap.allocate(memory.temp(), 10_000);
        IntStream.range(0, 10_000).forEach(i -> full.add(i * spacing, i));

        assertThat(passes(full.live())).isLessThan(15_000);
        full.verify();
    }

    @Test
    void aRemovalClosesItsGapRoundTheEndOfTheTable() {
        int[] last = keysOf(2999, 3);
        int[] first = keysOf(0, 1);
        int atHome = keysOf(4, 1)[0];
        for (int key : new int[] {last[0], last[1], first[0], last[2], keysOf(3, 1)[0], atHome}) {
            map.add(key, 0);
        }
        assertThat(passes(h)).isEqualTo(5);

        map.remove(last[0]);

        assertThat(passes(h)).isEqualTo(2);
        map.verify();
    }

    @Test
    void trimmingWrapsProbesAtTheNewEnd() {
        int[] keys = keysOf(2999, 4);
        for (int key : keys) {
            map.add(key, key);
        }

        map.trim();

        assertThat(IntStream.of(keys).map(map::get).toArray()).isEqualTo(keys);
        map.verify();
    }

    @Test
    void aTableThatRacingThreadsHaveFilledIsReportedAndNeverSearchedForEver() {
        map.add(1, 0);
        Bytes.fill(h.segment, h.offset + HashIndex.start(h), h.word2 * Long.BYTES, (byte) 1);

        assertThatThrownBy(() -> map.containsKey(2)).hasMessageContaining("needs a lock");
        assertThatThrownBy(() -> map.removeAtSwapBack(0)).hasMessageContaining("needs a lock");
    }

    @Test
    void copyingInIterationOrderIntoAGrowingMapTakesLinearWork() {
        new SplittableRandom(1).ints(60_000).forEach(key -> map.put(key, 0));
        NativeIntIntMap copy = NativeIntIntMap.allocate(memory.temp(), 0);

        map.forEach(copy, (target, key, value) -> {
            if (target.size() == target.capacity()) {
                assertThat(passes(target.live())).isLessThan(16 + target.size() / 2);
            }
            target.put(key, value);
        });

        assertThat(copy.size()).isEqualTo(map.size());
    }

    @Test
    void keysThatDifferInAFewNeighbouringBitsSpreadEvenly() {
        NativeLongSet set = NativeLongSet.allocate(memory.temp(), 8192);
        for (int shift = 0; shift <= 51; shift++) {
            set.clear();
            for (long i = 0; i < 8192; i++) {
                set.add(i << shift);
            }
            // Random keys pass a quarter of a slot each.
            assertThat(passes(set.live())).as("shift %d", shift).isLessThan(8192 / 3);
        }
    }

    @Test
    void intKeysOfAnyStrideSpreadEvenly() {
        NativeIntSet set = NativeIntSet.allocate(memory.temp(), 4096);
        IntStream powers = IntStream.rangeClosed(0, 20).map(shift -> 1 << shift);
        IntStream.concat(powers, IntStream.of(3, 10, 100, 1000, 4181, 65_537, 1_000_000))
                .forEach(stride -> {
                    set.clear();
                    IntStream.range(0, 4096).forEach(i -> set.add(i * stride));
                    assertThat(passes(set.live())).as("stride %d", stride).isLessThan(4096 / 2);
                });
    }

    @Test
    void longKeysWithTheSameHashAreToldApart() {
        NativeLongSet set = NativeLongSet.allocate(memory.temp(), 4);
        long[] twins = sameHash(key -> set.entries.hash(h, key));

        set.add(twins[0]);
        assertThat(set.contains(twins[1])).isFalse();
        set.add(twins[1]);
        set.add(0);
        set.removeAtSwapBack(1);

        assertThat(set.asSet()).containsExactly(twins[0], 0L);
        set.verify();
    }

    @Test
    void structKeysWithTheSameHashAreToldApart() {
        NativeSet<WideKeyView> set = NativeSet.allocate(memory.temp(), WideKeyView.TYPE, 4);
        Header key = NativeLongArray.allocate(memory.temp(), 2).live();
        long[] twins = sameHash(id -> {
            key.setLong(0, id);
            return set.entries.hash(h, key, 0);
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

        assertDamage(table, 1, "does not match its key");
        assertDamage(table + 12, 3, "in two slots");
        assertDamage(table + 7, 0x80, "leads to no entry");
        assertDamage(map.entries.keyAt(h, 3), 1, "does not match its key");

        long ninth = h.segment.get(Bytes.LONG, table + 64);
        h.segment.set(Bytes.LONG, table + 64, HashIndex.FREE);
        assertThatThrownBy(map::verify).hasMessageContaining("missing from the index");
        h.segment.set(Bytes.LONG, table + 72, ninth);
        assertThatThrownBy(map::verify).hasMessageContaining("missing from the index");
        h.segment.set(Bytes.LONG, table + 64, ninth);

        map.entries.append(h, ~(table + 72), map.keyAt(0));
        assertThatThrownBy(map::verify).hasMessageContaining("there twice");
        h.word2++;
        assertThatThrownBy(map::verify).hasMessageContaining("number of slots");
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

    private int[] keysOf(int slot, int count) {
        return IntStream.iterate(0, key -> key + 1)
                .filter(key -> HashIndex.firstProbe(h, map.entries.hash(h, key)) == HashIndex.start(h) + 8L * slot)
                .limit(count)
                .toArray();
    }

    private long[] sameHash(LongToIntFunction hash) {
        Map<Integer, Long> keyOfMark = new HashMap<>();
        SplittableRandom random = new SplittableRandom(3);
        while (true) {
            long key = random.nextLong();
            Long twin = keyOfMark.put(hash.applyAsInt(key), key);
            if (twin != null) {
                return new long[] {twin, key};
            }
        }
    }

    /** The slots that all entries together had to pass: the work of inserting them, beyond one step each. */
    private static long passes(Header h) {
        long passes = 0;
        for (long at = HashIndex.start(h); at < h.bytes; at += Long.BYTES) {
            long slot = h.getLong(at);
            if (slot != HashIndex.FREE) {
                passes += Math.floorMod((at - HashIndex.firstProbe(h, (int) slot)) / Long.BYTES, h.word2);
            }
        }
        return passes;
    }
}
