package dev.noalloc.memory.internal.relocation;

import dev.noalloc.memory.internal.StackAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The blocks and pins of one version of an asset. */
final class RelocatableGroup implements StackAccess.Group {
    /** The end that its blocks go to as they are made. */
    final int end;

    final String purpose;

    /** The live ones, oldest first. */
    final List<RelocatableBlock> blocks = new ArrayList<>(2);

    private final RelocatableBlocks stack;

    /** Each block that it has pinned at some time. */
    private final List<RelocatableBlock> pinned = new ArrayList<>();

    private boolean sealed;

    RelocatableGroup(RelocatableBlocks stack, int end, String purpose) {
        this.stack = stack;
        this.end = end;
        this.purpose = purpose;
    }

    @Override
    public void seal() {
        sealed = true;
    }

    boolean isSealed() {
        return sealed;
    }

    void pinned(RelocatableBlock block) {
        if (pinned.isEmpty() || pinned.getLast() != block) {
            pinned.add(block);
        }
    }

    @Override
    public void reserveAt(int at, String why) {
        for (RelocatableBlock block : blocks) {
            if (block.rooms[at] == null) {
                Room room = new Room(block);
                if (!stack.rooms(at).add(room, block.size(), block.alignment())) {
                    throw stack.exhausted(at, why, block.size(), block.alignment());
                }
                block.rooms[at] = room;
            }
        }
    }

    @Override
    public boolean isHeldByUser() {
        return blocks.stream().anyMatch(RelocatableBlock::isHeldByUser);
    }

    @Override
    public void checkLeave(int at, String action) {
        for (RelocatableBlock block : blocks) {
            if (block.home == at && block.isHeldByUser()) {
                stack.low.checkNotHeld(block.slot, action);
            }
        }
    }

    @Override
    public void leave(int at) {
        for (RelocatableBlock block : blocks.reversed()) {
            if (block.home == at && block.isHeld()) {
                stack.rooms(at).markOutOfOrder();
                continue;
            }
            if (block.home == at) {
                Room other = block.rooms[1 - at];
                block.moveTo(Objects.requireNonNull(other).position);
                block.home = 1 - at;
            }
            stack.rooms(at).removeRoomOf(block);
        }
    }

    @Override
    public void checkFree(Set<StackAccess.Group> ending, String action) {
        for (RelocatableBlock block : blocks) {
            if (block.isHeld() && (block.isHeldByUser() || !ending.containsAll(block.pinners))) {
                stack.low.checkNotHeld(block.slot, action);
            }
        }
    }

    @Override
    public void free() {
        sealed = true;
        pinned.forEach(block -> block.undoPinsOf(this));
        pinned.clear();
        blocks.forEach(RelocatableBlock::undoAllPins);
        try {
            checkNoJob();
        } catch (RuntimeException e) {
            stack.freeLater(this);
            throw e;
        }
        while (!blocks.isEmpty()) {
            int slot = blocks.getLast().slot;
            stack.low.untrack(slot);
            stack.release(slot);
        }
    }

    private void checkNoJob() {
        stack.low.owner.check(true);
        for (RelocatableBlock block : blocks) {
            stack.low.checkNotHeld(block.slot, "free the blocks of " + purpose);
        }
    }
}
