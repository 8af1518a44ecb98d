package dev.noalloc.memory.internal.state;

import java.lang.foreign.MemorySegment;

/** The bytes of a snapshot's blocks and values, end to end, wherever they are kept. */
public interface Contents {
    /** Starts a series of {@link #copy} calls, each of which reads on from where the last one ended. */
    void seek(long offset);

    /** The target need not have the bytes until {@link #flush}. */
    void copy(MemorySegment target, long offset, long bytes);

    void flush();
}
