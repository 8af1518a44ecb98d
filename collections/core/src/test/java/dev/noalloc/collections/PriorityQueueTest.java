package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PriorityQueueTest {
    private final MemoryManager memory = MemoryManager.create();
    private final NativeLongPriorityQueue queue = NativeLongPriorityQueue.allocate(memory.temp(), 0);

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void everyKindOfDoubleComesOutInOrder() {
        double[] rising = {
            Double.NEGATIVE_INFINITY, -2.5, -1, -Double.MIN_VALUE, 0, Double.MIN_VALUE, 1, Double.POSITIVE_INFINITY
        };
        for (int i = rising.length - 1; i >= 0; i--) {
            queue.add(Long.MIN_VALUE + i, rising[i]);
        }

        for (int i = 0; i < rising.length; i++) {
            assertThat(queue.readOnly().firstPriority()).isEqualTo(rising[i]);
            assertThat(queue.removeFirst()).isEqualTo(Long.MIN_VALUE + i);
        }
        assertThatThrownBy(queue::removeFirst).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void aWholeNumberIsKeptExactlyOrRefused() {
        NativeIntPriorityQueue ofInts = NativeIntPriorityQueue.allocate(memory.temp(), 0);
        for (long rounded : new long[] {(1L << 53) + 1, -(1L << 53) - 1, Long.MAX_VALUE}) {
            assertThatThrownBy(() -> queue.add(1, rounded))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("round " + rounded, "NativeLongLongPriorityQueue");
            assertThatThrownBy(() -> ofInts.add(1, rounded)).hasMessageContaining("NativeIntLongPriorityQueue");
        }
        assertThat(queue.size() + ofInts.size()).isZero();

        for (long exact : new long[] {1L << 62, (1L << 53) - 1, 0, Long.MIN_VALUE}) {
            queue.add(1, exact);
            assertThat((long) queue.firstPriority()).isEqualTo(exact);
        }
    }

    @Test
    void bothZerosTie() {
        queue.add(1, 0.0);
        queue.add(2, -0.0);

        assertThat(queue).hasToString("NativeLongPriorityQueue[1 at 0.0, 2 at 0.0]");
    }

    @Test
    void notANumberIsRefused() {
        assertThatThrownBy(() -> queue.add(42, Double.NaN))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("item 42 is NaN");
        assertThat(queue.isEmpty()).isTrue();
    }

    @Test
    void aFilterThatThrowsLeavesAHeap() {
        for (int i = 0; i < 50; i++) {
            queue.add(i, i * 37 % 50);
        }
        int[] calls = {0};

        assertThatThrownBy(() -> queue.removeIf(calls, (count, item) -> 1 / (20 - ++count[0]) >= 0))
                .isInstanceOf(ArithmeticException.class);
        queue.verify();
        assertThat(queue.size()).isEqualTo(31);
    }

    @Test
    void twoSnapshotsNameThePriorityThatDiffers() {
        try (NativeIntPriorityQueue saved = NativeIntPriorityQueue.allocate(memory.persistent(), 1_000_000)) {
            saved.add(1, 2.5);
            try (Snapshot first = memory.snapshot()) {
                saved.clear();
                saved.add(1, 3.5);
                try (Snapshot second = memory.snapshot()) {
                    assertThat(first.firstDifference(second).orElseThrow().toString())
                            .contains("[0].priority: 2.5 against 3.5");
                }
            }
        }
    }

    @Test
    void verifyFindsAnEntryOutOfOrder() {
        queue.add(1, 1);
        queue.add(2, 2);
        queue.live().setLong(0, Double.doubleToRawLongBits(3));

        assertThatThrownBy(queue::verify).hasMessageContaining("an entry is out of order");
    }

    @Test
    void findsAndRemovesItemsByValue() {
        NativeIntPriorityQueue items = NativeIntPriorityQueue.allocate(memory.temp(), 0);
        items.add(7, 3);
        items.add(8, 1);
        items.add(9, 2);

        assertThat(items.remove(8)).isTrue();
        assertThat(items.remove(8)).isFalse();
        assertThat(items.contains(8)).isFalse();
        assertThat(items.contains(7)).isTrue();
        assertThat(items.first()).isEqualTo(9);
        assertThat(items.firstPriority()).isEqualTo(2);
        assertThat(items.removeFirst()).isEqualTo(9);
    }
}
