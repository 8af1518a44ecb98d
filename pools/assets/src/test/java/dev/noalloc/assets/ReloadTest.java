package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.noalloc.memory.HeapExhaustedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest extends AssetFixture {
    private static List<String> names(List<Asset<?>> assets) {
        return assets.stream().map(Asset::name).toList();
    }

    private Asset<Mesh> mesh(String name) {
        return assets.find(name, Mesh.class);
    }

    @Test
    void anAssetKeepsItsObjectAndItsDependantsFollowInEveryScope() throws IOException {
        write("skin");
        write("hero", "skin");
        write("statue", "hero");
        write("rock");
        assets.push("game").load("hero", Mesh.class);
        AssetScope level = assets.push("level");
        Mesh rock = level.load("rock", Mesh.class).get();
        Asset<Mesh> statue = level.load("statue", Mesh.class);
        Mesh old = statue.get();
        events.clear();

        assertThat(names(assets.reload(mesh("skin")))).containsExactly("skin", "hero", "statue");

        assertThat(events).containsExactly("+skin", "+hero", "+statue", "-statue", "-hero", "-skin");
        assertThat(mesh("statue")).isSameAs(statue);
        assertThat(statue.reloadCount()).isOne();
        assertThat(stack.isLive(old.block())).isFalse();
        assertIntact(statue.get());
        assertIntact(rock);
        assertThat(usedBytes()).isEqualTo(4 * MESH_BYTES);
        level.close();
        assertThat(usedBytes()).isEqualTo(2 * MESH_BYTES);
        assertIntact(mesh("hero").get());
    }

    @Test
    void loadersSeeNewValuesUnloadsSeeOldOnesAndOtherThreadsNothingHalfDone() throws IOException {
        write("skin");
        write("hero", "skin");
        assets.push("level").load("hero", Mesh.class);
        Asset<Mesh> skin = mesh("skin");
        Mesh old = skin.get();
        List<Mesh> seen = new ArrayList<>();
        Runnable look = () -> {
            seen.add(skin.get());
            seen.add(CompletableFuture.supplyAsync(skin::get, task -> new Thread(task).start())
                    .join());
        };
        onLoad = context -> {
            if (context.name().equals("hero")) {
                look.run();
            }
        };
        onUnload = mesh -> {
            if (mesh.name().equals("hero")) {
                look.run();
            }
        };

        assets.reload(skin);

        assertThat(seen).containsExactly(skin.get(), old, old, skin.get());
        assertThat(skin.get()).isNotEqualTo(old);
    }

    @Test
    void aDependantThatFailsLeavesEveryOldVersionInPlace() throws IOException {
        write("skin");
        write("hero", "skin");
        Asset<Mesh> hero = assets.push("level").load("hero", Mesh.class);
        List<Mesh> old = List.of(hero.get(), mesh("skin").get());
        write("hat");
        write("hero", "skin", "hat", "missing");
        events.clear();

        assertThatThrownBy(() -> assets.reload(mesh("skin"))).isInstanceOf(UncheckedIOException.class);

        assertThat(events).containsExactly("+skin", "+hat", "-hat", "-skin");
        assertThat(List.of(hero.get(), mesh("skin").get())).isEqualTo(old).allSatisfy(this::assertIntact);
        assertThat(mesh("hat")).isNull();
        assertThat(hero.reloadCount()).isZero();
        assertThat(usedBytes()).isEqualTo(2 * MESH_BYTES);
    }

    @Test
    void aNewCycleOrAFullStackIsRefused() throws IOException {
        write("skin");
        write("hero", "skin");
        AssetScope level = assets.push("level");
        level.load("hero", Mesh.class);
        write("skin", "hero");
        assertThatIllegalStateException()
                .isThrownBy(() -> assets.reload(mesh("skin")))
                .withMessageContaining("cycle");

        Files.write(folder.resolve("large"), new byte[40 << 10]);
        Asset<Blob> large = level.load("large", Blob.class);
        assertThatThrownBy(() -> assets.reload(large)).isInstanceOf(HeapExhaustedException.class);
        assertThat(large.get().toByteArray()).hasSize(40 << 10);
    }

    @Test
    void repeatedReloadsUseNoMoreMemoryWhateverTheSizesAndDependencies() throws IOException {
        write("hero");
        Files.write(folder.resolve("data"), new byte[16]);
        AssetScope game = assets.push("game");
        Asset<Mesh> hero = game.load("hero", Mesh.class);
        Asset<Blob> data = game.load("data", Blob.class);
        long own = stack.allocate(16, 16);
        stack.putInt(own, 0, 7);
        game.push("level");
        long bookkeeping = 0;
        for (int round = 1; round <= 200; round++) {
            write("skin" + round);
            write("hero", "skin" + round);
            Files.write(folder.resolve("data"), new byte[16 * (round * 37 % 300)]);
            assets.reload(hero);
            assets.reload(data);
            // The user's own block cannot move, so the room below it may stay empty.
            assertThat(usedBytes())
                    .isLessThanOrEqualTo(3 * MESH_BYTES + 32 + data.get().sizeBytes());
            bookkeeping = round == 10 ? stack.stats().bookkeepingBytes() : bookkeeping;
        }
        assertThat(stack.stats().bookkeepingBytes()).isEqualTo(bookkeeping);
        assertThat(names(game.assets())).containsExactly("skin200", "hero", "data");
        assertThat(stack.getInt(own, 0)).isEqualTo(7);
    }

    @Test
    void aLowerAssetTakesOverANewDependencyFromAHigherScope() throws IOException {
        write("hero");
        write("hat");
        write("cape");
        AssetScope game = assets.push("game");
        Asset<Mesh> hero = game.load("hero", Mesh.class);
        AssetScope cave = game.push("cave");
        AssetScope town = cave.pushOpposite("town");
        Mesh hat = cave.load("hat", Mesh.class).get();
        Mesh cape = town.load("cape", Mesh.class).get();
        write("hero", "hat", "cape");

        assets.reload(hero);
        assets.verify();
        cave.close();
        town.close();

        assertThat(names(game.assets())).containsExactly("hat", "cape", "hero");
        assertIntact(hat);
        assertIntact(cape);
        assertThat(stack.usedBytes()).isEqualTo(3 * MESH_BYTES);
    }

    @Test
    void aLoaderMayDoWithoutADependencyThatFails() throws IOException {
        write("hero");
        write("hat", "feather", "missing");
        write("feather");
        Asset<Mesh> hero = assets.push("level").load("hero", Mesh.class);
        onLoad = context -> {
            if (context.name().equals("hero")) {
                assertThatThrownBy(() -> context.require("hat", Mesh.class)).isInstanceOf(UncheckedIOException.class);
            }
        };

        assertThat(assets.reload(hero)).containsExactly(hero);
        assertThat(usedBytes()).isEqualTo(MESH_BYTES);
    }

    @Test
    void aHeldOrUnloadedAssetIsRefusedAndAFailedUnloadIsReportedAfterwards() throws IOException {
        write("hero");
        AssetScope level = assets.push("level");
        Asset<Mesh> hero = level.load("hero", Mesh.class);
        stack.pinAddress(hero.get().block());
        assertThatIllegalStateException().isThrownBy(() -> assets.reload(hero)).withMessageContaining("pinned");
        stack.unpin(hero.get().block());

        onUnload = mesh -> assets.reload(hero);
        assertThatIllegalStateException()
                .isThrownBy(() -> assets.reload(hero))
                .withMessageContaining("is reloaded, but");
        assertThat(hero.reloadCount()).isOne();

        onUnload = mesh -> {};
        level.close();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> assets.reload(hero))
                .withMessageContaining("unloaded");
    }

    @Test
    void changedFilesAreFoundHoweverTheyWereLoaded() throws IOException {
        write("skin");
        write("hat");
        write("hero", "skin");
        Files.writeString(folder.resolve("data"), "old");
        AssetScope level = assets.push("level");
        level.enqueue("hero", Mesh.class);
        QueuedAsset<Blob> data = level.enqueue("data", Blob.class);
        runTasks();
        // After the read, and before the load is finished.
        Files.writeString(folder.resolve("data"), "newer");
        level.finishQueue();

        assertThat(names(assets.reloadChanged())).containsExactly("data");
        assertThat(data.get().sizeBytes()).isEqualTo(5);
        assertThat(assets.reloadChanged()).isEmpty();

        Files.delete(folder.resolve("skin"));
        write("hero", "hat");
        assertThat(names(assets.reloadChanged())).containsExactly("hero");
        assertThat(names(level.assets())).containsExactly("data", "hat", "hero");
    }

    @Test
    void aBadFileIsReportedOnceAndKeepsNoOtherBack() throws IOException {
        write("hero");
        write("rock");
        write("moss");
        AssetScope level = assets.push("level");
        Asset<Mesh> hero = level.load("hero", Mesh.class);
        Asset<Mesh> rock = level.load("rock", Mesh.class);
        write("hero", "hat");
        write("rock", "moss");

        assertThatThrownBy(assets::reloadChanged).hasMessageContaining("Mesh \"hero\" -> Mesh \"hat\"");
        assertThat(List.of(hero.reloadCount(), rock.reloadCount())).containsExactly(0, 1);
        assertThat(assets.reloadChanged()).isEmpty();

        write("hat");
        write("hero", "hat", "hat");
        assertThat(assets.reloadChanged()).containsExactly(hero);
    }

    @Test
    void aFileThatAppearsInAPatchFolderOrLeavesItIsAChange(@TempDir Path patch) throws IOException {
        Files.writeString(folder.resolve("rules"), "base");
        try (AssetManager patched = AssetManager.builder(memory, "assets")
                .source(patch)
                .source(folder)
                .build()) {
            Asset<String> rules = patched.push("level").load("rules", String.class);
            Files.writeString(patch.resolve("rules"), "mods");
            patched.reloadChanged();
            assertThat(rules.get()).isEqualTo("mods");
            Files.delete(patch.resolve("rules"));
            patched.reloadChanged();
            assertThat(rules.get()).isEqualTo("base");
        }
    }

    @Test
    void aFailedReloadIsTriedAgainWhenAFileThatItNeedsAppearsOrIsMended() throws IOException {
        write("hero");
        Asset<Mesh> hero = assets.push("level").load("hero", Mesh.class);
        write("hero", "hat");
        assertThatThrownBy(assets::reloadChanged).hasMessageContaining("Mesh \"hat\"");
        write("hat", "feather");
        assertThatThrownBy(assets::reloadChanged).hasMessageContaining("Mesh \"feather\"");
        assertThat(assets.reloadChanged()).isEmpty();

        write("feather");
        assertThat(assets.reloadChanged()).containsExactly(hero);
        assertThat(assets.reloadChanged()).isEmpty();
    }

    @Test
    void aFailedReloadIsTriedAgainWhenADependencyThatItRejectedChanges() throws IOException {
        write("hero");
        write("hat");
        write("feather");
        Asset<Mesh> hero = assets.push("level").load("hero", Mesh.class);
        onLoad = context -> {
            if (context.name().equals("hero") && !events.contains("+feather")) {
                throw new IllegalArgumentException("the hat has no feather");
            }
        };
        write("hero", "hat");
        assertThatThrownBy(assets::reloadChanged).hasMessageContaining("no feather");

        write("hat", "feather");
        assertThat(assets.reloadChanged()).containsExactly(hero);
    }

    @Test
    void anOptionalDependencyIsWatchedWhileItIsMissingOrBroken() throws IOException {
        write("hero");
        onLoad = context -> {
            if (context.name().equals("hero")) {
                try {
                    context.require("hat", Mesh.class);
                } catch (UncheckedIOException e) {
                    events.add("no hat");
                }
            }
        };
        AssetScope level = assets.push("level");
        Asset<Mesh> hero = level.load("hero", Mesh.class);
        assertThat(assets.reloadChanged()).isEmpty();

        write("hat");
        assertThat(assets.reloadChanged()).containsExactly(hero);
        write("hat", "feather");
        assertThat(assets.reloadChanged()).containsExactly(hero);
        assertThat(names(level.assets())).containsExactly("hero");
        assertThat(assets.reloadChanged()).isEmpty();

        write("feather");
        assertThat(assets.reloadChanged()).containsExactly(hero);
        assertThat(names(level.assets())).containsExactly("feather", "hat", "hero");
    }

    @Test
    void aFileThatGoesMissingTwiceIsReportedTwice() throws IOException {
        write("hero");
        assets.push("level").load("hero", Mesh.class);
        for (int time = 0; time < 2; time++) {
            Files.move(folder.resolve("hero"), folder.resolve("away"));
            assertThatThrownBy(assets::reloadChanged).isInstanceOf(UncheckedIOException.class);
            Files.move(folder.resolve("away"), folder.resolve("hero"));
            assets.reloadChanged();
        }
    }

    @Test
    void aPinnedAssetKeepsNoOtherBackAndIsReloadedOnceReleased() throws IOException {
        write("music");
        write("rock");
        write("moss");
        AssetScope level = assets.push("level");
        Asset<Mesh> music = level.load("music", Mesh.class);
        Asset<Mesh> rock = level.load("rock", Mesh.class);
        stack.pinAddress(music.get().block());
        write("music", "moss");
        write("rock", "moss");

        Throwable refusal = catchThrowable(assets::reloadChanged);
        stack.unpin(music.get().block());

        assertThat(refusal).hasMessageContaining("pinned");
        assertThat(rock.reloadCount()).isOne();
        assertThat(assets.reloadChanged()).containsExactly(music);
    }
}
