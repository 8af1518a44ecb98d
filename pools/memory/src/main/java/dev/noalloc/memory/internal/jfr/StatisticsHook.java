package dev.noalloc.memory.internal.jfr;

import dev.noalloc.memory.internal.Cleanup;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;

/**
 * Has Flight Recorder run one manager's report in each period, from whenever the recorder starts.
 *
 * <p>The recorder keeps this object, and so this class's loader, until {@link #remove}. It must not keep the manager, so
 * the report is held weakly. No lock is held while calling it, because the recorder calls listeners with its own lock held.
 */
final class StatisticsHook implements FlightRecorderListener, Runnable {
    private static final Map<Runnable, Cleaner.Cleanable> REMOVALS = Collections.synchronizedMap(new WeakHashMap<>());

    private final WeakReference<Runnable> report;
    private volatile boolean added;
    private volatile boolean removed;

    private StatisticsHook(Runnable report) {
        this.report = new WeakReference<>(report);
    }

    /** The hook goes with {@link #uninstall}, or else once nothing refers to {@code report}. */
    static void install(Runnable report) {
        StatisticsHook hook = new StatisticsHook(report);
        REMOVALS.put(report, Cleanup.CLEANER.register(report, hook::remove));
        FlightRecorder.addListener(hook);
    }

    static void uninstall(Runnable report) {
        Cleaner.Cleanable removal = REMOVALS.remove(report);
        if (removal != null) {
            removal.clean();
        }
    }

    /** Adding a periodic event loads most of the recorder, so it waits until that has started. */
    @Override
    public void recorderInitialized(FlightRecorder recorder) {
        FlightRecorder.addPeriodicEvent(JfrEvents.HeapStatistics.class, this);
        added = true;
        if (removed) {
            FlightRecorder.removePeriodicEvent(this);
        }
    }

    @Override
    public void run() {
        Runnable target = report.get();
        if (target != null) {
            target.run();
        }
    }

    private void remove() {
        removed = true;
        FlightRecorder.removeListener(this);
        if (added) {
            FlightRecorder.removePeriodicEvent(this);
        }
    }
}
