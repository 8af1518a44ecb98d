package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.collections.NativeByteArray;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeLongIntMultiMap;
import dev.noalloc.collections.NativeLongSet;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativeTextLongMap;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("allocation")
class MapAllocationTest {
    @Struct
    record Voxel(int x, int y, int z) {}

    private final MemoryManager memory = MemoryManager.create();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void aPrimitiveMapFromCreationThroughGrowthToClose() {
        NativeIntIntMap map = NativeIntIntMap.unbound(memory);
        assertNoAllocation(() -> {
            map.create(memory.persistent(), 0);
            for (int key = 0; key < 6; key++) {
                map.add(key, map.getOrDefault(key, 1));
                map.tryAdd(key, 2);
                map.set(key, map.get(key) + map.getOrAdd(-key, 3));
                map.put(key, map.addTo(key, 4));
                map.setValueAt(map.indexOf(key), map.valueAt(0) + map.keyAt(0));
            }
            map.readOnly().forEach(map, (self, key, value) -> self.containsKey(value));
            map.putAll(map);
            map.removeIf(map, (self, key, value) -> key < -3);
            map.remove(1);
            map.removeAtSwapBack(0);
            map.setHashSeed(7);
            map.trim();
            map.clear();
            map.close();
        });
    }

    @Test
    void aMultiMap() {
        NativeLongIntMultiMap grid = NativeLongIntMultiMap.unbound(memory);
        assertNoAllocation(() -> {
            grid.create(memory.persistent(), 0);
            for (int i = 0; i < 8; i++) {
                grid.setValueAt(grid.add(i % 3, grid.count(0)), i);
            }
            grid.readOnly().forEachValue(1, grid, (self, value) -> self.contains(1, value));
            grid.forEach(grid, (self, key, value) -> self.containsKey(value));
            grid.removeAndNext(grid.next(grid.first(0)));
            grid.remove(grid.keyAt(0), grid.valueAt(0));
            grid.removeIf(grid, (self, key, value) -> value == 4);
            grid.removeAll(2);
            grid.trim();
            grid.clear();
            grid.close();
        });
    }

    @Test
    void aTextMapWithEveryFormOfKey() {
        NativeTextLongMap map = NativeTextLongMap.unbound(memory);
        StringBuilder text = new StringBuilder(64).append('€');
        CharBuffer chars = CharBuffer.wrap("a key that lies outside its entry, in €");
        byte[] bytes = new byte[24];
        ByteBuffer buffer = ByteBuffer.allocateDirect(24);
        MemorySegment segment = MemorySegment.ofArray(bytes);
        NativeByteArray array = NativeByteArray.allocate(memory.temp(), 24);
        assertNoAllocation(() -> {
            map.create(memory.persistent(), 0);
            map.put("AAPL", map.getOrAdd(chars, 1));
            map.add(bytes, 0, 20, map.get(chars));
            map.addTo(buffer, 0, 9, map.getOrDefault(segment, 0, 20, 0));
            map.tryAdd(array, 0, 17, map.copyKeyTo(1, bytes, 20));
            text.setLength(0);
            map.remove(map.appendKey(0, text));
            map.put(text.append('!'), 2);
            map.readOnly().forEach(map, (self, index, value) -> self.keyLength(index));
            map.removeIf(map, (self, index, value) -> value == 1);
            map.putAll(map);
            map.trim();
            map.close();
        });
    }

    @Test
    void aScratchSetEachFrame() {
        NativeLongSet set = NativeLongSet.unbound(memory);
        assertNoAllocation(() -> {
            set.create(memory.temp(), 4);
            for (long key = 0; key < 6; key++) {
                set.add(key);
            }
            set.addAll(set);
            set.forEach(set, NativeLongSet::contains);
            set.removeIf(key -> key > 3);
            set.remove(0);
            memory.endFrame();
        });
    }

    @Test
    void structKeysAndValues() {
        NativeMap<VoxelView, VoxelView> map = NativeMap.unbound(memory, VoxelView.TYPE, VoxelView.TYPE);
        assertNoAllocation(() -> {
            map.create(memory.temp(), 0);
            VoxelView key = map.scratchKey();
            for (int z = 0; z < 6; z++) {
                key.setZ(0, z);
                map.values().setX(map.add(key, 0), z);
                map.put(key, 0, map.keys(), map.getOrAdd(key, 0));
                map.set(key, 0, key, 0);
            }
            map.forEach(map, (self, keys, values, index) -> self.indexOf(values, index));
            map.removeIf(map, (self, keys, values, index) -> keys.z(index) == 2);
            map.remove(key, 0);
            memory.endFrame();
        });
    }

    /** More room would make compactions of the text rarer, so each compaction asks for it and is refused. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTextMapThatCannotGrowWhileItsKeysComeAndGo(boolean onAStack) {
        MemoryManager small = MemoryManager.builder()
                .persistent(64 << 10)
                .stackHeap("stack", 64 << 10)
                .build();
        Heap home = onAStack ? small.stackHeap("stack") : small.persistent();
        NativeTextLongMap map = NativeTextLongMap.allocate(home, 100);
        long[] blocks = LongStream.generate(() -> home.tryAllocate(256, 32))
                .takeWhile(block -> block != 0)
                .toArray();
        for (int i = 1; i < blocks.length && !onAStack; i += 2) {
            home.free(blocks[i]);
        }
        assertThatIllegalStateException().isThrownBy(() -> {
            for (int i = 0; i < 100; i++) {
                map.put("a key that is long enough to fill the text first " + (100 + i), i);
            }
        });
        String key = "a key that is long enough to fill the text first 100";
        long refusals = home.counters().refusals();
        int room = map.textCapacity();
        Runnable churn = () -> {
            map.remove(key);
            map.put(key, 1);
        };

        assertNoAllocation(churn);

        assertThat(home.counters().refusals()).isEqualTo(refusals);
        assertThat(map.textCapacity()).isEqualTo(room);
        // It did try to grow: it does so once there is room.
        for (int i = blocks.length - 1; i >= 0; i--) {
            if (home.isLive(blocks[i])) {
                home.free(blocks[i]);
            }
        }
        churn.run();
        assertThat(map.textCapacity()).isGreaterThan(room);
        small.closeWithoutLeakCheck();
    }
}
