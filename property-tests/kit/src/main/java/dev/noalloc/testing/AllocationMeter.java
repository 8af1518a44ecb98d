package dev.noalloc.testing;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a step, and reads the JVM's count of the bytes that some threads have allocated. Reading allocates nothing. */
final class AllocationMeter {
    private static final class Counter {
        final Thread thread;

        /** Whether it is an executor's, which may end it. */
        final boolean mayEnd;

        long lastReading;
        long totalBytes;

        Counter(Thread thread, boolean mayEnd) {
            this.thread = thread;
            this.mayEnd = mayEnd;
        }
    }

    private final ThreadMXBean jvm = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Runnable step;

    /** The calling thread is the first. Replaced, never changed, since a worker adds itself. */
    private volatile Counter[] counters = {};

    AllocationMeter(Runnable step, List<Thread> otherThreads) {
        this.step = step;
        jvm.setThreadAllocatedMemoryEnabled(true);
        add(Thread.currentThread(), false);
        otherThreads.forEach(thread -> add(thread, false));
        reset();
    }

    /** Counts the calling thread from now on, if it is about to run a job for a thread that is counted. */
    void addWorker(@Nullable Thread owner) {
        Thread worker = Thread.currentThread();
        if (!counts(worker.getId()) && (owner == null || counts(owner.getId()))) {
            add(worker, jvm.getThreadAllocatedBytes(worker.getId()) >= 0);
        }
    }

    private synchronized void add(Thread thread, boolean mayEnd) {
        if (!counts(thread.getId())) {
            Counter[] more = Arrays.copyOf(counters, counters.length + 1);
            Counter counter = new Counter(thread, mayEnd);
            more[more.length - 1] = counter;
            counter.lastReading = jvm.getThreadAllocatedBytes(thread.getId());
            counters = more;
        }
    }

    /** Forgets what has been allocated so far. */
    void reset() {
        read();
        for (Counter counter : counters) {
            counter.totalBytes = 0;
        }
    }

    /** Runs one step, and returns the bytes that the threads have allocated since the last one ended. */
    long runStep() {
        step.run();
        return read();
    }

    private long read() {
        long bytes = 0;
        for (Counter counter : counters) {
            long reading = jvm.getThreadAllocatedBytes(counter.thread.getId());
            if (reading >= 0) {
                bytes += reading - counter.lastReading;
                counter.totalBytes += reading - counter.lastReading;
                counter.lastReading = reading;
            } else if (!counter.mayEnd) {
                throw notCounted(counter.thread);
            }
        }
        return bytes;
    }

    private static IllegalStateException notCounted(Thread thread) {
        return new IllegalStateException("cannot count the allocations of " + thread + ": the JVM counts only those of"
                + " platform threads that are running"
                + (thread.isAlive() ? "; run the step on one" : ", and it is not running now"));
    }

    boolean isCaller(long threadId) {
        return counters[0].thread.getId() == threadId;
    }

    boolean counts(long threadId) {
        for (Counter counter : counters) {
            if (counter.thread.getId() == threadId) {
                return true;
            }
        }
        return false;
    }

    /** Such as {@code 320 bytes on thread "main"}. */
    String totals() {
        return Arrays.stream(counters)
                .filter(counter -> counter.totalBytes != 0)
                .map(counter -> counter.totalBytes + " bytes on thread \"" + counter.thread.getName() + "\"")
                .collect(Collectors.joining(", "));
    }
}
