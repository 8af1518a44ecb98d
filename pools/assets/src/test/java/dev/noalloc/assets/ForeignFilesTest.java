package dev.noalloc.assets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives and folders as other systems and tools make them, and damaged ones. */
class ForeignFilesTest extends AssetFixture {
    private static final String TEXT = "gold=100;silver=200";
    private static final String COMPOSED = "caf\u00e9/th\u00e9.txt";
    private static final String DECOMPOSED = "cafe\u0301/the\u0301.txt";
    private static final String DIRECTORY = "PK\1\2";

    @TempDir
    Path elsewhere;

    private static byte[] zip(Charset charset, ZipEntry... entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes, charset)) {
            out.setLevel(0);
            for (ZipEntry entry : entries) {
                out.putNextEntry(entry);
                out.write(TEXT.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(String... names) throws IOException {
        return zip(UTF_8, Arrays.stream(names).map(ZipEntry::new).toArray(ZipEntry[]::new));
    }

    private static int find(byte[] bytes, String text) {
        return new String(bytes, ISO_8859_1).indexOf(text);
    }

    private static ByteBuffer littleEndian(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    private Path save(byte[] archive) throws IOException {
        return Files.write(elsewhere.resolve("pack.zip"), archive);
    }

    private AssetManager.Builder bare() {
        return AssetManager.builder(memory, "assets").executor(Runnable::run);
    }

    private static String load(AssetManager.Builder builder, String name) {
        try (AssetManager manager = builder.build()) {
            return manager.push("level").load(name, String.class).get();
        }
    }

    private String load(byte[] archive, String name) throws IOException {
        return load(bare().source(save(archive)), name);
    }

    private static URLClassLoader loaderOf(Path root) throws IOException {
        return new URLClassLoader(new URL[] {root.toUri().toURL()}, null);
    }

    @ParameterizedTest
    @CsvSource({
        "maps\\cave.txt, UTF-8, maps/cave.txt",
        "./maps/cave.txt, UTF-8, maps/cave.txt",
        ".\\maps\\cave.txt, IBM437, maps/cave.txt",
        "/maps//cave.txt, UTF-8, maps/cave.txt",
        COMPOSED + ", IBM437, " + COMPOSED,
        COMPOSED + ", IBM437, " + DECOMPOSED,
        DECOMPOSED + ", UTF-8, " + COMPOSED,
        "\u1112\u1161\u11ab, UTF-8, \ud55c",
        // UTF-8 without its flag.
        "caf\u00c3\u00a9, ISO-8859-1, caf\u00e9"
    })
    void anEntryHasItsCleanName(String entry, String charset, String name) throws IOException {
        byte[] archive =
                zip(Charset.forName(charset), new ZipEntry("maps\\"), new ZipEntry("../out"), new ZipEntry(entry));
        assertThat(load(archive, name)).isEqualTo(TEXT);
    }

    @Test
    void aUnicodePathFieldTranslatesAnyCodePage() throws IOException {
        CRC32 crc = new CRC32();
        crc.update(0xE4);
        ZipEntry entry = new ZipEntry("\u00e4");
        entry.setExtra(littleEndian(11)
                .putShort((short) 0x7075)
                .putShort((short) 7)
                .put((byte) 1)
                .putInt((int) crc.getValue())
                .put("\u0444".getBytes(UTF_8))
                .array());
        assertThat(load(zip(ISO_8859_1, entry), "\u0444")).isEqualTo(TEXT);
    }

    @Test
    void zip64ALauncherInFrontAndACommentAreRead() throws IOException {
        Path path = elsewhere.resolve("wide.zip");
        try (FileSystem wide = FileSystems.newFileSystem(path, Map.of("create", "true", "forceZIP64End", "true"))) {
            Files.writeString(wide.getPath("rules"), TEXT.repeat(5000));
        }
        byte[] comment = ("PK\5\6" + "x".repeat(30)).getBytes(UTF_8);
        byte[] archive = Files.readAllBytes(path);
        archive[archive.length - 2] = (byte) comment.length;
        var file = new ByteArrayOutputStream();
        file.write("#!/bin/sh\n".getBytes(UTF_8));
        file.write(archive);
        file.write(comment);
        assertThat(load(file.toByteArray(), "rules")).isEqualTo(TEXT.repeat(5000));
    }

    @Test
    void twoEntriesOfOneNameAreBothNamed() throws IOException {
        byte[] archive = zip("maps/cave", "maps\\cave", COMPOSED, DECOMPOSED, "other");
        assertThatThrownBy(() -> load(archive, "maps/cave")).hasMessageContainingAll("\"maps\\cave\"", "same name");
        assertThatThrownBy(() -> load(archive, COMPOSED)).hasMessageContainingAll(DECOMPOSED, "same name");
        assertThat(load(archive, "other")).isEqualTo(TEXT);
    }

    @ParameterizedTest
    @CsvSource({
        "10, 14, method 14 (LZMA)",
        "10, 95, method 95 (XZ)",
        "10, 50, method 50 (UNKNOWN)",
        "8, 1, is encrypted"
    })
    void anEntryThatCannotBeUnpackedIsNamedAndSparesTheRest(int field, byte value, String cause) throws IOException {
        byte[] archive = zip("odd", "plain");
        archive[find(archive, DIRECTORY) + field] = value;
        assertThatThrownBy(() -> load(archive, "odd")).hasMessageContainingAll("entry \"odd\"", "pack.zip", cause);
        assertThat(load(archive, "plain")).isEqualTo(TEXT);
    }

    @ParameterizedTest
    @CsvSource({"0, false", "4, false", "19, false", "4, true", "19, true"})
    void aDamagedEntryFailsHoweverLittleIsRead(int bytesRead, boolean classPath) throws IOException {
        byte[] archive = zip("rules");
        archive[find(archive, "200")] ^= 1;
        Path path = save(archive);
        DecodingLoader<byte[], byte[]> loader = new DecodingLoader<>() {
            @Override
            public byte[] decode(AssetFile file) throws IOException {
                byte[] start = file.open().readNBytes(bytesRead);
                events.add("made");
                return start;
            }

            @Override
            public byte[] finish(LoadContext context, byte[] start) {
                return start;
            }

            @Override
            public void discard(byte[] start) {
                events.remove("made");
            }

            @Override
            public void unload(byte[] start) {
                discard(start);
            }
        };
        try (URLClassLoader classes = loaderOf(path);
                AssetManager manager = (classPath
                                ? bare().source(AssetSource.classPath(classes, ""))
                                : bare().source(path))
                        .loader(byte[].class, loader)
                        .build()) {
            AssetScope level = manager.push("level");
            for (Class<?> type : new Class<?>[] {byte[].class, Blob.class, String.class}) {
                assertThatThrownBy(() -> level.load("rules", type)).hasMessageContainingAll("is damaged", "CRC");
                level.enqueue("rules", type);
                assertThatThrownBy(level::finishQueue).hasMessageContainingAll("is damaged", "CRC");
            }
            assertThat(events).isEmpty();
            assertThat(usedBytes()).isZero();
        }
    }

    @Test
    void noChangedByteOrCutGivesWrongBytesOrARawException() throws IOException {
        byte[] whole = zip("rules");
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) 0x81;
            for (byte[] archive : new byte[][] {changed, Arrays.copyOf(whole, at)}) {
                try {
                    assertThat(load(archive, "rules")).isEqualTo(TEXT);
                } catch (UncheckedIOException e) {
                    assertThat(e).hasMessageContaining("pack.zip").hasMessageNotContaining("Exception");
                }
            }
        }
    }

    @Test
    void pathsInsideFilesMayHaveBackslashes() throws IOException {
        write("skins/hero");
        write("meshes/hero", "skins\\hero");
        onLoad = context -> {
            assertThat(context.sibling("..\\skins\\a.png")).isEqualTo("skins/a.png");
            assertThatThrownBy(() -> context.sibling("\\a.png")).hasMessageContaining("is absolute");
        };
        AssetScope level = assets.push("level");
        level.enqueue("meshes/hero", Mesh.class);
        level.finishQueue();
        assertThat(events).containsExactly("+skins/hero", "+meshes/hero");
    }

    /** The files are made through URIs, so this runs under any locale. */
    @ParameterizedTest
    @ValueSource(strings = {"caf%C3%A9/th%C3%A9.txt", "cafe%CC%81/the%CC%81.txt", "cafe%CC%81/th%C3%A9.txt"})
    void aFoldersAccentsMayHaveEitherFormInEachPart(String stored) throws IOException {
        Path file = Path.of(URI.create(folder.toUri() + stored));
        Files.createDirectories(file.getParent());
        Files.writeString(file, TEXT);
        AssetScope level = assets.push("level");
        Asset<String> text = level.load(COMPOSED, String.class);
        assertThat(level.load(DECOMPOSED, String.class)).isSameAs(text);
        Files.writeString(file, "changed");
        assets.reloadChanged();
        assertThat(text.get()).isEqualTo("changed");
    }

    @Test
    void aZipOrAFolderMayLieInAnotherFileSystem() throws IOException {
        AssetManager.Builder nested;
        try (FileSystem outer = FileSystems.newFileSystem(elsewhere.resolve("outer.zip"), Map.of("create", "true"))) {
            nested = bare().source(Files.write(outer.getPath("inner.zip"), zip("rules")));
            assertThat(load(nested, "rules")).isEqualTo(TEXT);
            Files.writeString(outer.getPath("loose"), "loose");
            assertThat(load(bare().source(outer.getPath("/")), "loose")).isEqualTo("loose");
        }
        assertThatThrownBy(nested::build).hasMessageContaining("its file system is closed");
    }

    @Test
    void aSourceThatCannotSpellANameDoesNotStopTheSearch() throws IOException {
        AssetManager.Builder builder = bare().source(name -> {
                    throw new InvalidPathException(name, "unmappable characters");
                })
                .source(save(zip(COMPOSED)));
        assertThat(load(builder, COMPOSED)).isEqualTo(TEXT);
        assertThatThrownBy(() -> load(builder, "\u00e9"))
                .hasCauseInstanceOf(NoSuchFileException.class)
                .hasMessageContaining("UTF-8 locale");
    }

    @ParameterizedTest
    @ValueSource(strings = {"folder", "zip", "class path folder", "class path jar"})
    void aNameThatDiffersOnlyInCaseIsPointedOut(String kind) throws IOException {
        write("art/Maps/Cave.TXT");
        assumeFalse(Files.exists(folder.resolve("ART")));
        Path root = kind.endsWith("folder") ? folder : save(zip("art/", "art/Maps/Cave.TXT"));
        try (URLClassLoader classes = loaderOf(root)) {
            assertThatThrownBy(() -> {
                        if (kind.startsWith("class")) {
                            load(bare().source(AssetSource.classPath(classes, "art")), "maps/cave.txt");
                        } else {
                            load(bare().source(root), "art/maps/cave.txt");
                        }
                    })
                    .hasMessageContaining("Maps/Cave.TXT\", which differs in letter case");
        }
    }

    @Test
    void aNamedModuleIsToldToOpenItsPackage() {
        ClassLoader platform = ClassLoader.getPlatformClassLoader();
        assertThatThrownBy(() -> load(bare().source(AssetSource.classPath(platform, "java/sql")), "font.ttf"))
                .hasMessageContainingAll("module java.sql", "opens java.sql;");
    }

    @Test
    void aFolderThatMayNotBeListedIsAnError() throws IOException {
        Path locked = Files.createDirectory(folder.resolve("locked"));
        Path archive = save(zip("locked/" + COMPOSED));
        locked.toFile().setReadable(false, false);
        try (AssetManager manager = bare().source(folder).source(archive).build()) {
            assumeFalse(Files.isReadable(locked), "this user may read anything");
            assertThatThrownBy(() -> manager.push("level").load("locked/" + COMPOSED, String.class))
                    .hasMessageContaining("permission denied");
        } finally {
            locked.toFile().setReadable(true);
        }
    }
}
