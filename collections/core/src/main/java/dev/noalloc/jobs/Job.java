package dev.noalloc.jobs;

import dev.noalloc.collections.AbstractNativeList;
import dev.noalloc.collections.AbstractNativeMultiMap;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A body and what it touches, defined once and scheduled any number of times.
 *
 * <p>Each schedule claims the collections that the declared views are bound to at that moment, until it is
 * {@linkplain JobScheduler#complete completed}. It throws, with nothing claimed, if one of the views is unbound or
 * stale, or if two show one collection that the job writes. It allocates only when the job has more schedules
 * outstanding, more batches, or a larger collection to append to than ever before.
 */
@SuppressWarnings("ReferenceEquality") // declarations are matched by identity
public final class Job {
    /** Each index of a parallel-for has {@code perIndex} elements of a collection that it writes. */
    record Declaration(Mode mode, Object subject, int perIndex) {
        boolean is(Mode wanted, Object wantedSubject) {
            return mode == wanted && subject == wantedSubject;
        }
    }

    final JobScheduler scheduler;
    final List<Declaration> declarations;
    final List<NativeCollection> locals;
    final List<Total> totals;
    final BatchBody body;
    final boolean parallel;

    /** 0 for automatic. */
    final int batchSize;

    private final String name;
    private final IntrusiveList<Run> idleRuns = new IntrusiveList<>();

    /** The latest failure, kept in case the run was completed through a later one and is asked about afterwards. */
    private @Nullable JobFailedException failure;

    private long failedHandle;

    private Job(Builder builder, BatchBody body, boolean parallel) {
        scheduler = builder.scheduler;
        name = builder.name;
        declarations = List.copyOf(builder.declarations);
        locals = List.copyOf(builder.locals);
        totals = List.copyOf(builder.totals);
        batchSize = builder.batchSize;
        this.body = body;
        this.parallel = parallel;
    }

    /** The name that it was defined with. */
    public String name() {
        return name;
    }

    /** Starts a single job as soon as the earlier ones that it conflicts with are done, and returns its handle. */
    public long schedule() {
        return scheduleAfter(0);
    }

    /** Starts a parallel-for over the indexes below {@code count}, likewise, and returns its handle. */
    public long schedule(int count) {
        return scheduleAfter(0, count);
    }

    /** As {@link #schedule()}, and also after the job with that handle, whose failure then skips this one. */
    public long scheduleAfter(long handle) {
        if (parallel) {
            throw new IllegalStateException(this + " is a parallel-for; schedule it with a count");
        }
        return scheduler.schedule(this, 1, null, handle, 0);
    }

    /** As {@link #schedule(int)}, and also after the job with that handle, whose failure then skips this one. */
    public long scheduleAfter(long handle, int count) {
        checkParallel();
        Checks.notNegative(count, "count");
        return scheduler.schedule(this, count, null, handle, 0);
    }

    /**
     * Starts a parallel-for over the indexes of a collection, such as a list that an earlier job is still filling, and returns
     * its handle. The count is the collection's size when the job starts. The job claims it for reading, unless it declares
     * more, and so runs after the earlier jobs that write it.
     *
     * @throws IllegalArgumentException if the collection belongs to another manager
     */
    public long scheduleOver(NativeCollection collection) {
        return scheduleOverAfter(0, collection);
    }

    /** As {@link #scheduleOver}, and also after the job with that handle, whose failure then skips this one. */
    public long scheduleOverAfter(long handle, NativeCollection collection) {
        checkParallel();
        if (ViewBridge.get().manager(Objects.requireNonNull(collection, "collection")) != scheduler.manager) {
            throw ofAnotherManager(name, ViewBridge.get().name(collection));
        }
        return scheduler.schedule(this, 0, collection, handle, 0);
    }

    private void checkParallel() {
        if (!parallel) {
            throw new IllegalStateException(this + " is a single job; schedule it without a count");
        }
    }

    private static IllegalArgumentException ofAnotherManager(String job, String subject) {
        return new IllegalArgumentException(
                "job \"" + job + "\" cannot use " + subject + ", which belongs to another manager");
    }

    @Override
    public String toString() {
        return "job \"" + name + "\"";
    }

    /** A run to schedule. It stays idle until its link is taken out, so a refused schedule does not lose it. */
    Run idleRun() {
        Run run = idleRuns.first();
        if (run == null) {
            run = new Run(this);
            idleRuns.addFirst(run.idleLink);
        }
        return run;
    }

    void recycle(Run run, boolean reported) {
        if (run.failure != null && !reported) {
            failure = run.report();
            failedHandle = run.handle;
        }
        run.handle = 0;
        run.awaited = false;
        run.dependants.clear();
        idleRuns.addFirst(run.idleLink);
    }

    void forgetFailure(long handle) {
        if (handle == failedHandle) {
            failure = null;
        }
    }

    void throwIfFailed(long handle) {
        JobFailedException kept = failure;
        if (kept != null && handle == failedHandle) {
            failure = null;
            throw kept;
        }
    }

    void close() {
        idleRuns.forEach(Run::close);
    }

    /**
     * Says what a job touches, and ends with its body. A view or a heap of another manager is refused with
     * {@link IllegalArgumentException}. All of it allocates.
     */
    public static final class Builder {
        private final JobScheduler scheduler;
        private final String name;
        private final List<Declaration> declarations = new ArrayList<>();
        private final List<NativeCollection> locals = new ArrayList<>();
        private final List<Total> totals = new ArrayList<>();
        private int batchSize;

        Builder(JobScheduler scheduler, String name) {
            this.scheduler = scheduler;
            this.name = name;
        }

        /** Every batch may read all of these, beside other readers and the manager's thread. */
        public Builder reads(NativeCollection... collections) {
            return declare(Mode.READ, collections);
        }

        /**
         * The job may read and write these, and nobody else may touch them. A batch of a parallel-for is limited to its
         * own indexes. A single job may do anything that needs no more capacity.
         */
        public Builder writes(NativeCollection... collections) {
            return declare(Mode.WRITE, collections);
        }

        /**
         * As {@link #writes(NativeCollection...)}, but index {@code i} of a parallel-for has the {@code perIndex} elements from
         * {@code i * perIndex} on, such as the four corners of a sprite. A single job has all elements, as ever.
         *
         * @throws IllegalArgumentException if {@code perIndex} is below 1, or the collection was declared with another number
         */
        public Builder writes(NativeCollection collection, int perIndex) {
            return declare(Mode.WRITE, collection, perIndex);
        }

        /** As {@link #writes(NativeCollection...)}, but reading an element is refused. */
        public Builder writesOnly(NativeCollection... collections) {
            return declare(Mode.WRITE_ONLY, collections);
        }

        /** As {@link #writes(NativeCollection, int)}, but reading an element is refused. */
        public Builder writesOnly(NativeCollection collection, int perIndex) {
            return declare(Mode.WRITE_ONLY, collection, perIndex);
        }

        /** As {@link #writes(NativeCollection...)}, but a batch may use any index. Keeping the batches apart is then up to the body. */
        public Builder writesAnywhere(NativeCollection... collections) {
            return declare(Mode.WRITE_ANYWHERE, collections);
        }

        /** The job adds to these through {@link JobContext#append(AbstractNativeList)}. They grow, unless that is turned off. */
        public Builder appends(AbstractNativeList... lists) {
            return declare(Mode.APPEND, lists);
        }

        /** The job adds pairs to these through {@link JobContext#append(AbstractNativeMultiMap)}. They grow likewise. */
        public Builder appends(AbstractNativeMultiMap multiMap, AbstractNativeMultiMap... more) {
            return declare(Mode.APPEND, multiMap).declare(Mode.APPEND, more);
        }

        /** The job may bind {@link #local} views to any collection of the heap, and read it. */
        public Builder readsHeap(Heap heap) {
            return declareHeap(Mode.READ_HEAP, heap);
        }

        /**
         * The job may bind {@link #local} views to any collection of the heap, and change it within its capacity. In a
         * parallel-for a collection belongs to the first batch that binds it, and any other is refused.
         */
        public Builder writesHeap(Heap heap) {
            return declareHeap(Mode.WRITE_HEAP, heap);
        }

        /** Gives each worker a twin of these views, through {@link JobContext#local}. They need not be bound. */
        public Builder local(NativeCollection... views) {
            for (NativeCollection view : views) {
                locals.add(own(view));
            }
            return this;
        }

        /** The job adds to a counter through {@link JobContext#add(JobCounter, long)}. */
        public Builder adds(JobCounter counter) {
            return declare(Objects.requireNonNull(counter, "counter").total);
        }

        /** The job adds to a sum through {@link JobContext#add(JobSum, double)}. */
        public Builder adds(JobSum sum) {
            return declare(Objects.requireNonNull(sum, "sum").total);
        }

        /** Sets how many indexes a batch has. Otherwise the count is split into 4 to 32 batches, by its size. */
        public Builder batchSize(int indexes) {
            if (indexes < 1) {
                throw new IllegalArgumentException("the batch size must be at least 1, but is " + indexes);
            }
            batchSize = indexes;
            return this;
        }

        /** A job whose body runs once for each schedule. */
        public Job single(JobBody body) {
            Objects.requireNonNull(body, "body");
            return build((ctx, from, to) -> body.run(ctx), false);
        }

        /** A job whose body runs once for each batch of indexes, on several threads at a time. */
        public Job parallelFor(BatchBody body) {
            return build(Objects.requireNonNull(body, "body"), true);
        }

        private Job build(BatchBody body, boolean parallel) {
            scheduler.checkOpen();
            Job job = new Job(this, body, parallel);
            job.idleRun();
            scheduler.register(job);
            return job;
        }

        private Builder declare(Mode mode, NativeCollection... views) {
            for (NativeCollection view : views) {
                declare(mode, view, 1);
            }
            return this;
        }

        private Builder declare(Mode mode, NativeCollection view, int perIndex) {
            own(view);
            if (perIndex < 1) {
                throw new IllegalArgumentException("each index must have at least 1 element, but has " + perIndex);
            }
            if (declarations.stream().anyMatch(known -> known.is(mode, view) && known.perIndex() != perIndex)) {
                throw new IllegalArgumentException("job \"" + name + "\" declares " + mode.declaration + "() for "
                        + ViewBridge.get().name(view) + " twice, with different numbers of elements; declare it once");
            }
            add(new Declaration(mode, view, perIndex), Mode.READ, Mode.WRITE);
            return this;
        }

        private Builder declareHeap(Mode mode, Heap heap) {
            checkManager(Bridge.heap(heap).manager(), heap.toString());
            add(new Declaration(mode, heap, 1), Mode.READ_HEAP, Mode.WRITE_HEAP);
            return this;
        }

        /** Writing includes reading, so declaring both is declaring the one. */
        private void add(Declaration added, Mode read, Mode write) {
            Object subject = added.subject();
            if (added.mode() == write) {
                declarations.removeIf(known -> known.is(read, subject));
            }
            if (!has(added.mode(), subject) && !(added.mode() == read && has(write, subject))) {
                declarations.add(added);
            }
        }

        private boolean has(Mode mode, Object subject) {
            return declarations.stream().anyMatch(known -> known.is(mode, subject));
        }

        private Builder declare(Total total) {
            if (total.owner != scheduler.manager.owner()) {
                throw new IllegalArgumentException("job \"" + name + "\" cannot add to a total of another manager");
            }
            if (!totals.contains(total)) {
                totals.add(total);
            }
            return this;
        }

        private NativeCollection own(NativeCollection view) {
            Objects.requireNonNull(view, "collection");
            checkManager(ViewBridge.get().manager(view), ViewBridge.get().name(view));
            return view;
        }

        private void checkManager(ManagerAccess manager, String subject) {
            if (manager != scheduler.manager) {
                throw ofAnotherManager(name, subject);
            }
        }
    }
}
