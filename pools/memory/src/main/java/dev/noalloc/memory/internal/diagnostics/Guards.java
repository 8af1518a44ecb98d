package dev.noalloc.memory.internal.diagnostics;

import static dev.noalloc.memory.internal.Limits.GUARD_BYTES;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Regions;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Catches stray writes through a pinned segment or an address, the only unchecked ways into a block: with guard bytes
 * after each block, a copy of each block that has been unpinned, and poison where blocks have been.
 *
 * <p>Damage is noted and repaired wherever it is found; {@link #throwIfDamaged} then reports it once.
 */
final class Guards {
    /** How much of one block a copy or a poisoned range covers, which bounds the cost of each frame. */
    static final int MAX_WATCHED_BYTES = 16 << 20;

    private static final byte GUARD = Limits.GUARD_FILL;
    private static final byte UNINITIALIZED = (byte) 0xCD;
    private static final int MAX_FAULTS = 10;

    /** A live block that has been pinned. */
    private static final class Exposure {
        String lastPin = "";

        /** The contents as the checked methods have left them; null while pinned, or if they cannot be known. */
        @Nullable
        MemorySegment copy;

        // A checked write is announced before it happens, so the copy catches up at the next call.
        long pendingOffset;
        long pendingBytes;
    }

    private final Allocator allocator;
    private final Regions regions;
    private final PoisonedRanges poisoned;
    private final Map<Integer, Exposure> exposures = new LinkedHashMap<>();
    private final List<String> faults = new ArrayList<>();

    Guards(Allocator allocator) {
        this.allocator = allocator;
        regions = allocator.regions;
        poisoned = PoisonedRanges.of(regions);
    }

    void allocated(int slot) {
        poisoned.beforeOverwrite(allocator.position(slot), allocator.size(slot));
        fill(allocator.position(slot), allocator.requestedSize(slot), UNINITIALIZED);
        fill(guardOf(slot), GUARD_BYTES, GUARD);
    }

    /** After a resize. The caller has yet to zero what was added, so the copy takes that as a pending write. */
    void resized(int slot, long oldPosition, long oldSize) {
        poisoned.beforeOverwrite(allocator.position(slot), allocator.size(slot));
        left(slot, oldPosition, oldSize, allocator.position(slot), allocator.size(slot));
        fill(guardOf(slot), GUARD_BYTES, GUARD);
        Exposure exposure = exposures.get(slot);
        if (exposure != null && exposure.copy != null) {
            takeCopy(slot, exposure);
            writing(slot, oldSize - GUARD_BYTES, Math.max(0, allocator.size(slot) - oldSize));
        }
    }

    /** Poisons whatever part of a block's old place its new one does not cover. */
    void left(int slot, long from, long oldSize, long to, long newSize) {
        poison(slot, from, Math.min(from + oldSize, to), "moved or shrunk");
        poison(slot, Math.max(from, to + newSize), from + oldSize, "moved or shrunk");
    }

    void ended(int slot) {
        inspect(slot);
        poison(slot, allocator.position(slot), allocator.position(slot) + allocator.size(slot), "ended");
        exposures.remove(slot);
    }

    private void poison(int slot, long from, long to, String how) {
        if (from >= to) {
            return;
        }
        fill(from, to - from, PoisonedRanges.POISON);
        Exposure exposure = exposures.get(slot);
        if (exposure != null) {
            String block = allocator.describe(slot);
            long handle = allocator.handleOf(slot);
            String fault = block + " was written to through an old pin after it had " + how;
            poisoned.add(from, to - from, () -> note(fault + allocator.history(handle, "  ") + exposure.lastPin));
        }
    }

    void pinning(int slot) {
        inspect(slot);
        Exposure exposure = exposures.computeIfAbsent(slot, key -> new Exposure());
        exposure.copy = null;
        exposure.lastPin = Site.here().lines("  ", "pinned");
    }

    void unpinned(int slot) {
        inspect(slot);
        Exposure exposure = exposures.get(slot);
        if (exposure != null && !allocator.holds.isPinned(slot)) {
            exposure.lastPin = Site.here().lines("  ", "unpinned");
            // Views write without telling the heap.
            if (!allocator.collections.has(slot)) {
                takeCopy(slot, exposure);
            }
        }
    }

    private void takeCopy(int slot, Exposure exposure) {
        int bytes = (int) Math.min(allocator.requestedSize(slot), MAX_WATCHED_BYTES);
        exposure.copy = MemorySegment.ofArray(new byte[bytes]).copyFrom(contents(slot, bytes));
        exposure.pendingBytes = 0;
    }

    void writing(int slot, long offset, long bytes) {
        Exposure exposure = exposures.isEmpty() ? null : exposures.get(slot);
        if (exposure != null && exposure.copy != null) {
            catchUp(slot, exposure, exposure.copy);
            exposure.pendingOffset = offset;
            exposure.pendingBytes = Math.min(bytes, exposure.copy.byteSize() - offset);
        }
    }

    private void catchUp(int slot, Exposure exposure, MemorySegment copy) {
        if (exposure.pendingBytes > 0) {
            long offset = exposure.pendingOffset;
            MemorySegment.copy(contents(slot, copy.byteSize()), offset, copy, offset, exposure.pendingBytes);
            exposure.pendingBytes = 0;
        }
    }

    void inspect(int slot) {
        long past = PoisonedRanges.repair(regions, guardOf(slot), GUARD_BYTES, GUARD);
        if (past >= 0) {
            note(slot, "past its end, at offset " + (allocator.requestedSize(slot) + past));
        }
        Exposure exposure = exposures.get(slot);
        MemorySegment copy = exposure == null ? null : exposure.copy;
        if (exposure != null && copy != null) {
            catchUp(slot, exposure, copy);
            long changed = copy.mismatch(contents(slot, copy.byteSize()));
            if (changed >= 0) {
                note(slot, "after its unpin, at offset " + changed);
                takeCopy(slot, exposure);
            }
        }
    }

    /** Looks where a stray write is likely: at the blocks that have been pinned, and the places that they have left. */
    void inspectExposed() {
        exposures.keySet().forEach(this::inspect);
        poisoned.inspect();
    }

    void inspectAll() {
        for (int slot = 0, slots = allocator.slots(); slot < slots; slot++) {
            if (allocator.keyOf(slot) != 0) {
                inspect(slot);
            }
        }
        poisoned.inspect();
    }

    /** Before a restore, which rewrites memory at will. Guards come back with their blocks. */
    void forget() {
        inspectExposed();
        exposures.clear();
        poisoned.clear();
    }

    void throwIfDamaged() {
        if (!faults.isEmpty()) {
            String message = String.join("\n", faults);
            faults.clear();
            throw new IllegalStateException(message);
        }
    }

    private void note(int slot, String where) {
        Exposure exposure = exposures.get(slot);
        note(allocator.describe(slot) + " was written to " + where + allocator.history(allocator.handleOf(slot), "  ")
                + (exposure == null ? "" : exposure.lastPin));
    }

    private void note(String fault) {
        if (faults.size() < MAX_FAULTS) {
            faults.add(fault);
        }
    }

    private long guardOf(int slot) {
        return allocator.position(slot) + allocator.requestedSize(slot);
    }

    private MemorySegment contents(int slot, long bytes) {
        long position = allocator.position(slot);
        return regions.segment(position).asSlice(Regions.offset(position), bytes);
    }

    private void fill(long position, long bytes, byte value) {
        Bytes.fill(regions.segment(position), Regions.offset(position), bytes, value);
    }
}
