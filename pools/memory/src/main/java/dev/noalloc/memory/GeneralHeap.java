package dev.noalloc.memory;

import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.general.BlameAnalysis;
import dev.noalloc.memory.internal.general.GeneralAllocator;
import dev.noalloc.memory.internal.general.GeneralHeapCodec;
import dev.noalloc.memory.internal.general.HeapAdvisor;
import dev.noalloc.memory.internal.state.HeapCodec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A heap for blocks of any lifetime: slabs for small sizes, over a two-level segregated fit that merges free ranges at
 * once. It takes memory by regions, up to its budget. Blocks are aligned to at least 8 bytes.
 */
public final class GeneralHeap extends Heap {
    final GeneralAllocator allocator;
    private final MemoryManager manager;

    GeneralHeap(MemoryManager manager, GeneralAllocator allocator) {
        super(allocator);
        this.manager = manager;
        this.allocator = allocator;
    }

    @Override
    @Nullable
    HeapCodec newCodec() {
        return isShared() ? null : new GeneralHeapCodec(allocator);
    }

    /** Whether any thread may use it. Never throws. */
    public boolean isShared() {
        return owner.isShared();
    }

    /**
     * Moves blocks together. Handles and views stay valid. What is held, and any block or slab larger than
     * {@code maxBytes}, stays put; a slab is at most 32 KiB. Repeated calls leave one free range a region, apart from
     * those, and empty the later regions into the earlier ones.
     *
     * <p>It takes time in proportion to the blocks that it moves and the holes that have changed, and O(1) if nothing has.
     * A heap's first compaction of any kind also walks its blocks once, and takes 8 bytes of Java heap for each.
     *
     * @return the bytes moved, at most {@code maxBytes}; 0 once nothing more can move
     * @throws UnsupportedOperationException on a shared heap, where another thread may be reading any block
     */
    public long compact(long maxBytes) {
        Checks.notNegative(maxBytes, "maxBytes");
        long moved = mayMove() ? allocator.compactor.compact(maxBytes) : 0;
        allocator.keepAlive();
        return moved;
    }

    /**
     * As {@link #compact}, with a strict limit on work: it looks at no more than {@code maxSteps} blocks and slabs, and
     * the next call goes on from there. It moves nothing from one region to another.
     *
     * @return the bytes moved; 0 does not mean that nothing more can move
     */
    public long compactStep(long maxBytes, int maxSteps) {
        Checks.notNegative(maxBytes, "maxBytes");
        Checks.notNegative(maxSteps, "maxSteps");
        long moved = mayMove() ? allocator.compactor.compactStep(maxBytes, maxSteps) : 0;
        allocator.keepAlive();
        return moved;
    }

    /**
     * Compacts just enough for one request, in O(blocks) and the bytes moved. It joins the adjacent holes that have the
     * least between them, and only if that is not enough goes on as {@link #compact} does.
     *
     * @return whether there is room for the request now; if all free bytes together are too few, nothing has moved
     * @throws UnsupportedOperationException on a shared heap
     */
    public boolean compactToFit(long bytes, long alignment) {
        owner.check(WRITE);
        mayMove();
        Checks.request(bytes, alignment, MAX_ALIGNMENT);
        boolean fits = bytes <= MAX_BYTES && allocator.compactToFit(bytes + allocator.guardBytes, alignment);
        allocator.keepAlive();
        return fits;
    }

    /** False while a job claims the whole heap. */
    private boolean mayMove() {
        owner.checkThread();
        if (isShared()) {
            throw new UnsupportedOperationException(
                    this + " is shared, so other threads may be using its blocks and it cannot be compacted");
        }
        return owner.claim() == null;
    }

    /** Finds the blocks that keep free memory apart. Allocates, and takes O(n log n) in the live blocks. */
    public Blame blame() {
        synchronized (allocator) {
            owner.checkThread();
            BlameAnalysis analysis = new BlameAnalysis(allocator);
            List<Blame.Culprit> culprits = analysis.culprits();
            return new Blame(culprits, analysis.walls(), HeapAdvisor.advise(allocator, culprits));
        }
    }

    /**
     * Passes, in O(regions) and without allocating, if the heap is within the limit.
     *
     * @throws IllegalStateException if not, with the figures and the top of the {@link #blame}
     */
    public void check(FragmentationLimit limit) {
        synchronized (allocator) {
            owner.checkThread();
            limit.check(allocator);
        }
    }

    /**
     * Has each {@link MemoryManager#endFrame} that finds the heap over the limit call the listener, in place of any
     * earlier one. Looking takes O(regions) and allocates nothing. For the manager's thread, also if the heap is shared.
     */
    public void watch(FragmentationLimit limit, FragmentationLimit.Listener listener) {
        manager.owner.checkThread();
        manager.observers.watch(
                this, Objects.requireNonNull(limit, "limit"), Objects.requireNonNull(listener, "listener"));
    }

    /** Undoes {@link #watch}, if the heap is watched. */
    public void unwatch() {
        manager.owner.checkThread();
        manager.observers.unwatch(this);
    }

    /**
     * Ends every block and collection, in O(slots used so far), as at the end of a level or of the program. Their handles
     * and views go stale, and the heap keeps its regions.
     *
     * @throws IllegalStateException with nothing changed, if a pin or a job holds any of them
     */
    public void freeAll() {
        synchronized (allocator) {
            allocator.freeAll();
        }
    }

    /** Gives empty regions back to the system, and returns their bytes. Slow: every thread of the JVM takes part. */
    public long trim() {
        synchronized (allocator) {
            owner.check(WRITE);
            return allocator.space.trim();
        }
    }
}
