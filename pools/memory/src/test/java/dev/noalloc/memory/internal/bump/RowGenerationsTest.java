package dev.noalloc.memory.internal.bump;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.range.internal.HandleTable;
import org.junit.jupiter.api.Test;

class RowGenerationsTest {
    private static final int MANY = 1024 + HandleTable.FREE_SLOTS_KEPT + 8;

    private final BumpTable table = new BumpTable(1 << 20);
    private final RowGenerations generations = new RowGenerations(table);

    /** Returns the generation of the last row. */
    private int pushUpTo(int last) {
        while (table.last < last) {
            int row = table.nextRow();
            generations.pushing(row);
            table.push(row, BumpTable.BLOCK, 0, 0, 1, 0);
        }
        return table.generation(last);
    }

    private void rewindTo(int row) {
        table.truncate(row);
        generations.lowered();
    }

    @Test
    void forgottenRowsStartAboveEveryGenerationThatAnyOfThemHad() {
        for (int round = 0; round < 5; round++) {
            pushUpTo(1025);
            table.truncate(1024);
        }
        pushUpTo(MANY);

        rewindTo(0);

        assertThat(generations.known).isEqualTo(1024);
        assertThat(generations.floor).isEqualTo(6);
        assertThat(pushUpTo(MANY)).isEqualTo(7);
    }

    @Test
    void theLowestRowsDoNotRaiseTheFloor() {
        for (int round = 0; round < 5; round++) {
            pushUpTo(1024);
            table.truncate(1023);
        }
        pushUpTo(MANY);

        rewindTo(0);

        assertThat(generations.floor).isEqualTo(1);
    }

    @Test
    void rowsAreForgottenOnlyOnceThreeQuartersAreDead() {
        int known = HandleTable.FREE_SLOTS_KEPT + 8000;
        pushUpTo(known);

        rewindTo(2000);
        assertThat(generations.known).isEqualTo(known);
        rewindTo(1999);
        assertThat(generations.known).isEqualTo(1999);
    }

    @Test
    void aRestoredGenerationRaisesTheFloorUpToItsLimit() {
        generations.clear(MANY, 0);
        generations.restore(MANY, HandleTable.MAX_FLOOR, false);
        rewindTo(0);
        assertThat(generations.floor).isEqualTo(HandleTable.MAX_FLOOR);

        generations.clear(MANY, 0);
        generations.restore(MANY, HandleTable.MAX_FLOOR + 1, false);
        rewindTo(0);
        assertThat(generations.floor).isZero();
        assertThat(generations.known).isEqualTo(MANY);
    }

    @Test
    void clearingForgetsEveryRowThatWasUsed() {
        pushUpTo(10);
        table.track(10);

        generations.clear(0, 0);
        table.track(11);

        assertThat(table.generation(10)).isZero();
        assertThat(table.nextTracked(BumpTable.NONE)).isEqualTo(11);
    }
}
