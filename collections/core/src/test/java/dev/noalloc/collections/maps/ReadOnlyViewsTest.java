package dev.noalloc.collections.maps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeLongSet;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReadOnlyViewsTest {
    @Test
    void theyFollowTheCollectionAndRefuseToChangeIt() {
        try (MemoryManager memory = MemoryManager.create()) {
            NativeIntIntMap map = NativeIntIntMap.allocate(memory.temp(), 4);
            NativeLongSet set = NativeLongSet.allocate(memory.temp(), 4);
            Map<Integer, Integer> entries = map.readOnly().asMap();
            Set<Long> keys = set.readOnly().asSet();
            map.put(1, 2);
            set.add(3L);

            assertThatExceptionOfType(UnsupportedOperationException.class).isThrownBy(entries::clear);
            assertThatExceptionOfType(UnsupportedOperationException.class).isThrownBy(keys::clear);
            assertThat(entries).isEqualTo(Map.of(1, 2));
            assertThat(keys).containsExactly(3L);
            List<Long> visited = new ArrayList<>();
            set.readOnly().forEach(visited::add);
            assertThat(visited).containsExactly(3L);
        }
    }
}
