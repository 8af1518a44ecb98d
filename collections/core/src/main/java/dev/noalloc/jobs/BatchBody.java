package dev.noalloc.jobs;

/** The work of a parallel-for job. */
@FunctionalInterface
public interface BatchBody {
    /**
     * Handles the indexes from {@code from} to just before {@code to}, while other threads handle other batches. What
     * it throws reaches {@link JobScheduler#complete}.
     */
    void run(JobContext ctx, int from, int to) throws Exception;
}
