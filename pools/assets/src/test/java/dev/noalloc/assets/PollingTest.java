package dev.noalloc.assets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.noalloc.memory.HeapExhaustedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reload never succeeds with old or half-written bytes, and no edit is lost. */
class PollingTest extends AssetFixture {
    @TempDir
    Path elsewhere;

    private boolean locked;

    private AssetManager.Builder bare() {
        return AssetManager.builder(memory, "assets");
    }

    private Path save(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aSourceFollowsItsLinkToAnotherFolder() throws IOException {
        save("rules", "100");
        Path next = Files.createDirectory(elsewhere.resolve("next"));
        Files.writeString(next.resolve("rules"), "200");
        Path link = Files.createSymbolicLink(elsewhere.resolve("current"), folder);
        try (AssetManager manager = bare().source(link).build()) {
            Asset<String> rules = manager.push("game").load("rules", String.class);
            Files.delete(link);
            assertThatThrownBy(() -> manager.reload(rules)).hasMessageContaining("current is missing");
            Files.createSymbolicLink(link, next);
            assertThat(manager.reloadChanged()).containsExactly(rules);
            assertThat(rules.get()).isEqualTo("200");
        }
    }

    @Test
    void anEditThatKeepsTimeAndSizeIsFound() throws IOException {
        FileTime fixed = FileTime.fromMillis(0);
        Files.setLastModifiedTime(save("rules", "100"), fixed);
        Asset<String> rules = assets.push("game").load("rules", String.class);
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("unix"));
        Files.setLastModifiedTime(save("rules", "200"), fixed);
        assets.reloadChanged();
        assertThat(rules.get()).isEqualTo("200");
    }

    /** A zip's file system has no time of change and no file keys, as on Windows. */
    @Test
    void anEditWithinOneTickOfACoarseClockIsFound() throws IOException {
        try (FileSystem coarse = FileSystems.newFileSystem(elsewhere.resolve("disk.zip"), Map.of("create", "true"));
                AssetManager manager = bare().source(coarse.getPath("/")).build()) {
            AssetScope game = manager.push("game");
            FileTime tick = FileTime.from(Instant.ofEpochSecond(Instant.now().getEpochSecond() + 2));
            Files.setLastModifiedTime(Files.writeString(coarse.getPath("rules"), "100"), tick);
            Asset<String> rules = game.load("rules", String.class);
            assertThat(manager.reloadChanged()).isEmpty();
            Files.setLastModifiedTime(Files.writeString(coarse.getPath("rules"), "200"), tick);
            manager.reloadChanged();
            assertThat(rules.get()).isEqualTo("200");
        }
    }

    @Test
    void anEmptiedFileWaitsForOnePoll() {
        save("rules", "100");
        Asset<String> rules = assets.push("game").load("rules", String.class);
        for (String text : List.of("2500", "")) {
            save("rules", "");
            assertThat(assets.reloadChanged()).isEmpty();
            if (!text.isEmpty()) {
                save("rules", text);
            }
            assertThat(assets.reloadChanged()).containsExactly(rules);
            assertThat(rules.get()).isEqualTo(text);
        }
    }

    @Test
    void aPatchThatBeginsEmptyWaitsToo() {
        try (AssetManager manager = bare().source(folder)
                .source(name -> new ByteArrayInputStream("base".getBytes(UTF_8)))
                .build()) {
            Asset<String> rules = manager.push("game").load("rules", String.class);
            save("rules", "");
            manager.reloadChanged();
            assertThat(rules.get()).isEqualTo("base");
        }
    }

