package dev.noalloc.collections.contract;

import static dev.noalloc.collections.contract.AnyContainer.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.noalloc.collections.NativeQueue;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SequenceContractTest extends Fixture {
    private static final String PRIMITIVE = "Native(Byte|Short|Int|Long|Float|Double)";

    static List<Class<?>> arraysAndLists() throws Exception {
        return AnyContainer.typesMatching("(?!.*Linked).*(Array|List)");
    }

    static List<Class<?>> ofPrimitives() throws Exception {
        return AnyContainer.typesMatching(PRIMITIVE + "(Array|List)");
    }

    static List<Class<?>> listsOfPrimitives() throws Exception {
        return AnyContainer.typesMatching(PRIMITIVE + "List");
    }

    static List<Class<?>> queuesOfPrimitives() throws Exception {
        return AnyContainer.typesMatching(PRIMITIVE + "Queue");
    }

    static List<Class<?>> withSegments() throws Exception {
        return AnyContainer.typesMatching("(?!.*Linked).*(Array|List|Pool)");
    }

    @ParameterizedTest
    @MethodSource("arraysAndLists")
    void fillsAndSwaps(Class<?> type) {
        AnyContainer sequence = holding(type, 1, 2, 3, 4, 5);

        sequence.call("swap", 0, 4);
        sequence.call("fill", 1, 2, item(7));
        sequence.call("fill", 3, 0, item(8));
        assertThat(sequence.items()).containsExactly(5, 7, 7, 4, 1);

        sequence.call("fill", item(9));
        assertThat(sequence.items()).containsExactly(9, 9, 9, 9, 9);
    }

    @ParameterizedTest
    @MethodSource("withSegments")
    void offsetsAndAddressesLeadToTheElements(Class<?> type) {
        holding(type, 1);
        AnyContainer sequence = holding(type, 1, 2, 3, 4);
        MemorySegment segment = (MemorySegment) sequence.call("segment");
        MemorySegment pinned = (MemorySegment) sequence.call("pin");
        long third = pinned.address() + pinned.byteSize() / 2 - segment.address();

        assertThat(sequence.call("pinAddress")).isEqualTo(pinned.address());
        assertThat(sequence.call("offsetToRead", 2, 1)).isEqualTo(third);
        assertThat(sequence.call("offsetToWrite", 2, 1)).isEqualTo(third);

        sequence.call("unpin");
        sequence.call("unpin");
    }

    @ParameterizedTest
    @MethodSource("ofPrimitives")
    void searchesFindEveryElementAndEveryGap(Class<?> type) {
        int[] evens = IntStream.rangeClosed(1, 11).map(i -> 2 * i).toArray();
        AnyContainer sequence = holding(type, evens);

        for (int value = 0; value <= 23; value++) {
            int expected = Arrays.binarySearch(evens, value);
            assertThat(sequence.number("binarySearch", item(value))).isEqualTo(expected);
            assertThat(sequence.number("indexOf", item(value))).isEqualTo(Math.max(expected, -1));
            assertThat(sequence.call("contains", item(value))).isEqualTo(expected >= 0);
        }
    }

    @ParameterizedTest
    @MethodSource("ofPrimitives")
    void setsAndCopiesRangesOfJavaArrays(Class<?> type) {
        AnyContainer sequence = holding(type, 1, 2, 3, 4);
        Object target = sequence.arrayOf(0, 0, 0, 0);

        sequence.call("set", 3, item(9));
        sequence.call("copyFrom", 1, sequence.arrayOf(5, 6, 7), 1, 2);
        sequence.call("copyTo", 2, target, 1, 2);

        assertThat(sequence.items()).containsExactly(1, 6, 7, 9);
        assertThat(target).isEqualTo(sequence.arrayOf(0, 7, 9, 0));
        assertOutside("source array", () -> sequence.call("copyFrom", 0, target, 3, 2));
        assertOutside("target array", () -> sequence.call("copyTo", 0, target, 3, 2));
    }

    @ParameterizedTest
    @MethodSource("ofPrimitives")
    void theListViewWritesThrough(Class<?> type) {
        AnyContainer sequence = holding(type, 1, 2, 3);

        Collections.swap((List<?>) sequence.call("asList"), 0, 2);

        assertThat(sequence.items()).containsExactly(3, 2, 1);
    }

    @ParameterizedTest
    @MethodSource("listsOfPrimitives")
    void aListGrowsAndShrinksAtAnyPlace(Class<?> type) {
        AnyContainer list = holding(type, 1, 2);

        list.call("addWithinCapacity", item(3));
        list.call("addAll", list.arrayOf(4, 5, 6), 1, 2);
        list.call("insert", 1, item(7));
        assertThat(list.number("removeLast")).isEqualTo(6);
        assertThat(list.items()).containsExactly(1, 7, 2, 3, 5);

        list.call("resize", 2);
        list.call("resize", 4);
        assertThat(list.items()).containsExactly(1, 7, 0, 0);
        assertThatIllegalArgumentException().isThrownBy(() -> list.call("resize", -1));
        assertOutside("source array", () -> list.call("addAll", list.arrayOf(1), 1, 1));
    }

    @ParameterizedTest
    @MethodSource("queuesOfPrimitives")
    void aQueueCopiesRoundTheEndOfItsRing(Class<?> type) {
        AnyContainer queue = holding(type, 2, 3);
        queue.call("addFirst", item(1));
        Object target = queue.arrayOf(0, 0, 0, 0);

        queue.call("copyTo", 0, target, 1, 3);

        assertThat(target).isEqualTo(queue.arrayOf(0, 1, 2, 3));
        assertOutside("target array", () -> queue.call("copyTo", 0, target, 2, 3));
        assertOutside("source array", () -> queue.call("addAll", target, 2, 3));
    }

    @Test
    void aQueueZeroesTheStructsThatItAdds() {
        AnyContainer queue = holding(NativeQueue.class, 1, 2, 3, 4);
        queue.call("clear");

        queue.call("addFirst");
        queue.call("addLast");

        assertThat(queue.items()).containsExactly(0, 0);
    }

    private static void assertOutside(String what, ThrowingCallable call) {
        assertThatIndexOutOfBoundsException().isThrownBy(call).withMessageContaining(what);
    }
}
