package dev.noalloc.memory;

import dev.noalloc.memory.internal.Checks;

/**
 * A heap for blocks of any lifetime: slabs for small sizes, over a two-level segregated fit that merges free ranges at
 * once. It takes memory by regions, up to its budget. Blocks are aligned to at least 8 bytes.
 */
public final class GeneralHeap extends Heap {
    final GeneralBlocks blocks;

    GeneralHeap(GeneralBlocks blocks) {
        super(blocks);
        this.blocks = blocks;
    }

    /** Whether any thread may use it. Never throws. */
    public boolean isShared() {
        return owner.isShared();
    }

    /**
     * Moves blocks together. Handles and views stay valid. What is held, and any block or slab larger than
     * {@code maxBytes}, stays put; a slab is at most 32 KiB. Repeated calls leave one free range a region, apart from
     * those, and empty the later regions into the earlier ones. Takes time in proportion to the blocks that it passes.
     *
     * @return the bytes moved, at most {@code maxBytes}; 0 once nothing more can move
     * @throws UnsupportedOperationException on a shared heap, where another thread may be reading any block
     */
    public long compact(long maxBytes) {
        Checks.notNegative(maxBytes, "maxBytes");
        owner.checkThread();
        if (isShared()) {
            throw new UnsupportedOperationException(
                    this + " is shared, so other threads may be using its blocks and it cannot be compacted");
        }
        return owner.claim() != null ? 0 : blocks.compactor.compact(maxBytes);
    }

    /** Gives empty regions back to the system, and returns their bytes. Slow: every thread of the JVM takes part. */
    public long trim() {
        synchronized (blocks) {
            owner.check(WRITE);
            return blocks.space.trim();
        }
    }
}
