package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class IntrusiveLongPriorityQueueTest extends ContainerContract<PriorityLink<Keyed>, IntrusiveLongPriorityQueue<Keyed>> {
    @Override
    IntrusiveLongPriorityQueue<Keyed> create() {
        return new IntrusiveLongPriorityQueue<>(0);
    }

    @Override
    PriorityLink<Keyed> link(Keyed item) {
        return item.inQueue;
    }

    @Override
    void add(IntrusiveLongPriorityQueue<Keyed> target, Keyed item) {
        target.add(item.key, item.inQueue);
    }

    @Override
    void verify() {
        container.verify();
    }

    @Test
    void pollsInOrderOverTheWholeRangeOfLong() {
        for (int copy = 0; copy < 9; copy++) {
            List.of(Long.MAX_VALUE, 0L, Long.MIN_VALUE, -1L).forEach(this::add);
        }
        new Random(3).longs(300).forEach(this::add);
        assertThat(drain()).hasSize(336).isSorted();
    }

    @Test
    void updateRaisesAndLowersAPriority() {
        Random random = new Random(4);
        for (Keyed item : fill(300)) {
            item.key = random.nextInt(400) - 50L;
            container.update(item.key, item.inQueue);
            assertThat(container.priorityOf(item.inQueue)).isEqualTo(item.key);
            verify();
        }
        assertThat(drain()).hasSize(300).isSorted();
    }

    @Test
    void anItemUpdatedDuringALoopIsNotVisited() {
        List<Keyed> items = fill(3);
        List<Keyed> seen = new ArrayList<>();
        container.forEach(item -> {
            seen.add(item);
            container.update(-1, items.get(1).inQueue);
        });
        assertThat(seen).containsExactly(items.get(0), items.get(2));
    }

    @Test
    void whatHasNoPriorityIsRefused() {
        assertThat(container.first()).isNull();
        assertThat(container.pollFirst()).isNull();
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(container::firstPriority);
        assertThatIllegalStateException().isThrownBy(() -> container.priorityOf(new Keyed(1).inQueue));
        assertThatIllegalStateException().isThrownBy(() -> container.update(1, new Keyed(1).inQueue));
    }

    @Test
    void askingForOneMoreEachTimeSeldomGrows() {
        container = new IntrusiveLongPriorityQueue<>(1);
        int growths = 0;
        for (int wanted = 1; wanted <= 10_000; wanted++) {
            int before = container.capacity();
            container.ensureCapacity(wanted);
            assertThat(container.capacity()).isGreaterThanOrEqualTo(wanted);
            growths += container.capacity() == before ? 0 : 1;
        }
        assertThat(growths).isLessThan(15);
    }

    @Test
    void growsOnlyWhenFullAndNeverShrinks() {
        container = new IntrusiveLongPriorityQueue<>(5);
        fill(5);
        assertThat(container.capacity()).isEqualTo(5);
        add(5);
        assertThat(container.capacity()).isEqualTo(10);
        drain();
        container.ensureCapacity(3);
        assertThat(container.capacity()).isEqualTo(10);
        assertThatIllegalArgumentException().isThrownBy(() -> container.ensureCapacity(-1));
    }

    @Test
    void anItemCanBeItsOwnLink() {
        class Timer extends PriorityLink<Timer> {}
        IntrusiveLongPriorityQueue<Timer> queue = new IntrusiveLongPriorityQueue<>(1);
        Timer timer = new Timer();
        queue.add(1, timer);
        assertThat(queue.first()).isSameAs(timer);
    }

    @Test
    void verifyCatchesEachKindOfDamage() {
        assertCatches(queue -> queue.priorities[2] = -1, "out of order");
        assertCatches(queue -> queue.positions[1] = 2, "lost its position");
        assertCatches(queue -> queue.links[1].slot = 2, "does not know");
        assertCatches(queue -> queue.links[3] = queue.links[0], "free slot");
        assertCatches(queue -> queue.priorities[3] = 0, "vacant position");
    }

    private void assertCatches(Consumer<IntrusiveLongPriorityQueue<Keyed>> damage, String fault) {
        container = create();
        fill(3);
        damage.accept(container);
        assertCorrupt(fault);
    }

    private List<Long> drain() {
        List<Long> priorities = new ArrayList<>();
        while (!container.isEmpty()) {
            Keyed first = container.first();
            assertThat(container.firstPriority()).isEqualTo(first.key);
            assertThat(container.pollFirst()).isSameAs(first);
            assertThat(first.inQueue.isLinked()).isFalse();
            priorities.add(first.key);
            verify();
        }
        return priorities;
    }
}
