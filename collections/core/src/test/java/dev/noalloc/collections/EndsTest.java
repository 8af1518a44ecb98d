package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.noalloc.memory.MemoryManager;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Lists, queues and linked lists are worked at their ends with the same calls. */
class EndsTest {
    private final MemoryManager memory = MemoryManager.create();
    private final NativeList<DotView> dots = NativeList.allocate(memory.temp(), DotView.TYPE, 4);

    EndsTest() {
        dots.asList(Dot.class).addAll(List.of(dot(1), dot(2), dot(3)));
    }

    private static Dot dot(int n) {
        return new Dot((short) n, (short) n, (short) n, (short) n, (short) n, (short) n, (short) n);
    }

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void aListOfStructsDropsItsLast() {
        dots.removeLast();
        assertThat(dots.asList(Dot.class)).containsExactly(dot(1), dot(2));
        dots.clear();
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(dots::removeLast);
        dots.verify();
    }

    @Test
    void aLinkedListOfStructsAddsCopiesAndDropsAtBothEnds() {
        NativeLinkedList<DotView> linked = NativeLinkedList.allocate(memory.temp(), DotView.TYPE, 1);
        linked.addLast(dots.values(), 1);
        linked.addLast(dots.values(), 2);
        linked.addFirst(dots.values(), 0);
        assertThat(linked.asList(Dot.class)).containsExactly(dot(1), dot(2), dot(3));
        linked.removeFirst();
        assertThat(linked.asList(Dot.class)).containsExactly(dot(2), dot(3));
        linked.removeLast();
        assertThat(linked.asList(Dot.class)).containsExactly(dot(2));
        linked.clear();
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(linked::removeFirst);
        linked.verify();
    }

    @Test
    void aQueueAddsAWholeArray() {
        NativeIntQueue queue = NativeIntQueue.allocate(memory.temp(), 2);
        queue.addFirst(1);
        queue.addAll(new int[] {2, 3});
        assertThat(queue.toArray()).containsExactly(1, 2, 3);
    }
}
