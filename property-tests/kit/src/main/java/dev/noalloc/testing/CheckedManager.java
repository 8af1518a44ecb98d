package dev.noalloc.testing;

import dev.noalloc.memory.FragmentationLimit;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.HeapStats;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.ManagerMonitor;
import dev.noalloc.memory.report.MemoryReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One test's manager, the first fault that was found in it, and a report of its heaps at that moment. */
final class CheckedManager implements ManagerMonitor {
    final MemoryManager memory;

    private final @Nullable FragmentationLimit limit;
    private final String title;
    private final List<GeneralHeap> generalHeaps;
    private final Runnable limitCheck = this::checkLimit;
    private final HeapStats stats = new HeapStats();
    private boolean limitSawBlocks;
    private boolean ended;
    private @Nullable RuntimeException fault;
    private @Nullable MemoryReport report;

    CheckedManager(MemoryManager memory, @Nullable FragmentationLimit limit, String title) {
        this.memory = memory;
        this.limit = limit;
        this.title = title;
        generalHeaps = memory.heaps().stream()
                .filter(GeneralHeap.class::isInstance)
                .map(GeneralHeap.class::cast)
                .toList();
        Bridge.manager(memory).setMonitor(this);
    }

    @Override
    public void frameEnded() {
        attempt(limitCheck);
    }

    /** The test, or one of its {@code @AfterEach} methods, is closing the manager. */
    @Override
    public void closing() {
        if (!ended) {
            checkLimitAtEnd();
        }
        attempt(memory::verify);
    }

    void testEnded(boolean failed) {
        ended = true;
        if (isClosed()) {
            return;
        }
        attempt(memory::attach);
        if (failed) {
            takeReport();
        } else {
            checkLimitAtEnd();
        }
    }

    /** A test that failed had no chance to free its blocks, so its leaks are not reported. */
    void close(boolean failed) {
        if (isClosed()) {
            return;
        }
        Bridge.manager(memory).setMonitor(null);
        attempt(memory::attach);
        attempt(memory::verify);
        if (failed || hasLiveBlocks()) {
            takeReport();
        }
        attempt(failed ? memory::closeWithoutLeakCheck : memory::close);
    }

    @Nullable
    RuntimeException fault() {
        return fault;
    }

    @Nullable
    String heapMap() {
        return report == null ? null : report.toHtml();
    }

    private boolean isClosed() {
        return Bridge.manager(memory).owner().isClosed();
    }

    private boolean hasLiveBlocks() {
        return fault == null
                && memory.heaps().stream()
                        .anyMatch(heap ->
                                !(heap instanceof FrameHeap) && heap.stats().liveBlocks() > 0);
    }

    /** It allocates nothing, since the test may be counting the bytes of its frames. */
    private void checkLimit() {
        for (int i = 0; limit != null && fault == null && i < generalHeaps.size(); i++) {
            generalHeaps.get(i).check(limit);
            limitSawBlocks = limitSawBlocks || generalHeaps.get(i).stats(stats).liveBlocks() > 0;
        }
    }

    private void checkLimitAtEnd() {
        attempt(() -> {
            checkLimit();
            if (limit != null
                    && fault == null
                    && !limitSawBlocks
                    && generalHeaps.stream().anyMatch(heap -> heap.stats().peakLiveBytes() > 0)) {
                throw new IllegalStateException("the fragmentation limit was not tested, because every block was freed"
                        + " before a frame or the test ended; call endFrame() first, or free in an @AfterEach method");
            }
        });
    }

    private void attempt(Runnable check) {
        try {
            check.run();
        } catch (RuntimeException e) {
            if (fault == null) {
                fault = e;
                takeReport();
            } else {
                fault.addSuppressed(e);
            }
        }
    }

    private void takeReport() {
        if (report != null) {
            return;
        }
        try {
            report = MemoryReport.of(title, memory);
        } catch (RuntimeException unreadable) {
            // The manager is closed, damaged or another thread's, which is reported in its own right.
        }
    }
}
