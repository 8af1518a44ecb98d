package dev.noalloc.jobs;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs over the collections of one memory manager. Jobs whose claims conflict run in the order scheduled, and
 * others overlap.
 *
 * <p>It belongs to its manager's thread: any other, and any body, gets {@link WrongThreadException}. A scheduled job is
 * named by a {@code long} handle, of which 0 names none. Once warm, scheduling and completing allocate nothing, unless
 * the executor does; each takes a step for each claim of the jobs that are not yet completed.
 */
@SuppressWarnings("ReferenceEquality") // runs and schedulers are their identities
public final class JobScheduler implements AutoCloseable {
    private static final long DEFAULT_TEMP_BYTES = 1 << 20;
    private static final int MAX_WORKERS = 255;

    final ManagerAccess manager;

    /** The first is for the thread that waits. */
    final Worker[] workers;

    final ClaimTable claimTable;

    private final StandIns standIns = new StandIns();
    private final ReadyQueue readyQueue;
    private final @Nullable WorkerThreads ownThreads;
    private final List<Job> jobs = new ArrayList<>();
    private final Job combiner;
    private boolean closed;

    private JobScheduler(MemoryManager memory, @Nullable Executor executor, int workerCount, long tempBytes) {
        manager = Bridge.manager(memory);
        manager.owner().checkThread();
        if (workerCount < 0 || workerCount > MAX_WORKERS) {
            throw new IllegalArgumentException("workers must be from 0 to " + MAX_WORKERS + ", but is " + workerCount);
        }
        claimTable = (ClaimTable) manager.jobs(ClaimTable::new);
        ownThreads = executor == null ? new WorkerThreads(manager.owner()) : null;
        readyQueue = new ReadyQueue(executor != null ? executor : Objects.requireNonNull(ownThreads));
        workers = createWorkers(manager, readyQueue, workerCount + 1, tempBytes);
        claimTable.workers.addAll(List.of(workers));
        combiner = define("combine").single(ctx -> {});
        if (ownThreads != null) {
            try {
                ownThreads.start(workers);
            } catch (OutOfMemoryError noMoreThreads) {
                close();
                throw noMoreThreads;
            }
        }
    }

    private static Worker[] createWorkers(ManagerAccess manager, ReadyQueue readyQueue, int count, long tempBytes) {
        List<Worker> created = new ArrayList<>();
        try {
            while (created.size() < count) {
                created.add(
                        new Worker(created.size(), manager.acquireWorkerHeap(tempBytes), readyQueue::serve, manager));
            }
        } catch (RuntimeException e) {
            created.forEach(worker -> worker.temp.release());
            throw e;
        }
        created.subList(1, count).forEach(readyQueue::markIdle);
        return created.toArray(Worker[]::new);
    }

    /** A scheduler with daemon threads of its own: one for each processor but the caller's, or one. */
    public static JobScheduler create(MemoryManager memory) {
        return create(memory, defaultWorkers());
    }

    /** A scheduler with daemon threads of its own. With no workers, jobs run only in {@link #complete}. */
    public static JobScheduler create(MemoryManager memory, int workers) {
        return new JobScheduler(memory, null, workers, DEFAULT_TEMP_BYTES);
    }

    /** As {@link #create(MemoryManager, Executor, int)}, with as many workers as {@link #create(MemoryManager)}. */
    public static JobScheduler create(MemoryManager memory, Executor executor) {
        return create(memory, executor, defaultWorkers());
    }

    /**
     * A scheduler that gives an executor at most {@code workers} tasks at a time, and never shuts it down. Work that
     * the executor rejects is run in {@link #complete}. A task that has not started after 100 ms may have been dropped, so
     * it is given again, at doubling intervals.
     */
    public static JobScheduler create(MemoryManager memory, Executor executor, int workers) {
        return create(memory, executor, workers, DEFAULT_TEMP_BYTES);
    }

