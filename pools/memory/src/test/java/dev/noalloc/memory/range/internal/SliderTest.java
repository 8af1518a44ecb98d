package dev.noalloc.memory.range.internal;

import static dev.noalloc.memory.range.internal.Tlsf.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SliderTest extends TlsfFixture {
    private final List<Integer> spans = new ArrayList<>(List.of(addSpan(0, 100)));
    private final List<String> moves = new ArrayList<>();
    private int held = NONE;

    private final Slider slider = new Slider(ranges) {
        @Override
        protected boolean isHeld(int range) {
            return range == held;
        }

        @Override
        protected long cost(int range) {
            return ranges.bytes(range);
        }

        @Override
        protected void move(int range, long from, long to) {
            assertThat(ranges.offset(range)).as("not yet recorded").isEqualTo(from);
            moves.add(from + ">" + to);
        }

        @Override
        protected int nextSpan(int sentinel) {
            return spans.get((spans.indexOf(sentinel) + 1) % spans.size());
        }
    };

    @Test
    void stopsAtTheFirstMoveBeyondItsBudget() {
        int[] r = carve(-10, 20, 20, 5);

        assertThat(slider.slide(39, 100)).isEqualTo(20);
        assertThat(slider.cursor()).isEqualTo(r[1]);
        assertThat(slider.slide(25, 100)).isEqualTo(25);
        assertThat(slider.cursor()).isEqualTo(NONE);
        assertThat(slider.hasWork(100)).isFalse();
        assertThat(layout(spans.get(0))).isEqualTo("0-20 20-40 40-45 (45-100)");
    }

    @Test
    void passesOverRangesThatAreHeldOrTooLarge() {
        held = carve(-5, 10, -5, 21, -5, 20)[1];

        assertThat(slider.hasWork(19)).isFalse();
        assertThat(slider.hasWork(20)).isTrue();
        assertThat(slider.slide(100, 20)).isEqualTo(20);
        assertThat(moves).containsExactly("46>41");
    }

    @Test
    void resumesAtItsCursorAndComesRoundToWhatIsBelow() {
        slider.setCursor(carve(-10, 10, -10, 10)[3]);

        assertThat(slider.slide(100, 100)).isEqualTo(30);
        assertThat(moves).containsExactly("30>20", "10>0", "20>10");
    }

    @Test
    void forgetsItsCursorOnlyWhenThatRangeGoes() {
        int[] r = carve(10, 10);
        slider.setCursor(r[1]);
        slider.forget(r[0]);
        assertThat(slider.cursor()).isEqualTo(r[1]);
        slider.forget(r[1]);

        assertThat(slider.cursor()).isEqualTo(NONE);
    }

    @Test
    void compactsEachSpanWithinItself() {
        int[] first = carve(40, 60);
        spans.add(addSpan(1000, 100));
        carve(-30, 70);
        ranges.free(first[0]);

        assertThat(slider.slide(1000, 1000)).isEqualTo(130);
        assertThat(moves).containsExactly("40>0", "1030>1000");
    }

    @Test
    void aGapTooSmallToMoveIntoIsClosedForNothing() {
        int[] r = carve(1, 15);
        take(10, 16);
        ranges.free(r[1]);

        assertThat(slider.slide(0, 100)).isZero();
        assertThat(moves).isEmpty();
        assertThat(layout(spans.get(0))).isEqualTo("0-1 16-26 (26-100)");
    }
}
