package dev.noalloc.memory.internal.relocation;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.format;
import static java.util.Objects.requireNonNull;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.StackAccess;
import dev.noalloc.memory.internal.bump.BumpTable;
import dev.noalloc.memory.internal.bump.Relocator;
import dev.noalloc.memory.internal.bump.StackAllocator;
import dev.noalloc.memory.range.internal.HandleTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a stack that can move and keep their handles.
 *
 * <p>Such a block is a row of the low end's second table, whose rows are reused in any order. Its bytes lie in a
 * {@link Room} of one end, and it may have a room at the other end too.
 */
public final class RelocatableBlocks implements StackAccess, Relocator {
    /** About what a room and its share of a block and a group take of the Java heap. */
    private static final int BYTES_PER_ROOM = 200;

    final StackAllocator low;

    private final BumpTable table;

    /** By end. */
    private final Rooms[] rooms;

    /** Groups that could not be freed, because a job held one of their blocks. */
    private final List<RelocatableGroup> unfreed = new ArrayList<>();

    /** By row. */
    private @Nullable RelocatableBlock[] blocks = {};

    /** The head of the list of dead rows. */
    private int firstDead;

    private boolean acquired;
    private @Nullable RelocatableGroup running;

    private RelocatableBlocks(StackAllocator low) {
        this.low = low;
        table = low.tables[1];
        rooms = new Rooms[] {new Rooms(low), new Rooms(low.opposite)};
    }

    /** Those of the stack that has this end. The first call makes them. */
    public static RelocatableBlocks of(StackAllocator end) {
        if (end.relocator instanceof RelocatableBlocks known) {
            return known;
        }
        RelocatableBlocks blocks = new RelocatableBlocks(end.downward ? end.opposite : end);
        end.relocator = blocks;
        end.opposite.relocator = blocks;
        return blocks;
    }

    @Override
    public boolean tryAcquire() {
        if (acquired) {
            return false;
        }
        acquired = true;
        return true;
    }

    @Override
    public void releaseStack() {
        acquired = false;
    }

    @Override
    public int fence(int number) {
        StackAllocator end = end(number);
        int row = end.take(BumpTable.FREED, 0, 1);
        if (row == BumpTable.NONE) {
            throw end.outOfRows();
        }
        end.table.setFence(row);
        return row;
    }

    @Override
    public Group newGroup(int end, String purpose) {
        return new RelocatableGroup(this, end, purpose);
    }

    @Override
    public void enter(@Nullable Group group) {
        running = (RelocatableGroup) group;
    }

    @Override
    public boolean isRedirecting() {
        return running != null && !running.isSealed();
    }

    @Override
    public long place(StackAllocator asked, long bytes, long alignment) {
        if (asked.downward) {
            throw new IllegalStateException(
                    asked + " takes no blocks of its own during a load; allocate from the context's heap()");
        }
        RelocatableGroup group = requireNonNull(running);
        int row = firstDead != BumpTable.NONE ? firstDead : table.nextRow();
        if (row == BumpTable.NONE) {
            return 0;
        }
        if (row >= blocks.length) {
            blocks = Arrays.copyOf(blocks, table.capacity());
        }
        RelocatableBlock block = new RelocatableBlock(low, group, low.slot(1, row));
        Room room = new Room(block);
        group.blocks.add(block);
        if (!rooms(group.end).add(room, bytes, alignment)) {
            group.blocks.removeLast();
            return 0;
        }
        if (row == firstDead) {
            firstDead = table.nextFree(row);
            table.refill(row, room.position, bytes, alignment, 0);
        } else {
            table.push(row, BumpTable.BLOCK, room.position, bytes, alignment, 0);
        }
        block.rooms[group.end] = room;
        blocks[row] = block;
        low.countLive(bytes);
        return low.key(block.slot);
    }

    @Override
    public boolean isTop(int slot) {
        RelocatableBlock block = block(slot);
        return !block.group.isSealed() && rooms(block.home).isNewest(block);
    }

    @Override
    public boolean resizeTop(int slot, long bytes) {
        RelocatableBlock block = block(slot);
        Room room = requireNonNull(block.rooms[block.home]);
        if (!rooms(block.home).resize(room, bytes, block.alignment())) {
            return bytes <= block.size();
        }
        if (room.position != low.position(slot)) {
            low.regions.copy(low.position(slot), room.position, Math.min(block.size(), bytes));
            table.setPosition(low.row(slot), room.position);
        }
        return true;
    }

    /** A sealed block can be freed at any time, as by an {@code unload}; its room comes back with its scope. */
    @Override
    public void checkFree(int slot) {
        if (!block(slot).group.isSealed() && !isTop(slot)) {
            throw new IllegalStateException("cannot free " + low.describe(slot)
                    + ": it is not the top block; take a loader's scratch from the context's temp()");
        }
    }

