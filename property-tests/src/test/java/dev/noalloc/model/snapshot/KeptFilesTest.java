package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.StructType;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.internal.state.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The files are kept for good. If this fails, the library has broken them: never write them anew. */
@ParameterizedClass(name = "version {0}, diagnostic mode: {1}")
@CsvSource({"1, false", "1, true", "2, false", "2, true", "3, false", "3, true"})
class KeptFilesTest {
    private static final int FIRST = 0;
    private static final int LAST = 1;
    private static final int GUARD_BYTES = 16;

    @Parameter(0)
    int version;

    @Parameter(1)
    boolean diagnostic;

    @TempDir
    Path folder;

    static byte[] bytesOf(int version, String kind) throws IOException {
        try (InputStream in = KeptFilesTest.class.getResourceAsStream("version-" + version + "." + kind)) {
            return in.readAllBytes();
        }
    }

    private byte[] bytesOfMode(String kind) throws IOException {
        return bytesOf(version, (diagnostic ? "diagnostic." : "") + kind);
    }

    /** Of the state before or after the recorded frames. A checksum means something only in its own version. */
    private void assertChecksum(MemoryManager memory, int which) throws IOException {
        if (version == Format.CURRENT) {
            assertThat(memory.checksum()).isEqualTo(keptChecksum(which));
        }
    }

    private long keptChecksum(int which) throws IOException {
        String both = new String(bytesOfMode("checksums"), StandardCharsets.US_ASCII);
        return HexFormat.fromHexDigitsToLong(both.strip().split(" ", -1)[which]);
    }

    private Path fixture(String kind) throws IOException {
        return Files.write(folder.resolve(kind), bytesOfMode(kind));
    }

    @Test
    void theSnapshotRestoresWithAllThatItHeld() throws IOException {
        try (Sample sample = new Sample(diagnostic)) {
            MemoryManager memory = sample.memory;
            memory.restore(Snapshot.readFrom(fixture("snapshot")));

            memory.verify();
            assertChecksum(memory, FIRST);
            assertThat(memory.frame()).isEqualTo(Sample.FIRST_FRAME);
            assertThat(sample.names.get(memory.root("hero"))).isEqualTo("Ada");
            assertThat(sample.world.walk()).extracting(Extent::kind).contains(Extent.Kind.values());
            assertThat(sample.world.getByte(memory.root("aligned"), 149)).isEqualTo((byte) 7);
            assertThat(sample.world.addressOf(memory.root("aligned")) % 256).isZero();
            assertThat(sample.world.tagOf(memory.root("score"))).isSameAs(memory.tag("rules"));
            assertThat(sample.level.opposite().sizeOf(memory.root("overlay"))).isEqualTo(33);
            assertThat(NativeIntList.view(memory, memory.root("path")).toArray())
                    .containsExactly(1, 4, 5, 6, 7);
            sample.level.rewind(sample.level.getLong(memory.root("terrain"), 0));
            assertThat(sample.level.usedBytes()).isEqualTo(diagnostic ? 10 + GUARD_BYTES : 10);
            for (Bag.Family family : Bag.Family.values()) {
                assertThat(sample.bag(family).contents()).as(family.name()).isEqualTo(contentsOf(family));
            }
        }
    }

    private static List<Integer> contentsOf(Bag.Family family) {
        return switch (family) {
            case ARRAY, STRUCT_ARRAY -> List.of(1, 2, 3, 4, 5);
            case LIST, STRUCT_LIST -> List.of(1, 4, 5, 6, 7);
            case QUEUE, STRUCT_QUEUE -> List.of(3, 4, 5, 6, 7);
            case LINKED, STRUCT_LINKED -> List.of(1, 3, 4, 5, 6);
            case SET, STRUCT_SET, MAP, STRUCT_VALUE_MAP, STRUCT_MAP -> List.of(1, 6, 3, 4, 5);
        };
    }

    @Test
    void theSnapshotHasTheChecksumThatItsReleaseGave() throws IOException {
        try (Snapshot read = Snapshot.readFrom(fixture("snapshot"))) {
            assertThat(read.checksum()).isEqualTo(keptChecksum(FIRST));
        }
    }

    @Test
    void onlyASnapshotOfTheCurrentVersionStartsARecording() throws IOException {
        assumeFalse(version == Format.CURRENT);
        try (Snapshot read = Snapshot.readFrom(fixture("snapshot"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Recorder.create(read, folder.resolve("run"), 4))
                    .withMessageContainingAll("format version " + version, "restore it");
            assertThat(folder.resolve("run")).doesNotExist();
        }
    }

    @Test
    void theSnapshotIsWrittenAgainByteForByte() throws IOException {
        try (Sample sample = new Sample(diagnostic);
                Snapshot read = Snapshot.readFrom(fixture("snapshot"))) {
            read.writeTo(folder.resolve("again"));
            assertThat(folder.resolve("again")).hasBinaryContent(bytesOfMode("snapshot"));
            sample.memory.restore(read);
            assertThat(sample.memory.snapshot().firstDifference(read)).isEmpty();
        }
    }

    @Test
    void theSnapshotLoadsInTheOtherModeWithItsStructMigrated() throws IOException {
        try (Sample sample = new Sample(!diagnostic)) {
            StructType<RandomStruct.View> hero = new RandomStruct(
                            "Hero",
                            List.of(new RandomStruct.Field("speed", "float"), new RandomStruct.Field("key", "long")))
                    .define();
            sample.memory.loadFrom(
                    fixture("snapshot"),
                    Migration.byName()
                            .renameStruct("Unit", "Hero")
                            .renameField("Unit", "id", "key")
                            .dropField("Unit", "health")
                            .dropField("Unit", "target"));
            sample.memory.verify();
            var map = NativeMap.view(sample.memory, hero, hero, sample.memory.root("STRUCT_MAP"));
            map.verify();
            assertThat(map.keys().read(1)).isEqualTo(Map.of("speed", 0L, "key", -6L));
            assertThat(map.values().read(1)).isEqualTo(Map.of("speed", 0L, "key", 6L));
        }
    }

    @Test
    void aRecordingOfStepsThatAllocateAndCompactPlaysToItsEnd() throws IOException {
        assumeFalse(diagnostic);
        BusyWorld world = new BusyWorld();
        try (Playback playback = Playback.open(world.memory, fixture("busy.recording"), input -> world.step())) {
            // The keyframe has the stamps of another process.
            world.rebind();
            playback.playToEnd();
            assertThat(world.memory.frame()).isEqualTo(BusyWorld.FRAMES);
        }
        world.memory.verify();
        world.memory.closeWithoutLeakCheck();
    }

    @Test
    void theRecordingPlays() throws IOException {
        try (Sample sample = new Sample(diagnostic);
                Playback playback = Playback.open(sample.memory, fixture("recording"), sample::step)) {
            assertChecksum(sample.memory, FIRST);
            playback.playToEnd();
            assertChecksum(sample.memory, LAST);
            playback.seek(Sample.FIRST_FRAME + Sample.FRAMES);
            assertThat(sample.names.get(sample.memory.root("hero"))).isEqualTo("Ada 8");
        }
    }
}
