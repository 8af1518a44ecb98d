package dev.noalloc.collections.structs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A version may change only a field's unit, so a load that forgets the migration must not go by the layout. */
class OlderSaveTest {
    @Struct
    record Wallet(int money) {}

    private final MemoryManager old = MemoryManager.builder().saveVersion(1).build();
    private final MemoryManager memory = MemoryManager.builder().saveVersion(2).build();

    @AfterEach
    void close() {
        old.closeWithoutLeakCheck();
        memory.closeWithoutLeakCheck();
    }

    @Test
    void itsStructsLoadOnlyWithAMigration(@TempDir Path folder) throws IOException {
        long wallets =
                NativeArray.allocate(old.persistent(), WalletView.TYPE, 1).handle();
        Path file = folder.resolve("save");
        old.saveTo(file);

        try (Snapshot save = old.snapshot()) {
            assertThatExceptionOfType(SnapshotException.class)
                    .isThrownBy(() -> memory.restore(save))
                    .withMessageContaining("structs of save version 1, and this program's is 2");
        }
        assertThatExceptionOfType(SnapshotException.class)
                .isThrownBy(() -> memory.loadFrom(file))
                .withMessageContaining("pass the program's Migration");
        assertThat(memory.persistent().isLive(wallets)).isFalse();

        memory.loadFrom(file, Migration.byName());
        assertThat(memory.persistent().isLive(wallets)).isTrue();
    }

    @Test
    void oneWithNoStructsNeedsNone() {
        NativeIntList.allocate(old.persistent(), 4).add(7);
        try (Snapshot save = old.snapshot()) {
            memory.restore(save);
        }
        assertThat(memory.checksum()).isEqualTo(old.checksum());
    }

    @Test
    void aRecordingStillPlays(@TempDir Path folder) throws IOException {
        NativeArray.allocate(old.persistent(), WalletView.TYPE, 1).values().setMoney(0, 3);
        Path file = folder.resolve("recording");
        try (Recorder recorder = Recorder.create(old, file, 60)) {
            old.endFrame();
            recorder.record(new byte[0]);
        }

        try (Playback playback = Playback.open(memory, file, input -> memory.endFrame())) {
            playback.playToEnd();
        }
        assertThat(memory.checksum()).isEqualTo(old.checksum());
    }
}
