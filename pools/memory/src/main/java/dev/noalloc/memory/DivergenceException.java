package dev.noalloc.memory;

/** A frame of a {@link Playback} gave another state than was recorded. The manager is as that frame left it. */
public final class DivergenceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The first frame that differs. */
    private final long frame;

    /** The first heap that differs. */
    private final String heapName;

    /** Makes one with the frame and the heap that first differ. */
    public DivergenceException(long frame, String heapName, String message) {
        super(message);
        this.frame = frame;
        this.heapName = heapName;
    }

    /** What {@link MemoryManager#frame} was during the step that went another way. */
    public long frame() {
        return frame;
    }

    /** The name of the first heap that differs, or {@code managed values} or {@code roots}. */
    public String heapName() {
        return heapName;
    }
}
