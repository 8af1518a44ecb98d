package dev.noalloc.jobs;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.Views;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.Owner;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run's claim on a collection or on a whole heap. */
@SuppressWarnings("ReferenceEquality") // headers and heaps are their identities
final class Use implements Owner.Claim {
    final Job job;
    final Mode mode;

    /** The view or the heap that the job declared. */
    final Object declared;

    /** Where appended elements wait. */
    final @Nullable Staging staging;

    /** Null for a heap. */
    @Nullable
    Header header;

    @Nullable
    HeapAccess heap;

    Use(Job job, Mode mode, Object declared) {
        this.job = job;
        this.mode = mode;
        this.declared = declared;
        staging = mode == Mode.APPEND ? new Staging(Views.get().elementBytes(declared)) : null;
    }

    /** Finds what the declared view is bound to now. Claims nothing yet. */
    void resolve(int batches) {
        if (mode.isHeap()) {
            heap = Bridge.heap(declared);
            heap.owner().checkThread();
            heap.owner().checkNoSweep("schedule a job that claims the whole heap");
            return;
        }
        Header found = Views.get().header(declared);
        found.owner.checkThread();
        if (found.sweeping) {
            throw new IllegalStateException("cannot schedule " + job + " inside removeIf on " + Names.of(found)
                    + ", which it claims; schedule it once removeIf has returned");
        }
        header = found;
        heap = found.heap;
        if (staging != null) {
            staging.prepare(found, batches);
        }
    }

    Header collection() {
        return Objects.requireNonNull(header);
    }

    /** The header, unless an earlier job has closed the collection. */
    static Header notClosed(Header header) {
        if (header.closing) {
            throw new IllegalStateException(Names.of(header) + " was closed by an earlier job");
        }
        return header;
    }

    /** Whether two runs with these claims must not overlap. */
    boolean conflictsWith(Use other) {
        return (mode.writes() || other.mode.writes())
                && heap == other.heap
                && (header == other.header || header == null || other.header == null);
    }

    /** Whether one run cannot have both claims. Appending touches the list only once the bodies are done. */
    boolean clashesWith(Use other) {
        return hasTargetOf(other) && conflictsWith(other) && (mode == Mode.APPEND) == (other.mode == Mode.APPEND);
    }

    boolean hasTargetOf(Use other) {
        return heap == other.heap && header == other.header;
    }

    void claim() {
        HeapAccess home = Objects.requireNonNull(heap);
        if (header != null) {
            home.hold(header);
        }
        Owner.Claim current = header != null ? header.claim : home.owner().claim();
        if (current == null || mode.writes()) {
            show(this);
        }
    }

    /** Ends the claim, in favour of the strongest that is left on the same target. */
    void release(@Nullable Use heir) {
        show(heir);
        if (header != null) {
            header.heap.release(header);
        }
    }

    private void show(@Nullable Use claim) {
        if (header != null) {
            header.claim = claim;
            header.denied = claim == null ? 0 : claim.denied();
        } else {
            Objects.requireNonNull(heap).owner().setClaim(claim);
        }
    }

    @Override
    public int denied() {
        return mode.writes() ? Gate.ANY : Gate.WRITES;
    }

    @Override
    public IllegalStateException refusal(String subject, boolean write) {
        return new IllegalStateException("cannot " + (write ? "change " : "read ") + subject + ": " + job
                + (mode.writes() ? " writes " : " reads ") + (mode.isHeap() ? "all of the heap" : "it")
                + "; complete the job first");
    }

    @Override
    public String toString() {
        return header != null ? Names.of(header) : declared.toString();
    }
}
