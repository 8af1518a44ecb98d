package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.FragmentationLimit;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.report.MemoryHistory;
import java.util.List;
import jdk.jfr.Recording;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class FragmentationAllocationTest {
    private final MemoryManager memory =
            MemoryManager.builder().persistent(1 << 20).temp(1024).build();
    private final GeneralHeap heap = memory.persistent();
    private long heard;

    @AfterEach
    void close() {
        memory.close();
    }

    /** Breaks a limit of 0, and passes each place that has a Flight Recorder event but a region's growth. */
    private void eventfulFrame() {
        long gap = heap.allocateUninitialized(8192, 8);
        long block = heap.allocateUninitialized(8192, 8);
        heap.free(gap);
        heard += heap.tryAllocate(2 << 20, 8);
        memory.temp().allocateUninitialized(2048, 8);
        memory.endFrame();
        heap.compact(8192);
        heap.free(block);
    }

    @Test
    void checkingAndWatchingALimit() {
        FragmentationLimit limit = new FragmentationLimit(0, 0);
        heap.watch(limit, (watched, waste) -> heard++);

        assertNoAllocation(() -> {
            eventfulFrame();
            heap.check(limit);
        });

        assertThat(heard).isEqualTo(memory.frame());
    }

    @Test
    void samplingAHistoryAlsoAsItHalves() {
        MemoryHistory history = MemoryHistory.create(memory, 14);

        assertNoAllocation(history::sample);
    }

    @Test
    void eventsThatARecordingHasTurnedOff() {
        try (Recording recording = new Recording()) {
            for (String kind : List.of("Exhaustion", "Spill", "RegionGrowth", "Compaction", "HeapStatistics")) {
                recording.disable("dev.noalloc." + kind);
            }
            recording.start();

            assertNoAllocation(this::eventfulFrame);
        }
    }
}
