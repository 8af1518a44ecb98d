package dev.noalloc.collections.contract;

import static dev.noalloc.collections.contract.AnyContainer.item;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.noalloc.collections.AbstractNativeTextMap;
import dev.noalloc.collections.CollectionFullException;
import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.collections.NativeByteArray;
import dev.noalloc.collections.NativeByteList;
import dev.noalloc.collections.NativeTextLongMap;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MapContractTest extends Fixture {
    private static final String STRUCT_VALUES = "NativeMap|.*StructMap";

    private static Stream<Arguments> maps(String pattern) throws Exception {
        return AnyContainer.typesMatching(pattern).stream()
                .flatMap(type -> formsOfKeys(type).map(form -> Arguments.of(type, form)));
    }

    private static Stream<Class<?>> formsOfKeys(Class<?> type) {
        return type != NativeTextLongMap.class
                ? Stream.of(CharSequence.class)
                : Stream.of(
                        CharSequence.class,
                        byte[].class,
                        ByteBuffer.class,
                        MemorySegment.class,
                        NativeByteArray.class,
                        NativeByteList.class);
    }

    static Stream<Arguments> allMaps() throws Exception {
        return maps("(?!.*Multi).*Map");
    }

    static Stream<Arguments> mapsToPrimitives() throws Exception {
        return maps("(?!.*Multi|" + STRUCT_VALUES + ").*Map");
    }

    static List<Class<?>> mapsToStructs() throws Exception {
        return AnyContainer.typesMatching(STRUCT_VALUES);
    }

    static List<Class<?>> sets() throws Exception {
        return AnyContainer.typesMatching("(?!NativeBitSet).*Set");
    }

    static List<Class<?>> mapsAndSets() throws Exception {
        return AnyContainer.typesMatching("(?!NativeBitSet|.*Multi).*(Map|Set)");
    }

    static List<Class<?>> multiMaps() throws Exception {
        return AnyContainer.typesMatching(".*MultiMap");
    }

    private AnyContainer map(Class<?> type, Class<?> keyForm, int... keys) {
        AnyContainer map = new AnyContainer(type, heap, 0, keyForm);
        for (int key : keys) {
            map.call("put", item(key), item(key + 10));
        }
        return map;
    }

    @ParameterizedTest
    @MethodSource("allMaps")
    void findsOverwritesAndRemovesEachKey(Class<?> type, Class<?> keyForm) {
        AnyContainer map = map(type, keyForm, 1, 2, 3, 4, 5);

        assertThat(IntStream.of(1, 5, 6).map(key -> map.number("indexOf", item(key))))
                .containsExactly(0, 4, -1);
        assertThat(Stream.of(1, 6).map(key -> map.call("containsKey", item(key))))
                .containsExactly(true, false);
        map.call("set", item(1), item(21));
        map.call("put", item(3), item(23));
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(() -> map.call("set", item(6), item(0)));
        assertThat(map.items()).containsExactly(1, 21, 2, 12, 3, 23, 4, 14, 5, 15);

        assertThat(Stream.of(1, 1, 3).map(key -> map.call("remove", item(key)))).containsExactly(true, false, true);
        assertThat(map.items()).containsExactly(5, 15, 2, 12, 4, 14);
    }

    @ParameterizedTest
    @MethodSource("mapsToPrimitives")
    void readsAndAddsPrimitiveValues(Class<?> type, Class<?> keyForm) {
        AnyContainer map = map(type, keyForm, 1, 2);

        assertThat(map.number("get", item(1))).isEqualTo(11);
        assertThat(map.number("getOrDefault", item(1), item(9))).isEqualTo(11);
        assertThat(map.number("getOrDefault", item(3), item(9))).isEqualTo(9);
        assertThat(map.number("getOrAdd", item(1), item(9))).isEqualTo(11);
        assertThat(map.number("getOrAdd", item(3), item(9))).isEqualTo(9);
        assertThat(map.number("addTo", item(1), item(5))).isEqualTo(16);
        assertThat(map.number("addTo", item(4), item(5))).isEqualTo(5);
        assertThat(map.call("tryAdd", item(1), item(7))).isEqualTo(false);
        assertThat(map.call("tryAdd", item(5), item(7))).isEqualTo(true);
        map.call("add", item(6), item(8));
        map.call("setValueAt", 1, item(22));
        assertThatIllegalArgumentException().isThrownBy(() -> map.call("add", item(6), item(0)));

        assertThat(map.number("valueAt", 1)).isEqualTo(22);
        assertThat(map.items()).containsExactly(1, 16, 2, 22, 3, 9, 4, 5, 5, 7, 6, 8);
    }

    @ParameterizedTest
    @MethodSource("mapsToStructs")
    void addsZeroedStructsAndGivesTheirIndexes(Class<?> type) {
        AnyContainer map = holding(type, 1, 2, 3);
        map.call("remove", item(3));

        assertThat(map.number("add", item(3))).isEqualTo(2);
        assertThat(map.number("tryAdd", item(1))).isEqualTo(-1);
        assertThat(map.number("tryAdd", item(4))).isEqualTo(3);
        assertThat(map.number("getOrAdd", item(1))).isZero();
        assertThat(map.number("getOrAdd", item(5))).isEqualTo(4);
        assertThatIllegalArgumentException().isThrownBy(() -> map.call("add", item(1)));
        assertThat(map.items()).containsExactly(1, 11, 2, 12, 3, 0, 4, 0, 5, 0);

        map.call("clear");
        assertThat(map.number("add", item(9))).isZero();
    }

    @ParameterizedTest
    @MethodSource("sets")
    void aSetHoldsEachKeyOnce(Class<?> type) {
        AnyContainer set = holding(type, 1, 2, 3, 4);

        assertThat(Stream.of(1, 5).map(key -> set.call("tryAdd", item(key)))).containsExactly(false, true);
        assertThat(Stream.of(1, 6).map(key -> set.call("contains", item(key)))).containsExactly(true, false);
        assertThat(Stream.of(1, 1, 3).map(key -> set.call("remove", item(key)))).containsExactly(true, false, true);
        assertThatIllegalArgumentException().isThrownBy(() -> set.call("add", item(2)));

        assertThat(set.items()).containsExactly(5, 2, 4);
    }

    @ParameterizedTest
    @MethodSource("mapsAndSets")
    void addingAnotherTakesAllOfItOrNothing(Class<?> type) {
        AnyContainer target = holding(type, 1, 2, 3);
        String addAll = target.is(".*Set") ? "addAll" : "putAll";
        List<Integer> before = target.items();
        if (target.collection instanceof AbstractNativeTextMap text) {
            text.ensureTextCapacity(100);
        }
        ((GrowableCollection) target.collection).setGrowable(false);

        assertThatExceptionOfType(CollectionFullException.class)
                .isThrownBy(() -> target.call(addAll, holding(type, 4, 5).collection));
        assertThat(target.items()).isEqualTo(before);

        target.call(addAll, holding(type, 1, 4, 2, 3).collection);
        assertThat(target.items()).isEqualTo(holding(type, 1, 2, 3, 4).items());
    }

    @ParameterizedTest
    @MethodSource("multiMaps")
    void aMultiMapFindsAndRemovesSinglePairs(Class<?> type) {
        AnyContainer map = holding(type, 1, 2);

        assertThat(map.number("add", item(1), item(7))).isEqualTo(2);
        assertThat(map.number("indexOf", item(1), item(7))).isEqualTo(2);
        assertThat(Stream.of(1, 3).map(key -> map.call("containsKey", item(key))))
                .containsExactly(true, false);
        assertThat(Stream.of(11, 12).map(value -> map.call("contains", item(1), item(value))))
                .containsExactly(true, false);
        map.call("setValueAt", 1, item(8));
        assertThat(map.call("remove", item(1), item(11))).isEqualTo(true);
        assertThat(map.call("remove", item(1), item(11))).isEqualTo(false);

        assertThat(map.items()).containsExactly(1, 7, 2, 8);
    }
}
