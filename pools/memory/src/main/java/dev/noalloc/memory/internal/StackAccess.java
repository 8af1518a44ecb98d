package dev.noalloc.memory.internal;

/**
 * A stack, as the asset manager sees it: blocks that can pass from one end to the other and keep their handles.
 *
 * <p>Such a block's handle always names the low end. Its bytes lie in a <em>seat</em>, which is room at either end, and
 * it may have a second seat waiting at the other. It lives until both are rewound. The caller checks the thread.
 */
public interface StackAccess {
    /** The ends are 0, which grows upward, and 1. */
    int ENDS = 2;

    /** Takes the stack for one manager; false if another has it. */
    boolean tryLease();

    void endLease();

    /** Pushes a mark that only {@link #rewind} can pass. */
    int fence(int end);

    /** Until {@link #endRedirect}, seats every new block of the low end's heap at {@code end}, for a named purpose. */
    void redirect(int end, String purpose);

    void endRedirect();

    /** Fixes the places of the blocks made above a fence that no earlier call has returned, and returns their handles. */
    long[] seal(int end, int fence);

    /** Gives a block of the other end a second seat at the end of the redirect, unless it has been freed. */
    void addSeat(long handle);

    /** Throws if a pin or a job holds a block that {@link #rewind} would move or end. */
    void checkRewind(int end, int fence, String action);

    /**
     * Ends a fence and all above it. A block with a seat at the other end moves there, so this never needs room. Pins on
     * what it moves or ends are undone, since a failed loader cannot be asked to; a job's hold is refused.
     */
    void rewind(int end, int fence);
}
