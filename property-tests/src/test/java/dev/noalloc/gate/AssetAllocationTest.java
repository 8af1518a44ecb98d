package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.assets.Asset;
import dev.noalloc.assets.AssetManager;
import dev.noalloc.assets.AssetScope;
import dev.noalloc.assets.Blob;
import dev.noalloc.assets.QueuedAsset;
import dev.noalloc.memory.MemoryManager;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class AssetAllocationTest {
    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("assets", 4096).build();
    private final AssetManager assets = AssetManager.builder(memory, "assets")
            .source(name -> new ByteArrayInputStream(new byte[] {1}))
            .executor(neverRun -> {})
            .build();
    private double sum;

    @AfterEach
    void close() {
        assertThat(sum).isPositive();
        assets.close();
        memory.close();
    }

    @Test
    void usingAndFindingWhatIsLoaded() {
        Asset<Blob> hero = assets.push("game").load("meshes/hero.obj", Blob.class);
        AssetScope level = assets.push("level").pushOpposite("next");
        assertNoAllocation(() -> {
            sum += assets.heap().getByte(hero.get().block(), 0);
            sum += level.load("meshes/hero.obj", Blob.class).get().sizeBytes();
            sum += assets.find("meshes/hero.obj", Blob.class).isLoaded() ? 1 : 0;
            sum += assets.find("absent.obj", Blob.class) == null ? 1 : 0;
        });
    }

    @Test
    void pollingAQueueThatIsEmptyOrBeingRead() {
        AssetScope level = assets.push("level");
        QueuedAsset<Blob> done = level.enqueue("done", Blob.class);
        level.finishQueue();
        assertNoAllocation(() -> sum += assets.update(1000) ? done.get().sizeBytes() : 0);
        QueuedAsset<Blob> waiting = level.enqueue("a", Blob.class);
        level.enqueue("b", String.class);
        assertNoAllocation(
                () -> sum += assets.update(1000) || waiting.isDone() ? 0 : level.progress() + level.queuedCount());
    }
}
