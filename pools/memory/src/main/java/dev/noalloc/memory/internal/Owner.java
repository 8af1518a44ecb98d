package dev.noalloc.memory.internal;

import org.jspecify.annotations.Nullable;

/**
 * Who may use a heap and its collections now. Every reason to refuse is folded into one field, so the fast path is
 * the single comparison in {@link #isCurrent()}; when that fails, {@link #check} allows the call or says why not.
 */
public final class Owner extends Gate {
    /** The jobs that hold a collection or a whole heap. */
    public interface Claim {
        /** The kinds of access that everyone else is denied meanwhile. */
        int denied();

        /** Says which job is in the way of a call on {@code subject}. */
        IllegalStateException refusal(String subject, boolean write);
    }

    /** The headers of the heap's collections by slot, where a view finds one that a restore revived. Never shrinks. */
    public @Nullable Header[] headers = {};

    /** How many of the heap's lists and queues have a gap in them, which the manager's thread is closing. */
    public int sweeps;

    private final String subject;
    private final boolean shared;

    /** The thread that needs no further check, if any. */
    private @Nullable Thread trusted;

    private @Nullable Thread home;
    private @Nullable Claim claim;
    private boolean suspended;
    private boolean lent;
    private volatile boolean closed;

    /** {@code subject} opens each message, as in {@code heap "world"}. */
    public Owner(String subject, boolean shared) {
        this.subject = subject;
        this.shared = shared;
    }

    @SuppressWarnings("ReferenceEquality") // a thread is its identity
    public boolean isCurrent() {
        return trusted == Thread.currentThread();
    }

    /** Throws unless the calling thread may read or, with {@code write}, change the subject. */
    public void check(boolean write) {
        checkThread();
        Claim holder = claim;
        if (holder != null && (holder.denied() & (write ? WRITE : READ)) != 0) {
            throw holder.refusal(subject, write);
        }
    }

    /** Throws unless the subject is open and the calling thread's, whatever claims it. */
    @SuppressWarnings("ReferenceEquality") // a thread is its identity
    public void checkThread() {
        if (closed) {
            throw new IllegalStateException(subject + " is closed");
        }
        if (!shared && (home != Thread.currentThread() || suspended)) {
            throw wrongThread();
        }
    }

    /** Keeps a {@code removeIf} filter from handing over the whole heap while one of its lists has a gap. */
    public void checkNoSweep(String action) {
        if (sweeps != 0) {
            throw new IllegalStateException("cannot " + action + " inside removeIf on a collection of " + subject
                    + "; do it once removeIf has returned");
        }
    }

    public boolean isShared() {
        return shared;
    }

    public boolean isClosed() {
        return closed;
    }

    public @Nullable Thread home() {
        return home;
    }

    public @Nullable Claim claim() {
        return claim;
    }

    public void setHome(@Nullable Thread thread) {
        home = thread;
        refresh();
    }

    public void setClaim(@Nullable Claim holder) {
        claim = holder;
        refresh();
    }

    /** While its thread runs a job's body it is treated as any other worker, so that a body fails on every thread. */
    public void setSuspended(boolean value) {
        suspended = value;
        refresh();
    }

    /** Marks a worker's heap, whose home changes with each body. */
    public void lendToJobs() {
        lent = true;
    }

    public void close() {
        closed = true;
        refresh();
    }

    private void refresh() {
        trusted = shared || closed || suspended || claim != null ? null : home;
        admit(closed || suspended ? null : home, claim == null ? 0 : claim.denied());
    }

    @SuppressWarnings("ReferenceEquality") // a thread is its identity
    private WrongThreadException wrongThread() {
        Thread thread = home;
        Thread caller = Thread.currentThread();
        if (lent) {
            return new WrongThreadException(
                    subject + " serves only the job's body that got it from its context; call temp() in each body");
        }
        if (thread == null) {
            return new WrongThreadException(subject + " is attached to no thread; call attach() on its manager first");
        }
        if (thread == caller) {
            return new WrongThreadException(
                    subject + " cannot be used in a job's body; use the job's context, its temp() or a shared heap");
        }
        return new WrongThreadException(subject + " belongs to thread \"" + thread.getName() + "\", not to \""
                + caller.getName() + "\"; hand it over with detach() and attach(), or declare a shared heap");
    }
}
