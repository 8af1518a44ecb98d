package dev.noalloc.model.snapshot;

import dev.noalloc.assets.AssetManager;
import dev.noalloc.assets.AssetScope;
import dev.noalloc.assets.Blob;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A game whose state holds handles of heaps outside snapshots. Release 0.2.0 recorded it, so it must not change. */
final class UnsavedHandlesWorld {
    static final int FRAMES = 6;

    final MemoryManager memory;
    final Blob mesh;
    final NativeIntList cached;

    UnsavedHandlesWorld(Path folder, boolean diagnostic) throws IOException {
        MemoryManager.Builder builder = MemoryManager.builder()
                .stackHeap("assets", 4096)
                .generalHeap("cache", 4096)
                .excludeFromSnapshots("cache");
        memory = (diagnostic ? builder.diagnostics() : builder).build();
        Files.writeString(folder.resolve("hero"), "H");
        AssetScope level =
                AssetManager.builder(memory, "assets").source(folder).build().push("level");
        mesh = level.load("hero", Blob.class).get();
        cached = NativeIntList.allocate(memory.generalHeap("cache"), 1);
        cached.add(7);
        NativeLongList state = NativeLongList.allocate(memory.persistent(), 64);
        memory.setRoot("state", state.handle());
        state.add(mesh.block());
        state.add(cached.handle());
    }

    /** Uses the handles that the keyframe holds, and stores old and new ones. */
    void step() {
        NativeLongList state = NativeLongList.view(memory, memory.root("state"));
        state.add(mesh.heap().getByte(state.get(0), 0));
        state.add(NativeIntList.view(memory, state.get(1)).get(0));
        state.add(mesh.block());
        state.add(cached.handle());
        state.add(memory.generalHeap("cache").allocate(8, 8));
        state.add(memory.tempJob().allocate(8, 8));
        memory.endFrame();
    }

    void record(Path file) throws IOException {
        try (Recorder recorder = Recorder.create(memory, file, FRAMES + 1)) {
            for (int frame = 0; frame < FRAMES; frame++) {
                step();
                recorder.record(new byte[0]);
            }
        }
    }
}
