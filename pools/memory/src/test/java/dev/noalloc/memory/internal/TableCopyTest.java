package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableCopyTest {
    private static final class State {
        int number;
        String constant = "";
        long[] longs = new long[1];
        int[] ints = new int[1];
        char[] chars = new char[1];
        final MemorySegment region = MemorySegment.ofArray(new byte[4]);

        TableCopy copy(TableCopy copy) {
            number = copy.number(number);
            constant = copy.constant(constant, String.class);
            longs = copy.table(longs, 2);
            ints = copy.table(ints, 2);
            chars = copy.table(chars, 2);
            copy.bytes(region, 3);
            return copy;
        }
    }

    private final MemorySegment snapshot = Arena.ofAuto().allocate(256, 64);
    private final List<Object> constants = new ArrayList<>(List.of("another heap's"));
    private final State state = new State();

    TableCopyTest() {
        state.number = -5;
        state.constant = "saved";
        state.longs = new long[] {1, 2, 3};
        state.ints = new int[] {4, 5, 6};
        state.chars = new char[] {'a', 'b', 'c'};
        state.region.fill((byte) 7);
    }

    @Test
    void measuringGivesTheRoomThatSavingTakes() {
        TableCopy measured = state.copy(new TableCopy().measure());
        TableCopy saved = state.copy(new TableCopy().save(snapshot, 64, constants));

        assertThat(measured.offset()).isEqualTo(saved.offset() - 64).isEqualTo(128);
        assertThat(measured.constantCount()).isOne();
        assertThat(constants).containsExactly("another heap's", "saved");
    }

    @Test
    void aShortTableGetsTheSavedLengthAndOnlyTheElementsInUse() {
        state.copy(new TableCopy().save(snapshot, 64, constants));
        State replica = new State();

        replica.copy(new TableCopy().restore(snapshot, 64, constants, 1));

        assertThat(replica.number).isEqualTo(-5);
        assertThat(replica.constant).isEqualTo("saved");
        assertThat(replica.longs).containsExactly(1, 2, 0);
        assertThat(replica.ints).containsExactly(4, 5, 0);
        assertThat(replica.chars).containsExactly('a', 'b', '\0');
        assertThat(replica.region.toArray(Bytes.BYTE)).containsExactly(7, 7, 7, 0);
    }

    @Test
    void aTableThatIsLongEnoughIsNotReplaced() {
        long[] longs = state.longs;
        int[] ints = state.ints;
        char[] chars = state.chars;

        state.copy(new TableCopy().save(snapshot, 64, constants));
        state.copy(new TableCopy().restore(snapshot, 64, constants, 1));

        assertThat(state.longs).isSameAs(longs);
        assertThat(state.ints).isSameAs(ints);
        assertThat(state.chars).isSameAs(chars);
    }
}
