package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ShutdownTest {
    private static MemoryManager ofADeadThread() throws Exception {
        FutureTask<MemoryManager> task = new FutureTask<>(() -> {
            MemoryManager memory = MemoryManager.create();
            memory.setRoot("answer", memory.persistent().allocate(8, 8));
            memory.persistent().putInt(memory.root("answer"), 0, 42);
            return memory;
        });
        Thread.ofPlatform().start(task).join();
        return task.get();
    }

    @Test
    void aManagerWhoseThreadHasEndedCanBeAttached() throws Exception {
        MemoryManager memory = ofADeadThread();
        assertThatThrownBy(memory::snapshot)
                .isInstanceOf(WrongThreadException.class)
                .hasMessageContaining("has ended");

        memory.attach();

        assertThat(memory.persistent().getInt(memory.root("answer"), 0)).isEqualTo(42);
        memory.closeWithoutLeakCheck();
    }

    @Test
    void aManagerWhoseThreadHasEndedCanBeClosed() throws Exception {
        MemoryManager memory = ofADeadThread();

        assertThatThrownBy(memory::close).isInstanceOf(LeakException.class);
        assertThatThrownBy(memory::persistent).hasMessageContaining("closed");
    }

    @Test
    void freeAllEndsEveryBlockOrNone() {
        try (MemoryManager memory = MemoryManager.create()) {
            GeneralHeap heap = memory.persistent();
            long pinned = heap.allocate(16, 8);
            long tagged = heap.allocate(50_000, 8, memory.tag("level"));
            heap.pinAddress(pinned);
            assertThatThrownBy(heap::freeAll).hasMessageContaining("is pinned");
            assertThat(heap.isLive(tagged)).isTrue();

            heap.unpin(pinned);
            heap.freeAll();

            assertThat(heap.stats().liveBlocks()).isZero();
            assertThat(heap.tagStats(memory.tag("level")).liveBytes()).isZero();
            heap.verify();
        }
    }

    @Test
    void aSegmentThatAChannelStillUsesKeepsOnlyItsOwnRegion() throws Exception {
        MemoryManager memory =
                MemoryManager.builder().generalHeap("last", 1 << 20).build();
        MemorySegment idle = unpinnedSegment(memory.persistent(), 8);
        BusySegment busy = new BusySegment(memory.generalHeap("last"));

        assertThatThrownBy(memory::close).hasMessageContainingAll("still uses", "\"last\"");
        assertThat(idle.scope().isAlive()).isFalse();

        busy.finish();
        memory.close();
        assertThat(busy.isAllocated()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"restore", "load", "trim", "exchange"})
    void aRegionThatAChannelStillUsesIsGivenUpNowAndFreedLater(String how, @TempDir Path folder) throws Exception {
        MemoryManager memory =
                MemoryManager.builder().generalHeap("net", 16 << 20).build();
        GeneralHeap net = memory.generalHeap("net");
        long before = memory.checksum(net);
        Snapshot snapshot = memory.snapshot();
        memory.saveTo(folder.resolve("save"));
        BusySegment busy = new BusySegment(net);

        switch (how) {
            case "restore" -> memory.restore(snapshot);
            case "load" -> memory.loadFrom(folder.resolve("save"));
            case "trim" -> assertThat(net.trim()).isPositive();
            default -> net.free(net.allocate(16 << 20, 8));
        }

        if (how.equals("restore") || how.equals("load")) {
            assertThat(memory.checksum(net)).isEqualTo(before);
        }
        memory.verify();
        assertThat(busy.isAllocated()).isTrue();
        busy.finish();
        memory.close();
        assertThat(busy.isAllocated()).isFalse();
    }

    private static MemorySegment unpinnedSegment(Heap heap, long bytes) {
        long block = heap.allocate(bytes, 8);
        MemorySegment segment = heap.pin(block);
        heap.unpin(block);
        heap.free(block);
        return segment;
    }

    @Test
    void aSecondTraceOfOneHeapIsRefused(@TempDir Path folder) {
        MemoryManager.Builder builder = MemoryManager.builder().recordTrace("temp", folder.resolve("first"));

        assertThatThrownBy(() -> builder.recordTrace("temp", folder.resolve("second")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("first");
    }
}
