package dev.noalloc.collections.internal.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionedRulesTest extends RulesFixture {
    private static final String SPOT = "Unit(Spot at @0, int at.x @0) of 4 bytes";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 a>old 4 -old    | 1 | a c   | a c   | a=0, c=2
            2 a>old 4 -old    | 3 | old a | a     | a=2
            2 a>old 4 -old    | 4 | a c   | a c   | a=1, c=2
            2 a>b b>a         | 1 | a b   | a b   | a=2, b=1
            2 a>b b>a         | 2 | a b   | a b   | a=1, b=2
            3 a>b b>a         | 1 | a     | a b   | a=0, b=1
            2 a>b b>c c>a     | 1 | a b c | a b c | a=3, b=1, c=2
            2 a>t b>a t>b     | 1 | a b   | a b   | a=2, b=1
            2 a>b 3 b>a       | 1 | a     | a     | a=1
            2 -b a>b          | 1 | a b   | b     | b=1
            2 -a a=9          | 1 | a     | a     | a=9
            2 x=9 x>y         | 1 | a     | a y   | a=1, y=9
            2 x=9 3 -x        | 1 | a     | a x   | a=1, x=0
            2 x=9 3 x>y 4 x=8 | 1 | a     | x y a | x=8, y=9, a=1
            a>b 2 b>c         | 0 | a     | a c   | a=0, c=1
            a>old -old 1      | 1 | a     | a x   | a=1, x=0
            """)
    void theRulesOfEachLaterVersionApplyInOrder(String words, int version, String saved, String today, String result) {
        add(words);
        saveVersion = version;
        assertThat(convert(unit(saved), unit(today))).isEqualTo("Unit[" + result + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2        | a b | a c | Unit.b would be lost, since Unit has no such field; add renameField("Unit", "b", ...)
            2 B>c    | a b | a c | dropField("Unit", "b")
            2 b>cc   | a b | a c | Unit.b, which the migration renames to cc, would be lost
            2 b>c    | a b | a b | renames Unit.b to c
            2 a>b    | a b | b   | both Unit.a and b into b
            2 a>b -b | a b | c   | both Unit.a and b into b
            2 x=1    | a   | a   | Unit has no x
            """)
    void aMistakeIsNamed(String words, String saved, String today, String message) {
        add(words);
        assertRefused(unit(saved), unit(today), message);
    }

    @Test
    void aConverterSeesWhatEarlierVersionsDidUnderTheNamesOfItsOwn() {
        add("2");
        addConverter("Unit", (old, now) -> now.set("gold", 100 * old.getLong("gold")));
        add("3 gold>copper bonus=7 4 -bonus");
        addConverter("Unit", (old, now) -> now.set("copper", old.getLong("copper") + old.getLong("bonus")));
        add("5 copper>coins");
        assertThat(convert(unit("gold"), unit("coins"))).isEqualTo("Unit[coins=107]");
        saveVersion = 3;
        assertThat(convert(unit("copper bonus"), unit("coins"))).isEqualTo("Unit[coins=3]");
    }

    @Test
    void aConverterReadsOldValuesWhateverItHasSet() {
        add("2");
        addConverter("Unit", (old, now) -> {
            now.set("a", old.getLong("b"));
            now.set("b", old.getLong("a"));
        });
        assertThat(convert(unit("a b"), unit("a b"))).isEqualTo("Unit[a=2, b=1]");
    }

    @Test
    void aFieldThatIsNewerThanTheSaveReadsAsItsDefaultOrZero() {
        add("2");
        add(Kind.DEFAULT, "Spot", "x", 9);
        add("3 -gone -list");
        addConverter("Unit", (old, now) -> {
            assertThat(old.has("b") || old.has("gone") || old.has("at.x")).isFalse();
            now.set("a", old.getLong("b") + old.getLong("gone") + old.size("list") + old.getLong("at.x"));
        });
        assertThat(convert(unit("a"), "Unit(int a @0, int b @4, Spot at @8, int at.x @8) of 12 bytes"))
                .isEqualTo("Unit[a=9, b=0, at=Spot[x=9]]");
    }

    @Test
    void aConverterThatReadsANewNameOrAWrongOneFails() {
        add("2 gold>copper");
        addConverter("Unit", (old, now) -> old.getLong("copper"));
        assertRefused(unit("gold"), unit("copper"), "Unit has no copper; its fields are [gold]");
    }

    @Test
    void aFieldThatAConverterReadsMustStillBeDropped() {
        add("2");
        addConverter("Unit", (old, now) -> now.set("copper", old.getLong("gold")));
        assertRefused(unit("gold"), unit("copper"), "Unit.gold would be lost");
    }

    @Test
    void whatAConverterPutsInANewStructFollowsThatStructsLaterRules() {
        add("2 -a");
        addConverter("Unit", (old, now) -> now.set("at.u", old.getLong("a")));
        add("3");
        add(Kind.RENAME_FIELD, "Point", "u", "x");
        add(Kind.RENAME_STRUCT, "Point", "", "Spot");
        addConverter("Spot", (old, now) -> now.set("x", old.getLong("u") + 10));
        assertThat(convert(unit("a"), SPOT)).isEqualTo("Unit[at=Spot[x=11]]");
    }

    @Test
    void aStructThatTakesAnOldNameDoesNotGetTheOldRules() {
        add("2");
        addConverter("Spot", (old, now) -> now.set("x", -1));
        add(Kind.RENAME_STRUCT, "Spot", "", "Point");
        add("3");
        add(Kind.RENAME_STRUCT, "Cell", "", "Spot");
        assertThat(convert(SPOT.replace("Spot", "Cell"), SPOT)).isEqualTo("Unit[at=Spot[x=1]]");
        assertThat(convert(SPOT, SPOT.replace("Spot", "Point"))).isEqualTo("Unit[at=Point[x=-1]]");
    }

    @Test
    void constantsSwapOrAreReplacedThoughTheEnumLooksTheSame() {
        String layout = "Unit(Side{A,B,C} s @0, Side{A,B,C} t @4) of 8 bytes";
        add("2");
        add(Kind.RENAME_CONSTANT, "Side", "B", "C");
        add(Kind.RENAME_CONSTANT, "Side", "C", "B");
        assertThat(convert(layout, layout)).isEqualTo("Unit[s=C, t=B]");
        add("3");
        add(Kind.RENAME_CONSTANT, "Side", "B", "A");
        assertThat(convert(layout, layout)).isEqualTo("Unit[s=C, t=A]");
    }

    @Test
    void anOldDefaultReachesNewItemsButFillsNoListThatTheGameHasEmptied() {
        add("2 loot[0]=5");
        add(Kind.DEFAULT, "Spot", "x", 9);
        saveVersion = 2;
        ints[0] = 0;
        String list = "Unit(int loot.size() @0, int[0..1] loot @4, ";
        assertThat(convert(
                        list + "Spot[1] at @8, int at.x @8) of 12 bytes",
                        list + "Spot[2] at @8, int at.x @8) of 16 bytes"))
                .isEqualTo("Unit[loot=[], at=[Spot[x=3], Spot[x=9]]]");
    }

    @Test
    void anArrayIsNeverCutEvenWhereItsEndIsZero() {
        ints = new int[4];
        assertRefused(
                "Unit(int[3] a @0) of 12 bytes", "Unit(int[2] a @0) of 8 bytes", "Unit.a has 3 items", "dropField");
    }

    @ParameterizedTest
    @CsvSource({
        "float, 1e39",
        "float, -1e39",
        "float, 1e-60",
        "int, 0.5",
        "int, NaN",
        "int, 3e9",
        "byte, 128",
        "char, -1"
    })
    void aValueThatAConverterSetsOutOfRangeIsRefused(String type, double value) {
        add("2");
        addConverter("Unit", (old, now) -> now.set("b", value));
        assertRefused(unit("a"), "Unit(int a @0, " + type + " b @4) of 8 bytes", "Unit.b", "cannot hold " + value);
    }

    @Test
    void aListThatAConverterOverfillsIsRefused() {
        add("2");
        addConverter("Unit", (old, now) -> now.set("a[" + old.size("a") + "]", 5));
        String layout = "Unit(int a.size() @0, int[0..1] a @4) of 8 bytes";
        assertRefused(layout, layout, "Unit.a has 2 items, but room for only 1");
    }
}
