package dev.noalloc.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What looks at a manager's heaps as a frame ends or the manager closes: limits, diagnostics and Flight Recorder. */
final class Monitor {
    private record Watch(GeneralHeap heap, FragmentationLimit limit, FragmentationLimit.Listener listener) {}

    private final MemoryManager manager;
    private final HeapStats stats = new HeapStats();
    private final List<Diagnostics> diagnosed = new ArrayList<>();

    /** Kept apart, since a job's body may be using such a heap as a frame ends. */
    private final List<Diagnostics> workers = new ArrayList<>();

    /** Replaced, never changed, so that a listener may watch and unwatch. */
    private Watch[] watches = {};

    private boolean notifying;
    private int statsPeriod;

    Monitor(MemoryManager manager) {
        this.manager = manager;
    }

    Diagnostics diagnose(Blocks blocks) {
        Diagnostics diagnostics = new Diagnostics(blocks);
        blocks.diagnostics = diagnostics;
        diagnosed.add(diagnostics);
        return diagnostics;
    }

    void diagnoseWorker(Blocks blocks) {
        blocks.diagnostics = new Diagnostics(blocks);
        workers.add(blocks.diagnostics);
    }

    /** The diagnostics of the heaps that snapshots cover. */
    void forEachCovered(Consumer<Diagnostics> action) {
        for (int i = 0; i < diagnosed.size(); i++) {
            if (manager.snapshots.covers(diagnosed.get(i).blocks)) {
                action.accept(diagnosed.get(i));
            }
        }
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

    /** Before anything expires, so that a fault leaves the frame open and the frame heaps' figures are of some use. */
    void frameEnding() {
        for (int i = 0; i < diagnosed.size(); i++) {
            diagnosed.get(i).frameEnding();
        }
        int period = Events.statsPeriod();
        if (period != statsPeriod) {
            statsPeriod = period;
            for (Heap heap : manager.declared) {
                Events.stats(heap.stats(stats));
            }
        }
    }

    void frameEnded() {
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
            synchronized (watch.heap.blocks) {
                waste = manager.owner.isClosed() ? 0 : watch.limit.breach(watch.heap.blocks);
            }
            if (waste > 0) {
                watch.listener.limitExceeded(watch.heap, waste);
            }
        }
    }

    /** Once the heaps are closed: throws the first of their faults and leaks, with the others suppressed. */
    void closed(LeakReport leaks) {
        RuntimeException first = null;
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
