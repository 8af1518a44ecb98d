package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.WorkerHeap;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkerHeapsTest {
    private final MemoryManager memory = MemoryManager.builder().diagnostics().build();
    private final WorkerHeap worker = memory.port.acquireWorkerHeap(4096);
    private final Heap heap = Bridge.get().heapOf(worker);

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void aBlockHasItsWholeSizeInDiagnosticMode() {
        try (memory) {
            worker.enter();
            long block = heap.allocate(8, 8);
            assertThat(heap.sizeOf(block)).isEqualTo(8);
            heap.putLong(block, 0, 7);
            heap.reallocate(block, 64);
            assertThat(heap.getLong(block, 0)).isEqualTo(7);
            assertThat(heap.getLong(block, 56)).isZero();
            heap.verify();
            assertThat(worker.leave()).isTrue();
        }
    }

    @Test
    void aWriteAfterUnpinThatTheBodyNeverHeardOfIsReportedAtClose() {
        worker.enter();
        long block = heap.allocate(32, 8);
        MemorySegment segment = heap.pin(block);
        heap.unpin(block);
        segment.fill((byte) 1);
        assertThat(worker.leave()).isTrue();

        assertThatThrownBy(memory::close).hasMessageContainingAll("worker-0", "after its unpin");
    }

    @Test
    void aReleasedHeapIsReusedForAnySizeAndEndsWithTheManager() {
        MemoryManager manager = MemoryManager.create();
        WorkerHeap small = manager.port.acquireWorkerHeap(1024);
        FrameHeap heap = Bridge.get().heapOf(small);
        small.enter();
        long old = heap.allocate(1000, 8);
        small.leave();
        small.release();

        assertThat(manager.port.acquireWorkerHeap(2048)).isSameAs(small);
        small.enter();
        heap.fill(heap.allocate(2048, 8), 0, 2048, (byte) 1);
        assertThat(heap.isLive(old)).isFalse();
        assertThat(heap.stats().spills()).isZero();
        assertThat(heap.stats().reservedBytes()).isEqualTo(2048);
        heap.verify();
        small.leave();

        WorkerHeap large = manager.port.acquireWorkerHeap(4096);
        small.release();
        large.release();
        assertThat(manager.port.acquireWorkerHeap(4096))
                .as("the one that has that size")
                .isSameAs(large);
        assertThatIllegalArgumentException().isThrownBy(() -> manager.port.acquireWorkerHeap(0));

        manager.close();

        assertThat(List.of(small, large)).allMatch(each -> each.access().owner().isClosed());
    }

    @Test
    void aWorkersHeapIsReadyBeforeItsFirstBodyAndServesOnlyBodies() {
        try (MemoryManager manager = MemoryManager.create()) {
            WorkerHeap worker = manager.port.acquireWorkerHeap(1024);
            FrameHeap heap = Bridge.get().heapOf(worker);
            worker.enter();
            HeapStats before = heap.stats();
            long block = heap.allocate(8, 8);

            assertThat(before.reservedBytes()).isEqualTo(1024);
            assertThat(heap.stats().bookkeepingBytes()).isEqualTo(before.bookkeepingBytes());
            assertThat(manager.heapOf(block)).isSameAs(heap);
            worker.leave();
            assertThatExceptionOfType(WrongThreadException.class)
                    .isThrownBy(() -> heap.allocate(8, 8))
                    .withMessageContaining("serves only the job's body");
        }
    }
}
