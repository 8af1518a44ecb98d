package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checksums and recordings that come from snapshots, after the manager has moved on. */
@Timeout(60)
class ConfirmedFramesTest extends SnapshotFixture {
    private static final byte[] INPUT = {1, 2, 3};

    private final RollbackRing ring = RollbackRing.create(memory, 4);
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    private static Snapshot throughAStream(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        snapshot.writeTo(bytes);
        return Snapshot.readFrom(new ByteArrayInputStream(bytes.toByteArray()));
    }

    private void playFrames(int count) {
        ring.save();
        for (int i = 0; i < count; i++) {
            churn(memory, memory.frame());
            memory.endFrame();
            ring.save();
        }
    }

    private void assertPlays(long frames) throws IOException {
        MemoryManager viewer = newManager();
        try (Playback playback = Playback.open(
                viewer, new ByteArrayInputStream(file.toByteArray()), input -> churn(viewer, viewer.frame()))) {
            playback.playToEnd();
            assertThat(playback.isCutShort()).isFalse();
            assertThat(viewer.frame()).isEqualTo(frames);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSnapshotHasTheChecksumThatItsManagerHad(boolean diagnostic) throws IOException {
        MemoryManager game = build(diagnostic ? heaps().diagnostics() : heaps());
        ManagedValues<String> names = ManagedValues.create(game, "names", TEXT);
        Snapshot reused = game.snapshot();
        assertThat(reused.checksum()).isEqualTo(game.checksum());
        for (int round = 0; round < 4; round++) {
            churn(game, round);
            game.setRoot("tagged", game.persistent().allocate(round, 1, game.tag("rules")));
            long removed = names.add("removed");
            game.setRoot("name " + round, names.add("Ada ".repeat(round * 10)));
            names.remove(removed);
            long then = game.checksum();
            game.snapshot(reused);
            churn(game, -round);

            assertThat(reused.checksum()).isEqualTo(then).isNotEqualTo(game.checksum());
            assertThat(throughAStream(reused).checksum()).isEqualTo(then);
        }
    }

    @Test
    void aCopyKeepsItsChecksumWhenTheRingMovesOnAndTheManagerCloses() {
        playFrames(1);
        long then = memory.checksum();
        Snapshot copy = ring.get(1).copy();
        playFrames(5);
        memory.closeWithoutLeakCheck();

        assertThat(copy.checksum()).isEqualTo(then);
        copy.close();
        assertThatIllegalStateException().isThrownBy(copy::checksum).withMessageContaining("closed");
    }

    @Test
    void manyThreadsMayAskAtOnce() throws Exception {
        playFrames(1);
        Callable<Long> ask = ring.get(1)::checksum;
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<Long> answer : threads.invokeAll(Collections.nCopies(8, ask))) {
                assertThat(answer.get()).isEqualTo(memory.checksum());
            }
        }
    }

    @Test
    void theFileIsThatOfALiveRecording(@TempDir Path folder) throws IOException {
        ring.save();
        try (Recorder live = Recorder.create(memory, file, 2);
                Recorder late = Recorder.create(ring.get(0), folder.resolve("run"), 2)) {
            for (int i = 0; i < 3; i++) {
                playFrames(1);
                live.record(INPUT);
            }
            late.record(ring.get(1), INPUT);
            late.record(throughAStream(ring.get(2)), ByteBuffer.wrap(INPUT));
            late.record(ring.get(3), INPUT);
        }
        assertThat(folder.resolve("run")).hasBinaryContent(file.toByteArray());
        assertPlays(3);
    }

    @Test
    void anotherThreadMayRecord() throws Exception {
        playFrames(1);
        Recorder recorder = Recorder.create(ring.get(0), file, 1);
        Snapshot after = ring.get(1).copy();
        try (ExecutorService writer = Executors.newSingleThreadExecutor()) {
            writer.submit(() -> {
                        try (recorder;
                                after) {
                            recorder.record(after, INPUT);
                        }
                        return null;
                    })
                    .get();
        }
        assertPlays(1);
    }

    @Test
    void aRecorderOfTheManagerTakesSnapshotsToo() throws IOException {
        try (Recorder recorder = Recorder.create(memory, file, 2)) {
            playFrames(2);
            recorder.record(ring.get(1), INPUT);
            recorder.record(INPUT);
        }
        assertPlays(2);
    }

    @Test
    void aRefusedFrameWritesNothingAndTheRecordingGoesOn() throws IOException {
        playFrames(2);
        MemoryManager twin = newManager();
        MemoryManager other = build(heaps().generalHeap("extra", 1 << 20));
        twin.endFrame();
        other.endFrame();
        Snapshot closed = ring.get(1).copy();
        closed.close();
        try (Recorder recorder = Recorder.create(ring.get(0), file, 1)) {
            int written = file.size();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> recorder.record(ring.get(0), INPUT))
                    .withMessageContaining("of frame 1, but is of frame 0");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> recorder.record(ring.get(2), INPUT))
                    .withMessageContaining("of frame 1, but is of frame 2");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> recorder.record(twin.snapshot(), INPUT))
                    .withMessageContaining("another manager");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> recorder.record(throughAStream(other.snapshot()), INPUT))
                    .withMessageContaining("heap \"extra\"");
            assertThatIllegalArgumentException()
                    .isThrownBy(() ->
                            recorder.record(ring.get(1), ByteBuffer.wrap(INPUT).position(3)))
                    .withMessageContaining("rewind()");
            assertThatIllegalStateException()
                    .isThrownBy(() -> recorder.record(closed, INPUT))
                    .withMessageContaining("snapshot is closed");
            assertThatIllegalStateException()
                    .isThrownBy(() -> recorder.record(INPUT))
                    .withMessageContaining("record(snapshot, input)");
            assertThat(file.size()).isEqualTo(written);

            recorder.record(ring.get(1), INPUT);
            recorder.record(ring.get(2), INPUT);
        }
        assertPlays(2);
    }

    @Test
    void aRefusedStartLeavesTheOldFile(@TempDir Path folder) throws IOException {
        Path old = Files.writeString(folder.resolve("run"), "old");
        Snapshot snapshot = memory.snapshot();
        assertThatThrownBy(() -> Recorder.create(snapshot, old, 0)).hasMessageContaining("keyframeInterval");
        snapshot.close();
        assertThatThrownBy(() -> Recorder.create(snapshot, old, 1)).hasMessageContaining("snapshot is closed");
        assertThat(old).hasContent("old");
    }
}
