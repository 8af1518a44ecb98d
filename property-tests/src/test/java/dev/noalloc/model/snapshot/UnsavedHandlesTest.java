package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.StaleHandleException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Handles of heaps outside snapshots, kept in a state that is saved. */
class UnsavedHandlesTest {
    @TempDir
    Path folder;

    @Test
    void theyAreStaleInTheManagerThatLoadsTheSaveAndLiveInTheOneThatWroteIt() throws IOException {
        UnsavedHandlesWorld first = new UnsavedHandlesWorld(folder, false);
        UnsavedHandlesWorld second = new UnsavedHandlesWorld(folder, false);
        first.memory.saveTo(folder.resolve("save"));

        second.memory.loadFrom(folder.resolve("save"));
        first.memory.loadFrom(folder.resolve("save"));

        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(second::step);
        assertThat(second.mesh.toByteArray()).containsExactly('H');
        first.step();
        assertThat(NativeLongList.view(first.memory, first.memory.root("state")).get(2))
                .isEqualTo('H');
        first.memory.closeWithoutLeakCheck();
        second.memory.closeWithoutLeakCheck();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOldRecordingThatHoldsThemPlaysAndEveryHandleOutlastsIt(boolean diagnostic) throws IOException {
        UnsavedHandlesWorld world = new UnsavedHandlesWorld(folder, diagnostic);
        Heap cache = world.memory.generalHeap("cache");
        long meshBefore = world.mesh.block();
        long listBefore = world.cached.handle();
        long blockDuring;
        byte[] recording = KeptFilesTest.bytesOf(2, (diagnostic ? "diagnostic." : "") + "handles.recording");

        try (Playback playback = Playback.open(world.memory, new ByteArrayInputStream(recording), in -> world.step())) {
            playback.playToEnd();
            assertThat(world.memory.frame()).isEqualTo(UnsavedHandlesWorld.FRAMES);
            assertThat(world.mesh.heap().getByte(meshBefore, 0)).isEqualTo((byte) 'H');
            assertThat(NativeIntList.view(world.memory, listBefore).get(0)).isEqualTo(7);
            blockDuring = cache.allocate(8, 8);
            world.memory.verify();
        }

        assertThat(world.mesh.block()).isEqualTo(meshBefore);
        assertThat(world.cached.handle()).isEqualTo(listBefore);
        long liveBytes = cache.stats().liveBytes();
        cache.free(blockDuring);
        assertThat(cache.isLive(blockDuring)).isFalse();
        assertThat(cache.stats().liveBytes()).isEqualTo(liveBytes - 8);
        world.memory.verify();
        world.memory.closeWithoutLeakCheck();
    }
}
