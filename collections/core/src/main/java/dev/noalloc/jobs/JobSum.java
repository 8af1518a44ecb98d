package dev.noalloc.jobs;

/**
 * A {@code double} to which jobs add without contention. Completing a job that did not fail adds its batches' parts in
 * index order, so the rounding is the same for any number of workers. Its methods throw {@link IllegalStateException}
 * while such a job is scheduled.
 */
public final class JobSum {
    final Total total;

    JobSum(Total total) {
        this.total = total;
    }

    /** All that has been added since the last {@link #reset}. */
    public double get() {
        return total.checked().sum;
    }

    /** Sets it to zero, and returns what it was. */
    public double reset() {
        double sum = get();
        total.sum = 0;
        return sum;
    }
}
