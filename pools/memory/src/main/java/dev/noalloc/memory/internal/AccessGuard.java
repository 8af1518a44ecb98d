package dev.noalloc.memory.internal;

import org.jspecify.annotations.Nullable;

/**
 * Which thread may use a heap and its collections now, and for what. Every reason to refuse is folded into one field, so
 * the fast path is the one comparison in {@link #isCurrent()}. If that fails, {@link #check} allows the call or says why
 * it may not be made.
 */
public final class AccessGuard extends Gate {
    /** The jobs that hold a collection or a whole heap. */
    public interface Claim {
        /** The kinds of access that everyone else is denied meanwhile. */
        int denied();

        /** Says which job is in the way of a call on {@code subject}. */
        IllegalStateException refusal(String subject, boolean write);
    }

    /** How often the heap has been restored, which ends every iterator. */
    public int restores;

    /** How many of the heap's collections are part way through a change, with user code running in between. */
    public int openChanges;

    /** How many loops the heap's own thread has over its collections. If none, a restore need not ask each header. */
    public int loops;

    /** How many calls of an asset manager on this heap are running a loader's code, and must go on with the heap afterwards. */
    public int runningLoaders;

    private final String subject;
    private final boolean shared;

    /** The thread that needs no further check, if any. */
    private @Nullable Thread trusted;

    private @Nullable Thread thread;
    private @Nullable Claim claim;
    private boolean suspended;
    private boolean lent;
    private volatile boolean closed;

    /** {@code subject} opens each message, as in {@code heap "world"}. */
    public AccessGuard(String subject, boolean shared) {
        super(shared);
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
        if (!shared && (thread != Thread.currentThread() || suspended)) {
            throw wrongThread();
        }
    }

    /** Refuses to hand over the whole heap while one of its collections is {@linkplain #openChanges part way through a change}. */
    public void checkNoOpenChange(String action) {
        if (openChanges != 0) {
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

    public @Nullable Thread thread() {
        return thread;
    }

    public @Nullable Claim claim() {
        return claim;
    }

    public void setThread(@Nullable Thread owner) {
        thread = owner;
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

    /** Marks a worker's heap, whose thread changes with each body. */
    public void lendToJobs() {
        lent = true;
    }

    public void close() {
        closed = true;
        refresh();
    }

    private void refresh() {
        trusted = shared || closed || suspended || claim != null ? null : thread;
        Thread admitted = shared ? Thread.currentThread() : suspended ? null : thread;
        admit(closed ? null : admitted, claim == null ? 0 : claim.denied());
    }

    @SuppressWarnings("ReferenceEquality") // a thread is its identity
    private WrongThreadException wrongThread() {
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
        return new WrongThreadException(
                subject + " belongs to thread \"" + thread.getName() + "\", not to \"" + caller.getName() + "\""
                        + (thread.isAlive()
                                ? "; hand it over with detach() and attach(), or declare a shared heap"
                                : "; that thread has ended, so call attach() on the manager"));
    }
}
