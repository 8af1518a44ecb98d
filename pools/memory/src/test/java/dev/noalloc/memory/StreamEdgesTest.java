package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What saves and recordings do with the streams and the files that they are given. */
class StreamEdgesTest extends SnapshotFixture {
    @TempDir
    Path folder;

    /** Counts its flushes, and fails every write once told to. */
    private static final class Sink extends ByteArrayOutputStream {
        int flushedBytes;
        boolean closed;
        boolean broken;

        @Override
        public synchronized void write(byte[] bytes, int offset, int count) {
            if (broken) {
                throw new IllegalStateException("broken");
            }
            super.write(bytes, offset, count);
        }

        @Override
        public void flush() {
            flushedBytes = size();
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    private byte[] recordOneFrame(Runnable step) throws IOException {
        Sink sink = new Sink();
        try (Recorder recorder = Recorder.create(memory, sink, 100)) {
            step.run();
            memory.endFrame();
            recorder.record(new byte[] {1});
        }
        assertThat(sink.flushedBytes).isEqualTo(sink.size());
        return sink.toByteArray();
    }

    @Test
    void aStreamMayBeExactlyAsLongAsItsLimit() throws IOException {
        byte[] recording = recordOneFrame(() -> {});

        try (Playback playback =
                Playback.open(memory, new ByteArrayInputStream(recording), recording.length, input -> {})) {
            assertThat(playback.isCutShort()).isFalse();
        }
        assertThatExceptionOfType(SnapshotException.class)
                .isThrownBy(() ->
                        Playback.open(memory, new ByteArrayInputStream(recording), recording.length - 1, input -> {}))
                .withMessageContaining("longer than");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Playback.open(memory, new ByteArrayInputStream(recording), -1, input -> {}));
    }

    @Test
    void aStreamThatSometimesGivesNothingHasNotEnded() throws IOException {
        InputStream halting = new ByteArrayInputStream(recordOneFrame(() -> {})) {
            private int calls;

            @Override
            public synchronized int read(byte[] bytes, int offset, int count) {
                return calls++ % 2 == 0 ? 0 : super.read(bytes, offset, Math.min(count, 7));
            }
        };

        try (Playback playback = Playback.open(memory, halting, input -> {})) {
            assertThat(playback.frameLimit()).isOne();
            assertThat(playback.isCutShort()).isFalse();
        }
    }

    @Test
    void aDivergenceNamesTheHeapOrTheManagedValues() throws IOException {
        byte[] recording = recordOneFrame(() -> {});
        ManagedValues<String> texts = ManagedValues.create(memory, "texts", TEXT);

        assertDiverges(recording, () -> world.allocate(8, 8), "in heap \"world\"");
        assertDiverges(recording, () -> texts.add("new"), "in the managed values");
    }

    private void assertDiverges(byte[] recording, Runnable step, String where) throws IOException {
        try (Playback playback = Playback.open(memory, new ByteArrayInputStream(recording), input -> step.run())) {
            assertThatExceptionOfType(DivergenceException.class)
                    .isThrownBy(playback::playFrame)
                    .withMessageContaining(where);
        }
    }

    @Test
    void aRecorderWhoseStreamFailsClosesIt() throws IOException {
        Sink sink = new Sink();
        Recorder recorder = Recorder.create(memory, sink, 100);
        memory.endFrame();
        sink.broken = true;

        assertThatIllegalStateException()
                .isThrownBy(() -> recorder.record(new byte[1]))
                .withMessage("broken");

        assertThat(sink.closed).isTrue();
    }

    @Test
    void aSaveWithBytesAfterItsEndIsRefused() throws IOException {
        Path file = folder.resolve("save");
        memory.saveTo(file);
        Files.write(file, new byte[32], StandardOpenOption.APPEND);

        assertRefused(() -> memory.loadFrom(file)).isInstanceOf(SnapshotException.class);
    }

    @Test
    void savingKeepsAPendingInterrupt() throws IOException {
        Thread.currentThread().interrupt();
        try {
            memory.saveTo(folder.resolve("save"));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        memory.loadFrom(folder.resolve("save"), Migration.byName());
    }
}
