package dev.noalloc.jobs;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run's claim on a collection or on a whole heap. */
@SuppressWarnings("ReferenceEquality") // headers and heaps are their identities
final class Claim implements AccessGuard.Claim {
    /** Such as {@code job "move"}, for messages. */
    final String job;

    final Mode mode;

    /** The view or the heap that the job declared. It changes only in the claim on what a run is scheduled over. */
    Object declared;

    /** How many elements each index of a parallel-for may write. */
    final int perIndex;

    /** Where appended elements wait. */
    final @Nullable AppendBuffer appendBuffer;

    /** Null for a heap. */
    @Nullable
    Header header;

    @Nullable
    HeapAccess heap;

    /** Set when the run becomes ready, unless the claim is on a heap. */
    @Nullable
    Header current;

    /**
     * Used while its run is scheduled. Set once the run waits for a writer of this claim's whole target. That writer already
     * waits for every older run that the claim conflicts with.
     */
    boolean shielded;

    /** Set while its run is being completed. */
    boolean ending;

    Claim(String job, Job.Declaration declaration) {
        this.job = job;
        mode = declaration.mode();
        declared = declaration.subject();
        perIndex = declaration.perIndex();
        appendBuffer = mode == Mode.APPEND ? new AppendBuffer(this) : null;
    }

    /** Finds what the declared view is bound to now. Claims nothing yet. */
    void resolve() {
        shielded = false;
        ending = false;
        if (mode.isHeap()) {
            heap = Bridge.heap((Heap) declared);
            heap.owner().checkThread();
            heap.owner().checkNoOpenChange("schedule a job that claims the whole heap");
            heap.keepHeaders();
            return;
        }
        Header found = ViewBridge.get().header(view());
        found.owner.checkThread();
        if (found.changeOpen) {
            throw new IllegalStateException("cannot schedule " + job + " inside removeIf on " + Names.of(found)
                    + ", which it claims; schedule it once removeIf has returned");
        }
        header = found;
        heap = found.heap;
        heap.makeRoomForHold(found);
    }

    /** The view that the job declared, unless the claim is on a heap. */
    NativeCollection view() {
        return (NativeCollection) declared;
    }

    Header collection() {
        return Objects.requireNonNull(header);
    }

    /** What has the collection's contents for this run: its own header, or that of a {@link StandIn}. */
    Header current() {
        return Objects.requireNonNull(current);
    }

    /** The header, unless an earlier job has closed the collection. */
    static Header notClosed(Header header) {
        if (header.closing) {
            throw closedEarlier(header);
        }
        return header;
    }

    static IllegalStateException closedEarlier(Header header) {
        return new IllegalStateException(Names.of(header) + " was closed by an earlier job");
    }

    /** Whether two runs with these claims must not overlap. */
    boolean conflictsWith(Claim other) {
        return (mode.writes() || other.mode.writes())
                && heap == other.heap
                && (header == other.header || header == null || other.header == null);
    }

    /** Whether one run cannot have both claims. Appending touches the list only once the bodies are done. */
    boolean clashesWith(Claim other) {
        return hasTargetOf(other) && conflictsWith(other) && (mode == Mode.APPEND) == (other.mode == Mode.APPEND);
    }

    /** Whether this claim writes all that the other touches. */
    boolean covers(Claim other) {
        return mode.writes() && heap == other.heap && (header == null || header == other.header);
    }

    /** Whether this claim is on a collection, or on its whole heap. */
    boolean includes(Header collection) {
        return heap == collection.heap && (header == null || header == collection);
    }

    private boolean hasTargetOf(Claim other) {
        return heap == other.heap && header == other.header;
    }

    void begin() {
        HeapAccess target = Objects.requireNonNull(heap);
        if (header != null) {
            target.hold(header);
        }
        if (published() == null || mode.writes()) {
            publish(this);
        }
    }

    /** Takes the place of a claim that is ending on the same target. */
    void succeed() {
        if (published() instanceof Claim current && current.ending) {
            publish(this);
        }
    }

    /** Ends the claim, after the remaining ones have had their turn to succeed it. Returns whether it was the last. */
    boolean release() {
        boolean last = published() instanceof Claim current && current.ending;
        if (last) {
            publish(null);
        }
        if (header != null) {
            header.heap.release(header);
        }
        return last;
    }

    private AccessGuard.@Nullable Claim published() {
        return header != null
                ? header.claim
                : Objects.requireNonNull(heap).owner().claim();
    }

    private void publish(@Nullable Claim claim) {
        if (header != null) {
            header.claim = claim;
            header.deny(claim == null ? 0 : claim.denied());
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
