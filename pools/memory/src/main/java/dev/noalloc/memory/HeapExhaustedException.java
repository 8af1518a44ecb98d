package dev.noalloc.memory;

/** A heap has no room for a request. The call changed nothing. */
public final class HeapExhaustedException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    private final boolean fragmented;

    /** Makes one for a heap that is full, or else fragmented. */
    public HeapExhaustedException(String message, boolean fragmented) {
        super(message);
        this.fragmented = fragmented;
    }

    /** Makes one for memory that the system refused. */
    public HeapExhaustedException(String message, OutOfMemoryError cause) {
        super(message, cause);
        fragmented = false;
    }

    /** True if enough bytes are free but not in one piece, so that {@link GeneralHeap#compact} may help. */
    public boolean isFragmented() {
        return fragmented;
    }
}
