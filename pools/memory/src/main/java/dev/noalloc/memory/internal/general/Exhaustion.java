package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.block.Inspection;
import dev.noalloc.memory.internal.block.RangeSpace;

/** Says why a general heap has refused a request, and what would help. */
final class Exhaustion {
    private Exhaustion() {}

    static HeapExhaustedException explain(GeneralAllocator heap, long bytes, long alignment) {
        HeapFigures stats = Inspection.stats(heap, new HeapFigures());
        long free = stats.freeBytes + stats.slabFreeBytes + heap.space.untakenBytes();
        long largest = Math.max(stats.largestFreeRangeBytes, heap.space.untakenBytes() + heap.space.emptyBytes());
        boolean fragmented = bytes <= free && RangeSpace.round(bytes) <= free;
        String asked = format(bytes) + " asked" + (bytes <= largest ? " at alignment " + alignment : "");
        String message = fragmented
                ? heap + " is fragmented: " + asked + ", " + format(free) + " free, largest range " + format(largest)
                        + "; " + remedy(heap, bytes, stats.slabFreeBytes) + new BlameAnalysis(heap).summary()
                : heap + " is full: " + asked + ", " + format(free) + " free of " + format(heap.space.budgetBytes)
                        + "; free some blocks or raise its budget";
        return new HeapExhaustedException(message, fragmented);
    }

    /** What would help a request that fails although the free bytes would suffice. */
    private static String remedy(GeneralAllocator heap, long bytes, long slabFreeBytes) {
        if (RangeSpace.round(bytes) > heap.space.largestAfterCompaction(slabFreeBytes)) {
            return "a block cannot span regions, so preallocate the heap as one region, or raise its budget";
        }
        if (heap.owner.isShared()) {
            return "a shared heap cannot be compacted, so free some blocks or raise its budget";
        }
        return (heap.holds.any() ? "end its pins and jobs and then " : "") + "compact it or raise its budget";
    }
}
