package dev.noalloc.memory;

/**
 * One heap's declaration.
 *
 * @param bytes a general heap's budget, a stack's capacity, or a frame heap's bytes a frame
 * @param lifeFrames 0 unless it is a frame heap
 */
record HeapSpec(String name, Kind kind, long bytes, int lifeFrames) {
    enum Kind {
        GENERAL,
        SHARED,
        STACK,
        FRAME
    }

    /** Names the far end of a stack, after the stack's own name. */
    static final String OPPOSITE = ":opposite";

    HeapSpec {
        if (name.isBlank() || name.endsWith(OPPOSITE)) {
            throw new IllegalArgumentException(
                    "a heap's name must not be blank or end in \"" + OPPOSITE + "\", but is \"" + name + "\"");
        }
        if (kind == Kind.FRAME && (lifeFrames < 1 || lifeFrames > FrameHeap.MAX_LIFE_FRAMES)) {
            throw new IllegalArgumentException("lifeFrames of heap \"" + name + "\" must be from 1 to "
                    + FrameHeap.MAX_LIFE_FRAMES + ", but is " + lifeFrames);
        }
        checkBytes("the size of heap \"" + name + "\"", bytes, Heap.MAX_BYTES / Math.max(1, lifeFrames));
    }

    static void checkBytes(String what, long bytes, long max) {
        if (bytes < 1 || bytes > max) {
            throw new IllegalArgumentException(what + " must be from 1 to " + max + " bytes, but is " + bytes);
        }
    }
}
