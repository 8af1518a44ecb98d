package dev.noalloc.memory.internal.bump;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.block.Inspection;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.range.internal.HandleTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Blocks that are placed by bumping an offset, and end together.
 *
 * <p>{@code slot = [row][table]}, 28 bits in all. The table's number takes as few as it needs.
 */
public abstract class BumpAllocator extends Allocator {
    /** Their number is a power of two, so that every slot names one of them. */
    public final BumpTable[] tables;

    private final int tableBits;

    BumpAllocator(HeapContext context, int number, String name, int tableCount, @Nullable Regions regions) {
        super(context, number, name, false, regions);
        tableBits = 32 - Integer.numberOfLeadingZeros(tableCount - 1);
        tables = new BumpTable[1 << tableBits];
        Arrays.setAll(tables, i -> new BumpTable(HandleTable.MAX_SLOTS >>> tableBits));
    }

    final int tableNumber(int slot) {
        return slot & (tables.length - 1);
    }

    public final BumpTable table(int slot) {
        return tables[tableNumber(slot)];
    }

    public final int row(int slot) {
        return slot >>> tableBits;
    }

    public final int slot(int table, int row) {
        return row << tableBits | table;
    }

    @Override
    public final boolean contains(long key) {
        return is(BumpTable.BLOCK, key);
    }

    /** Whether the handle is a live block's, in the form that the heap issues now. */
    final boolean isBlock(long handle) {
        return Handles.isBlockOf(prefix, handle) && contains(handle ^ prefix);
    }

    @Override
    public final boolean remember(long block) {
        if (!isBlock(block) || diagnostics != null) {
            return false;
        }
        int slot = Handles.slot(block);
        lastBlock.set(block, position(slot), size(slot));
        return true;
    }

    private boolean is(int kind, long key) {
        int slot = Handles.slot(key);
        return table(slot).is(kind, row(slot), HandleTable.generation(key));
    }

    @Override
    public final long position(int slot) {
        return table(slot).position(row(slot));
    }

    @Override
    public final long size(int slot) {
        return table(slot).size(row(slot));
    }

    @Override
    public final long alignment(int slot) {
        return table(slot).alignment(row(slot));
    }

    @Override
    public final long keyOf(int slot) {
        return table(slot).isBlock(row(slot)) ? key(slot) : 0;
    }

    public final long key(int slot) {
        return HandleTable.key(table(slot).generation(row(slot)), slot);
    }

    @Override
    public final int slots() {
        int last = 0;
        for (BumpTable table : tables) {
            last = Math.max(last, table.last);
        }
        return slot(0, last + 1);
    }

    @Override
    public final void track(int slot) {
        super.track(slot);
        table(slot).track(row(slot));
    }

    /** Pushes a mark and returns its handle. */
    final long pushMark(int tableNumber) {
        BumpTable table = tables[tableNumber];
        int row = table.nextRow();
        if (row == BumpTable.NONE) {
            throw outOfRows();
        }
        table.pushMark(row);
        return prefix ^ key(slot(tableNumber, row));
    }

    /** The slot of a live mark, which messages call {@code noun}. */
    final int slotOfMark(long mark, String noun, String whyStale) {
        if (!Handles.isBlockOf(prefix, mark) || !isMark(mark)) {
            throw markRefusal(mark, noun, whyStale);
        }
        return Handles.slot(mark);
    }

    private RuntimeException markRefusal(long mark, String noun, String whyStale) {
        String value = "0x" + Long.toHexString(mark);
        return !Handles.isBlockOf(prefix, mark) || contains(mark ^ prefix)
                ? new IllegalArgumentException(value + " is not a " + noun + " of " + this)
                : new StaleHandleException(noun + " " + value + " of " + this + " " + whyStale);
    }

    /** Whether the handle is a live mark's. Either form counts, since a mark may be older than its stack's salt. */
    final boolean isMark(long handle) {
        return is(BumpTable.MARK, handle ^ salt) || is(BumpTable.MARK, handle);
    }

    /** Throws if any block above {@code row} is held. */
    public final void checkNotHeldAbove(int tableNumber, int row, String action) {
        if (holds.any()) {
            BumpTable table = tables[tableNumber];
            for (int above = table.nextTracked(row); above != BumpTable.NONE; above = table.nextTracked(above)) {
                checkNotHeld(slot(tableNumber, above), action);
            }
        }
    }

    /** Undoes every pin above a mark, if that is still live, and returns whether there was one. */
    public final boolean unpinAbove(long mark) {
        if (!holds.any() || !isMark(mark)) {
            return false;
        }
        int number = tableNumber(Handles.slot(mark));
        BumpTable table = tables[number];
        boolean pinned = false;
        for (int row = table.nextTracked(row(Handles.slot(mark)));
                row != BumpTable.NONE;
                row = table.nextTracked(row)) {
            while (holds.isPinned(slot(number, row))) {
                unhold(slot(number, row), true);
                pinned = true;
            }
        }
        return pinned;
    }

    /** Ends everything above {@code row}. Only tracked rows take any work. */
    final void dropAbove(int tableNumber, int row) {
        lastBlock.forget();
        BumpTable table = tables[tableNumber];
        for (int above = table.nextTracked(row); above != BumpTable.NONE; above = table.nextTracked(above)) {
            table.untrack(above);
            if (table.kind(above) == BumpTable.BLOCK) {
                untrack(slot(tableNumber, above));
                dropped(tableNumber, above);
            }
        }
        table.lowerTracked(row);
        table.truncate(row);
    }

    /** Called for each tracked block that {@link #dropAbove} ends. */
    void dropped(int tableNumber, int row) {}

    public final HeapExhaustedException outOfRows() {
        return new HeapExhaustedException(
                this + " has no handles left: it can name " + (HandleTable.MAX_SLOTS >>> tableBits)
                        + " blocks and marks at a time; use fewer, larger blocks",
                false);
    }

    @Override
    public final int reserveTables(int blockCount) {
        for (BumpTable table : tables) {
            table.reserve(blockCount + 1L);
        }
        return slot(0, tables[0].capacity());
    }

    final void measureTables(HeapFigures stats) {
        for (BumpTable table : tables) {
            stats.bookkeepingBytes += table.bookkeepingBytes();
        }
    }

    /** Walks the rows. A row only ever names a lower one, so the walk ends even while another thread changes them. */
    @Override
    public final void countBlocks(HeapFigures stats) {
        for (BumpTable table : tables) {
            for (int row = table.last; row != BumpTable.NONE; row = table.below(row)) {
                if (table.isBlock(row)) {
                    stats.liveBlocks++;
                    stats.liveBytes += table.size(row);
                }
            }
        }
    }

    final void verifyTables() {
        for (BumpTable table : tables) {
            table.verify();
        }
        long end = 0;
        for (Extent extent : Inspection.walk(this)) {
            if (extent.bytes() > 0) {
                long position = Regions.position(extent.region(), extent.offset());
                invariant(position >= end, "a block overlaps another, or free space", extent.offset());
                end = position + extent.bytes();
            }
        }
    }
}
