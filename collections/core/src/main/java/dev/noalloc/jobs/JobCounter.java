package dev.noalloc.jobs;

/**
 * A {@code long} to which jobs add without contention: each worker keeps its own part, and completing a job that did
 * not fail adds the parts. Its methods throw {@link IllegalStateException} while such a job is scheduled.
 */
public final class JobCounter {
    final Total total;

    JobCounter(Total total) {
        this.total = total;
    }

    /** All that has been added since the last {@link #reset}. */
    public long get() {
        return total.checked().count;
    }

    /** Sets it to zero, and returns what it was. */
    public long reset() {
        long count = get();
        total.count = 0;
        return count;
    }
}
