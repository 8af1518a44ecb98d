package dev.noalloc.jobs;

/** A job's body threw, or the job was skipped because that of an earlier job did. The cause is what was thrown. */
public final class JobFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    JobFailedException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
    }
}
