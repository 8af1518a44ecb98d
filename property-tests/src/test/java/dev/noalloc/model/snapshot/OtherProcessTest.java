package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.Snapshot;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class OtherProcessTest {
    private static final int SAVE_BYTES = 4 << 20;

    @TempDir
    Path folder;

    /** The other process. */
    static final class Child {
        private Child() {}

        public static void main(String[] args) throws IOException {
            Path file = Path.of(args[1]);
            switch (args[0]) {
                case "load" -> load(file);
                case "save" -> saveForEver(file);
                default -> recordForEver(file);
            }
        }

        private static void load(Path file) throws IOException {
            try (Sample loaded = new Sample();
                    Sample built = new Sample()) {
                loaded.memory.restore(Snapshot.readFrom(file));
                System.out.print(
                        loaded.memory.checksum() + " " + built.fill().memory.checksum());
            }
        }

        private static void saveForEver(Path file) throws IOException {
            MemoryManager memory = MemoryManager.create();
            long block = memory.persistent().allocate(SAVE_BYTES, 8);
            memory.setRoot("data", block);
            Snapshot snapshot = memory.snapshot();
            do {
                memory.persistent().fill(block, 0, SAVE_BYTES, (byte) memory.frame());
                memory.snapshot(snapshot).writeTo(file);
                System.out.println(memory.frame());
                memory.endFrame();
            } while (!System.out.checkError());
        }

        private static void recordForEver(Path file) throws IOException {
            Sample sample = new Sample().fill();
            Recorder recorder = Recorder.create(sample.memory, file, 50);
            do {
                sample.record(recorder);
                System.out.println(sample.memory.frame());
            } while (!System.out.checkError());
        }
    }

    private static List<String> child(String task, Path file) {
        return List.of("-cp", Jvm.CLASS_PATH, Child.class.getName(), task, file.toString());
    }

    @Test
    void anotherJvmLoadsASaveAndBuildsTheSameStateWithTheSameChecksum() throws Exception {
        Path file = folder.resolve("save");
        try (Sample sample = new Sample().fill()) {
            sample.memory.snapshot().writeTo(file);
            long checksum = sample.memory.checksum();
            assertThat(Jvm.run(folder, child("load", file).toArray(String[]::new)))
                    .isEqualTo(checksum + " " + checksum);
        }
    }

    @Test
    void killingAWriterInMidSaveLosesNothing() throws Exception {
        Path file = folder.resolve("save");
        // A temporary file that is left behind proves that the kill came in the middle of a save.
        for (int kills = 0; !hasTemporaryFile(); kills++) {
            assertThat(kills).isLessThan(30);
            long lastSaved = kill(child("save", file), 2, this::hasTemporaryFile);
            try (MemoryManager memory = MemoryManager.create()) {
                memory.restore(Snapshot.readFrom(file));
                long block = memory.root("data");
                assertThat(memory.frame()).isGreaterThanOrEqualTo(lastSaved);
                assertThat(memory.persistent().getByte(block, SAVE_BYTES - 1)).isEqualTo((byte) memory.frame());
                memory.free(block);
            }
        }
    }

    @Test
    void aKilledRecorderLosesNoFrameThatItRecorded() throws Exception {
        Path file = folder.resolve("run");
        long lastRecorded = kill(child("record", file), 120, () -> true);
        try (Sample sample = new Sample();
                Playback playback = Playback.open(sample.memory, file, sample::step)) {
            assertThat(playback.isCutShort()).isTrue();
            playback.playToEnd();
            assertThat(sample.memory.frame()).isGreaterThanOrEqualTo(lastRecorded);
        }
    }

    private boolean hasTemporaryFile() {
        return folder.toFile().list((parent, name) -> name.endsWith(".tmp")).length > 0;
    }

    /** Kills a child once it has printed that many numbers and the moment is right; returns the last of them. */
    private static long kill(List<String> arguments, int lines, Supplier<Boolean> now) throws Exception {
        Process process = Jvm.command(arguments).start();
        BufferedReader output = process.inputReader();
        try {
            long last = 0;
            for (int i = 0; i < lines; i++) {
                last = Long.parseLong(output.readLine());
            }
            while (!now.get() && process.isAlive()) {
                Thread.sleep(1);
            }
            return last;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
