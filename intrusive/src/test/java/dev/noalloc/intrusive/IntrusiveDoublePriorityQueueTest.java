package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IntrusiveDoublePriorityQueueTest {
    private static final class Tile extends PriorityLink<Tile> {}

    private final IntrusiveDoublePriorityQueue<Tile> queue = new IntrusiveDoublePriorityQueue<>(0);

    @Test
    void everyNumberComesBackExactlyAndInOrder() {
        List<Double> costs = new ArrayList<>();
        for (double edge : new double[] {0, Double.MIN_VALUE, 1, Double.MAX_VALUE, Double.POSITIVE_INFINITY}) {
            costs.addAll(List.of(edge, -edge));
        }
        new Random(5)
                .longs(500)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .forEach(costs::add);
        costs.forEach(cost -> queue.add(cost, new Tile()));
        List<Double> polled = new ArrayList<>();
        for (; !queue.isEmpty(); queue.pollFirst()) {
            polled.add(queue.firstPriority());
        }
        assertThat(polled).isEqualTo(costs.stream().sorted().toList());
    }

    @Test
    void aShorterPathMovesATileToTheFront() {
        Tile tile = new Tile();
        queue.add(-1.25, new Tile());
        queue.add(2.5, tile);
        queue.update(-1.5, tile);
        assertThat(queue.first()).isSameAs(tile);
        assertThat(queue.priorityOf(tile)).isEqualTo(-1.5);
    }

    @Test
    void nanIsRefusedAndChangesNothing() {
        Tile tile = new Tile();
        assertThatIllegalArgumentException().isThrownBy(() -> queue.add(Double.NaN, tile));
        queue.add(1.5, tile);
        assertThatIllegalArgumentException().isThrownBy(() -> queue.update(Double.NaN, tile));
        assertThat(queue.priorityOf(tile)).isEqualTo(1.5);
    }

    @Test
    void aWholeNumberIsKeptExactlyOrRefused() {
        Tile tile = new Tile();
        queue.add(7, tile);
        for (long rounded : new long[] {(1L << 53) + 1, -(1L << 53) - 1, Long.MAX_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> queue.add(rounded, new Tile()))
                    .withMessageContainingAll("round " + rounded, "IntrusiveLongPriorityQueue");
            assertThatIllegalArgumentException().isThrownBy(() -> queue.update(rounded, tile));
        }
        assertThat(queue.size()).isEqualTo(1);
        assertThat(queue.priorityOf(tile)).isEqualTo(7);

        for (long exact : new long[] {0, (1L << 53) - 1, 1L << 62, Long.MIN_VALUE}) {
            queue.update(exact, tile);
            assertThat((long) queue.priorityOf(tile)).isEqualTo(exact);
        }
    }
}
