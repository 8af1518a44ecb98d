package dev.noalloc.jobs;

import dev.noalloc.collections.AbstractNativeList;
import dev.noalloc.collections.AbstractNativeMultiMap;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.collections.internal.ViewRules;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import org.jspecify.annotations.Nullable;

/** One worker's own view of something that a job declared, and the rules for it. */
@SuppressWarnings("ReferenceEquality") // headers and heaps are their identities
final class WorkerView implements ViewRules {
    final NativeCollection declared;
    final Mode mode;
    final NativeCollection view;

    /** Null for a local view, which the body binds itself. */
    final @Nullable Claim claim;

    private final JobContext ctx;
    private final int perIndex;

    /** For a claimed collection, from the first body on. */
    private @Nullable Header lease;

    WorkerView(JobContext ctx, NativeCollection declared, @Nullable Claim claim) {
        this.ctx = ctx;
        this.declared = declared;
        this.claim = claim;
        mode = claim == null ? Mode.LOCAL : claim.mode;
        perIndex = claim == null ? 1 : claim.perIndex;
        view = ViewBridge.get().lend(declared, this);
    }

    /** Before each body. */
    void begin() {
        if (claim == null) {
            return;
        }
        Header header = Claim.notClosed(claim.collection());
        boolean parallel = ctx.run.job.parallel;
        if (claim.appendBuffer != null) {
            Header own = claim.appendBuffer.open(header, ctx.worker.temp.access());
            own.deny(mode.denied(parallel));
            ViewBridge.get().point(view, own);
            return;
        }
        lease = ctx.leases.start(lease, claim.current(), mode.denied(parallel));
        if (parallel && mode.isRanged()) {
            Leases.limit(lease, firstElementOf(ctx.from), firstElementOf(ctx.to));
        }
        ViewBridge.get().point(view, lease);
    }

    /** The first of the elements that an index of a parallel-for may write. */
    private int firstElementOf(int index) {
        return (int) Math.min((long) index * perIndex, Integer.MAX_VALUE);
    }

    /** After each body that returned. */
    void finishBatch() {
        if (claim != null && claim.appendBuffer != null) {
            claim.appendBuffer.addBatch(ctx.batch, ViewBridge.get().header(view));
        }
    }

    /** After each body. Views of the worker's heap are unbound too, so that their error names the job. */
    void end() {
        if (claim == null || claim.appendBuffer != null) {
            ViewBridge.get().unbind(view);
        } else if (lease != null) {
            Leases.end(lease);
        }
    }

    @Override
    public boolean restricts(Header header) {
        return claim != null || header.leased != null;
    }

    @Override
    public void checkRebind() {
        ctx.checkInBody();
        if (claim != null) {
            throw new IllegalStateException(job() + " cannot point its view of " + claim
                    + " at another collection; declare a view with local(), and bind that");
        }
    }

    @Override
    public Header admit(Header header) {
        if (header.heap == ctx.worker.temp.access()) {
            return header;
        }
        Claim.notClosed(header);
        Claim whole = null;
        for (Claim other : ctx.run.claims) {
            if (other.header == header && other.mode == Mode.READ) {
                return ctx.leases.share(other.current(), Gate.WRITES);
            } else if (other.header == header) {
                throw new IllegalStateException(job() + " declares " + other.mode.declaration + "() for " + other
                        + ", and so cannot bind a local view to it; use the view that its context gives for it");
            } else if (other.mode.isHeap() && other.heap == header.heap) {
                whole = other;
            }
        }
        if (whole != null) {
            return ctx.leases.share(ctx.run.current(header), whole.mode.writes() ? takeForBatch(header) : Gate.WRITES);
        }
        if (header.owner.isShared()) {
            return header;
        }
        throw new IllegalStateException(job() + " binds a view to " + Names.of(header)
                + " without a claim on that heap; declare readsHeap() or writesHeap()");
    }

    /** The ticket stays in the header after the batch, so a second batch is caught however the two are timed. */
    private int takeForBatch(Header header) {
        long first = ctx.run.firstTicket;
        long ticket = first + ctx.batch;
        synchronized (header) {
            if (header.visitor >= first && header.visitor != ticket) {
                throw new IllegalStateException("two batches of " + job() + " bind " + Names.of(header)
                        + " for writing, those from index " + ctx.run.start((int) (header.visitor - first))
                        + " and from index " + ctx.from
                        + "; give each index its own collection, or declare a common one with reads()");
            }
            header.visitor = ticket;
        }
        return 0;
    }

    @Override
    public void close(Header header) {
        if (claim == null) {
            throw new IllegalStateException(
                    job() + " cannot close " + Names.of(header) + " through a local view; close it afterwards");
        }
        claim.collection().closing = true;
    }

    @Override
    public IllegalStateException refusal(Header header, int access) {
        String name = claim != null ? claim.toString() : Names.of(header);
        if (!ctx.isInBody()) {
            return new IllegalStateException("a view of " + name + " from " + job()
                    + " was used outside the body that got it; ask the context for it in each body");
        }
        // A call that both reads and writes is refused for the half that the job lacks.
        boolean write = (access & Gate.WRITES & (claim == null ? Gate.ANY : mode.denied(ctx.run.job.parallel))) != 0;
        String why;
        if (mode == Mode.APPEND) {
            why = "declares appends(), which lets it only add, with add or addAll";
        } else if (write && (mode == Mode.READ || mode == Mode.LOCAL)) {
            why = "declares only that it reads it";
        } else if (!write && mode == Mode.WRITE_ONLY) {
            why = "declares writesOnly(); declare writes() instead";
        } else {
            why = "is a parallel-for, and this call needs the whole collection; use a single job" + otherRemedy(write);
        }
        return new IllegalStateException(job() + " cannot " + (write ? "change " : "read ") + name + ": it " + why);
    }

    /** What a parallel-for can do instead of a call that needs the whole collection. */
    private String otherRemedy(boolean write) {
        if (!write) {
            return ", or declare writesAnywhere()";
        } else if (declared instanceof AbstractNativeList || declared instanceof AbstractNativeMultiMap) {
            return ", or appends()";
        }
        return declared instanceof NativePool ? ", or deferRelease to release" : "";
    }

    @Override
    public IllegalStateException outsideBatch(Header header, String indexes) {
        String elements = perIndex == 1
                ? ""
                : ", which has the elements [" + firstElementOf(ctx.from) + ", " + firstElementOf(ctx.to) + ")";
        return new IllegalStateException(job() + " touches " + indexes + " of " + Names.of(header)
                + ", outside its batch [" + ctx.from + ", " + ctx.to + ")" + elements
                + "; read from another collection, give each index n elements with " + mode.declaration
                + "(collection, n), or declare writesAnywhere()");
    }

    @Override
    public String job() {
        return ctx.run.job.toString();
    }
}
