package dev.noalloc.collections.maps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.CollectionFullException;
import dev.noalloc.collections.NativeIntFloatMap;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntSet;
import dev.noalloc.collections.NativeLongDoubleMap;
import dev.noalloc.collections.NativeLongSet;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StaleHandleException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MapTest {
    private final MemoryManager memory =
            MemoryManager.builder().generalHeap("small", 1 << 16).build();
    private final NativeIntIntMap map = NativeIntIntMap.allocate(memory.temp(), 4);

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void noKeyIsReserved() {
        NativeLongDoubleMap wide = NativeLongDoubleMap.allocate(memory.temp(), 0);
        for (int key : new int[] {0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            assertThat(map.containsKey(key)).isFalse();
            map.add(key, ~key);
            assertThat(map.get(key)).isEqualTo(~key);
        }
        for (long key : new long[] {0, -1, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32}) {
            assertThat(wide.containsKey(key)).isFalse();
            wide.add(key, 0.5 * key);
            assertThat(wide.get(key)).isEqualTo(0.5 * key);
        }
        assertThat(map).hasToString("NativeIntIntMap[0=-1, -1=0, -2147483648=2147483647, 2147483647=-2147483648]");
        assertThat(map.capacity()).isEqualTo(4);
    }

    @Test
    void theKeyThatMakesItGrowIsFound() {
        for (int key = 0; key < 5000; key++) {
            assertThat(map.addTo(key, 3)).isEqualTo(3);
            assertThat(map.indexOf(key)).isEqualTo(key);
        }
        map.verify();
    }

    @Test
    void addRefusesAPresentKeyAndSetAnAbsentOne() {
        map.add(1, 10);

        assertThatThrownBy(() -> map.add(1, 11))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("already has the key 1");
        assertThatThrownBy(() -> map.set(2, 20))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("has no key 2");
        assertThatThrownBy(() -> map.get(2)).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> map.keyAt(1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> map.setValueAt(-1, 0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> map.removeAtSwapBack(1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(map).hasToString("NativeIntIntMap[1=10]");
    }

    @Test
    void aFullMapWithoutGrowthStillUpdatesItsKeys() {
        fill(map, 4);
        map.setGrowable(false);

        map.put(3, 7);
        assertThatThrownBy(() -> map.put(4, 7)).isInstanceOf(CollectionFullException.class);

        assertThat(map).hasToString("NativeIntIntMap[0=0, 1=1, 2=2, 3=7]");
        map.verify();
    }

    @Test
    void putAllTakesEverythingOrNothing() {
        NativeIntIntMap source = NativeIntIntMap.allocate(memory.temp(), 8);
        fill(source, 5);
        map.put(2, -1);
        map.setGrowable(false);

        assertThatThrownBy(() -> map.putAll(source)).isInstanceOf(CollectionFullException.class);
        assertThat(map).hasToString("NativeIntIntMap[2=-1]");

        source.remove(4);
        map.putAll(source);
        map.putAll(map);
        assertThat(map).hasToString("NativeIntIntMap[2=2, 0=0, 1=1, 3=3]");
    }

    @Test
    void outgrowingTheBudgetLosesNothing() {
        GeneralHeap small = memory.generalHeap("small");
        try (NativeIntIntMap bounded = NativeIntIntMap.allocate(small, 4)) {
            assertThatThrownBy(() -> fill(bounded, 1 << 16)).isInstanceOf(HeapExhaustedException.class);

            assertThat(bounded.size()).isEqualTo(bounded.capacity()).isGreaterThan(500);
            assertThat(bounded.get(500)).isEqualTo(500);
            bounded.verify();
        }
    }

    @Test
    void loopsNestAndMayChangeValuesButNotKeys() {
        fill(map, 3);
        List<String> pairs = new ArrayList<>();

        map.forEach(map, (self, outer, value) -> {
            self.addTo(outer, 10);
            self.readOnly().forEach(pairs, (list, inner, other) -> list.add(outer + "" + inner));
            assertThatThrownBy(() -> self.put(9, 9)).hasMessageContaining("inside a loop");
            assertThatThrownBy(() -> self.remove(outer)).hasMessageContaining("inside a loop");
            assertThatThrownBy(self::clear).hasMessageContaining("inside a loop");
        });

        assertThat(pairs).hasSize(9).doesNotHaveDuplicates();
        assertThat(map).hasToString("NativeIntIntMap[0=10, 1=11, 2=12]");
    }

    @Test
    void aFilterThatThrowsLeavesTheMapWhole() {
        fill(map, 4);

        assertThatThrownBy(() -> map.removeIf(map, (self, key, value) -> 6 / (self.get(key) - 2) != 6 && key == 0))
                .isInstanceOf(ArithmeticException.class);

        map.verify();
        map.put(7, 7);
        assertThat(map).hasToString("NativeIntIntMap[3=3, 1=1, 2=2, 7=7]");
    }

    @Test
    void aHandleOfAnotherTypeAClosedMapAndAnotherThreadAreRefused() {
        long handle = map.handle();
        NativeIntIntMap other = NativeIntIntMap.view(memory, handle);

        assertThatThrownBy(() -> NativeIntFloatMap.view(memory, handle))
                .hasMessageContaining("not a NativeIntFloatMap");
        assertThatThrownBy(() -> NativeIntSet.view(memory, handle)).hasMessageContaining("not a NativeIntSet");
        assertThatThrownBy(CompletableFuture.runAsync(() -> map.put(1, 1), task -> new Thread(task).start())::join)
                .hasCauseInstanceOf(WrongThreadException.class);
        map.close();
        assertThatThrownBy(() -> other.containsKey(1)).isInstanceOf(StaleHandleException.class);
    }

    @Test
    void aRestoredMapReplaysToTheSameChecksum() {
        try (NativeIntIntMap saved = NativeIntIntMap.allocate(memory.persistent(), 4)) {
            fill(saved, 10);
            Snapshot before = memory.snapshot();
            Runnable play = () -> {
                saved.setHashSeed(99);
                fill(saved, 100);
                saved.removeIf(null, (none, key, value) -> key % 3 == 0);
                saved.trim();
            };
            play.run();
            long checksum = memory.checksum();

            memory.restore(before);
            assertThat(saved.hashSeed()).isZero();
            assertThat(saved.get(9)).isEqualTo(9);
            play.run();

            assertThat(memory.checksum()).isEqualTo(checksum);
        }
    }

    @Test
    void setsKeepTheSameOrderAndRefusals() {
        NativeLongSet set = NativeLongSet.allocate(memory.temp(), 0);
        NativeLongSet more = NativeLongSet.allocate(memory.temp(), 0);
        set.add(5);
        for (long key = 3; key < 9; key++) {
            more.add(key);
        }

        set.addAll(more);
        assertThatThrownBy(() -> set.add(3)).hasMessageContaining("already has the key 3");
        assertThat(set.removeIf(key -> key == 3 || key == 8)).isEqualTo(2);

        List<Long> keys = new ArrayList<>();
        set.forEach(keys::add);
        assertThat(keys).containsExactly(5L, 7L, 4L, 6L);
        assertThat(set.readOnly().contains(8)).isFalse();
    }

    private static void fill(NativeIntIntMap map, int count) {
        for (int key = 0; key < count; key++) {
            map.put(key, key);
        }
    }
}
