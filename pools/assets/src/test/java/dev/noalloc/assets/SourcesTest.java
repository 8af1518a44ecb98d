package dev.noalloc.assets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.HeapExhaustedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest extends AssetFixture {
    @TempDir
    Path elsewhere;

    private AssetManager.Builder bare() {
        return AssetManager.builder(memory, "assets");
    }

    private Path zip() throws IOException {
        Path zip = elsewhere.resolve("my assets.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            out.putNextEntry(new ZipEntry("text/"));
            out.putNextEntry(new ZipEntry("text/a.txt"));
            out.write("\uFEFFgrüße".getBytes(UTF_8));
        }
        return zip;
    }

    @Test
    void aFileMissingFromALayersLoaderGetsAHintAboutModules() throws IOException {
        ClassPathSource ofALayer = new ClassPathSource(new ClassLoader(null) {}, "");
        ClassPathSource ofTheSystem = new ClassPathSource(ClassLoader.getSystemClassLoader(), "game/");

        assertThat(ofALayer.explainAbsence("game/maps/a.txt")).endsWith("\"opens game.maps;\"");
        assertThat(ofALayer.explainAbsence("a.txt")).isNull();
        assertThat(ofTheSystem.explainAbsence("maps/a.txt")).isNull();
        assertThat(ofTheSystem).hasToString("class path /game/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"folder", "zip", "class path folder", "class path jar"})
    void everySourceGivesFilesAndNoFolders(String kind) throws IOException {
        Files.createDirectory(folder.resolve("text"));
        Files.writeString(folder.resolve("text/a.txt"), "\uFEFFgrüße");
        Path root = kind.endsWith("folder") ? folder : zip();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null);
                AssetManager manager = (kind.startsWith("class")
                                ? bare().source(AssetSource.classPath(loader, ""))
                                : bare().source(root))
                        .build()) {
            AssetScope level = manager.push("level");
            assertThat(level.load("text/a.txt", String.class).get()).isEqualTo("grüße");
            assertThat(level.load("text//a.txt", Blob.class).get().sizeBytes()).isEqualTo(10);
            assertThatThrownBy(() -> level.load("text", Blob.class)).hasCauseInstanceOf(NoSuchFileException.class);
            assertThatThrownBy(() -> level.load("b.txt", Blob.class)).hasCauseInstanceOf(NoSuchFileException.class);
        }
    }

    @Test
    void theFirstSourceThatHasAFileWins() throws IOException {
        write("text/a.txt", "patched");
        write("b.txt", "only here");
        try (AssetManager manager = bare().source(zip()).source(folder).build()) {
            AssetScope level = manager.push("level");
            assertThat(level.load("text/a.txt", String.class).get()).isEqualTo("grüße");
            assertThat(level.load("b.txt", String.class).get()).startsWith("only here");
        }
    }

    @ParameterizedTest
    @CsvSource({"text, text", "text, gone", "text/a.txt, a.txt", "text/a.txt, gone"})
    void aBrokenLinkInAPatchIsAnErrorAndNoAbsentFile(String link, String target) throws IOException {
        Files.createDirectories(folder.resolve(link).getParent());
        try (AssetManager manager = bare().source(folder).source(zip()).build()) {
            AssetScope level = manager.push("level");
            Asset<String> text = level.load("text/a.txt", String.class);
            Files.createSymbolicLink(folder.resolve(link), Path.of(target));
            assertThatThrownBy(() -> level.load("text/a.txt", Blob.class)).hasMessageContaining("symbolic link");
            assertThatThrownBy(manager::reloadChanged).hasMessageContaining("symbolic link");
            assertThat(manager.reloadChanged()).isEmpty();
            assertThat(text.reloadCount()).isZero();
        }
    }

    @Test
    void aPatchThatIsGoneClosedOrUnreadableIsAnError() throws IOException {
        Path patch = Files.createDirectory(folder.resolve("patch"));
        FileSystem disk = FileSystems.newFileSystem(folder.resolve("disk.zip"), Map.of("create", "true"));
        URL resource = Files.writeString(folder.resolve("resource"), "").toUri().toURL();
        ClassLoader cannotOpen = new ClassLoader(null) {
            @Override
            protected URL findResource(String name) {
                return resource;
            }
        };
        Path base = zip();
        Map<String, AssetManager> managers = Map.of(
                "patch is missing", bare().source(patch).source(base).build(),
                "is closed", bare().source(disk.getPath("/")).source(base).build(),
                "cannot be opened",
                        bare().source(AssetSource.classPath(cannotOpen, ""))
                                .source(base)
                                .build());
        Files.delete(patch);
        disk.close();
        Files.delete(folder.resolve("resource"));
        managers.forEach((cause, manager) -> {
            try (manager) {
                assertThatThrownBy(() -> manager.push("level").load("text/a.txt", String.class))
                        .hasMessageContaining(cause);
            }
        });
    }

    @Test
    void aFileInPlaceOfAFolderInAPatchHidesNothing() throws IOException {
        write("text");
        try (AssetManager manager = bare().source(folder).source(zip()).build()) {
            assertThat(manager.push("level").load("text/a.txt", String.class).get())
                    .isEqualTo("grüße");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"../a", "a/../../a", "..", "/a", "a\\b", "C:a", "a\0", "", ".", "a/.."})
    void aNameOutsideTheRootIsRefused(String name) {
        AssetScope level = assets.push("level");
        assertThatIllegalArgumentException().isThrownBy(() -> level.load(name, Blob.class));
        assertThatIllegalArgumentException().isThrownBy(() -> level.enqueue(name, Blob.class));
    }

    @Test
    void aLinkOutOfTheFolderIsRefused() throws IOException {
        Files.createSymbolicLink(folder.resolve("link"), Files.writeString(elsewhere.resolve("outside"), "text"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> assets.push("level").load("link", String.class))
                .withMessageContaining("through a link");
    }

    @Test
    void aSiblingIsFoundFromTheAssetsFolder() throws IOException {
        write("meshes/hero");
        onLoad = context -> assertThat(context.sibling("../skins/a.png")).isEqualTo("skins/a.png");
        assets.push("level").load("meshes/hero", Mesh.class);
    }

    @Test
    void aSiblingPathThatIsAbsoluteOrEmptyIsRefusedInAnyFolder() {
        for (String name : new String[] {"hero", "models/hero"}) {
            assertThatThrownBy(() -> AssetNames.sibling(name, "/skin")).hasMessageContaining("is absolute");
            assertThatThrownBy(() -> AssetNames.sibling(name, "")).hasMessageContaining("names no file");
        }
    }

    @Test
    void badSourcesAndBadTextAreExplained() throws IOException {
        Path junk = Files.write(folder.resolve("junk"), new byte[] {'a', 'b', (byte) 0xFF});
        assertThatThrownBy(bare().source(junk)::build).hasMessageContaining("no folder, zip or jar");
        assertThatThrownBy(bare().source(folder.resolve("absent"))::build).hasMessageContaining("missing");
        assertThatIllegalStateException().isThrownBy(bare()::build);
        assertThatThrownBy(() -> assets.push("level").load("junk", String.class))
                .hasMessageContaining("String \"junk\": it is not UTF-8 at byte 2");
    }

    @Test
    void anAssetLargerThanTheStackIsNamed() throws IOException {
        Files.write(folder.resolve("huge"), new byte[2 * STACK_BYTES]);
        assertThatExceptionOfType(HeapExhaustedException.class)
                .isThrownBy(() -> assets.push("level").load("huge", Blob.class))
                .withMessageContainingAll("Blob \"huge\"", "128 KiB", "more than the whole stack");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5000, STACK_BYTES - 16, STACK_BYTES})
    void aStreamOfUnknownSizeTakesExactlyItsRoomAtEitherEnd(int size) {
        byte[] content = new byte[size];
        new Random(size).nextBytes(content);
        AssetSource source = name -> new ByteArrayInputStream(content) {
            @Override
            public synchronized int available() {
                return 0;
            }
        };
        try (AssetManager manager = bare().source(source).build()) {
            AssetScope low = manager.push("low");
            for (AssetScope scope : List.of(low, low.pushOpposite("high"))) {
                assertThat(scope.load("a", Blob.class).get().toByteArray()).isEqualTo(content);
                assertThat(usedBytes()).isBetween((long) size, size + 15L);
                scope.close();
            }
        }
    }

    @Test
    void streamsAndSourcesAreClosed() {
        List<String> closed = new ArrayList<>();
        AssetSource source = new AssetSource() {
            @Override
            public InputStream open(String name) {
                return new ByteArrayInputStream(new byte[0]) {
                    @Override
                    public void close() {
                        closed.add(name);
                    }
                };
            }

            @Override
            public void close() {
                closed.add("source");
            }
        };
        try (AssetManager manager = bare().source(source).build()) {
            manager.push("level").load("a", String.class);
        }
        assertThat(closed).containsExactly("a", "source");
    }
}