    /** The same, with {@code tempBytes} instead of 1 MiB for each {@link JobContext#temp} before it spills. */
    public static JobScheduler create(MemoryManager memory, Executor executor, int workers, long tempBytes) {
        return new JobScheduler(memory, Objects.requireNonNull(executor, "executor"), workers, tempBytes);
    }

    private static int defaultWorkers() {
        return Math.clamp(Runtime.getRuntime().availableProcessors() - 1L, 1, MAX_WORKERS);
    }

    /** How many bodies can run at once: the workers, and the thread that waits. Never throws. */
    public int threadCount() {
        return workers.length;
    }

    /**
     * The scheduler's own threads, for a test or a monitor to measure. Allocates the list.
     *
     * @throws IllegalStateException if it runs on an executor, whose threads it does not know
     */
    public List<Thread> workerThreads() {
        if (ownThreads == null) {
            throw new IllegalStateException(
                    "this scheduler runs on an executor and has no threads of its own; use the executor's threads");
        }
        return ownThreads.threads();
    }

    /** Starts the definition of a job, whose name is for messages. The scheduler keeps each job until it is closed. */
    public Job.Builder define(String name) {
        checkOpen();
        return new Job.Builder(this, Objects.requireNonNull(name, "name"));
    }

    /** A new counter at zero, for this scheduler's jobs. Allocates it. */
    public JobCounter newCounter() {
        checkOpen();
        return new JobCounter(new Total(manager.owner()));
    }

    /** A new sum at zero, for this scheduler's jobs. Allocates it. */
    public JobSum newSum() {
        checkOpen();
        return new JobSum(new Total(manager.owner()));
    }

    /** A handle that stands for two, to complete or to {@linkplain Job#scheduleAfter(long) schedule after}. */
    public long combine(long first, long second) {
        return schedule(combiner, 0, null, first, second);
    }

    /** Whether the job's bodies are done, so that {@link #complete} would not wait. Its claims last until that call. */
    public boolean isDone(long handle) {
        checkOpen();
        Run run = claimTable.find(this, handle);
        return run == null || run.finished;
    }

    /**
     * Waits for a job and for those that it runs after, helps to run them, and ends their claims. A job that is
     * completed already needs nothing. An interrupt does not end the wait, and is still pending afterwards.
     *
     * <p>A collection that their appends did not fit in grows in its heap now. If the heap refuses, that job fails, and so do
     * the jobs that run after it, for which this call then waits too.
     *
     * @throws JobFailedException afterwards, if the job failed or was skipped; if it ran after several that failed, the
     *     cause is that of the first scheduled, and the others are suppressed in it
     * @throws IllegalStateException afterwards, if a job closed a collection that its heap refuses to free
     * @throws IllegalArgumentException if the handle is not one of this scheduler's
     */
    public void complete(long handle) {
        checkOpen();
        Run run = claimTable.find(this, handle);
        if (run == null) {
            for (int i = 0; i < jobs.size(); i++) {
                jobs.get(i).throwIfFailed(handle);
            }
            return;
        }
        claimTable.markAwaited(run);
        readyQueue.await(run, workers[0]);
        growCollections();
        JobFailedException failure = reportWithOthers(run);
        retireAwaited(false);
        run.job.forgetFailure(handle);
        freeClosedAndThrow(failure);
    }

    /** Grows what the awaited runs, which have finished, found too small. It goes in the order scheduled, whatever the timing was. */
    private void growCollections() {
        for (int i = 0; i < claimTable.runs.size(); i++) {
            Run run = claimTable.runs.get(i);
            Run.Failure refusal = run.awaited ? run.growCollections() : null;
            if (refusal != null) {
                failWithDependants(run, refusal);
            }
        }
    }

