package dev.noalloc.collections.contract;

import static dev.noalloc.collections.contract.AnyContainer.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.contract.AnyContainer.LoopBody;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LinkedContractTest extends Fixture {
    static List<Class<?>> types() throws Exception {
        return AnyContainer.typesMatching(".*LinkedList");
    }

    static Stream<Arguments> typesAndSides() throws Exception {
        return types().stream().flatMap(type -> Stream.of(Arguments.of(type, "Before"), Arguments.of(type, "After")));
    }

    private static Class<?> arrayFor(Class<?> type) throws ClassNotFoundException {
        return Class.forName(type.getName().replace("LinkedList", "Array"));
    }

    private static List<Integer> inOrder(AnyContainer list) {
        List<Integer> items = new ArrayList<>();
        list.collection.verify();
        list.call("forEach", new LoopBody(items::addAll));
        return items;
    }

    @ParameterizedTest
    @MethodSource("typesAndSides")
    void everyBulkInsertGivesItsFirstNode(Class<?> type, String side) throws Exception {
        NativeCollection array = holding(arrayFor(type), 5, 6, 7).collection;
        AnyContainer source = holding(type, 5, 6, 7);
        Object last = source.call("tail");

        assertInserts(type, side, List.of(5, 6, 7), array);
        assertInserts(type, side, List.of(6, 7), array, 1, 2);
        assertInserts(type, side, List.of(5, 6, 7), source.collection);
        assertInserts(type, side, List.of(6, 7), source.collection, source.call("previous", last), last);
        if (type != NativeLinkedList.class) {
            assertInserts(type, side, List.of(5, 6, 7), source.arrayOf(5, 6, 7));
            assertInserts(type, side, List.of(6, 7), source.arrayOf(5, 6, 7), 1, 2);
        }
    }

    private void assertInserts(Class<?> type, String side, List<Integer> inserted, Object... source) {
        AnyContainer list = holding(type, 1, 2);
        Object cursor = list.call(side.equals("Before") ? "tail" : "head");

        Object first = list.call(
                "addAll" + side,
                Stream.concat(Stream.of(cursor), Stream.of(source)).toArray());

        List<Integer> expected = new ArrayList<>(List.of(1, 2));
        expected.addAll(1, inserted);
        assertThat(inOrder(list)).isEqualTo(expected);
        assertThat(first).isEqualTo(list.call("next", list.call("head")));
    }

    @ParameterizedTest
    @MethodSource("types")
    void everySingleInsertGivesItsNode(Class<?> type) {
        AnyContainer list = holding(type, 2);

        Object head = list.call("addFirst", item(1));
        Object tail = list.call("addLast", item(4));
        Object before = list.call("addBefore", tail, item(3));

        assertThat(inOrder(list)).containsExactly(1, 2, 3, 4);
        assertThat(List.of(head, before, tail))
                .containsExactly(list.call("head"), list.call("step", head, 2), list.call("tail"));
        assertThat(list.call("isValid", list.call("next", head))).isEqualTo(true);
    }

    @ParameterizedTest
    @MethodSource("types")
    void copiesInEitherDirectionAndRefusesARunThatLeavesTheList(Class<?> type) throws Exception {
        AnyContainer list = holding(type, 1, 2, 3);
        AnyContainer target = holding(arrayFor(type), 0, 0, 0, 0, 0, 0, 0);

        list.call("copyTo", target.collection, 1);
        list.call("copyReversedTo", target.collection, 4);

        assertThat(target.items()).containsExactly(0, 1, 2, 3, 3, 2, 1);
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> list.call("copyTo", list.call("tail"), target.collection, 0, 2))
                .withMessageContaining("2 nodes from the cursor");
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> list.call("copyReversedTo", list.call("head"), target.collection, 0, 2))
                .withMessageContaining("2 nodes back from the cursor");
    }
}
