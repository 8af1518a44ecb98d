package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;

import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeLongSet;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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
}
