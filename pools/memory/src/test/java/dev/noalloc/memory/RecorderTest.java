package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recorder either keeps what it is given, or says that it cannot. */
@Timeout(60)
class RecorderTest extends SnapshotFixture {
    @TempDir
    Path folder;

    private List<Integer> inputSizes(Path file) throws IOException {
        List<Integer> sizes = new ArrayList<>();
        try (Playback playback = Playback.open(newManager(), file, input -> sizes.add(input.remaining()))) {
            playback.playToEnd();
            assertThat(playback.isCutShort()).isFalse();
        }
        return sizes;
    }

    @Test
    void anInputThatTheStepHasUsedUpIsRefusedAndCanBeGivenAgain() throws IOException {
        Path file = folder.resolve("run");
        ByteBuffer input = ByteBuffer.allocate(4);
        try (Recorder recorder = Recorder.create(memory, file, 8)) {
            assertThat(input.getInt()).isZero();
            memory.endFrame();
            assertThatThrownBy(() -> recorder.record(input))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("4 bytes", "rewind()");
            recorder.record(input.rewind());
            memory.endFrame();
            recorder.record(input.limit(0));
        }
        assertThat(inputSizes(file)).containsExactly(4, 0);
    }

    @Test
    void aSyncThatCannotReachTheDiskIsRefusedAndTheRecordingGoesOn() throws IOException {
        Path file = folder.resolve("run");
        try (Recorder recorder = Recorder.create(memory, new BufferedOutputStream(Files.newOutputStream(file)), 8)) {
            assertThatThrownBy(recorder::sync).isInstanceOf(UnsupportedOperationException.class);
            memory.endFrame();
            recorder.record(new byte[3]);
        }
        assertThat(inputSizes(file)).containsExactly(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void interruptsAtAnyMomentEndNoRecordingAndStayPending(boolean toStream) throws Exception {
        Path file = folder.resolve("run");
        FutureTask<Boolean> recording = new FutureTask<>(() -> {
            try (MemoryManager manager = heaps().build();
                    Recorder recorder = toStream
                            ? Recorder.create(manager, new FileOutputStream(file.toFile()), 8)
                            : Recorder.create(manager, file, 8)) {
                for (int frame = 0; frame < 20; frame++) {
                    manager.endFrame();
                    recorder.record(new byte[1]);
                    Thread.currentThread().interrupt();
                    recorder.sync();
                }
            }
            return Thread.interrupted();
        });
        Thread thread = Thread.ofPlatform().start(recording);
        while (!thread.join(Duration.ofNanos(50_000))) {
            thread.interrupt();
        }

        assertThat(recording.get()).isTrue();
        assertThat(inputSizes(file)).hasSize(20);
    }

    /** No locale's character set need spell a name. These bytes are neither ASCII nor UTF-8. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aNameThatTheLocaleCannotSpellIsWrittenAndRead() throws IOException {
        Path inner = Files.createDirectory(Path.of(URI.create(folder.toUri() + "Zo%EB")));
        Path file = Path.of(URI.create(inner.toUri() + "caf%E9"));
        try (Recorder recorder = Recorder.create(memory, file, 8)) {
            memory.endFrame();
            recorder.record(new byte[2]);
            recorder.sync();
        }
        assertThat(inputSizes(file)).containsExactly(2);

        memory.saveTo(file);
        memory.endFrame();
        memory.loadFrom(file);

        assertThat(memory.frame()).isOne();
        try (Stream<Path> all = Files.walk(folder)) {
            assertThat(all.toList()).isEqualTo(List.of(folder, inner, file));
        }
    }
}
