package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import java.util.ArrayList;
import java.util.List;

/** Measures, lists and verifies a heap of any kind. The caller has checked the thread, and has the lock. */
final class Inspection {
    private Inspection() {}

    static HeapStats stats(Blocks blocks, HeapStats stats) {
        stats.reset(blocks.name);
        stats.reservedBytes = blocks.regions.reservedBytes();
        blocks.measure(stats);
        if (blocks.diagnostics != null) {
            blocks.diagnostics.leaveOutGuards(stats);
        }
        stats.bookkeepingBytes += blocks.regions.bookkeepingBytes()
                + blocks.holds.bookkeepingBytes()
                + blocks.labels.bookkeepingBytes()
                + blocks.headers.bookkeepingBytes();
        return stats;
    }

    static List<Extent> walk(Blocks blocks) {
        List<Extent> extents = new ArrayList<>();
        blocks.listStructure(extents);
        for (int slot = 0, slots = blocks.slots(); slot < slots; slot++) {
            long handle = blocks.handleOf(slot);
            if (handle != 0) {
                extents.add(Extent.at(Extent.Kind.BLOCK, blocks.position(slot), blocks.askedSize(slot), handle));
            }
        }
        extents.sort(Extent.BY_ADDRESS);
        return extents;
    }

    static void verify(Blocks blocks) {
        try {
            blocks.verifyPlacement();
            blocks.labels.verify(blocks);
            blocks.headers.verify(blocks);
            blocks.holds.verify(blocks);
            for (int slot = 0, slots = blocks.slots(); slot < slots; slot++) {
                if (blocks.keyOf(slot) != 0) {
                    long position = blocks.position(slot);
                    long limit = blocks.regions.segment(position).byteSize();
                    invariant(Regions.offset(position) + blocks.size(slot) <= limit, "a block leaves its region", slot);
                    invariant(position % blocks.alignment(slot) == 0, "a block is not aligned", slot);
                }
            }
        } catch (IllegalStateException e) {
            throw new IllegalStateException(blocks + " is damaged: " + e.getMessage(), e);
        }
        if (blocks.diagnostics != null) {
            blocks.diagnostics.inspectAll();
            blocks.diagnostics.throwIfDamaged();
        }
    }
}