    @Test
    void anEmptiedFileIsNotReadForTheSakeOfItsDependency() throws IOException {
        write("moss");
        write("skin");
        write("rock");
        write("hero", "skin");
        AssetScope level = assets.push("level");
        Asset<Mesh> hero = level.load("hero", Mesh.class);
        Asset<Mesh> rock = level.load("rock", Mesh.class);
        write("hero");
        write("skin", "moss");
        write("rock", "moss");
        decoded.clear();
        assertThat(assets.reloadChanged()).containsExactly(rock);
        assertThat(decoded).doesNotContain("hero");

        write("hero", "skin");
        assertThat(assets.reloadChanged()).containsExactly(assets.find("skin", Mesh.class), hero);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatChangesWhileItIsReadWaits(boolean loaderFails) throws IOException {
        write("hero");
        write("hat");
        write("cape");
        Asset<Mesh> hero = assets.push("level").load("hero", Mesh.class);
        write("hero", "hat");
        onDecode = file -> {
            onDecode = next -> {};
            save("hero", "hat\ncape");
            if (loaderFails) {
                throw new IllegalArgumentException("half a file");
            }
        };
        assertThat(assets.reloadChanged()).isEmpty();
        assertThat(hero.reloadCount()).isZero();

        assertThat(assets.reloadChanged()).containsExactly(hero);
        assertThat(assets.find("cape", Mesh.class)).isNotNull();
    }

    @Test
    void reloadingOneAssetFailsIfItsFileChangesMeanwhile() throws IOException {
        write("hero");
        Asset<Mesh> hero = assets.push("level").load("hero", Mesh.class);
        onDecode = file -> save("hero", "hat");
        assertThatThrownBy(() -> assets.reload(hero)).hasMessageContaining("changed while it was read");
        assertThat(hero.reloadCount()).isZero();
    }

    @Test
    void aReloadDoesNotUseWhatAQueueReadBeforeTheEdit() throws IOException {
        write("hero");
        save("motto", "old");
        AssetScope level = assets.push("level");
        Asset<Mesh> hero = level.load("hero", Mesh.class);
        QueuedAsset<String> motto = level.enqueue("motto", String.class);
        runTasks();
        save("motto", "newer");
        onLoad = context -> events.add(context.require("motto", String.class).get());

        assets.reload(hero);
        level.finishQueue();

        assertThat(events).contains("newer");
        assertThat(motto.get()).isEqualTo("newer");
    }

    @Test
    void anEditThatDidNotFitIsLoadedOnceThereIsRoom() {
        save("atlas", "a".repeat(20_000));
        save("level", "l".repeat(30_000));
        AssetScope game = assets.push("game");
        Asset<Blob> atlas = game.load("atlas", Blob.class);
        AssetScope level = game.push("level");
        level.load("level", Blob.class);
        save("atlas", "b".repeat(20_001));
        assertThatThrownBy(assets::reloadChanged).isInstanceOf(HeapExhaustedException.class);
        assertThat(assets.reloadChanged()).isEmpty();

        level.close();
        assertThat(assets.reloadChanged()).containsExactly(atlas);
    }

    @Test
    void aLoaderIsTriedInEachPollAndOnlyANewKindOfErrorIsThrown() throws IOException {
        write("hero");
        write("hat");
        Asset<Mesh> hero = assets.push("level").load("hero", Mesh.class);
        write("hero", "hat");
        for (RuntimeException error : List.of(new IllegalStateException(), new IllegalArgumentException())) {
            onLoad = context -> {
                throw error;
            };
            assertThatThrownBy(assets::reloadChanged).isSameAs(error);
            assertThat(assets.reloadChanged()).isEmpty();
        }
        onLoad = context -> {};
        assertThat(assets.reloadChanged()).containsExactly(hero);
    }

    @Test
    void anOptionalDependencyThatWasLockedIsLoadedOnceItOpens() throws IOException {
        write("hero");
        locked = true;
        onLoad = context -> events.add("failed: " + (catchThrowable(() -> context.require("hat", Blob.class)) != null));
        try (AssetManager manager = builder()
                .source(name -> {
                    if (locked) {
                        throw new IOException("locked");
                    }
                    return new ByteArrayInputStream(new byte[1]);
                })
                .build()) {
            Asset<Mesh> hero = manager.push("level").load("hero", Mesh.class);
            assertThat(manager.reloadChanged()).isEmpty();
            locked = false;
            assertThat(manager.reloadChanged()).containsExactly(hero);
            assertThat(events).containsSubsequence("failed: true", "failed: false");
        }
    }

    @Test
    void editsThatDoNotFitTogetherAreLoadedInTurn() {
        AssetScope level = assets.push("level");
        List<Asset<?>> blobs = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            save("blob" + i, "a".repeat(1024));
            blobs.add(level.load("blob" + i, Blob.class));
            save("blob" + i, "b".repeat(1024));
        }
        assertThat(assets.reloadChanged()).containsExactlyInAnyOrderElementsOf(blobs);
    }

    @Test
    void aDependantThatRejectsOneEditLetsTheOthersThrough() throws IOException {
        for (String name : List.of("hat", "cape", "boots", "dye", "rust")) {
            write(name);
        }
        write("hero", "hat", "cape", "boots");
        assets.push("level").load("hero", Mesh.class);
        Mesh cape = assets.find("cape", Mesh.class).get();
        onLoad = context -> {
            if (context.name().equals("hero")
                    && !context.require("cape", Mesh.class).get().equals(cape)) {
                throw new IllegalArgumentException("the cape does not fit");
            }
        };
        write("hat", "dye");
        write("cape", "dye");
        write("boots", "rust");

        assertThatThrownBy(assets::reloadChanged)
                .hasMessage("the cape does not fit")
                .hasNoSuppressedExceptions();

        assertThat(List.of("hat", "cape", "boots"))
                .map(name -> assets.find(name, Mesh.class).reloadCount())
                .containsExactly(1, 0, 1);
        assertThat(assets.reloadChanged()).isEmpty();
    }
}
