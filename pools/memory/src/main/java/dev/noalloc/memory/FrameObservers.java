package dev.noalloc.memory;

import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.ManagerMonitor;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Inspection;
import dev.noalloc.memory.internal.diagnostics.Diagnostics;
import dev.noalloc.memory.internal.diagnostics.LeakReport;
import dev.noalloc.memory.internal.jfr.Jfr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches a manager's heaps as a frame ends or the manager closes: fragmentation limits, diagnostics and Flight Recorder. */
final class FrameObservers {
    private record Watch(GeneralHeap heap, FragmentationLimit limit, FragmentationLimit.Listener listener) {}

    /** Runs on Flight Recorder's thread. */
    private final class Statistics implements Runnable {
        @Override
        public void run() {
            HeapFigures figures = new HeapFigures();
            for (Heap heap : manager.declared) {
                Jfr.stats(Inspection.sample(heap.allocator(), figures, true));
            }
        }
    }

    private final MemoryManager manager;
    private final List<Diagnostics> diagnosed = new ArrayList<>();

    /** The workers' heaps have a list of their own, since a job's body may be using one as a frame ends. */
    private final List<Diagnostics> workers = new ArrayList<>();

    /** Replaced, never changed, so that a listener may watch and unwatch. */
    private Watch[] watches = {};

    private boolean notifying;

    @Nullable
    ManagerMonitor monitor;

    /** Flight Recorder holds this weakly, so that it does not keep a manager that was never closed. */
    private final Statistics statistics = new Statistics();

    FrameObservers(MemoryManager manager) {
        this.manager = manager;
    }

    /** Once the manager is complete, since another thread may read it from now on. */
    void started() {
        Jfr.addPeriodic(statistics);
    }

    Diagnostics diagnose(Allocator allocator) {
        Diagnostics diagnostics = new Diagnostics(allocator);
        allocator.diagnostics = diagnostics;
        diagnosed.add(diagnostics);
        return diagnostics;
    }

    void diagnoseWorker(Allocator allocator) {
        Diagnostics diagnostics = new Diagnostics(allocator);
        allocator.diagnostics = diagnostics;
        workers.add(diagnostics);
    }

    void watch(GeneralHeap heap, FragmentationLimit limit, FragmentationLimit.Listener listener) {
        watches = Stream.concat(others(heap), Stream.of(new Watch(heap, limit, listener)))
                .toArray(Watch[]::new);
    }

    void unwatch(GeneralHeap heap) {
        watches = others(heap).toArray(Watch[]::new);
    }

    private Stream<Watch> others(GeneralHeap heap) {
        return Arrays.stream(watches).filter(watch -> !watch.heap.equals(heap));
    }

    /** Runs before anything expires, so that a fault leaves the frame open. */
    void frameEnding() {
        for (int i = 0; i < diagnosed.size(); i++) {
            diagnosed.get(i).frameEnding();
        }
    }

    void closing() {
        if (monitor != null) {
            monitor.closing();
        }
    }

    void frameEnded() {
        if (monitor != null) {
            monitor.frameEnded();
        }
        if (watches.length > 0 && !notifying) {
            notifying = true;
            try {
                notifyListeners();
            } finally {
                notifying = false;
            }
        }
    }

    private void notifyListeners() {
        for (Watch watch : watches) {
            double waste;
            synchronized (watch.heap.allocator) {
                waste = manager.owner.isClosed() ? 0 : watch.limit.breach(watch.heap.allocator);
            }
            if (waste > 0) {
                watch.listener.limitExceeded(watch.heap, waste);
            }
        }
    }

    /** Once the heaps are closed: throws the first of their faults and leaks, with the others suppressed. */
    void closed(Runnable lastStep, LeakReport leaks) {
        Jfr.removePeriodic(statistics);
        RuntimeException first = attempt(lastStep, null);
        for (Diagnostics diagnostics : diagnosed) {
            first = attempt(diagnostics::throwIfDamaged, first);
            first = attempt(diagnostics::endTrace, first);
        }
        for (Diagnostics diagnostics : workers) {
            first = attempt(diagnostics::throwIfDamaged, first);
        }
        first = attempt(leaks::throwIfAny, first);
        if (first != null) {
            throw first;
        }
    }

    private static @Nullable RuntimeException attempt(Runnable step, @Nullable RuntimeException first) {
        try {
            step.run();
        } catch (RuntimeException e) {
            if (first == null) {
                return e;
            }
            first.addSuppressed(e);
        }
        return first;
    }
}
