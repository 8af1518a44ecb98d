package dev.noalloc.model.assets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.assets.AssetScope;
import dev.noalloc.model.assets.Game.Mesh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomLevelChangesTest {
    private static final int MESHES = 30;

    private final Random random = new Random(3);

    /** By mesh: itself and all that it needs. */
    private final BitSet[] closure = new BitSet[MESHES];

    @Test
    void tenThousandChangesLeaveNoHoleAndMatchEveryLoadWithOneUnload(@TempDir Path folder) throws IOException {
        writeMeshes(folder);
        try (Game game = new Game(16 << 10, builder -> builder.source(folder).executor(Runnable::run))) {
            long lowMark = game.stack.mark();
            long highMark = game.stack.opposite().mark();
            BitSet loaded = new BitSet();
            AssetScope base = game.assets.push("game");
            base.load("2", Mesh.class);
            AssetScope level = game.assets.push("first");
            for (int change = 0; change < 10_000; change++) {
                AssetScope next = level.pushOpposite("level " + change);
                BitSet needed = fill(game, next);
                needed.or(closure[2]);
                level.close();
                level = next;
                replay(game, loaded, needed);
                assertThat(loaded).isEqualTo(needed);
                assertThat(game.stack.usedBytes() + game.stack.opposite().usedBytes())
                        .isEqualTo(needed.stream()
                                .mapToLong(id -> 2 * Game.blockBytes(id))
                                .sum());
                level.assets().forEach(asset -> game.check((Mesh) asset.get()));
            }
            game.assets.verify();
            level.close();
            base.close();
            replay(game, loaded, new BitSet());
            assertThat(loaded.isEmpty()).isTrue();
            assertThat(game.stack.mark()).isEqualTo(lowMark);
            assertThat(game.stack.opposite().mark()).isEqualTo(highMark);
            assertThat(game.stack.stats().bookkeepingBytes()).isLessThan(32 << 10);
        }
    }

    private void writeMeshes(Path folder) throws IOException {
        for (int id = 0; id < MESHES; id++) {
            closure[id] = new BitSet();
            closure[id].set(id);
            byte[] needs = new byte[id == 0 ? 0 : random.nextInt(3)];
            for (int i = 0; i < needs.length; i++) {
                needs[i] = (byte) random.nextInt(id);
                closure[id].or(closure[needs[i]]);
            }
            Files.write(folder.resolve("" + id), needs);
        }
    }

    private BitSet fill(Game game, AssetScope level) {
        BitSet needed = new BitSet();
        for (int count = random.nextInt(6); count > 0; count--) {
            int id = random.nextInt(MESHES);
            needed.or(closure[id]);
            if (random.nextBoolean()) {
                level.load("" + id, Mesh.class);
            } else {
                level.enqueue("" + id, Mesh.class);
            }
        }
        while (!game.assets.update(0)) {
            assertThat(level.progress()).isLessThan(1);
        }
        return needed;
    }

    /** Each load is of an unloaded mesh, and each unload of a loaded one that is no longer needed. */
    private static void replay(Game game, BitSet loaded, BitSet needed) {
        for (int event : game.events) {
            int id = event < 0 ? ~event : event;
            assertThat(event < 0 ? loaded.get(id) && !needed.get(id) : !loaded.get(id))
                    .isTrue();
            loaded.flip(id);
        }
        game.events.clear();
    }
}
