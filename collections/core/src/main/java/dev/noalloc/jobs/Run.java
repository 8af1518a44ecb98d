package dev.noalloc.jobs;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.memory.internal.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One schedule of a job, with all that it needs. A job keeps its runs and uses them again. */
final class Run {
    /** The number of batches depends on the count alone, so that no result depends on the number of workers. */
    private static final int AUTOMATIC_BATCHES = 32;

    // A batch costs as much as a few hundred light updates, so a small count gets fewer.
    private static final int FEW_BATCHES = 4;
    private static final int INDEXES_WORTH_A_BATCH = 256;

    /** In place of a batch, for a heap's refusal to grow a collection. */
    private static final int NO_ROOM = -1;

    /** What a job's body threw, and which batch of which job that was. */
    record Failure(Job job, long handle, int batch, Throwable cause) {}

    final Job job;

    /** Those of this schedule: {@link #declaredClaims}, or {@link #claimsWithCounted}. */
    Claim[] claims;

    final AppendBuffer[] appendBuffers;

    // Kept by the manager's thread.
    final ListLink<Run> idleLink = ListLink.of(this);

    /** 0 while the run is idle. */
    long handle;

    /** Whether a call of {@code complete} is waiting for it. */
    boolean awaited;

    /** Those of earlier runs for what this one claims, in the order scheduled. */
    final ArrayList<StandIn> standIns = new ArrayList<>();

    // Final once the run is ready.
    /** The number of its first batch among all batches that the manager's jobs have had. */
    long firstTicket;

    int batches;

    /** For each batch, its part of each total. */
    double[] sums = {};

    // Guarded by the ready queue.
    final ArrayList<Run> dependants = new ArrayList<>();
    int blockers;
    int participants;
    int readyNumber;

    final ListLink<Run> readyLink = ListLink.of(this);

    volatile boolean finished;
    volatile @Nullable Failure failure;

    private final Claim[] declaredClaims;

    /** The last is for reading a collection that the run is scheduled over, and that the job does not declare. */
    private final Claim[] claimsWithCounted;

    /** The collection whose size is to be the count, if any. */
    private @Nullable Header counted;

    private final JobContext[] contexts;
    private final AtomicLong nextBatch = new AtomicLong();
    private int count;
    private int batchSize;

    Run(Job job) {
        this.job = job;
        declaredClaims = job.declarations.stream()
                .map(declaration -> new Claim(job.toString(), declaration))
                .toArray(Claim[]::new);
        claims = declaredClaims;
        appendBuffers = Arrays.stream(claims)
                .map(claim -> claim.appendBuffer)
                .filter(Objects::nonNull)
                .toArray(AppendBuffer[]::new);
        claimsWithCounted = Arrays.copyOf(claims, claims.length + 1);
        claimsWithCounted[claims.length] = new Claim(job.toString(), new Job.Declaration(Mode.READ, job, 1));
        contexts = Arrays.stream(job.scheduler.workers)
                .map(worker -> new JobContext(this, worker))
                .toArray(JobContext[]::new);
    }

    /** Does every step of scheduling that can fail, and changes nothing outside this run. */
    void prepare(int count, @Nullable NativeCollection over) {
        resolveDeclaredClaims();
        if (over == null) {
            counted = null;
            split(count);
        } else {
            counted = claimCounted(over);
            // The capacity bounds the count, unless an earlier run grows the collection.
            split(counted.capacity);
        }
        reserveBatches();
        for (AppendBuffer buffer : appendBuffers) {
            buffer.prepare();
        }
        nextBatch.set(0);
        finished = false;
        failure = null;
    }

    private void reserveBatches() {
        int room = Math.max(batches, AUTOMATIC_BATCHES);
        int parts = Math.multiplyExact(room, job.totals.size());
        if (parts > sums.length) {
            sums = new double[parts];
        }
        for (AppendBuffer buffer : appendBuffers) {
            buffer.reserveBatches(room);
        }
    }

    private void resolveDeclaredClaims() {
        claims = declaredClaims;
        for (int i = 0; i < claims.length; i++) {
            claims[i].resolve();
            for (int earlier = 0; earlier < i; earlier++) {
                if (claims[i].clashesWith(claims[earlier])) {
                    throw new IllegalStateException(job + " declares both " + claims[earlier].mode.declaration
                            + "() and " + claims[i].mode.declaration + "() for " + claims[i]
                            + "; declare it once, through one view");
                }
            }
        }
    }

    /** Adds a claim for reading a collection, unless a declared one includes it. */
    private Header claimCounted(NativeCollection over) {
        Header header = ViewBridge.get().header(over);
        for (Claim claim : declaredClaims) {
            if (claim.includes(header)) {
                return header;
            }
        }
        Claim added = claimsWithCounted[declaredClaims.length];
        added.declared = over;
        added.resolve();
        claims = claimsWithCounted;
        return header;
    }

    /** Called once every earlier run that it waits for has finished, and before any thread takes a batch. */
    void becomeReady() {
        for (Claim claim : claims) {
            claim.current = claim.header == null ? null : current(claim.header);
        }
        if (counted != null) {
            countElements(counted);
        }
        firstTicket = job.scheduler.claimTable.tickets.getAndAdd(batches) + 1;
    }

    private void countElements(Header collection) {
        Header header = current(collection);
        try {
            // Room for the whole capacity, so that a count that varies allocates only when the collection has grown.
            split(header.capacity);
            reserveBatches();
        } catch (ArithmeticException | OutOfMemoryError e) {
            fail(0, e);
        }
        split(Math.min(count, header.length()));
        if (collection.closing && failure == null) {
            fail(0, Claim.closedEarlier(collection));
        }
    }

