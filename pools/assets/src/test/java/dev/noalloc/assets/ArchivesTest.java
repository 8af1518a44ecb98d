package dev.noalloc.assets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives that have links, hold other archives, or are rebuilt while they are in use. */
class ArchivesTest extends AssetFixture {
    private static final String LINK = "-> ";

    @TempDir
    Path elsewhere;

    /** Takes names and their contents in turn. Contents that begin with {@link #LINK} make a link. */
    private static String zip(int method, String... namesAndContents) throws IOException {
        var bytes = new SeekableInMemoryByteChannel();
        var out = new ZipArchiveOutputStream(bytes);
        out.setMethod(method);
        out.setLevel(0);
        for (int i = 0; i < namesAndContents.length; i += 2) {
            var entry = new ZipArchiveEntry(namesAndContents[i]);
            String contents = namesAndContents[i + 1];
            if (contents.startsWith(LINK)) {
                entry.setUnixMode(UnixStat.LINK_FLAG | UnixStat.DEFAULT_LINK_PERM);
                contents = contents.substring(LINK.length());
            }
            out.putArchiveEntry(entry);
            out.write(contents.getBytes(ISO_8859_1));
            out.closeArchiveEntry();
        }
        out.finish();
        return new String(bytes.array(), 0, (int) bytes.size(), ISO_8859_1);
    }

    private static String zip(String... namesAndContents) throws IOException {
        return zip(ZipEntry.STORED, namesAndContents);
    }

    private Path save(String archive) throws IOException {
        return Files.writeString(elsewhere.resolve("patch.zip"), archive, ISO_8859_1);
    }

    private AssetManager patchedBy(String archive) throws IOException {
        return AssetManager.builder(memory, "assets")
                .source(save(archive))
                .source(folder)
                .build();
    }

