package dev.noalloc.jobs;

import dev.noalloc.memory.internal.AccessGuard;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's own threads, one for each worker. Each parks until its worker is asked for, which allocates nothing. A parked thread
 * keeps nothing of the manager alive, so that one that is dropped can be collected.
 */
final class WorkerThreads implements Executor {
    /** How often a parked thread looks whether the manager was closed or dropped without the scheduler. */
    private static final long LOOK_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final WeakReference<AccessGuard> manager;
    private final List<Loop> loops = new ArrayList<>();
    private volatile boolean stopped;

    WorkerThreads(AccessGuard manager) {
        this.manager = new WeakReference<>(manager);
    }

    /** Worker 0 gets no thread, since it is for the one that waits. */
    void start(Worker[] workers) {
        for (int i = 1; i < workers.length; i++) {
            loops.add(new Loop(i));
        }
        loops.forEach(loop -> loop.thread.start());
    }

    @Override
    public void execute(Runnable worker) {
        Loop loop = loops.get(((Worker) worker).index - 1);
        loop.wanted = (Worker) worker;
        LockSupport.unpark(loop.thread);
    }

    List<Thread> threads() {
        return loops.stream().map(loop -> loop.thread).toList();
    }

    void stop() {
        stopped = true;
        loops.forEach(loop -> LockSupport.unpark(loop.thread));
    }

    private boolean isManagerOpen() {
        AccessGuard guard = manager.get();
        return guard != null && !guard.isClosed();
    }

    private final class Loop implements Runnable {
        private final Thread thread;
        private volatile @Nullable Worker wanted;

        Loop(int index) {
            thread = Thread.ofPlatform()
                    .name("noalloc-worker-" + index)
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .unstarted(this);
        }

        @Override
        public void run() {
            while (!stopped && isManagerOpen()) {
                if (!runIfWanted()) {
                    // An interrupt that a body left pending would make every park return at once.
                    Thread.interrupted();
                    LockSupport.parkNanos(this, LOOK_NANOS);
                }
            }
        }

        private boolean runIfWanted() {
            Worker worker = wanted;
            if (worker == null) {
                return false;
            }
            wanted = null;
            worker.run();
            return true;
        }
    }
}
