package dev.noalloc.collections.internal.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading layout texts, and printing, comparing and searching the values that they describe. */
class ShapeTest {
    private static final Shape UNIT = LayoutText.parse("Unit(Side{A,B} side @0, int path.size() @4, Spot[0..2] path @8,"
            + " int path.x @8, float path.y @12, int name.size() @24, utf-8[0..4] name @28) of 36 bytes");
    private static final int ODD_NAN = 0xFFC00000;

    /** The element starts at 4. */
    private static MemorySegment unitWith(int index, int value) {
        int[] ints = {-1, 1, 2, 3, 0, 4, 0x7FC00000, 1, 'a', 0};
        ints[1 + index] = value;
        return MemorySegment.ofArray(ints);
    }

    private static Shape fieldOf(String entries) {
        return ((Shape.Struct) LayoutText.parse("S(" + entries + ") of 128 bytes"))
                .fields()
                .getLast()
                .shape();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Side{A} v @0                                       | Side       | 4  | 4
            short[3] v @0                                      | short[3]   | 6  | 2
            int v.size() @8, byte[0..3] v @12                  | byte[0..3] | 8  | 4
            int v.size() @8, long[0..2] v @16                  | long[0..2] | 24 | 8
            int v.size() @0, utf-8[0..5] v @4                  | text       | 12 | 4
            int a @0, In v @8, long v.a @8, byte v.b @16       | In         | 16 | 8
            In:32 v @0, byte v.a @0                            | In         | 32 | 1
            """)
    void aShapeHasTheSizeAndAlignmentThatItsTextImplies(String entries, String name, long bytes, int alignment) {
        Shape shape = fieldOf(entries);

        assertThat(shape).hasToString(name);
        assertThat(shape.bytes()).isEqualTo(bytes);
        assertThat(shape.alignment()).isEqualTo(alignment);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int a",
                "int a @125",
                "int a @0, int b @3",
                "In a @0",
                "In a @8, int a.x @4",
                "In:2 a @0, int a.x @0",
                "int a.size() @0",
                "int a.size() @0, int[0..1] a @2",
                "int a.size() @0, int[0..1] a @12",
                "int a.size() @0, int[1] a @4",
                "int[0..1] a @0",
                "In a @0, int a.b.size() @0, int[0..1] b @4",
                "In a @0, long[999999999] a.b @0"
            })
    void aDamagedTextIsRefused(String entries) {
        assertThatIllegalArgumentException().isThrownBy(() -> fieldOf(entries)).withMessageContaining("cannot be read");
    }

    @Test
    void structsNestAtMost64Deep() {
        assertThat(fieldOf(nested(63)).bytes()).isEqualTo(4);
        assertThatIllegalArgumentException().isThrownBy(() -> fieldOf(nested(64)));
    }

    private static String nested(int depth) {
        StringBuilder entries = new StringBuilder();
        for (int i = 0; i < depth; i++) {
            entries.append("In ").append("a.".repeat(i)).append("a @0, ");
        }
        return entries + "int " + "a.".repeat(depth) + "a @0";
    }

    @Test
    void aValueIsPrintedWhateverItsBytes() {
        assertThat(UNIT.print(unitWith(0, 0), 4))
                .isEqualTo("Unit[side=A, path=[Spot[x=3, y=0.0], Spot[x=4, y=NaN]], name=\"a\"]");
        assertThat(UNIT.print(unitWith(0, 2), 4)).contains("side=no constant (2)");
        assertThat(UNIT.print(unitWith(0, -1), 4)).contains("side=no constant (-1)");
        assertThat(UNIT.print(unitWith(1, -5), 4)).contains("path=[]");
    }

    @Test
    void onlySixteenItemsArePrinted() {
        MemorySegment zeros = MemorySegment.ofArray(new byte[17]);

        assertThat(fieldOf("byte[16] v @0").print(zeros, 0)).isEqualTo("[" + "0, ".repeat(15) + "0]");
        assertThat(fieldOf("byte[17] v @0").print(zeros, 0)).isEqualTo("[" + "0, ".repeat(16) + "...]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | 1        |
            8 | 1        |
            0 | 0        | .side: B against A
            4 | 5        | .path[1].x: 4 against 5
            5 | -4194304 | .path[1].y: NaN (0x7fc00000) against NaN (0xffc00000)
            1 | 0        | .path: [Spot[x=3, y=0.0], Spot[x=4, y=NaN]] against []
            7 | 98       | .name: "a" against "b"
            """)
    void aDifferenceNamesTheFirstFieldAndIgnoresPadding(int index, int value, String difference) {
        assertThat(ElementDiff.first(UNIT, unitWith(0, 1), 4, unitWith(index, value), 4))
                .isEqualTo(difference);
    }

    @Test
    void theRoomPastTheEndOfAListIsNotCompared() {
        MemorySegment a = MemorySegment.ofArray(new int[] {1, 5, 6});
        MemorySegment b = MemorySegment.ofArray(new int[] {1, 5, 7});

        assertThat(ElementDiff.first(fieldOf("int v.size() @0, int[0..2] v @4"), a, 0, b, 0))
                .isNull();
    }

    @Test
    void onlyANaNThatIsNotJavasOwnIsOdd() {
        assertThat(OddNaNs.first(UNIT, unitWith(2, ODD_NAN), 4)).isNull();
        assertThat(OddNaNs.first(UNIT, unitWith(5, ODD_NAN), 4)).isEqualTo(".path[1].y: NaN (0xffc00000)");

        MemorySegment doubles = MemorySegment.ofArray(new long[] {0x7FF8L << 48, -1});
        assertThat(OddNaNs.first(fieldOf("double[1] v @0"), doubles, 0)).isNull();
        assertThat(OddNaNs.first(fieldOf("double[2] v @0"), doubles, 0)).isEqualTo("[1]: NaN (0xffffffffffffffff)");
    }

    @Test
    void onlyAShapeWithAFloatOrADoubleIsSearchedForNaNs() {
        assertThat(OddNaNs.canBeIn(UNIT)).isTrue();
        assertThat(OddNaNs.canBeIn(LayoutText.parse("Double"))).isTrue();
        assertThat(OddNaNs.canBeIn(fieldOf("In v @0, long[2] v.a @0"))).isFalse();
    }
}
