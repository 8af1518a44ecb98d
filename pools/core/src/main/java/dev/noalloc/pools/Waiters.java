package dev.noalloc.pools;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait for a {@link SharedPool}, longest first. A {@code Condition} would allocate for each wait, and
 * {@code Object.wait} pins a virtual thread before Java 24; so threads park outside the monitor, on tickets that are reused.
 */
final class Waiters {
    /** Bounds what a burst of waiters leaves behind. */
    static final int MAX_SPARE_TICKETS = 64;

    static final class Ticket extends ListLink<Ticket> {
        private @Nullable Thread thread;
    }

    final IntrusiveList<Ticket> spare = new IntrusiveList<>();
    private final IntrusiveList<Ticket> queue = new IntrusiveList<>();
    private volatile boolean anyQueued;

    boolean anyQueued() {
        return anyQueued;
    }

    synchronized Ticket enter() {
        Ticket ticket = spare.isEmpty() ? new Ticket() : spare.removeLast();
        ticket.thread = Thread.currentThread();
        queue.addLast(ticket);
        anyQueued = true;
        return ticket;
    }

    /** A thread that was woken, and is about to look again, keeps its turn. */
    synchronized void stay(Ticket ticket) {
        if (!ticket.isLinked()) {
            queue.addFirst(ticket);
            anyQueued = true;
        }
    }

    /** A wake-up that came after the thread's last look goes to the next in line. */
    synchronized void leave(Ticket ticket) {
        if (!ticket.unlink()) {
            wakeOne();
        }
        anyQueued = !queue.isEmpty();
        ticket.thread = null;
        if (spare.size() < MAX_SPARE_TICKETS) {
            spare.addLast(ticket);
        }
    }

    synchronized void wakeOne() {
        Ticket ticket = queue.pollFirst();
        if (ticket != null) {
            anyQueued = !queue.isEmpty();
            LockSupport.unpark(ticket.thread);
        }
    }

    synchronized void wakeAll() {
        while (!queue.isEmpty()) {
            wakeOne();
        }
    }
}
