package dev.noalloc.collections;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.ViewRules;
import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The errors that all containers share, kept out of their hot methods. */
final class CollectionErrors {
    private CollectionErrors() {}

    static IllegalStateException unbound(Layout layout, @Nullable ViewRules rules) {
        String view = "this view of a " + layout.type.name();
        return new IllegalStateException(
                rules == null
                        ? view + " is unbound; call create or bind first"
                        : view + " from " + rules.job()
                                + " is unbound: it was closed or kept past its body, or needs create or bind");
    }

    static IllegalArgumentException wrongType(Header found, CollectionType wanted) {
        return new IllegalArgumentException(
                found.type.name().equals(wanted.name())
                        ? Names.of(found) + " was made with another layout of its struct; use the struct that made it"
                        : Names.of(found) + " is not a " + wanted.name() + "; use a view of its own type");
    }

    static IllegalArgumentException badCapacity(Layout layout, int capacity) {
        return new IllegalArgumentException("the " + (layout.isFixed() ? "length" : "capacity") + " of a "
                + layout.type.name() + " must be from 0 to " + layout.maxCapacity() + ", but is " + capacity);
    }

    /** Why an ordinary view was refused: it is in a job's body, on the wrong thread, or a job has a claim. */
    static RuntimeException notNow(Header header, int access) {
        String job = header.heap.manager().runningJob();
        if (job != null) {
            return new IllegalStateException("job \"" + job + "\" uses " + Names.of(header)
                    + " through a view from outside its body; declare it, and get a view from the job's context");
        }
        header.owner.checkThread();
        AccessGuard.Claim claim = (header.denied() & access) != 0 ? header.claim : header.owner.claim();
        return claim != null
                ? claim.refusal(Names.of(header), (access & Gate.WRITES) != 0)
                : new IllegalStateException(Names.of(header) + " was claimed, or its view rebound, by another thread");
    }

    static IndexOutOfBoundsException outside(Header header, String indexes) {
        return new IndexOutOfBoundsException(
                indexes + " is outside " + Names.of(header) + ", whose size is " + header.length());
    }

    static NoSuchElementException empty(Header header) {
        return new NoSuchElementException(Names.of(header) + " is empty");
    }

    static IllegalStateException notLive(Header header, long id) {
        return new IllegalStateException("id 0x" + Long.toHexString(id) + " is not live in " + Names.of(header)
                + (id == 0 ? ": it is NONE" : ": it was released, or is another pool's")
                + "; ask contains first, or use tryRelease");
    }

    static IllegalStateException insideLoop(Header header) {
        return new IllegalStateException("cannot change the structure of " + Names.of(header)
                + " inside a loop over it; use removeIf, or change it afterwards");
    }

    static IllegalStateException insideSortKey(Header header) {
        return new IllegalStateException(
                "cannot change " + Names.of(header) + " while its sort asks for keys; change it before or afterwards");
    }

    static IllegalStateException replacedInLoop(Layout layout) {
        return new IllegalStateException("a " + layout.type.name()
                + " was replaced, or its view rebound, inside a loop over it; do that after the loop");
    }

    static CollectionFullException full(Header header, long needed, String why) {
        return new CollectionFullException(
                Names.of(header) + " has room for " + header.capacity + " elements, not " + needed + ", and " + why);
    }

    static IllegalStateException inJob(Header header, String action) {
        return new IllegalStateException("job \"" + header.heap.manager().runningJob() + "\" cannot " + action + " "
                + Names.of(header) + "; do that before scheduling it or after completing it");
    }
}
