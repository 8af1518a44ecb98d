package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.noalloc.memory.MemoryManager;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.ListIterator;
import java.util.RandomAccess;
import java.util.Spliterator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Sublists that start past 0, of a list with random access and of a linked one. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class SubListTest {
    @Parameter
    boolean linked;

    private final MemoryManager memory = MemoryManager.builder().temp(1 << 16).build();
    private List<Integer> whole;

    @BeforeEach
    void fill() {
        whole = linked
                ? NativeIntLinkedList.allocate(memory.temp(), 0).asList()
                : NativeIntList.allocate(memory.temp(), 0).asList();
        assertThat(whole.addAll(List.of(0, 1, 2, 3, 4, 5, 6, 7))).isTrue();
    }

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void changesLandAtTheOffsetAndResizeThePart() {
        List<Integer> part = whole.subList(2, 7);

        part.replaceAll(value -> value == 3 ? 9 : value);
        part.removeIf(value -> value == 4);
        part.subList(2, 3).clear();
        ListIterator<Integer> cursor = part.listIterator();
        cursor.next();
        cursor.remove();
        cursor.add(8);
        cursor.add(10);

        assertThat(part).containsExactly(8, 10, 9, 6);
        assertThat(whole).containsExactly(0, 1, 8, 10, 9, 6, 7);
        assertThat(part instanceof RandomAccess).isEqualTo(!linked);
    }

    @Test
    void aReversedRangeIsAnIllegalArgumentUnlessItIsAlsoOutside() {
        assertThat(whole.subList(3, 3)).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> whole.subList(3, 2));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> whole.subList(-1, -2));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> whole.subList(10, 9));
    }

    @Test
    void anIteratorRefusesToAddAfterAChangeElsewhere() {
        ListIterator<Integer> cursor = whole.listIterator();
        whole.removeLast();

        assertThatExceptionOfType(ConcurrentModificationException.class).isThrownBy(() -> cursor.add(1));
    }

    @Test
    void aSpliteratorIsOrderedAndKnowsWhatIsLeft() {
        Spliterator<Integer> elements = whole.spliterator();

        assertThat(elements.estimateSize()).isEqualTo(8);
        assertThat(elements.hasCharacteristics(Spliterator.ORDERED | Spliterator.NONNULL))
                .isTrue();
    }
}
