package dev.noalloc.memory.internal.relocation;

import dev.noalloc.memory.internal.StackAccess;
import dev.noalloc.memory.internal.bump.StackAllocator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block of a {@link RelocatableGroup}: its room at each end, and whose pins are on it. */
final class RelocatableBlock {
    final RelocatableGroup group;
    final int slot;

    /** By end. */
    final @Nullable Room[] rooms = new Room[StackAccess.ENDS];

    /** A group for each pin that a loader has left. The other pins are the user's. */
    final List<RelocatableGroup> pinners = new ArrayList<>();

    /** The end at which its bytes lie. */
    int home;

    private final StackAllocator low;

    /** How many pins it had when they last changed. */
    private int pins;

    RelocatableBlock(StackAllocator low, RelocatableGroup group, int slot) {
        this.low = low;
        this.group = group;
        this.slot = slot;
        home = group.end;
    }

    long size() {
        return low.size(slot);
    }

    long alignment() {
        return low.alignment(slot);
    }

    boolean liesIn(Room room) {
        return rooms[home] == room;
    }

    boolean isHeld() {
        return low.isHeld(slot);
    }

    /** Whether a job holds it, or a pin that no loader left. */
    boolean isHeldByUser() {
        return pins > pinners.size() || isHeldByJob();
    }

    boolean isHeldByJob() {
        return low.holds.isHeldByJob(slot);
    }

    /** Notes a new pin, or the end of one, while the code of {@code running} runs. */
    void holdChanged(@Nullable RelocatableGroup running) {
        int before = pins;
        pins = low.holds.pins(slot);
        if (pins > before && running != null && !running.isSealed()) {
            running.pinned(this);
            pinners.add(running);
        } else if (pins < before && !pinners.remove(running) && pinners.size() > pins) {
            pinners.removeLast();
        }
    }

    void undoPinsOf(RelocatableGroup pinner) {
        while (pinners.remove(pinner)) {
            pins--;
            low.unhold(slot, true);
        }
    }

    void undoAllPins() {
        while (pins > 0) {
            low.unhold(slot, true);
        }
    }

    /** Copies its bytes to a new place, if that is another. */
    void moveTo(long position) {
        long from = low.position(slot);
        if (position != from) {
            low.regions.copy(from, position, size());
            low.table(slot).setPosition(low.row(slot), position);
            low.collections.moved(slot, position);
            if (low.diagnostics != null) {
                low.diagnostics.moved(slot, from, position);
            }
        }
    }
}
