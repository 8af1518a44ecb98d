package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.range.internal.Tlsf.NONE;

import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.jfr.Jfr;
import dev.noalloc.memory.internal.jfr.TimedCompaction;
import dev.noalloc.memory.range.internal.Slider;
import dev.noalloc.memory.range.internal.Tlsf;
import org.jspecify.annotations.Nullable;

/**
 * Compacts a general heap in three stages: merge sparse slabs, slide ranges down within each region, then drain the
 * last regions into the ends of the first so that whole regions come free.
 */
public final class Compactor extends Slider {
    private static final long FIRST_FIT_STEP_BYTES = 64 << 10;

    private final GeneralAllocator allocator;
    private final RangeSpace space;
    private final Tlsf ranges;
    private final Slabs slabs;

    final SlabMerger merger;

    Compactor(GeneralAllocator allocator, RangeSpace space, Slabs slabs) {
        super(space.ranges);
        this.allocator = allocator;
        this.space = space;
        this.ranges = space.ranges;
        this.slabs = slabs;
        merger = new SlabMerger(allocator, slabs);
    }

    public long compact(long maxBytes) {
        TimedCompaction event = Jfr.beginCompaction();
        long moved = space.ranges.policy.mergesSlabsByClass()
                ? merger.merge(maxBytes, Integer.MAX_VALUE)
                : merger.mergeBySlot(maxBytes);
        moved += slide(maxBytes - moved, maxBytes);
        if (!hasWork(maxBytes)) {
            moved += drainRegions(maxBytes - moved);
        }
        return report(event, maxBytes, moved);
    }

    /** It does not drain regions, since knowing that nothing can slide first would take more than a step. */
    public long compactStep(long maxBytes, int maxSteps) {
        TimedCompaction event = Jfr.beginCompaction();
        long moved = merger.merge(maxBytes, maxSteps);
        moved += slideWithin(maxBytes - moved, maxBytes, merger.stepsLeft);
        return report(event, maxBytes, moved);
    }

    private long report(@Nullable TimedCompaction event, long maxBytes, long moved) {
        if (event != null) {
            event.finish(allocator.name, maxBytes, moved);
        }
        return moved;
    }

    /** Returns whether a range of that size can be had afterwards. */
    public boolean compactToFit(long bytes, long alignment) {
        if (bytes > space.untakenBytes() + ranges.freeBytes() + slabs.freeBytes()) {
            return false;
        }
        long size = RangeSpace.round(bytes);
        if (!space.hasRoom(size, alignment)) {
            joinCheapestHoles(size + alignment - RangeSpace.GRANULE, size, alignment);
        }
        for (long step = FIRST_FIT_STEP_BYTES; !space.hasRoom(size, alignment); ) {
            if (compact(step) == 0 && step >= space.budgetBytes) {
                return space.hasRoom(size, alignment);
            }
            step = Math.min(2 * step, Math.max(step, space.budgetBytes));
        }
        return true;
    }

    /** Finds the adjacent holes that add up to {@code neededBytes} with the least between them, and slides that down. */
    private void joinCheapestHoles(long neededBytes, long size, long alignment) {
        int cheapest = NONE;
        long leastBytes = Long.MAX_VALUE;
        for (int region = 0; region < space.regionLimit(); region++) {
            int span = space.span(region);
            int low = ranges.above(span);
            long freeBytes = 0;
            for (int high = low; high != span; high = ranges.above(high)) {
                if (ranges.isFree(high)) {
                    freeBytes += ranges.extent(high);
                } else if (isHeld(high)) {
                    low = ranges.above(high);
                    freeBytes = 0;
                }
                for (; freeBytes >= neededBytes; low = ranges.above(low)) {
                    if (ranges.isFree(low)) {
                        long usedBytes = ranges.end(high) - ranges.start(low) - freeBytes;
                        if (usedBytes < leastBytes) {
                            leastBytes = usedBytes;
                            cheapest = ranges.above(low);
                        }
                        freeBytes -= ranges.extent(low);
                    }
                }
            }
        }
        for (int range = cheapest; range != NONE && trySlide(range) && !space.hasRoom(size, alignment); ) {
            int above = ranges.above(range);
            range = ranges.isFree(above) ? ranges.above(above) : NONE;
        }
    }

    /** Moves the highest ranges of a region to the free end of another, which opens no hole in either. */
    private long drainRegions(long budget) {
        long moved = 0;
        for (int region = space.regionLimit() - 1; region > 0; region--) {
            for (int range = lastUsed(region); range != NONE; range = lastUsed(region)) {
                long cost = cost(range);
                if (isHeld(range) || cost > budget - moved || !moveBelow(region, range)) {
                    break;
                }
                moved += cost;
            }
        }
        return moved;
    }

    private int lastUsed(int region) {
        if (space.span(region) == NONE || space.isEmpty(region)) {
            return NONE;
        }
        int tail = space.tail(region);
        return ranges.below(tail != NONE ? tail : space.span(region));
    }

    private boolean moveBelow(int region, int range) {
        long bytes = ranges.bytes(range);
        long alignment = ranges.alignment(range);
        int user = ranges.user(range);
        for (int target = 0; target < region; target++) {
            int tail = space.tail(target);
            if (tail != NONE && ranges.fits(tail, bytes, alignment)) {
                if (space.take(tail, bytes, alignment, user) == NONE) {
                    return false;
                }
                move(range, ranges.offset(range), ranges.offset(tail));
                allocator.replaceRange(user, range, tail);
                return true;
            }
        }
        return false;
    }

    @Override
    protected boolean isHeld(int range) {
        int user = ranges.user(range);
        return Slabs.isSlab(user) ? slabs.isHeld(Slabs.ofUser(user)) : allocator.isHeld(user);
    }

    @Override
    protected long cost(int range) {
        int user = ranges.user(range);
        return Slabs.isSlab(user) ? ranges.bytes(range) : allocator.size(user);
    }

    @Override
    protected void move(int range, long from, long to) {
        allocator.regions.copy(from, to, cost(range));
        int user = ranges.user(range);
        if (Slabs.isSlab(user)) {
            slabs.moved(Slabs.ofUser(user), to);
        } else {
            allocator.collections.moved(user, to);
            if (allocator.diagnostics != null) {
                allocator.diagnostics.moved(user, from, to);
            }
        }
    }

    @Override
    protected int nextSpan(int sentinel) {
        int region = sentinel == NONE ? -1 : Regions.region(ranges.start(sentinel));
        do {
            region = (region + 1) % space.regionLimit();
        } while (space.span(region) == NONE);
        return space.span(region);
    }
}
