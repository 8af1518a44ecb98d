package dev.noalloc.memory.internal.general;

/** The first stage of compaction: empties the slabs of a sparse size class into one another. */
final class SlabMerger {
    private final GeneralAllocator allocator;
    private final Slabs slabs;

    /** The blocks of the slab that is being emptied, by cell. */
    private final int[] slotByCell = new int[Long.SIZE];

    /** Where {@link #mergeBySlot} resumes. */
    int nextSlot;

    /** What the last {@link #merge} has left of its steps. */
    int stepsLeft;

    private long moved;

    SlabMerger(GeneralAllocator allocator, Slabs slabs) {
        this.allocator = allocator;
        this.slabs = slabs;
    }

    /** Returns the bytes moved. Each block that it moves, and each held slab that it passes, is a step. */
    long merge(long budget, int steps) {
        allocator.keepSlabMembers();
        moved = 0;
        stepsLeft = steps;
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            boolean going = true;
            while (going && slabs.isSparse(sizeClass)) {
                going = mergeFirstTwo(sizeClass, budget);
            }
        }
        return moved;
    }

    /** Each move goes to a slab that is held or at least as full, so this cannot go on for ever. */
    private boolean mergeFirstTwo(int sizeClass, long budget) {
        int first = slabs.firstPartial(sizeClass);
        int second = slabs.nextPartial(first);
        if (slabs.isHeld(first)) {
            while (second != Slabs.NONE && slabs.isHeld(second) && stepsLeft > 0) {
                stepsLeft--;
                second = slabs.nextPartial(second);
            }
            return second != Slabs.NONE && drain(second, first, budget);
        }
        return (slabs.isHeld(second) || slabs.usedCells(first) <= slabs.usedCells(second))
                ? drain(first, second, budget)
                : drain(second, first, budget);
    }

    /** Moves blocks until the source is empty or the target is full. Returns false if it had to stop before that. */
    private boolean drain(int source, int target, long budget) {
        long cells = 0;
        int slot = allocator.members.any(source);
        for (int left = slabs.usedCells(source); left > 0; left--, slot = allocator.members.next(slot)) {
            int cell = allocator.cell(slot);
            slotByCell[cell & 63] = slot;
            cells |= 1L << cell;
        }
        // By cell, because the order of a ring is no part of a snapshot.
        for (; cells != 0 && slabs.hasFreeCell(target); cells &= cells - 1) {
            slot = slotByCell[Long.numberOfTrailingZeros(cells)];
            if (stepsLeft == 0 || allocator.size(slot) > budget - moved) {
                return false;
            }
            stepsLeft--;
            moved += allocator.size(slot);
            allocator.moveToSlab(slot, target);
        }
        return true;
    }

    /** The moves that recordings of format version 1 hold the checksums of. It walks all slots to find each. */
    long mergeBySlot(long budget) {
        moved = 0;
        int slots = allocator.slots();
        boolean sparse = hasSparseClass();
        for (int passed = 0; sparse && passed < slots; passed++) {
            int slot = nextSlot < slots ? nextSlot : 0;
            int cell = allocator.cell(slot);
            boolean movable = cell != Slabs.NONE && slabs.isSparse(slabs.sizeClass(cell)) && !allocator.isHeld(slot);
            int target = movable ? slabs.fullerSlab(cell) : Slabs.NONE;
            if (target != Slabs.NONE && allocator.size(slot) <= budget) {
                if (allocator.size(slot) > budget - moved) {
                    break;
                }
                moved += allocator.size(slot);
                allocator.moveToSlab(slot, target);
                sparse = hasSparseClass();
                passed = -1;
            }
            nextSlot = slot + 1;
        }
        return moved;
    }

    private boolean hasSparseClass() {
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            if (slabs.isSparse(sizeClass)) {
                return true;
            }
        }
        return false;
    }
}
