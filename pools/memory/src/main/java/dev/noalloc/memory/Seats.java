package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.internal.StackAccess;
import dev.noalloc.memory.range.internal.HandleTable;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Separates what a block is called from where it lies, for the blocks of a stack that may change ends.
 *
 * <p>Each is a <em>guest</em>: a row in the low end's second lane, where rows are reused in any order, whose note has its
 * seat at each end. A seat is a {@link Lane#FREED} row of an end's own lane whose size is its guest. A fence is a seat
 * with no guest.
 */
final class Seats implements StackAccess {
    private static final int SEAT_BITS = 28;
    private static final long SEAT_MASK = (1L << SEAT_BITS) - 1;
    private static final long SEALED = 1L << (ENDS * SEAT_BITS);

    private final StackBlocks low;
    private final Lane guests;

    /** The first dead guest, whose position is the next. */
    private int firstDead;

    private boolean leased;
    private @Nullable StackBlocks target;
    private String purpose = "";

    Seats(StackBlocks low) {
        this.low = low;
        guests = low.lanes[1];
    }

    @Override
    public boolean tryLease() {
        if (leased) {
            return false;
        }
        leased = true;
        return true;
    }

    @Override
    public void endLease() {
        leased = false;
    }

    @Override
    public int fence(int end) {
        int row = end(end).take(Lane.FREED, 0, 1);
        if (row == Lane.NONE) {
            throw end(end).outOfRows();
        }
        return row;
    }

    @Override
    public void redirect(int end, String purpose) {
        target = end(end);
        this.purpose = purpose;
    }

    @Override
    public void endRedirect() {
        target = null;
    }

    boolean isRedirecting() {
        return target != null;
    }

    /** Makes a guest for a request that came to {@code asked}, and returns its key or 0. */
    long place(StackBlocks asked, long bytes, long alignment) {
        if (asked.downward) {
            throw new IllegalStateException(
                    asked + " takes no blocks of its own during a load; allocate from the context's heap()");
        }
        StackBlocks end = target();
        int guest = firstDead != Lane.NONE ? firstDead : guests.nextRow();
        int seat = guest == Lane.NONE ? Lane.NONE : end.take(Lane.FREED, bytes, alignment);
        if (seat == Lane.NONE) {
            return 0;
        }
        if (guest == firstDead) {
            firstDead = (int) guests.position(guest);
            guests.refill(guest, end.lane.position(seat), bytes, alignment, 0);
        } else {
            guests.push(guest, Lane.BLOCK, end.lane.position(seat), bytes, alignment, 0);
        }
        setSeat(guest, end, seat);
        end.lane.setSize(seat, guest);
        low.countLive(bytes);
        return low.key(slot(guest));
    }

    @Override
    public long[] seal(int endNumber, int fence) {
        StackBlocks end = end(endNumber);
        LongStream.Builder handles = LongStream.builder();
        for (int row = fence + 1; row <= end.lane.last; row++) {
            int guest = guestAt(end, row);
            if (guest != Lane.NONE && !isSealed(guest)) {
                guests.setNote(guest, guests.note(guest) | SEALED);
                handles.add(low.handleOf(slot(guest)));
            }
        }
        return handles.build().toArray();
    }

    @Override
    public void addSeat(long handle) {
        if (low.isLive(handle)) {
            StackBlocks end = target();
            int guest = low.row(Handles.slot(handle));
            int seat = end.take(Lane.FREED, guests.size(guest), guests.alignment(guest));
            if (seat == Lane.NONE) {
                throw exhausted(guests.size(guest), guests.alignment(guest));
            }
            setSeat(guest, end, seat);
            end.lane.setSize(seat, guest);
        }
    }

    @Override
    public void checkRewind(int endNumber, int fence, String action) {
        StackBlocks end = end(endNumber);
        end.owner.check(true);
        low.owner.check(true);
        end.checkNotHeldAbove(0, fence, action);
        for (int row = end.lane.last; row != fence; row = end.lane.below(row)) {
            if (isOccupied(end, row)) {
                low.checkNotHeld(slot(guestAt(end, row)), action);
            }
        }
    }

    @Override
    public void rewind(int endNumber, int fence) {
        StackBlocks end = end(endNumber);
        for (int row = end.lane.last; row != fence; row = end.lane.below(row)) {
            while (isOccupied(end, row) && low.holds.isPinned(slot(guestAt(end, row)))) {
                low.unhold(slot(guestAt(end, row)), true);
            }
        }
        checkRewind(endNumber, fence, "rewind");
        for (int row = end.lane.last; row != fence; row = end.lane.below(row)) {
            int guest = guestAt(end, row);
            if (guest != Lane.NONE) {
                unseat(guest, end);
            }
        }
        end.pop(fence);
    }

    private void unseat(int guest, StackBlocks end) {
        int other = seat(guest, end.opposite);
        if (other == Lane.NONE) {
            low.undecorate(slot(guest));
            bury(guest);
            return;
        }
        setSeat(guest, end, Lane.NONE);
        long position = end.opposite.lane.position(other);
        if (position != guests.position(guest)) {
            low.regions.copy(guests.position(guest), position, guests.size(guest));
            guests.setPosition(guest, position);
            low.moved(slot(guest), position);
        }
    }

    private void bury(int guest) {
        low.countLive(-guests.size(guest));
        guests.undecorate(guest);
        guests.setKind(guest, Lane.FREED);
        if (guests.generation(guest) != HandleTable.MAX_GENERATION) {
            guests.setPosition(guest, firstDead);
            firstDead = guest;
        }
    }

    /** A sealed guest can be freed at any time, as by an {@code unload}; its room comes back with its scope. */
    void checkFree(int guest) {
        if (!isSealed(guest) && movableSeat(guest) != endOf(guest).topRow()) {
            throw new IllegalStateException("cannot free " + low.describe(slot(guest))
                    + ": it is not the top block; take a loader's scratch from the context's temp()");
        }
    }

    void release(int guest) {
        int seat = movableSeat(guest);
        StackBlocks end = endOf(guest);
        bury(guest);
        if (seat != Lane.NONE) {
            end.pop(seat);
        }
    }

    /** Refuses a user's rewind that would pass a seat or a fence. */
    void checkNoneAbove(StackBlocks end, int row) {
        for (int above = end.lane.last; leased && above != row; above = end.lane.below(above)) {
            if (end.lane.kind(above) == Lane.FREED) {
                throw new IllegalStateException(
                        "cannot rewind " + end + ": assets lie above the mark; close their scope first");
            }
        }
    }

    HeapExhaustedException exhausted(long bytes, long alignment) {
        StackBlocks end = target();
        if (end.lane.nextRow() == Lane.NONE || (firstDead == Lane.NONE && guests.nextRow() == Lane.NONE)) {
            return low.outOfRows();
        }
        String remedy = bytes > low.capacityBytes
                ? "that is more than the whole stack, so raise its capacity"
                : "close a scope or raise its capacity";
        return new HeapExhaustedException(
                low + " has no room for " + purpose + ": " + format(bytes) + " asked at alignment " + alignment + ", "
                        + format(low.freeBytes()) + " free of " + format(low.capacityBytes)
                        + ", of which the opposite end uses " + format(end.opposite.usedBytes()) + "; " + remedy,
                false);
    }

    /** An end at which a guest has a seat: the only one, until it is sealed. */
    StackBlocks endOf(int guest) {
        return seat(guest, low) != Lane.NONE ? low : low.opposite;
    }

    /** The seat of a guest that is still being made, or {@link Lane#NONE}. */
    int movableSeat(int guest) {
        return isSealed(guest) ? Lane.NONE : seat(guest, endOf(guest));
    }

    /** The live guest whose seat a row is, or {@link Lane#NONE}. A freed guest's row may have been reused. */
    private int guestAt(StackBlocks end, int row) {
        int guest = end.lane.kind(row) == Lane.FREED ? (int) end.lane.size(row) : Lane.NONE;
        return guests.isBlock(guest) && seat(guest, end) == row ? guest : Lane.NONE;
    }

    private boolean isOccupied(StackBlocks end, int row) {
        int guest = guestAt(end, row);
        return guest != Lane.NONE && guests.position(guest) == end.lane.position(row);
    }

    private boolean isSealed(int guest) {
        return (guests.note(guest) & SEALED) != 0;
    }

    private int seat(int guest, StackBlocks end) {
        return (int) ((guests.note(guest) >>> shift(end)) & SEAT_MASK);
    }

    private void setSeat(int guest, StackBlocks end, int seat) {
        guests.setNote(guest, (guests.note(guest) & ~(SEAT_MASK << shift(end))) | (long) seat << shift(end));
    }

    private static int shift(StackBlocks end) {
        return end.downward ? SEAT_BITS : 0;
    }

    private int slot(int guest) {
        return low.slot(1, guest);
    }

    private StackBlocks end(int number) {
        return number == 0 ? low : low.opposite;
    }

    private StackBlocks target() {
        return target != null ? target : low;
    }

    /** Checks each guest's seat at one end. */
    void verify(StackBlocks end) {
        for (int guest = 1; guest <= guests.last; guest++) {
            if (guests.isBlock(guest)) {
                int seat = seat(guest, end);
                int other = seat(guest, end.opposite);
                invariant(
                        seat == Lane.NONE || (seat <= end.lane.last && guestAt(end, seat) == guest),
                        "a block outlived its seat",
                        guest);
                invariant(
                        isOccupied(end, seat) || isOccupied(end.opposite, other), "a block is not in its seat", guest);
            }
        }
    }
}
