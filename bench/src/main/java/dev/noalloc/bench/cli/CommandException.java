package dev.noalloc.bench.cli;

/** A failure that its message explains in full, and that is therefore shown without a stack trace. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Takes a message that gives the place, the cause and, if there is one, the remedy. */
    public CommandException(String message) {
        super(message);
    }

    /** As above, keeping the exception that the message explains. */
    public CommandException(String message, Throwable cause) {
        super(message, cause);
    }
}