    /** Later runs may be using what the refused one appended. They all finish first, so that no result depends on how far they were. */
    private void failWithDependants(Run refused, Run.Failure refusal) {
        List<Run> failing = claimTable.withDependants(refused);
        List<Run> notAwaited =
                claimTable.runs.stream().filter(run -> !run.awaited).toList();
        failing.forEach(claimTable::markAwaited);
        failing.forEach(run -> readyQueue.await(run, workers[0]));
        notAwaited.forEach(run -> run.awaited = false);
        failing.reversed().forEach(run -> run.failAfterwards(refusal));
    }

    private void retireAwaited(boolean reported) {
        standIns.retireAwaited(claimTable.runs);
        claimTable.retireAwaited(reported);
    }

    /** The run's failure, which also carries any other that completing it would otherwise hide. */
    private @Nullable JobFailedException reportWithOthers(Run run) {
        JobFailedException failure = run.report();
        for (int i = 0; failure != null && i < claimTable.runs.size(); i++) {
            Run other = claimTable.runs.get(i);
            if (other.awaited && other.failedItself() && other.failure != run.failure) {
                failure.addSuppressed(other.report());
            }
        }
        return failure;
    }

    /**
     * Completes every scheduled job.
     *
     * @throws JobFailedException afterwards, for the first that failed; those of the others are suppressed in it
     */
    public void completeAll() {
        checkOpen();
        List<Run> runs = claimTable.runs;
        for (int i = 0; i < runs.size(); i++) {
            runs.get(i).awaited = runs.get(i).job.scheduler == this;
        }
        for (int i = 0; i < runs.size(); i++) {
            if (runs.get(i).awaited) {
                readyQueue.await(runs.get(i), workers[0]);
            }
        }
        growCollections();
        JobFailedException first = null;
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            if (run.awaited) {
                JobFailedException failure = run.report();
                if (first == null) {
                    first = failure;
                } else if (failure != null) {
                    first.addSuppressed(failure);
                }
            }
        }
        retireAwaited(true);
        freeClosedAndThrow(first);
    }

    private void freeClosedAndThrow(@Nullable JobFailedException failure) {
        try {
            claimTable.freeClosed();
        } catch (IllegalStateException refused) {
            if (failure == null) {
                throw refused;
            }
            failure.addSuppressed(refused);
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Calls {@link #completeAll}, and closes even if that throws. A second call does nothing. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        boolean managerOpen = !manager.owner().isClosed();
        if (managerOpen) {
            checkOpen();
        }
        try {
            if (managerOpen) {
                completeAll();
            }
        } finally {
            closed = true;
            jobs.forEach(Job::close);
            for (Worker worker : workers) {
                claimTable.workers.remove(worker);
                worker.temp.release();
            }
            if (ownThreads != null) {
                ownThreads.stop();
            }
        }
    }

    void register(Job job) {
        jobs.add(job);
    }

    /** With {@code over}, the count is that collection's size when the run starts. */
    long schedule(Job job, int count, @Nullable NativeCollection over, long firstDependency, long secondDependency) {
        checkOpen();
        Run first = claimTable.find(this, firstDependency);
        Run second = claimTable.find(this, secondDependency);
        Run run = job.idleRun();
        run.prepare(count, over);
        List<Run> predecessors = claimTable.findPredecessors(run, first, second);
        for (int i = 0; i < predecessors.size(); i++) {
            readyQueue.makeRoomForDependant(predecessors.get(i));
        }
        claimTable.runs.ensureCapacity(claimTable.runs.size() + 1);
        standIns.makeRoom(run);
        // Nothing below can fail.
        readyQueue.holdBack(run);
        for (int i = 0; i < predecessors.size(); i++) {
            readyQueue.order(predecessors.get(i), run);
        }
        run.idleLink.unlink();
        claimTable.enter(run);
        standIns.enter(run);
        readyQueue.submit(run);
        return run.handle;
    }

    void checkOpen() {
        manager.owner().checkThread();
        if (closed) {
            throw new IllegalStateException("the job scheduler is closed");
        }
    }
}
