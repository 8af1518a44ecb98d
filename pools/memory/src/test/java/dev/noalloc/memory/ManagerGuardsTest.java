package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may call a manager, a recorder and a playback, and until when. */
class ManagerGuardsTest extends SnapshotFixture {
    @TempDir
    Path folder;

    private static void assertWrongThread(ThrowingCallable call) {
        Throwable thrown = CompletableFuture.supplyAsync(
                        () -> catchThrowable(call), task -> Thread.ofPlatform().start(task))
                .join();
        assertThat(thrown).isInstanceOf(WrongThreadException.class);
    }

    private List<ThrowingCallable> callsOfTheOwner() throws IOException {
        Path file = folder.resolve("save");
        Snapshot snapshot = memory.snapshot();
        memory.saveTo(file);
        return List.of(
                memory::endFrame,
                () -> memory.snapshot(snapshot),
                () -> memory.restore(snapshot),
                () -> memory.restore(snapshot, Migration.byName()),
                () -> memory.saveTo(file),
                () -> memory.loadFrom(folder.resolve("missing")),
                () -> memory.loadFrom(file, Migration.byName()),
                memory::checksum,
                () -> memory.checksum(world),
                () -> memory.setRoot("root", 0),
                () -> memory.root("root"),
                () -> memory.hasRoot("root"),
                memory::detach,
                memory::attach,
                memory::verify,
                () -> Recorder.create(memory, folder.resolve("run"), 1),
                () -> Playback.open(memory, file, input -> {}),
                () -> Playback.open(memory, InputStream.nullInputStream(), input -> {}));
    }

    @Test
    void anotherThreadIsRefused() throws IOException {
        callsOfTheOwner().forEach(ManagerGuardsTest::assertWrongThread);
        assertWrongThread(memory::close);
    }

    @Test
    void aClosedManagerRefusesEvenToLookUp() throws IOException {
        long block = memory.temp().allocate(8, 8);
        List<ThrowingCallable> calls = new ArrayList<>(callsOfTheOwner());
        calls.addAll(List.of(
                memory::persistent,
                memory::temp,
                memory::tempJob,
                () -> memory.generalHeap("world"),
                memory::heaps,
                () -> memory.heapOf(block),
                () -> memory.tag("a"),
                memory::tags,
                memory::frame));

        memory.close();

        for (ThrowingCallable call : calls) {
            assertThatIllegalStateException().isThrownBy(call).withMessageContaining("closed");
        }
    }

    @Test
    void aRecorderAndAPlaybackBelongToTheManagersThread() throws IOException {
        Path file = folder.resolve("run");
        try (Recorder recorder = Recorder.create(memory, file, 1)) {
            assertWrongThread(recorder::sync);
            assertWrongThread(recorder::close);
            assertThatIllegalStateException()
                    .isThrownBy(() -> recorder.record(new byte[0]))
                    .withMessageContaining("in frame 0, not 1");
        }
        Playback playback = Playback.open(memory, file, input -> {});
        assertWrongThread(playback::playFrame);

        playback.close();

        assertThatIllegalStateException().isThrownBy(playback::playFrame).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(() -> playback.seek(0)).withMessageContaining("closed");
    }

    @Test
    void aTagOfAnotherManagerIsRefused() {
        Tag foreign = newManager().tag("a");
        long block = world.allocate(8, 8);

        assertThatIllegalArgumentException().isThrownBy(() -> world.setTag(block, foreign));
        assertThatIllegalArgumentException().isThrownBy(() -> world.tagStats(foreign));
    }

    @Test
    void limitsHoldUpToAndIncludingTheirEnds() {
        build(MemoryManager.builder()
                .generalHeap("least", 1)
                .generalHeap("most", Heap.MAX_BYTES)
                .frameHeap("long", 8, FrameHeap.MAX_LIFE_FRAMES));
        assertThat(new FragmentationLimit(1, 0).maxWaste()).isOne();

        assertThatIllegalArgumentException().isThrownBy(() -> new FragmentationLimit(0.5, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> world.reserve(-1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> world.reserve(0, -1));
    }
}
