package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.StructType;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.model.snapshot.RandomStruct.View;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A game gets a random series of patches and saves after each. Its last release must load all those saves. */
class PatchSeriesTest {
    private record Save(int version, ByteArrayOutputStream file, Object model) {}

    @Property(tries = 150)
    void theLastReleaseLoadsEverySaveAsIfEachPatchHadConvertedIt(@ForAll long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        PatchedGame game = new PatchedGame(random);
        List<Save> saves = new ArrayList<>(List.of(save(game)));
        for (int patches = random.nextInt(1, 8); patches > 0; patches--) {
            game.patch();
            saves.add(save(game));
        }

        StructType<View> type = game.layout().define();
        MemoryManager memory = manager(game);
        for (Save save : saves) {
            try (Snapshot snapshot = Snapshot.readFrom(new ByteArrayInputStream(save.file.toByteArray()))) {
                memory.restore(snapshot, game.migration());
            }
            assertThat(NativeArray.view(memory, type, memory.root("hero"))
                            .values()
                            .read(0))
                    .as("the save of version %d, after %s", save.version, game)
                    .isEqualTo(save.model);
        }
        memory.closeWithoutLeakCheck();
    }

    private static MemoryManager manager(PatchedGame game) {
        return MemoryManager.builder()
                .persistent(1 << 16)
                .saveVersion(game.version())
                .build();
    }

    private static Save save(PatchedGame game) throws IOException {
        MemoryManager memory = manager(game);
        NativeArray<View> hero =
                NativeArray.allocate(memory.persistent(), game.layout().define(), 1);
        Save save = new Save(game.version(), new ByteArrayOutputStream(), game.newElement());
        hero.values().write(0, save.model);
        memory.setRoot("hero", hero.handle());
        try (Snapshot snapshot = memory.snapshot()) {
            snapshot.writeTo(save.file);
        }
        memory.closeWithoutLeakCheck();
        return save;
    }
}