    private String load(String archive, String name) throws IOException {
        try (AssetManager manager = patchedBy(archive)) {
            return manager.push("level").load(name, String.class).get();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/en-GB", "default", "current/en", "current/en-GB", "other/up", "root/text/en"})
    void aLinkIsFollowedAsInAFolder(String name) throws IOException {
        String archive = zip(
                "text/en",
                "Start",
                "text/en-GB",
                "-> en",
                "default",
                "-> ./text/en-GB",
                "current",
                "-> text/",
                "other/up",
                "-> ../current/../text/en",
                "root",
                "-> .");
        assertThat(load(archive, name)).isEqualTo("Start");
    }

    @Test
    void aLinkedFolderWithoutTheFileLeavesItToTheNextSource() throws IOException {
        write("mods/rules", "base");
        assertThat(load(zip("empty/", "", "mods", "-> empty"), "mods/rules")).startsWith("base");
    }

    @Test
    void aLinkThatLeadsNowhereOrOutIsAnError() throws IOException {
        write("rules", "base");
        assertThatThrownBy(() -> load(zip("rules", "-> gone"), "rules"))
                .hasMessageContainingAll("entry \"rules\"", "\"gone\", which is missing");
        assertThatThrownBy(() -> load(zip("rules", "-> back", "back", "-> rules"), "rules"))
                .hasMessageContaining("in a loop");
        for (String target : new String[] {"../rules", "/rules"}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> load(zip("rules", LINK + target), "rules"))
                    .withMessageContaining("through a link");
        }
    }

    @ParameterizedTest
    @CsvSource({"0, '', 1", "8, '', 1", "0, #!/bin/sh, 1", "8, #!/bin/sh, 1", "8, #!/bin/sh, 70000"})
    void noCutOpensAZipInsideThePatch(int method, String launcher, int innerBytes) throws IOException {
        String whole = launcher + zip(method, "rules", "new", "level.zip", zip("map", "#".repeat(innerBytes)));
        assertThat(load(whole, "rules")).isEqualTo("new");
        for (int length = whole.indexOf("PK\5\6"); length < whole.length(); length++) {
            String cut = whole.substring(0, length);
            assertThatThrownBy(() -> patchedBy(cut), "cut at %d", length)
                    .hasMessageContainingAll("patch.zip", "cut short");
        }
    }

    @Test
    void aDirectoryThatIsDamagedAtAnyEntryIsRefused() throws IOException {
        String whole = zip("level.zip", zip("map", "#"), "a", "", "b", "");
        int refused = 0;
        for (int at = whole.indexOf("PK\5\6"); (at = whole.indexOf("PK\1\2", at + 1)) >= 0; refused++) {
            String damaged = whole.substring(0, at) + "\0" + whole.substring(at + 1);
            assertThatThrownBy(() -> patchedBy(damaged)).hasMessageContainingAll("patch.zip", "damaged");
        }
        assertThat(refused).isEqualTo(3);
    }

    @Test
    void anEmptyArchiveAndBytesAfterAnArchiveAreAccepted() throws IOException {
        write("rules", "base");
        assertThat(load(zip(), "rules")).startsWith("base");
        assertThat(load("launcher" + zip("rules", "new") + "signature", "rules"))
                .isEqualTo("new");
    }

    @Test
    void deflate64IsRead() throws IOException {
        // The last block, with the fixed codes; "a"; a copy of 3 + 4,095 bytes, which Deflate cannot say; distance 1;
        // the end.
        String bits = "110" + "10010001" + "11000101" + "1111111111110000" + "00000" + "0000000";
        BitSet packed = new BitSet();
        for (int i = 0; i < bits.length(); i++) {
            packed.set(i, bits.charAt(i) == '1');
        }
        byte[] data = Arrays.copyOf(packed.toByteArray(), (bits.length() + 7) / 8);
        String text = "a".repeat(1 + 3 + 4095);
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(UTF_8));
        var entry = new ZipArchiveEntry("long");
        entry.setMethod(ZipMethod.ENHANCED_DEFLATED.getCode());
        entry.setSize(text.length());
        entry.setCompressedSize(data.length);
        entry.setCrc(crc.getValue());
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipArchiveOutputStream(bytes)) {
            out.addRawArchiveEntry(entry, new ByteArrayInputStream(data));
        }
        assertThat(load(bytes.toString(ISO_8859_1), "long")).isEqualTo(text);
    }

    @Test
    void anInterruptedReaderLeavesTheArchiveOpen() throws IOException {
        try (AssetManager manager = patchedBy(zip("a", "1", "b", "2"))) {
            AssetScope level = manager.push("level");
            Thread.currentThread().interrupt();
            try {
                assertThat(level.load("a", String.class).get()).isEqualTo("1");
            } finally {
                Thread.interrupted();
            }
            assertThat(level.load("b", String.class).get()).isEqualTo("2");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRebuiltArchiveReloadsWhatDiffersInIt(boolean renamedOver) throws IOException {
        try (AssetManager manager = patchedBy(zip("rules", "100", "intro", "same"))) {
            AssetScope level = manager.push("level");
            Asset<String> rules = level.load("rules", String.class);
            level.load("intro", String.class);

            rebuild(zip("rules", "200", "intro", "same"), renamedOver);
            assertThat(manager.reloadChanged()).containsExactly(rules);
            assertThat(rules.get()).isEqualTo("200");

            rebuild(zip("new", "file", "rules", "300", "intro", "same"), renamedOver);
            manager.reload(rules);
            assertThat(rules.get()).isEqualTo("300");
            assertThat(level.load("new", String.class).get()).isEqualTo("file");
        }
    }

    private void rebuild(String archive, boolean renamedOver) throws IOException {
        Path built = Files.writeString(elsewhere.resolve(renamedOver ? "next" : "patch.zip"), archive, ISO_8859_1);
        Files.move(built, elsewhere.resolve("patch.zip"), StandardCopyOption.REPLACE_EXISTING);
    }

    @Test
    void anArchiveThatIsBeingWrittenWaitsAndOneThatStaysBrokenIsReportedOnce() throws IOException {
        write("rules", "base");
        String next = zip("rules", "200");
        try (AssetManager manager = patchedBy(zip("rules", "100"))) {
            Asset<String> rules = manager.push("level").load("rules", String.class);
            for (int length : new int[] {0, 20, 40}) {
                save(next.substring(0, length));
                assertThat(manager.reloadChanged()).isEmpty();
            }
            assertThatThrownBy(manager::reloadChanged).hasMessageContaining("cut short");
            assertThat(manager.reloadChanged()).isEmpty();
            Files.delete(elsewhere.resolve("patch.zip"));
            assertThatThrownBy(() -> manager.reload(rules))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("patch.zip is missing");
            assertThat(rules.get()).isEqualTo("100");

            save(next);
            manager.reloadChanged();
            assertThat(rules.get()).isEqualTo("200");
        }
    }

    @Test
    void aStreamOutlivesTheBuildThatItReadsAndItsSource() throws IOException {
        byte[] large = new byte[100_000];
        new Random(1).nextBytes(large);
        Path path = save(zip("large", new String(large, ISO_8859_1)));
        try (var outer = FileSystems.newFileSystem(elsewhere.resolve("outer.zip"), Map.of("create", "true"))) {
            Path inner = Files.copy(path, outer.getPath("inner.zip"));
            ZipSource source = new ZipSource(inner);
            try (InputStream old = source.open("large")) {
                Files.writeString(inner, zip("large", "no more"), ISO_8859_1);
                assertThat(source.open("large")).hasContent("no more");
                source.close();
                assertThat(old.readAllBytes()).isEqualTo(large);
            }
            assertThatThrownBy(() -> source.open("large")).hasMessageContaining("is closed");
        }
    }
}
