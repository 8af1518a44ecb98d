package dev.noalloc.jobs;

import dev.noalloc.collections.AbstractNativeList;
import dev.noalloc.collections.AbstractNativeMultiMap;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.internal.Bridge;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A body's only way to what its job declared. It, and all that it gives, work on one thread and until that body
 * returns. No method allocates; each takes a step for each declaration, and throws {@link IllegalStateException} for
 * something that the job did not declare. Collections are named by the view objects that were declared.
 */
@SuppressWarnings("ReferenceEquality") // declarations are matched by identity
public final class JobContext {
    /** Keeps the parts of two workers' totals a cache line apart. */
    private static final int PADDING = 8;

    final Run run;
    final Worker worker;
    final Leases leases = new Leases();

    int batch;
    int from;
    int to;

    private final WorkerView[] workerViews;
    private final long[] counts;
    private final double[] sums;

    JobContext(Run run, Worker worker) {
        this.run = run;
        this.worker = worker;
        workerViews = Stream.concat(
                        Arrays.stream(run.claims)
                                .filter(claim -> !claim.mode.isHeap())
                                .map(claim -> new WorkerView(this, claim.view(), claim)),
                        run.job.locals.stream().map(view -> new WorkerView(this, view, null)))
                .toArray(WorkerView[]::new);
        counts = new long[run.job.totals.size() + 2 * PADDING];
        sums = new double[counts.length];
    }

    /**
     * This worker's view of a collection that the job reads. If the job also writes it, this is {@link #write}'s view.
     */
    public <C extends NativeCollection> C read(C collection) {
        checkInBody();
        for (WorkerView workerView : workerViews) {
            if (workerView.declared == collection
                    && (workerView.mode == Mode.READ
                            || workerView.mode == Mode.WRITE
                            || workerView.mode == Mode.WRITE_ANYWHERE)) {
                return viewOf(workerView);
            }
        }
        throw undeclared(collection, Mode.READ);
    }

    /** This worker's view of a collection that the job writes; in a parallel-for, of the batch's elements alone. */
    public <C extends NativeCollection> C write(C collection) {
        checkInBody();
        for (WorkerView workerView : workerViews) {
            if (workerView.declared == collection
                    && (workerView.mode.isRanged() || workerView.mode == Mode.WRITE_ANYWHERE)) {
                return viewOf(workerView);
            }
        }
        throw undeclared(collection, Mode.WRITE);
    }

    /**
     * Where this batch adds to a list. The view allows adding, and getting and setting what the batch has added, by the
     * index that {@code add} returns. The list gets it all in index order once every batch is done. The view has no
     * capacity to stay within, so it refuses {@code addWithinCapacity}.
     */
    public <L extends AbstractNativeList> L append(L list) {
        return find(list, Mode.APPEND);
    }

    /**
     * Where this batch adds to a multimap. The view allows {@code add}, but no search. The multimap gets the pairs in index
     * order once every batch is done, just as if one thread had added them.
     */
    public <M extends AbstractNativeMultiMap> M append(M multiMap) {
        return find(multiMap, Mode.APPEND);
    }

    /**
     * This worker's twin of a {@linkplain Job.Builder#local local} view, unbound as each body starts. It can be bound
     * to a collection of a heap that the job claims, and create one in {@link #temp} or a shared heap.
     */
    public <C extends NativeCollection> C local(C view) {
        return find(view, Mode.LOCAL);
    }

    /** This worker's own frame heap, whose blocks and collections end when the body returns. They may grow. */
    public FrameHeap temp() {
        checkInBody();
        return Bridge.get().heapOf(worker.temp);
    }

    /** Adds to this worker's part of a counter. */
    public void add(JobCounter counter, long amount) {
        counts[PADDING + indexOf(counter.total)] += amount;
    }

    /** Adds to this batch's part of a sum. */
    public void add(JobSum sum, double amount) {
        sums[PADDING + indexOf(sum.total)] += amount;
    }

    /** A number below {@link JobScheduler#threadCount} that no other running body has, to index scratch space with. */
    public int threadIndex() {
        checkInBody();
        return worker.index;
    }

    private int indexOf(Total total) {
        checkInBody();
        int index = run.job.totals.indexOf(total);
        if (index < 0) {
            throw new IllegalStateException(run.job + " adds to a total that it does not declare; declare adds()");
        }
        return index;
    }

    private <C extends NativeCollection> C find(C collection, Mode mode) {
        checkInBody();
        for (WorkerView workerView : workerViews) {
            if (workerView.declared == collection && workerView.mode == mode) {
                return viewOf(workerView);
            }
        }
        throw undeclared(collection, mode);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // a twin has the class of the declared view
    private static <C extends NativeCollection> C viewOf(WorkerView workerView) {
        return (C) workerView.view;
    }

    private IllegalStateException undeclared(NativeCollection collection, Mode mode) {
        Objects.requireNonNull(collection, "collection");
        return new IllegalStateException(run.job + " does not declare " + mode.declaration + "() for "
                + ViewBridge.get().name(collection) + "; declare it, with the same view object");
    }

    boolean isInBody() {
        return leases.gate.admitsCaller();
    }

    void checkInBody() {
        if (!isInBody()) {
            throw new IllegalStateException("the context of " + run.job
                    + ", or a view from it, was used outside its body or on another thread than the body's");
        }
    }

    /** Runs the body on one batch. */
    void runBatch(int number) throws Exception {
        batch = number;
        from = run.start(number);
        to = run.start(number + 1);
        boolean unpinned;
        worker.temp.enter();
        leases.gate.admit(Thread.currentThread(), 0);
        try {
            for (WorkerView workerView : workerViews) {
                workerView.begin();
            }
            run.job.body.run(this, from, to);
            for (WorkerView workerView : workerViews) {
                workerView.finishBatch();
            }
        } finally {
            leases.endAll();
            for (WorkerView workerView : workerViews) {
                workerView.end();
            }
            unpinned = worker.temp.leave();
            handOverSums();
        }
        if (!unpinned) {
            throw new IllegalStateException("the body left a block of its temp() pinned; unpin it before returning");
        }
    }

    private void handOverSums() {
        int totals = run.job.totals.size();
        for (int i = 0; i < totals; i++) {
            run.sums[batch * totals + i] = sums[PADDING + i];
            sums[PADDING + i] = 0;
        }
    }

    /** Zeroes this worker's counts, which a job that failed does not keep. */
    void handOverCounts(boolean keep) {
        List<Total> totals = run.job.totals;
        for (int i = 0; i < totals.size(); i++) {
            totals.get(i).count += keep ? counts[PADDING + i] : 0;
            counts[PADDING + i] = 0;
        }
    }
}
