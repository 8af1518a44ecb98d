package dev.noalloc.jobs;

import dev.noalloc.intrusive.ListLink;
import dev.noalloc.memory.internal.JobThreads;
import dev.noalloc.memory.internal.ManagerAccess;
import dev.noalloc.memory.internal.WorkerHeap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one thread needs to run bodies, and the task that brings a thread to it. */
@SuppressWarnings("ReferenceEquality") // a thread is its identity
final class Worker implements Runnable {
    final int index;
    final WorkerHeap temp;

    // Guarded by the ready queue.
    /** In the list of idle workers, in that of the requested ones, or in neither while a thread serves it. */
    final ListLink<Worker> link = ListLink.of(this);

    /** When the executor was last asked for a thread, by {@link System#nanoTime}. */
    long requestedAt;

    private final Consumer<Worker> loop;
    private final ManagerAccess manager;

    // Meaningful only to the thread that set them.
    private @Nullable Thread thread;
    private @Nullable String job;

    Worker(int index, WorkerHeap temp, Consumer<Worker> loop, ManagerAccess manager) {
        this.index = index;
        this.temp = temp;
        this.loop = loop;
        this.manager = manager;
    }

    /** The manager's own thread loses its rights meanwhile, so that a faulty body fails wherever it runs. */
    void work(Run run) {
        JobThreads.working(manager.owner());
        Thread current = Thread.currentThread();
        boolean owner = manager.owner().isCurrent();
        if (owner) {
            manager.setSuspended(true);
        }
        thread = current;
        job = run.job.name();
        try {
            run.work(this);
        } finally {
            thread = null;
            if (owner) {
                manager.setSuspended(false);
            }
        }
    }

    /** The name of the job whose body the calling thread is running as this worker, if any. */
    @Nullable
    String running() {
        return thread == Thread.currentThread() ? job : null;
    }

    @Override
    public void run() {
        loop.accept(this);
    }
}
