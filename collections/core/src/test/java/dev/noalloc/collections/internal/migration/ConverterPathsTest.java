package dev.noalloc.collections.internal.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.ElementConverter;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import java.nio.CharBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a converter and a default can reach, and the values that each kind of field takes. */
class ConverterPathsTest extends RulesFixture {
    private static final String MIXED = "Unit(int[2] xs @0, Spot at @8, int at.x @8, int a @12) of 16 bytes";
    private static final String TEXT = "Unit(int name.size() @0, utf-8[0..4] name @4) of 8 bytes";

    private void onlyConverter(ElementConverter converter) {
        rules = MigrationRules.NONE.since(2);
        addConverter("Unit", converter);
    }

    private static String single(String type) {
        return "Unit(" + type + " v @0) of 8 bytes";
    }

    private String given(String layout, String path, Object value) {
        onlyConverter((old, now) -> now.set(path, value));
        return convert(layout, layout);
    }

    private void assertCannotHold(String layout, String path, Object value) {
        onlyConverter((old, now) -> now.set(path, value));
        assertRefused(layout, layout, "cannot hold " + value);
    }

    @Test
    void booleansAreReadAndSet() {
        String flags = "Unit(boolean a @0, boolean b @1) of 2 bytes";
        onlyConverter((old, now) -> {
            now.set("a", old.getBoolean("b"));
            now.set("b", old.getBoolean("a"));
        });

        assertThat(convert(flags, flags)).isEqualTo("Unit[a=false, b=true]");
        assertRefused(unit("a b"), unit("a b"), "Unit.b is of type int, not a boolean");
    }

    @Test
    void aNewFieldOfEachKindReadsAsItsZero() {
        add("2 3");
        addConverter(
                "Unit",
                (old, now) -> now.set(
                        "a",
                        List.of(old.getBoolean("f"), old.getText("t"), old.getText("s"), old.getDouble("d"))
                                        .equals(List.of(false, "", "A", 0.0))
                                ? 7
                                : 0));

        assertThat(convert(
                        unit("a"),
                        "Unit(int a @0, boolean f @4, utf-8[2] t @5, Side{A,B} s @8, float d @12) of 16 bytes"))
                .startsWith("Unit[a=7, f=false");
    }

    @Test
    void theSizeOfATextCountsBytes() {
        ints = new int[] {2, 0xA9C3};
        onlyConverter((old, now) -> now.set("name", old.getText("name") + old.size("name")));

        assertThat(convert(TEXT, TEXT)).isEqualTo("Unit[name=\"\u00e92\"]");
    }

    @Test
    void aTextMustFitWholeAndBeWellFormed() {
        assertThat(given(TEXT, "name", CharBuffer.wrap("four"))).isEqualTo("Unit[name=\"four\"]");
        assertCannotHold(TEXT, "name", "fiver");
        assertCannotHold(TEXT, "name", "\ud800");
        assertCannotHold(TEXT, "name", 5);

        rules = MigrationRules.NONE;
        ints = new int[] {3, 0x636261};
        assertThat(convert(TEXT, TEXT.replace("0..4", "0..3"))).isEqualTo("Unit[name=\"abc\"]");
        assertRefused(TEXT, TEXT.replace("0..4", "0..2"), "has 3 bytes, but room for only 2");
    }

    @Test
    void aNumberMustFitExactlyButAFloatMayBeRounded() {
        assertThat(given(single("char"), "v", 'x')).isEqualTo("Unit[v='x']");
        assertThat(given(single("short"), "v", (byte) -3)).isEqualTo("Unit[v=-3]");
        assertThat(given(single("byte"), "v", (short) 127)).isEqualTo("Unit[v=127]");
        assertThat(given(single("long"), "v", 2f)).isEqualTo("Unit[v=2]");
        assertThat(given(single("double"), "v", 3)).isEqualTo("Unit[v=3.0]");
        assertThat(given(single("float"), "v", 0.1)).isEqualTo("Unit[v=0.1]");

        assertCannotHold(single("byte"), "v", 128);
        assertCannotHold(single("char"), "v", -1);
        assertCannotHold(single("int"), "v", 0.5);
        assertCannotHold(single("byte"), "v", 300.0);
        assertCannotHold(single("long"), "v", 0x1p63);
        assertCannotHold(single("double"), "v", Long.MAX_VALUE);
        assertCannotHold(single("float"), "v", (1 << 24) + 1);
        assertCannotHold(single("float"), "v", 1e300);
        assertCannotHold(single("float"), "v", 1e-300);
        assertCannotHold(single("int"), "v", true);
        assertCannotHold(single("boolean"), "v", 1);
        assertCannotHold(single("boolean"), "v", 1.0);
    }

