package dev.noalloc.model.assets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.assets.AssetManager;
import dev.noalloc.assets.AssetScope;
import dev.noalloc.assets.LoadContext;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.io.InputStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CollectionAssetTest {
    private static NativeIntList grow(LoadContext context) {
        NativeIntList list = NativeIntList.allocate(context.heap(), 0);
        IntStream.range(0, 100).forEach(list::add);
        return list;
    }

    @Test
    void aListGrownByALoaderOutlivesItsFirstLevelAndARestore() {
        try (MemoryManager memory =
                        MemoryManager.builder().stackHeap("assets", 4096).build();
                AssetManager assets = AssetManager.builder(memory, "assets")
                        .source(name -> InputStream.nullInputStream())
                        .loader(NativeIntList.class, CollectionAssetTest::grow)
                        .build()) {
            Snapshot empty = memory.snapshot();
            long checksum = memory.checksum();
            AssetScope low = assets.push("low");
            AssetScope high = low.pushOpposite("high");
            NativeIntList list = high.load("path", NativeIntList.class).get();
            low.load("path", NativeIntList.class);
            high.close();
            low.pushOpposite("next").load("other", NativeIntList.class).get().fill(-1);
            assertThat(memory.checksum()).isEqualTo(checksum);
            memory.restore(empty);
            assets.verify();
            assertThat(list.toArray()).isEqualTo(IntStream.range(0, 100).toArray());
            assets.scopes().reversed().forEach(AssetScope::close);
            assertThat(list.isLive()).isFalse();
        }
    }
}
