package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.file.ChunkWriter;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.SavedState;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFileTest extends SnapshotFixture {
    @TempDir
    Path folder;

    private Path save() throws IOException {
        Path file = folder.resolve("game.save");
        memory.snapshot().writeTo(file);
        return file;
    }

    private AbstractThrowableAssert<?, ?> assertUnreadable(byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("bad.save"), bytes);
        return assertThatThrownBy(() -> Snapshot.readFrom(file))
                .isInstanceOf(SnapshotException.class)
                .hasMessageContaining("bad.save");
    }

    @Test
    void aFileBringsBackBlocksRootsTagsValuesAndTheFrame() throws IOException {
        churn(memory, 1);
        memory.endFrame();
        String oddName = "große Welt \ud800";
        long large = world.allocate(200_001, 8, memory.tag(oddName));
        world.putByte(large, 200_000, (byte) 9);
        memory.setRoot(oddName, large);
        memory.setRoot("name", ManagedValues.create(memory, "names", TEXT).add("Ada"));

        MemoryManager other = newManager();
        ManagedValues<String> names = ManagedValues.create(other, "names", TEXT);
        other.restore(Snapshot.readFrom(save()));
        assertThat(other.frame()).isEqualTo(1);
        assertThat(other.generalHeap("world").getByte(other.root(oddName), 200_000))
                .isEqualTo((byte) 9);
        assertThat(other.generalHeap("world").tagOf(large)).isSameAs(other.tag(oddName));
        assertThat(names.get(other.root("name"))).isEqualTo("Ada");
        assertThat(churn(other, 2)).isEqualTo(churn(memory, 2));
    }

    @Test
    void aFileCutAnywhereIsCalledCutShort() throws IOException {
        byte[] bytes = Files.readAllBytes(save());
        for (int length = 0; length < bytes.length; length++) {
            assertUnreadable(Arrays.copyOf(bytes, length)).hasMessageContaining("is cut short: it has " + length);
        }
        assertUnreadable(Arrays.copyOf(bytes, bytes.length + 1)).hasMessageContaining("bytes after the snapshot");
    }

    @Test
    void aChangeToAnyByteIsNamedForWhatItIs() throws IOException {
        byte[] bytes = Files.readAllBytes(save());
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] ^= 64;
            assertUnreadable(bytes)
                    .hasMessageContaining(at < 8 ? "is not a snapshot" : at < 12 ? "format version" : "a CRC does not");
            bytes[at] ^= 64;
        }
    }

    @Test
    void aRecordingIsNotMistakenForASnapshot() throws IOException {
        Path file = folder.resolve("run");
        Recorder.create(memory, file, 1).close();
        assertUnreadable(Files.readAllBytes(file)).hasMessageEndingWith("is not a snapshot: it is a recording");
    }

    @Test
    void aFailedWriteKeepsTheOldFileAndLeavesNoOther() throws IOException {
        Path file = save();
        byte[] old = Files.readAllBytes(file);
        SavedState failing = new SavedState() {
            @Override
            public Catalog catalog() {
                return new Catalog();
            }

            @Override
            public MemorySegment words() {
                return MemorySegment.NULL;
            }

            @Override
            public void writeContents(Output out) throws IOException {
                throw new IOException("the disk is full");
            }
        };
        assertThatThrownBy(() -> ChunkWriter.save(file, failing)).hasMessage("the disk is full");
        assertThatThrownBy(() -> memory.snapshot().writeTo(folder)).hasMessageContaining("not a regular file");
        assertThat(file).hasBinaryContent(old);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void savingOverAFileKeepsItsPermissionsAndALinkToIt() throws IOException {
        Path file = Files.setPosixFilePermissions(save(), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("latest"), file);
        memory.endFrame();
        memory.snapshot().writeTo(link);
        assertThat(link).isSymbolicLink();
        assertThat(Snapshot.readFrom(file).frame()).isEqualTo(1);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aCollectionThatNothingCanCheckIsRefused() throws IOException {
        world.allocator.port.create(new CollectionType("NativeIntList", 1), 8, 8);
        Snapshot read = Snapshot.readFrom(save());
        assertRefused(() -> memory.restore(read)).hasMessageContainingAll("NativeIntList", "noalloc-collections");
    }

    @Test
    void aPathThatCannotServeIsNamedAsGiven() {
        Path file = folder.resolve("missing").resolve("save");
        assertThatThrownBy(() -> memory.snapshot().writeTo(file)).hasMessage(file + ": its folder does not exist");
        assertThatThrownBy(() -> Snapshot.readFrom(folder)).hasMessage(folder + ": not a regular file");
    }
}
