package dev.noalloc.memory.internal.bump;

import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.range.internal.HandleTable;

/**
 * Lets a stack forget the generations of its dead rows once most rows are dead, so that a snapshot need not hold them. The
 * rows above {@link #known} all start from one <em>floor</em>, which none of them has passed.
 */
final class RowGenerations {
    /** The lowest rows are reused most, and would soon raise the floor too far. They keep their own generations. */
    private static final int ROWS_NEVER_FORGOTTEN = 1024;

    private final BumpTable table;

    Policy policy = Policy.CURRENT;

    /** The highest row that has a generation of its own. */
    int known;

    int floor;

    private int highestGeneration;
    private int highestUsedRow;

    RowGenerations(BumpTable table) {
        this.table = table;
    }

    /** Comes just before a row is pushed. */
    void pushing(int row) {
        if (row > known) {
            table.age(row, floor);
            known = row;
            highestUsedRow = Math.max(highestUsedRow, row);
        }
        note(row, table.generation(row) + 1);
    }

    private void note(int row, int generation) {
        if (row > ROWS_NEVER_FORGOTTEN) {
            highestGeneration = Math.max(highestGeneration, generation);
        }
    }

    /** Follows a rewind. */
    void lowered() {
        if (4 * table.last < known - HandleTable.FREE_SLOTS_KEPT
                && policy.forgetsUnusedSlots()
                && highestGeneration <= HandleTable.MAX_FLOOR) {
            floor = highestGeneration;
            known = Math.max(table.last, ROWS_NEVER_FORGOTTEN);
        }
    }

    /** Empties the table for a restore, which then calls {@link #restore} for each known row. */
    void clear(int knownRows, int newFloor) {
        table.reserve(knownRows + 1L);
        table.clear(highestUsedRow);
        known = knownRows;
        highestUsedRow = knownRows;
        floor = newFloor;
        highestGeneration = newFloor;
    }

    /** A live row gets the generation before its own, since pushing it raises that. */
    void restore(int row, int generation, boolean live) {
        table.age(row, live ? generation - 1 : generation);
        note(row, generation);
    }
}
