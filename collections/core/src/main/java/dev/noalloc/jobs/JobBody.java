package dev.noalloc.jobs;

/** The work of a single job. */
@FunctionalInterface
public interface JobBody {
    /** Is called once for each schedule, on any thread. What it throws reaches {@link JobScheduler#complete}. */
    void run(JobContext ctx) throws Exception;
}
