package dev.noalloc.bench.jmh.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SaveAndRollBackTest {
    @Test
    void everyContenderMakesTheSameChangeAndUndoesIt() {
        NativeArmy ours = new NativeArmy();
        List<List<?>> changed = changeAndUndo(ours);
        for (Army peer : List.of(new PlainArmy.ByKryo(), new PlainArmy.ByFory(), new PlainArmy.ByHand())) {
            assertThat(changeAndUndo(peer)).isEqualTo(changed);
            assertThat(peer.saveAndRollBack()).isEqualTo(ours.saveAndRollBack());
            assertThat(stateOf(peer)).isEqualTo(stateOf(ours));
        }
        ours.close();
    }

    /** Returns the state between the two. */
    private static List<List<?>> changeAndUndo(Army army) {
        army.recruit();
        army.advance(3);
        List<List<?>> saved = stateOf(army);
        army.save();
        army.advance(7);
        List<List<?>> changed = stateOf(army);
        army.rollBack();

        assertThat(changed).isNotEqualTo(saved);
        assertThat(stateOf(army)).isEqualTo(saved);
        return changed;
    }

    private static List<List<?>> stateOf(Army army) {
        return Stream.of(army.units())
                .<List<?>>map(unit -> List.of(
                        unit.x,
                        unit.y,
                        unit.dx,
                        unit.dy,
                        unit.health,
                        unit.target,
                        Arrays.stream(unit.waypoints, 0, unit.waypointCount)
                                .boxed()
                                .toList()))
                .toList();
    }
}