    /** What has a claimed collection's contents: the latest stand-in that an earlier run has filled, or else its own header. */
    @SuppressWarnings("ReferenceEquality") // a header is its identity
    Header current(Header collection) {
        for (int i = standIns.size() - 1; i >= 0; i--) {
            StandIn standIn = standIns.get(i);
            if (standIn.filled && standIn.original() == collection) {
                return standIn.copy();
            }
        }
        return collection;
    }

    /** Whether one of its claims includes a collection, and with {@code writing}, may change it. */
    boolean includes(Header collection, boolean writing) {
        for (Claim claim : claims) {
            if (claim.includes(collection) && (!writing || claim.mode.writes())) {
                return true;
            }
        }
        return false;
    }

    private void split(int count) {
        this.count = count;
        batchSize = job.batchSize > 0 ? job.batchSize : automaticBatchSize(count);
        batches = Math.ceilDiv(count, batchSize);
    }

    private static int automaticBatchSize(int count) {
        int batches = Math.clamp(count / INDEXES_WORTH_A_BATCH, FEW_BATCHES, AUTOMATIC_BATCHES);
        return Math.max(1, Math.ceilDiv(count, batches));
    }

    /** The first index of a batch, or the count after the last one. */
    int start(int batch) {
        return (int) Math.min(count, (long) batch * batchSize);
    }

    /** A claim of this run that keeps it from overlapping another and is not shielded, if any. */
    @Nullable
    Claim conflictWith(Run other) {
        for (Claim mine : claims) {
            for (Claim theirs : other.claims) {
                if (!mine.shielded && mine.conflictsWith(theirs)) {
                    return mine;
                }
            }
        }
        return null;
    }

    /** Notes which of this run's claims an earlier run shields, and returns whether all of them are shielded now. */
    boolean shieldBy(Run earlier) {
        boolean all = true;
        for (Claim mine : claims) {
            for (Claim theirs : earlier.claims) {
                mine.shielded |= theirs.covers(mine);
            }
            all &= mine.shielded;
        }
        return all;
    }

    /** Takes batches until none is left, or one has failed. */
    void work(Worker worker) {
        JobContext ctx = contexts[worker.index];
        for (long batch; failure == null && (batch = nextBatch.getAndIncrement()) < batches; ) {
            try {
                ctx.runBatch((int) batch);
            } catch (Throwable e) {
                fail((int) batch, e);
            }
        }
    }

    /** Keeps the failure of the lowest batch, which is the one that a single thread would have met. */
    private synchronized void fail(int batch, Throwable cause) {
        Failure known = failure;
        if (known == null || batch < known.batch()) {
            failure = new Failure(job, handle, batch, cause);
        }
    }

    /** Follows the last batch. Adds the appended elements to their lists, or to none of them if one cannot take them. */
    void merge() {
        if (failure != null) {
            return;
        }
        try {
            for (AppendBuffer buffer : appendBuffers) {
                buffer.makeRoom();
            }
            for (AppendBuffer buffer : appendBuffers) {
                buffer.merge(batches);
            }
        } catch (Throwable e) {
            fail(batches, e);
        }
    }

    /** Grows the collections that its appends did not fit in, once it has finished. Returns the refusal of a heap, if any. */
    @Nullable
    Failure growCollections() {
        try {
            for (AppendBuffer buffer : appendBuffers) {
                if (failure == null && buffer.standIn().filled) {
                    buffer.standIn().growOriginal();
                }
            }
            return null;
        } catch (RuntimeException | OutOfMemoryError refused) {
            return new Failure(job, handle, NO_ROOM, refused);
        }
    }

    /** Fails a run that has finished, for its own sake or an earlier run's, and drops its appends. */
    void failAfterwards(Failure refusal) {
        Failure known = failure;
        for (int i = 0; known == null && i < appendBuffers.length; i++) {
            appendBuffers[i].undoMerge();
        }
        if (known == null || refusal.handle() < known.handle()) {
            failure = refusal;
        }
    }

    void claimTotals() {
        for (int i = 0; i < job.totals.size(); i++) {
            job.totals.get(i).claim(job.name());
        }
    }

    void settleTotals() {
        boolean keep = failure == null;
        int totals = job.totals.size();
        for (int i = 0; i < totals; i++) {
            Total total = job.totals.get(i);
            for (int batch = 0; keep && batch < batches; batch++) {
                total.sum += sums[batch * totals + i];
            }
            total.release();
        }
        for (int i = 0; totals > 0 && i < contexts.length; i++) {
            contexts[i].handOverCounts(keep);
        }
    }

    /** False also for a run that was only skipped. */
    boolean failedItself() {
        Failure known = failure;
        return known != null && known.handle() == handle;
    }

    /** What {@code complete} throws for this run, if anything. */
    @Nullable
    JobFailedException report() {
        Failure known = failure;
        if (known == null) {
            return null;
        }
        String what;
        if (known.batch() == NO_ROOM) {
            what = " failed because there was no room for what " + (failedItself() ? "it" : known.job()) + " appended";
        } else {
            what = failedItself() ? " failed" : " was skipped because " + known.job() + " failed";
        }
        return new JobFailedException(job + what, known.cause());
    }

    void close() {
        for (AppendBuffer buffer : appendBuffers) {
            buffer.close();
        }
    }
}
