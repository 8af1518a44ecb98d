package dev.noalloc.memory;

import dev.noalloc.memory.internal.Checks;
import java.util.Objects;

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
        return owner.claim() != null ? 0 : Events.compact(blocks, maxBytes);
    }

    /** Finds the blocks that keep free memory apart. Allocates, and takes O(n log n) in the live blocks. */
    public Blame blame() {
        synchronized (blocks) {
            owner.checkThread();
            return new Blame(blocks);
        }
    }

    /**
     * Passes, in O(regions) and without allocating, if the heap is within the limit.
     *
     * @throws IllegalStateException if not, with the figures and the top of the {@link #blame}
     */
    public void check(FragmentationLimit limit) {
        synchronized (blocks) {
            owner.checkThread();
            limit.check(blocks);
        }
    }

    /**
     * Has each {@link MemoryManager#endFrame} that finds the heap over the limit call the listener, in place of any
     * earlier one. Looking takes O(regions) and allocates nothing. For the manager's thread, also if the heap is shared.
     */
    public void watch(FragmentationLimit limit, FragmentationLimit.Listener listener) {
        blocks.manager.owner.checkThread();
        blocks.manager.monitor.watch(
                this, Objects.requireNonNull(limit, "limit"), Objects.requireNonNull(listener, "listener"));
    }

    /** Undoes {@link #watch}, if the heap is watched. */
    public void unwatch() {
        blocks.manager.owner.checkThread();
        blocks.manager.monitor.unwatch(this);
    }

    /** Gives empty regions back to the system, and returns their bytes. Slow: every thread of the JVM takes part. */
    public long trim() {
        synchronized (blocks) {
            owner.check(WRITE);
            return blocks.space.trim();
        }
    }
}
