package dev.noalloc.memory.internal.bump;

import dev.noalloc.memory.HeapExhaustedException;

/** What a stack asks of the owner of the blocks that can move, which are the rows of its low end's second table. */
public interface Relocator {
    /** Whether it gets the stack's new blocks for now. */
    boolean isRedirecting();

    /** Makes a block for a request that came to the end {@code asked}, and returns its key, or 0. */
    long place(StackAllocator asked, long bytes, long alignment);

    /** The refusal for a request that {@link #place} had no room for. */
    HeapExhaustedException exhausted(long bytes, long alignment);

    /** Whether a block is the newest at its end and is still being made, so that it can grow. */
    boolean isTop(int slot);

    /** Gives the top block room for another size, and moves it there. False if there is none. */
    boolean resizeTop(int slot, long bytes);

    void checkFree(int slot);

    void release(int slot);

    void holdChanged(int slot);

    /** Refuses a user's rewind that would pass a room or a fence. */
    void checkNoneAbove(StackAllocator end, int row);

    long bookkeepingBytes(StackAllocator end);

    /** Checks the rooms of one end, and that each block lies in one. */
    void verify(StackAllocator end);
}
