package dev.noalloc.memory;

/** A handle was used after its block was freed, rewound or expired. The call changed nothing. */
public final class StaleHandleException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** Makes one with a message. */
    public StaleHandleException(String message) {
        super(message);
    }
}
