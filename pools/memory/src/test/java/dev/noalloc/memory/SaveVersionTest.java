package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveVersionTest {
    @TempDir
    Path folder;

    private static MemoryManager at(int version) {
        return MemoryManager.builder().saveVersion(version).build();
    }

    @Test
    void aSaveOfANewerProgramIsRefusedHoweverItComes() throws IOException {
        Path file = folder.resolve("save");
        Path recording = folder.resolve("recording");
        try (MemoryManager newer = at(3);
                MemoryManager older = at(2);
                RollbackRing ring = RollbackRing.create(newer, 2)) {
            newer.endFrame();
            ring.save();
            Snapshot snapshot = ring.get(1);
            snapshot.writeTo(file);
            Recorder.create(newer, recording, 1).close();

            for (ThrowingCallable load : List.<ThrowingCallable>of(
                    () -> older.restore(snapshot),
                    () -> older.loadFrom(file),
                    () -> older.loadFrom(file, Migration.byName()),
                    () -> Playback.open(older, recording, input -> {}))) {
                assertThatExceptionOfType(SnapshotException.class)
                        .isThrownBy(load)
                        .withMessageContaining("save version 3, which is newer than this program's 2");
            }
            assertThat(older.frame()).isZero();
        }
    }

    @Test
    void anOlderSaveLoadsAndIsSavedAgainWithTheProgramsVersion() throws IOException {
        Path file = folder.resolve("save");
        try (MemoryManager older = MemoryManager.create();
                MemoryManager newer = at(1)) {
            older.endFrame();
            older.saveTo(file);

            newer.loadFrom(file);
            newer.saveTo(file);

            assertThat(newer.frame()).isOne();
            assertThatExceptionOfType(SnapshotException.class)
                    .isThrownBy(() -> older.loadFrom(file))
                    .withMessageContaining("save version 1");
        }
    }

    @Test
    void rulesThatWouldApplyToTheProgramsOwnSavesAreRefused() {
        try (MemoryManager memory = at(2);
                Snapshot snapshot = memory.snapshot()) {
            assertThatExceptionOfType(SnapshotException.class)
                    .isThrownBy(
                            () -> memory.restore(snapshot, Migration.byName().since(3)))
                    .withMessageContaining("set saveVersion(3)");
        }
    }

    @Test
    void versionsOnlyRise() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MemoryManager.builder().saveVersion(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> Migration.byName().since(0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Migration.byName().since(3).since(2))
                .withMessageContaining("since(2) is below 3");
    }
}
