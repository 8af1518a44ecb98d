package dev.noalloc.collections.maps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeIntStructMap;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.collections.NativeStructIntMap;
import dev.noalloc.collections.maps.Keys.Tile;
import dev.noalloc.collections.maps.Keys.Weight;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StructMapTest {
    private final MemoryManager memory = MemoryManager.create();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void keysAreReadByIndexAndCannotBeChanged() {
        NativeStructIntMap<TileView> map = NativeStructIntMap.allocate(memory.temp(), TileView.TYPE, 0);
        TileView key = map.scratchKey();
        for (int x = 0; x < 100; x++) {
            key.setX(0, x);
            map.add(key, 0, -x);
        }

        assertThat(map.keys().x(42)).isEqualTo(42);
        assertThat(map.get(map.keys(), 42)).isEqualTo(-42);
        assertThatThrownBy(() -> map.keys().setX(0, 1)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> map.add(key, 0, 0)).hasMessageContaining("key Tile[x=99, layer=0, y=0]");
        assertThatThrownBy(() -> map.put(key, 1, 0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(map.remove(map.keys(), 0)).isTrue();
        assertThat(map.keys().x(0)).isEqualTo(99);
        map.verify();
    }

    @Test
    void aNewValueIsZeroInAReusedSlot() {
        NativeIntStructMap<WeightView> map = NativeIntStructMap.allocate(memory.temp(), WeightView.TYPE, 4);
        map.values().setKilos(map.add(1), 5);
        map.remove(1);
        assertThat(map.values().kilos(map.getOrAdd(2))).isZero();

        map.values().setKilos(0, 6);
        assertThat(map.tryAdd(2)).isEqualTo(-1);
        map.clear();
        assertThat(map.values().kilos(map.tryAdd(3))).isZero();
    }

    @Test
    void aKeyAndAValueMayComeFromTheMapThatIsGrowing() {
        try (NativeMap<TileView, TileView> next =
                NativeMap.allocate(memory.persistent(), TileView.TYPE, TileView.TYPE, 0)) {
            TileView values = next.values();
            next.add(next.scratchKey(), 0);
            for (int i = 0; i < 3000; i++) {
                values.setY(i, i + 1);
                next.put(values, i, values, i);
                assertThat(next.keys().y(i + 1)).isEqualTo(i + 1);
                assertThat(values.y(i + 1)).isEqualTo(i + 1);
            }
            next.verify();
        }
    }

    @Test
    void aBadValueAddsNoKey() {
        NativeIntStructMap<WeightView> map = NativeIntStructMap.allocate(memory.temp(), WeightView.TYPE, 4);

        assertThatThrownBy(() -> map.put(1, map.values(), 0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> map.asMap(Tile.class)).hasMessageContaining("Weight, not of");
        assertThat(map.isEmpty()).isTrue();
    }

    @Test
    void theReadOnlyMapShowsValuesThatCannotBeSet() {
        NativeIntStructMap<WeightView> map = NativeIntStructMap.allocate(memory.temp(), WeightView.TYPE, 4);
        map.asMap(Weight.class).put(7, new Weight(2));

        assertThatThrownBy(() -> map.readOnly().forEach(null, (none, key, values, i) -> values.setKilos(i, 0)))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(map.readOnly()).hasToString("NativeIntStructMap<Weight>[7=Weight[kilos=2.0]]");
    }

    @Test
    void floatingKeysAreEqualWhenTheirBitsAre() {
        NativeSet<WeightView> set = NativeSet.allocate(memory.temp(), WeightView.TYPE, 4);
        for (float kilos : new float[] {0f, -0f, Float.NaN, Float.NaN}) {
            set.scratchKey().setKilos(0, kilos);
            set.tryAdd(set.scratchKey(), 0);
        }

        assertThat(set).hasToString("NativeSet<Weight>[Weight[kilos=0.0], Weight[kilos=-0.0], Weight[kilos=NaN]]");
    }

    @Test
    void keyAndValueTypesAreNotInterchangeable() {
        long handle = NativeMap.allocate(memory.temp(), TileView.TYPE, WeightView.TYPE, 4)
                .handle();

        assertThatThrownBy(() -> NativeMap.view(memory, WeightView.TYPE, TileView.TYPE, handle))
                .hasMessageContaining("is not a NativeMap<Weight, Tile>");
    }
}
