package dev.noalloc.jobs;

import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Hands the runs that are ready to the threads that want work. One monitor guards the order of runs; batches are taken
 * without it. Nothing relies on the executor: whatever it refuses, drops or delays, the thread that waits will run.
 */
@SuppressWarnings("ReferenceEquality") // a run is its identity
final class Board {
    /** How long a thread looks for more before it sleeps: a few microseconds, less than waking it would take. */
    private static final int SPINS = 256;

    /** About a microsecond. */
    private static final int SPINS_A_LOOK = 64;

    private final Executor executor;
    private final ArrayDeque<Worker> idle;

    /** The oldest ready run. Volatile, so that a spinning thread need not take the monitor. */
    private volatile @Nullable Run firstReady;

    /** How many runs have become ready. Read without the monitor, as a hint. */
    private int readied;

    private @Nullable Run lastReady;
    private volatile @Nullable Thread waiter;

    Board(Executor executor, int workers) {
        this.executor = executor;
        idle = new ArrayDeque<>(workers + 1);
    }

    /** Makes {@code run}, which is not posted yet, wait for an earlier one. */
    synchronized void order(Run earlier, Run run) {
        earlier.dependants.add(run);
        if (earlier.finished) {
            inheritFailure(earlier, run);
        } else {
            run.blockers++;
        }
    }

    /** Keeps a run from starting while it is being ordered. */
    synchronized void draft(Run run) {
        run.blockers = 1;
    }

    void post(Run run) {
        int wanted;
        synchronized (this) {
            wanted = unblock(run);
        }
        wake(wanted);
    }

    /** Works until nothing is ready, and then rests the worker. */
    void serve(Worker worker) {
        if (!answer(worker)) {
            return;
        }
        while (true) {
            linger();
            Run run;
            synchronized (this) {
                run = join(false);
                if (run == null) {
                    rest(worker);
                    return;
                }
            }
            help(run, worker);
        }
    }

    /**
     * Returns once a run has been left waiting from one look to the next, or none has come for a while. A run that its
     * own thread finishes within a look is not worth the cache lines that joining it would take from that thread.
     */
    private void linger() {
        int seen = readied;
        for (int quietLooks = 0; quietLooks < SPINS / SPINS_A_LOOK; ) {
            for (int spin = 0; spin < SPINS_A_LOOK; spin++) {
                Thread.onSpinWait();
            }
            Run first = firstReady;
            int now = readied;
            if (first != null && first.readyNumber - seen <= 0) {
                return;
            }
            quietLooks = now == seen ? quietLooks + 1 : 0;
            seen = now;
        }
    }

    /**
     * Returns when the run has finished. Helps only with awaited runs, since any other might take far longer. An
     * interrupt does not end the wait, and is still pending afterwards.
     */
    void await(Run target, Worker helper) {
        boolean interrupted = false;
        waiter = Thread.currentThread();
        while (!target.finished) {
            Run run = firstReady == null ? null : join(true);
            if (run != null) {
                help(run, helper);
                continue;
            }
            for (int spin = 0; spin < SPINS && !target.finished; spin++) {
                Thread.onSpinWait();
            }
            if (!target.finished) {
                LockSupport.park(this);
                interrupted |= Thread.interrupted();
            }
        }
        waiter = null;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void rest(Worker worker) {
        idle.addFirst(worker);
    }

    private void help(Run run, Worker worker) {
        worker.work(run);
        if (leave(run)) {
            run.merge();
            int wanted = finish(run);
            Thread thread = waiter;
            if (thread != Thread.currentThread()) {
                LockSupport.unpark(thread);
            }
            wake(wanted);
        }
    }

    private synchronized @Nullable Run join(boolean onlyAwaited) {
        Run run = firstReady;
        while (run != null && onlyAwaited && !run.awaited) {
            run = run.nextReady;
        }
        if (run != null) {
            run.participants++;
        }
        return run;
    }

    /** The run has no batch left to take. True for the last thread out. */
    private synchronized boolean leave(Run run) {
        if (run.queued) {
            unlink(run);
        }
        return --run.participants == 0;
    }

    /** Returns how many more threads could be busy now. */
    private synchronized int finish(Run run) {
        long wanted = 0;
        for (int i = 0; i < run.dependants.size(); i++) {
            Run dependant = run.dependants.get(i);
            inheritFailure(run, dependant);
            wanted += unblock(dependant);
        }
        run.finished = true;
        return (int) Math.min(wanted, idle.size());
    }

    /** Of several failures it keeps the one scheduled first, whichever happened first. */
    private static void inheritFailure(Run earlier, Run run) {
        Run.Failure known = run.failure;
        Run.Failure offered = earlier.failure;
        if (offered != null && (known == null || offered.handle() < known.handle())) {
            run.failure = offered;
        }
    }

    private int unblock(Run run) {
        if (--run.blockers > 0) {
            return 0;
        }
        run.queued = true;
        run.readyNumber = ++readied;
        run.nextReady = null;
        if (lastReady == null) {
            firstReady = run;
        } else {
            lastReady.nextReady = run;
        }
        lastReady = run;
        return Math.min(Math.max(1, run.batches), idle.size());
    }

    private void unlink(Run run) {
        Run before = null;
        for (Run at = firstReady; at != null && at != run; at = at.nextReady) {
            before = at;
        }
        if (before == null) {
            firstReady = run.nextReady;
        } else {
            before.nextReady = run.nextReady;
        }
        if (lastReady == run) {
            lastReady = before;
        }
        run.queued = false;
    }

    private void wake(int wanted) {
        for (int i = 0; i < wanted; i++) {
            Worker worker = takeIdle();
            if (worker == null) {
                return;
            }
            try {
                executor.execute(worker);
            } catch (RuntimeException | OutOfMemoryError refused) {
                if (answer(worker)) {
                    rest(worker);
                }
                return;
            }
        }
    }

    private synchronized @Nullable Worker takeIdle() {
        Worker worker = firstReady == null ? null : idle.pollFirst();
        if (worker != null) {
            worker.summoned = true;
        }
        return worker;
    }

    /** True once for each summons, so an executor that throws and still runs the task seats no second thread. */
    private synchronized boolean answer(Worker worker) {
        boolean summoned = worker.summoned;
        worker.summoned = false;
        return summoned;
    }
}
