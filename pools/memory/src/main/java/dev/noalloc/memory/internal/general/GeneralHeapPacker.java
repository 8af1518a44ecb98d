package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.internal.block.Allocator.NO_SLOT;

import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.state.HeapCodec.Resizer;
import dev.noalloc.memory.range.internal.Tlsf;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Gives the blocks of a saved general heap places in a new one. If none has grown, they fit in any larger budget. */
record GeneralHeapPacker(GeneralAllocator source, GeneralAllocator target, Resizer resizer) {
    /** Returns false if they do not fit. */
    boolean pack() {
        long budgetBytes = target.space.budgetBytes;
        long bytes = 0;
        for (int slot = source.nextLive(0); slot != NO_SLOT; slot = source.nextLive(slot + 1)) {
            bytes += Math.min(resizer.bytes(slot), budgetBytes + 1);
            if (bytes > budgetBytes) {
                return false;
            }
        }
        // In one region, no room is lost at the end of another.
        return packBySlot(target.preallocated || bytes > budgetBytes / 2)
                || packByAddress(true)
                || packByAddress(false);
    }

    /** As if the program allocated them, so small blocks get slabs. That may waste room, on padding and on free cells. */
    private boolean packBySlot(boolean inOneRegion) {
        start(inOneRegion);
        return liveSlots(source)
                .allMatch(slot -> target.placeAt(
                        slot, resizer.bytes(slot), resizer.alignment(slot), source.collections.has(slot)));
    }

    /**
     * Each block gets a range of its own, in the saved order, so none lies higher in its region than it did. Joining several
     * regions into one may add padding between them. Keeping them cannot.
     */
    private boolean packByAddress(boolean inOneRegion) {
        start(inOneRegion);
        int[] slots = liveSlots(source)
                .boxed()
                .sorted(Comparator.comparingLong(source::position))
                .mapToInt(Integer::intValue)
                .toArray();
        int lastRegion = -1;
        for (int slot : slots) {
            int region = Regions.region(source.position(slot));
            if (!inOneRegion && region != lastRegion && !target.space.tryAddRegion(source.regions.bytes(region))) {
                return false;
            }
            lastRegion = region;
            long bytes = resizer.bytes(slot);
            int range = target.space.allocate(bytes, resizer.alignment(slot), slot);
            if (range == Tlsf.NONE) {
                return false;
            }
            target.adoptRange(slot, range, bytes);
        }
        if (target.preallocated) {
            target.reserveMemory();
        }
        return true;
    }

    /** Undoes an earlier attempt. */
    private void start(boolean inOneRegion) {
        IntStream.of(liveSlots(target).toArray()).forEach(target::release);
        target.handles.copyDead(source.handles);
        target.space.trim();
        if (inOneRegion) {
            target.reserveMemory();
        }
    }

    private static IntStream liveSlots(GeneralAllocator heap) {
        return IntStream.iterate(heap.nextLive(0), slot -> slot != NO_SLOT, slot -> heap.nextLive(slot + 1));
    }
}
