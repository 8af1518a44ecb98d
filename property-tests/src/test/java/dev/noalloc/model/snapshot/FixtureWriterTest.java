package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes the files that pin the present format version. docs/file-formats.md says when and how. */
class FixtureWriterTest {
    private static final Path KEPT = Path.of("src/test/resources/dev/noalloc/model/snapshot");
    private static final List<String> KINDS = List.of("snapshot", "recording", "checksums");
    private static final int VERSION_OFFSET = 8;

    @TempDir
    Path folder;

    /** Writes a file named for each kind, and returns their format version. */
    private int write(boolean diagnostic) throws IOException {
        try (Sample sample = new Sample(diagnostic).fill()) {
            long first = sample.memory.checksum();
            sample.memory.snapshot().writeTo(folder.resolve("snapshot"));
            sample.record(folder.resolve("recording"));
            Files.writeString(
                    folder.resolve("checksums"),
                    String.format(Locale.ROOT, "%016x %016x", first, sample.memory.checksum()) + "\n");
        }
        return ByteBuffer.wrap(Files.readAllBytes(folder.resolve("snapshot")))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt(VERSION_OFFSET);
    }

    @Test
    void thePresentVersionHasItsBusyRecording() throws IOException {
        Path kept = KEPT.resolve("version-" + write(false) + ".busy.recording");
        if (Boolean.getBoolean("writeFixtures") && Files.notExists(kept)) {
            BusyWorld world = new BusyWorld();
            world.record(kept);
            world.memory.closeWithoutLeakCheck();
        }
        assertThat(kept).as("written by -DwriteFixtures").isNotEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePresentVersionHasItsFiles(boolean diagnostic) throws IOException {
        int version = write(diagnostic);
        for (String kind : KINDS) {
            Path kept = KEPT.resolve("version-" + version + (diagnostic ? ".diagnostic." : ".") + kind);
            if (Boolean.getBoolean("writeFixtures") && Files.notExists(kept)) {
                Files.copy(folder.resolve(kind), kept);
            }
            assertThat(kept).as("written by -DwriteFixtures").isNotEmptyFile();
        }
    }
}
