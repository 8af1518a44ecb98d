package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.internal.HeapFigures;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures, lists and verifies a heap of any kind. Except in {@link #sample}, the caller has checked the thread, and has
 * the lock.
 */
public final class Inspection {
    /** A sample fails only if it looks up a new row in a table that was replaced at that instant. */
    private static final int SAMPLE_ATTEMPTS = 8;

    private Inspection() {}

    public static HeapFigures stats(Allocator allocator, HeapFigures stats) {
        measure(allocator, stats, true);
        allocator.refine(stats);
        stats.bookkeepingBytes += allocator.regions.bookkeepingBytes()
                + allocator.holds.bookkeepingBytes()
                + allocator.tags.bookkeepingBytes()
                + allocator.collections.bookkeepingBytes();
        return stats;
    }

    /**
     * Reads the figures from any thread, with no lock, so that the owner pays nothing for being watched. The owner may be
     * part way through a call, so each figure is forced into its range.
     */
    public static HeapFigures sample(Allocator allocator, HeapFigures stats, boolean countBlocks) {
        for (int attempt = 0; attempt < SAMPLE_ATTEMPTS; attempt++) {
            // Without the fence, a loop that polls could read each field once and for all.
            VarHandle.acquireFence();
            try {
                measure(allocator, stats, countBlocks);
                break;
            } catch (IndexOutOfBoundsException tableHasJustGrown) {
                Thread.onSpinWait();
            }
        }
        long most = allocator.owner.isClosed() ? 0 : Long.MAX_VALUE;
        stats.liveBlocks = Math.clamp(stats.liveBlocks, 0, most);
        stats.liveBytes = Math.clamp(stats.liveBytes, 0, most);
        stats.slabFreeBytes = Math.clamp(stats.slabFreeBytes, 0, most);
        stats.holes = Math.clamp(stats.holes, 0, most);
        stats.freeBytes = Math.clamp(stats.freeBytes, 0, Math.min(most, stats.budgetBytes));
        stats.holeBytes = Math.clamp(stats.holeBytes, 0, stats.freeBytes);
        stats.largestFreeRangeBytes = Math.clamp(stats.largestFreeRangeBytes, 0, stats.freeBytes);
        return stats;
    }

    private static void measure(Allocator allocator, HeapFigures stats, boolean countBlocks) {
        stats.reset(allocator.name);
        stats.reservedBytes = allocator.regions.reservedBytes();
        stats.refusals = allocator.refusals;
        allocator.measure(stats);
        if (countBlocks) {
            allocator.countBlocks(stats);
        }
        if (allocator.diagnostics != null) {
            allocator.diagnostics.leaveOutGuards(stats);
        }
    }

    public static List<Extent> walk(Allocator allocator) {
        List<Extent> extents = new ArrayList<>();
        allocator.listStructure(extents);
        for (int slot = 0, slots = allocator.slots(); slot < slots; slot++) {
            long handle = allocator.handleOf(slot);
            if (handle != 0) {
                extents.add(
                        Extents.at(Extent.Kind.BLOCK, allocator.position(slot), allocator.requestedSize(slot), handle));
            }
        }
        extents.sort(Extents.BY_ADDRESS);
        return extents;
    }

    public static void verify(Allocator allocator) {
        try {
            allocator.verifyPlacement();
            allocator.tags.verify(allocator);
            allocator.collections.verify(allocator);
            allocator.holds.verify(allocator);
            for (int slot = 0, slots = allocator.slots(); slot < slots; slot++) {
                if (allocator.keyOf(slot) != 0) {
                    long position = allocator.position(slot);
                    long limit = allocator.regions.segment(position).byteSize();
                    invariant(
                            Regions.offset(position) + allocator.size(slot) <= limit,
                            "a block leaves its region",
                            slot);
                    invariant(position % allocator.alignment(slot) == 0, "a block is not aligned", slot);
                }
            }
            allocator.lastBlock.verify(allocator);
        } catch (IllegalStateException e) {
            throw new IllegalStateException(allocator + " is damaged: " + e.getMessage(), e);
        }
        if (allocator.diagnostics != null) {
            allocator.diagnostics.inspectAll();
            allocator.diagnostics.throwIfDamaged();
        }
    }
}