    @Override
    public void release(int slot) {
        RelocatableBlock block = block(slot);
        if (isTop(slot)) {
            rooms(block.home).giveBack(requireNonNull(block.rooms[block.home]));
        }
        for (int end = 0; end < ENDS; end++) {
            rooms(end).removeRoomOf(block);
        }
        block.group.blocks.remove(block.group.blocks.lastIndexOf(block));
        recycle(low.row(slot));
    }

    private void recycle(int row) {
        low.lastBlock.forget();
        blocks[row] = null;
        low.countLive(-table.size(row));
        table.untrack(row);
        table.setKind(row, BumpTable.FREED);
        if (table.generation(row) != HandleTable.MAX_GENERATION) {
            table.setNextFree(row, firstDead);
            firstDead = row;
        }
    }

    @Override
    public void holdChanged(int slot) {
        block(slot).holdChanged(running);
    }

    void freeLater(RelocatableGroup group) {
        unfreed.add(group);
    }

    @Override
    public void checkRewind(int number, int fence, String action) {
        checkNoJobHasTheStack();
        end(number).checkNotHeldAbove(0, fence, action);
        for (RelocatableGroup group : unfreed) {
            group.checkFree(Set.of(), action);
        }
    }

    private void checkNoJobHasTheStack() {
        low.owner.check(true);
        low.opposite.owner.check(true);
    }

    @Override
    public void rewind(int number, int fence) {
        checkRewind(number, fence, "rewind");
        end(number).pop(fence);
        // The pop has brought back an old top, which may cross the other end's until this end has settled.
        settleFrom(number);
    }

    @Override
    public void settle() {
        checkNoJobHasTheStack();
        settleFrom(0);
    }

    private void settleFrom(int first) {
        for (int i = unfreed.size() - 1; i >= 0; i--) {
            if (unfreed.get(i).blocks.stream().noneMatch(RelocatableBlock::isHeldByJob)) {
                unfreed.remove(i).free();
                markOutOfOrder();
            }
        }
        rooms(first).settle();
        rooms(1 - first).settle();
    }

    @Override
    public void compact() {
        markOutOfOrder();
        settle();
    }

    private void markOutOfOrder() {
        rooms(0).markOutOfOrder();
        rooms(1).markOutOfOrder();
    }

    @Override
    public void checkNoneAbove(StackAllocator end, int row) {
        for (int above = end.table.last; acquired && above != row; above = end.table.below(above)) {
            if (end.table.kind(above) == BumpTable.FREED) {
                throw new IllegalStateException(
                        "cannot rewind " + end + ": assets lie above the mark; close their scope first");
            }
        }
    }

    @Override
    public HeapExhaustedException exhausted(long bytes, long alignment) {
        RelocatableGroup group = requireNonNull(running);
        return exhausted(group.end, group.purpose, bytes, alignment);
    }

    HeapExhaustedException exhausted(int number, String purpose, long bytes, long alignment) {
        StackAllocator end = end(number);
        if (end.table.nextRow() == BumpTable.NONE
                || (firstDead == BumpTable.NONE && table.nextRow() == BumpTable.NONE)) {
            return low.outOfRows();
        }
        String remedy = bytes > low.capacityBytes
                ? "that is more than the whole stack, so raise its capacity"
                : "close a scope or raise its capacity";
        long holeBytes = rooms(0).holeBytes() + rooms(1).holeBytes();
        if (holeBytes > 0) {
            remedy += ". Another " + format(holeBytes) + " is in holes below blocks that cannot move;"
                    + " load an asset that stays pinned early, in a bottom scope";
        }
        return new HeapExhaustedException(
                low + " has no room for " + purpose + ": " + format(bytes) + " asked at alignment " + alignment
                        + ", "
                        + format(low.freeBytes()) + " free of " + format(low.capacityBytes)
                        + ", of which the opposite end uses " + format(end.opposite.usedBytes()) + "; "
                        + remedy,
                false);
    }

    Rooms rooms(int number) {
        return rooms[number];
    }

    private Rooms rooms(StackAllocator end) {
        return rooms(end.downward ? 1 : 0);
    }

    private RelocatableBlock block(int slot) {
        return requireNonNull(blocks[low.row(slot)]);
    }

    private StackAllocator end(int number) {
        return number == 0 ? low : low.opposite;
    }

    @Override
    public long bookkeepingBytes(StackAllocator end) {
        return (long) BYTES_PER_ROOM * rooms(end).count();
    }

    @Override
    public void verify(StackAllocator end) {
        rooms(end).verify();
        for (int row = 1; row <= table.last; row++) {
            if (table.isBlock(row)) {
                RelocatableBlock block = block(low.slot(1, row));
                Room room = block.rooms[block.home];
                invariant(
                        room != null && room.link.isLinked() && room.position == table.position(row),
                        "a block is not in the room reserved for it",
                        row);
                invariant(block.pinners.size() <= low.holds.pins(block.slot), "a loader's pin outlived its end", row);
            }
        }
    }
}
