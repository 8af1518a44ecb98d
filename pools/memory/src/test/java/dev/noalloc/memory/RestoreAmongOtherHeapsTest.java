package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What snapshots mean for the heaps that they do not cover. */
class RestoreAmongOtherHeapsTest {
    private final MemoryManager memory = heaps().build();
    private final StackHeap stack = memory.stackHeap("stack");
    private final Tag tag = memory.tag("audio");

    private static MemoryManager.Builder heaps() {
        return MemoryManager.builder()
                .generalHeap("cache", 1 << 20)
                .excludeFromSnapshots("cache")
                .sharedHeap("shared", 1 << 20)
                .stackHeap("stack", 1 << 20);
    }

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    private void endFrames(int frames) {
        for (int i = 0; i < frames; i++) {
            memory.endFrame();
        }
    }

    @Test
    void goingBackDoesNotMakeTheirBlocksShortLived() {
        for (String name : new String[] {"cache", "shared"}) {
            Heap heap = memory.generalHeap(name);
            endFrames(50);
            Snapshot early = memory.snapshot();
            endFrames(100);
            long block = heap.allocate(64, 8, tag);
            endFrames(10);

            memory.restore(early);

            assertThat(memory.frame() - heap.birthFrameOf(block)).isEqualTo(10);
            heap.free(block);
            assertThat(heap.tagStats(tag).freedLater()).isOne();
        }
    }

    @Test
    void goingForwardDoesNotMakeTheirBlocksLongLived() {
        Snapshot early = memory.snapshot();
        endFrames(100);
        Snapshot late = memory.snapshot();
        memory.restore(early);
        Heap cache = memory.generalHeap("cache");
        long block = cache.allocate(64, 8, tag);

        memory.restore(late);

        cache.free(block);
        assertThat(cache.tagStats(tag).freedInOneFrame()).isOne();
    }

    @Test
    void aStackWithALiveBlockAtEitherEndStaysInSnapshots() {
        for (StackHeap end : List.of(stack, stack.opposite())) {
            long block = end.allocate(8, 8);
            assertThatThrownBy(Bridge.heap(stack)::excludeFromSnapshots)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll(end.toString(), "would no longer be saved");

            Snapshot before = memory.snapshot();
            end.putInt(block, 0, 1);
            memory.restore(before);
            assertThat(end.getInt(block, 0)).isZero();
            end.free(block);
        }
    }

    @Test
    void aStackThatHasLeftSnapshotsKeepsItsMarksAndMayLeaveAgain() {
        long mark = stack.mark();
        Bridge.heap(stack).excludeFromSnapshots();
        long block = stack.allocate(8, 8);

        Bridge.heap(stack).excludeFromSnapshots();

        assertThat(stack.isLive(block)).isTrue();
        stack.rewind(mark);
        assertThat(stack.isLive(block)).isFalse();
    }

    @Test
    void aRootOfAHeapThatHasLeftSnapshotsIsNotSaved() {
        Snapshot reused = memory.snapshot();
        memory.setRoot("level", stack.opposite().allocate(64, 8));
        memory.free(memory.root("level"));
        Bridge.heap(stack).excludeFromSnapshots();

        assertThatThrownBy(() -> memory.snapshot(reused))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("root \"level\"", "stack:opposite");

        memory.setRoot("level", 0);
        memory.restore(memory.snapshot(reused));
    }

    @Test
    void aSnapshotWithARootOutsideItsHeapsIsRefused() {
        Snapshot snapshot = memory.snapshot();
        try (SnapshotImage image = snapshot.retain()) {
            image.catalog().origin = null; // as from a file
            image.catalog().roots.set("scratch", memory.temp().allocate(8, 8));
        }

        assertThatThrownBy(() -> memory.restore(snapshot))
                .isInstanceOf(SnapshotException.class)
                .hasMessageContaining("root \"scratch\"");
        assertThat(memory.hasRoot("scratch")).isFalse();
    }

    @Test
    void aRecordingDoesNotGoOnWithFewerHeaps(@TempDir Path folder) throws IOException {
        try (Recorder recorder = Recorder.create(memory, folder.resolve("run"), 60)) {
            Bridge.heap(stack).excludeFromSnapshots();
            memory.endFrame();

            assertThatThrownBy(() -> recorder.record(new byte[1]))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("has left snapshots");
        }
    }

    /** Each salt has 25 random bits, so this fails by chance once in some millions of runs. */
    @Test
    void theirHandlesAreStaleInAManagerThatWasUsedAlikeAndSavedOnesAreEqual() {
        MemoryManager other = heaps().build();
        Bridge.heap(stack).excludeFromSnapshots();
        Bridge.heap(other.stackHeap("stack")).excludeFromSnapshots();
        other.restore(memory.snapshot());
        CollectionType type = new CollectionType("list", 0);
        for (int i = 1; i < memory.heaps().size(); i++) {
            Heap ours = memory.heaps().get(i);
            Heap theirs = other.heaps().get(i);
            long block = ours.allocate(8, 8);
            long collection = Bridge.heap(ours).create(type, 8, 8).handle;
            assertThat(theirs.isLive(theirs.allocate(8, 8))).isTrue();
            Bridge.heap(theirs).create(type, 8, 8);

            assertThatThrownBy(() -> theirs.getInt(block, 0))
                    .isInstanceOf(StaleHandleException.class)
                    .hasMessageContaining("from a save");
            assertThatThrownBy(() -> Bridge.heap(theirs).header(collection)).isInstanceOf(StaleHandleException.class);
        }
        long mark = stack.mark();
        other.stackHeap("stack").mark();
        assertThatThrownBy(() -> other.stackHeap("stack").rewind(mark)).isInstanceOf(StaleHandleException.class);

        assertThat(other.persistent().allocate(8, 8))
                .isEqualTo(memory.persistent().allocate(8, 8));
        assertThat(other.checksum()).isEqualTo(memory.checksum());
        other.closeWithoutLeakCheck();
    }
}