    @Test
    void anEnumTakesOnlyItsOwnConstants() {
        String layout = single("State{NEW,BLOCKED}");

        assertThat(given(layout, "v", Thread.State.NEW)).isEqualTo("Unit[v=NEW]");
        assertCannotHold(layout, "v", "WAITING");
        assertCannotHold(layout, "v", 0);
        rules = MigrationRules.NONE;
        ints[0] = 2;
        assertRefused(layout, layout, "is no constant of State, but number 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"b", "xs[3]", "a[0]", "a.x", "at.y", "at[0].x", "xs[0].x"})
    void aPathThatLeadsNowhereIsNeitherReadNorSet(String path) {
        onlyConverter((old, now) -> old.getLong(path));
        assertRefused(MIXED, MIXED, "Unit has no " + path);
        onlyConverter((old, now) -> now.set(path, 1));
        assertRefused(MIXED, MIXED, "Unit has no " + path);
    }

    @Test
    void theItemJustPastAnArraysEndIsNeitherReadNorSet() {
        onlyConverter((old, now) -> old.getLong("xs[2]"));
        assertRefused(MIXED, MIXED, "Unit has no xs[2]");
        onlyConverter((old, now) -> now.set("xs[2]", 1));
        assertRefused(MIXED, MIXED, "Unit.xs has 3 items, but room for only 2");
    }

    @ParameterizedTest
    @CsvSource({"xs, int[2]", "at, Spot"})
    void aWholeArrayOrStructTakesNoSingleValue(String path, String type) {
        onlyConverter((old, now) -> now.set(path, 1));

        assertRefused(MIXED, MIXED, "Unit." + path + " is of type " + type + ", not one that can hold 1");
    }

    @Test
    void anArrayThatHasGrownHasItsSavedSizeAndTakesAnyItem() {
        onlyConverter((old, now) -> now.set("xs[3]", 10L * old.size("xs") + old.getLong("xs[1]")));

        assertThat(convert("Unit(int[1] xs @0) of 4 bytes", "Unit(int[4] xs @0) of 16 bytes"))
                .isEqualTo("Unit[xs=[1, 0, 0, 10]]");
    }

    @Test
    void aNewArrayHasItsLengthAndADroppedOneWhatWasSet() {
        add("2 gone[0]=5 gone[1]=6 3 -gone");
        addConverter("Unit", (old, now) -> now.set("a", 10 * old.size("xs") + old.size("gone")));

        assertThat(convert(unit("a"), "Unit(int a @0, int[3] xs @4) of 16 bytes"))
                .isEqualTo("Unit[a=32, xs=[0, 0, 0]]");
    }

    @Test
    void aDroppedFieldThatCameAfterTheSaveHasOnlyThePartsThatWereSet() {
        add("2 gone.x=5 3 -gone");
        addConverter("Unit", (old, now) -> {
            assertThat(List.of(old.has("gone"), old.has("gone.x"), old.has("gone.y")))
                    .containsExactly(true, true, false);
            old.getLong("gone.y");
        });

        assertRefused(unit("a"), unit("a"), "Unit.gone.y is newer than the save");
    }

    @Test
    void aNewStructReadsOnlyTheDefaultsOfEarlierVersions() {
        add("2");
        addConverter("Unit", (old, now) -> now.set("a", old.getLong("at.x")));
        add("3");
        add(Kind.DEFAULT, "Spot", "x", 9);

        assertThat(convert(unit("a"), MIXED)).isEqualTo("Unit[xs=[0, 0], at=Spot[x=9], a=0]");
    }

    @Test
    void aDefaultFollowsARenameOrADropInsideItsPath() {
        add("2 at.u=9 at.gone=8");
        add(Kind.RENAME_FIELD, "Spot", "u", "x");
        add(Kind.DROP_FIELD, "Spot", "gone", "");
        assertThat(convert(unit("a"), MIXED)).isEqualTo("Unit[xs=[0, 0], at=Spot[x=9], a=1]");

        add("at.wrong=7");
        assertRefused(unit("a"), MIXED, "Unit has no at.wrong");
    }

    @Test
    void aConverterWithNoVersionTakesOverAFieldBySettingItsHeir() {
        add("-v");
        assertRefused(single("int"), single("long"), "cannot tell whether the save is older");

        addConverter("Unit", (old, now) -> now.set("v", 5));
        assertThat(convert(single("int"), single("long"))).isEqualTo("Unit[v=5]");
    }

    @Test
    void aFailedConverterIsNamedByItsStructOfToday() {
        saveVersion = 1;
        add("1 2");
        add(Kind.RENAME_STRUCT, "Old", "", "Unit");
        addConverter("Unit", (old, now) -> old.getLong("b"));

        assertRefused(unit("a").replace("Unit", "Old"), unit("a"), "the converter of Unit failed", "Old has no b");
    }

    @Test
    void aMistakeInTheRulesIsNamedBeforeAConverterRuns() {
        add("2 x=1");
        addConverter("Unit", (old, now) -> old.getLong("b"));

        assertRefused(unit("a"), unit("a"), "Unit has no x, for which the migration has a default");
    }
}
