package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.assets.internal.CheckedEntry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** The streams that loaders get, and the tasks that read them. */
class StreamsAndTasksTest extends AssetFixture {
    @Test
    void aPlainLoaderCanMarkAndResetItsStream() throws IOException {
        byte[] bytes = new byte[1000];
        new Random(1).nextBytes(bytes);
        Files.write(folder.resolve("sound"), bytes);
        AssetLoader<byte[]> probing = context -> {
            InputStream in = context.open();
            assertThat(in.markSupported()).isTrue();
            in.mark(4);
            in.skipNBytes(4);
            in.reset();
            return in.readAllBytes();
        };
        try (AssetManager manager = builder().loader(byte[].class, probing).build()) {
            AssetScope level = manager.push("level");
            QueuedAsset<byte[]> sound = level.enqueue("sound", byte[].class);
            level.finishQueue();
            assertThat(sound.get()).isEqualTo(bytes);
        }
    }

    @Test
    void aMarkHoldsAcrossThePartsOfALargeFile() throws IOException {
        byte[] bytes = new byte[2 << 20];
        new Random(2).nextBytes(bytes);
        try (Content content = new Content()) {
            content.fill(new ByteArrayInputStream(bytes), bytes.length, () -> false);
            InputStream in = content.open();
            in.skipNBytes(300_000);
            in.mark(0);
            byte[] rest = in.readAllBytes();
            in.reset();
            assertThat(in.readAllBytes()).hasSize(bytes.length - 300_000).isEqualTo(rest);
        }
    }

    @Test
    void tasksDoNotNestInAFullExecutorThatHasTheCallerRunThem() {
        Executor callerRuns = task -> {
            if (tasks.size() < Readers.MAX_TASKS) {
                tasks.add(task);
            } else {
                task.run();
            }
        };
        List<Integer> depths = new ArrayList<>();
        AssetSource source = name -> {
            depths.add(Thread.currentThread().getStackTrace().length);
            return InputStream.nullInputStream();
        };
        try (AssetManager manager = AssetManager.builder(memory, "assets")
                .source(source)
                .executor(callerRuns)
                .build()) {
            AssetScope level = manager.push("level");
            for (int i = 0; i < Readers.MAX_TASKS + 20; i++) {
                level.enqueue("file" + i, String.class);
            }
            // The running task keeps its place, so the executor stays full.
            tasks.element().run();
            assertThat(depths).hasSize(21).containsOnly(depths.getFirst());
        }
    }

    @Test
    void anEntryWhoseRestCannotBeReadCountsAsDamaged() throws IOException {
        InputStream failing = new InputStream() {
            private int count;

            @Override
            public int read() throws IOException {
                if (count++ >= 4) {
                    throw new IOException("bad sector");
                }
                return 0;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                into[offset] = (byte) read();
                return 1;
            }
        };
        AssetLoader<byte[]> header = context -> context.open().readNBytes(4);
        try (AssetManager manager = AssetManager.builder(memory, "assets")
                .source(name -> new CheckedEntry(failing, name, 100, 0))
                .loader(byte[].class, header)
                .build()) {
            AssetScope level = manager.push("level");
            assertThatThrownBy(() -> level.load("map", byte[].class)).hasMessageContaining("bad sector");
        }
    }
}
