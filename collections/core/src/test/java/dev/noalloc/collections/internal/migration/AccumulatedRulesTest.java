package dev.noalloc.collections.internal.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules with no version gather over many releases, and must suit a save from between any two, or refuse it. */
class AccumulatedRulesTest extends RulesFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a>b b>c     | a   | b c   | b=0, c=1
            a>b b>c     | b   | b c   | b=0, c=1
            a>b b>c     | b c | b c x | b=1, c=2, x=0
            a>b b>c     | a b | a c   | a=1, c=2
            a>b b>c     | a c | a c x | a=1, c=2, x=0
            a>b b>c     | a b | b c   | b=1, c=2
            b>c a>b     | a b | a b c | a=0, b=1, c=2
            a>b a>c     | a b | b c   | b=2, c=1
            a>b a>c     | a   | b c   | b=1, c=0
            a>b b>a     | a   | a x   | a=1, x=0
            a>b -b      | a c | c x   | c=2, x=0
            a>b -b      | b c | a c   | a=0, c=2
            """)
    void aNameMayBeUsedAgain(String renames, String saved, String today, String expected) {
        add(renames);
        assertThat(convert(unit(saved), unit(today))).isEqualTo("Unit[" + expected + "]");
    }

    @ParameterizedTest
    @CsvSource({"a>b b>a, a b", "a>t b>a t>b, a b", "a>old -old, a b"})
    void aSaveWhoseAgeTheNamesDoNotTellIsRefused(String words, String saved) {
        add(words);
        assertRefused(unit(saved), unit("a b x"), "cannot tell", "Unit.a", "since(");
        assertThat(convert(unit(saved), unit(saved))).isEqualTo("Unit[a=1, b=2]");
    }

    @Test
    void aStructsOldNameTellsThatTheSaveIsOlderThanTheRulesThatFollow() {
        add(Kind.RENAME_STRUCT, "Pawn", "", "Unit");
        add("a>b b>a");
        assertThat(convert(unit("a b").replace("Unit", "Pawn"), unit("a b"))).isEqualTo("Unit[a=2, b=1]");
    }

    @Test
    void aConstantWhoseNameHasComeBackIsRefusedOnlyWhereItIsUsed() {
        add(Kind.RENAME_CONSTANT, "Side", "GREEN", "RED");
        String saved = "Unit(Side{RED,GREEN} s @0) of 4 bytes";
        String today = "Unit(Side{BLUE,GREEN,RED} s @0) of 4 bytes";
        assertRefused(saved, today, "cannot tell", "Side.GREEN");
        ints[0] = 0;
        assertThat(convert(saved, today)).isEqualTo("Unit[s=RED]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Unit(int a @0) of 4 bytes           | Unit(float a @0) of 4 bytes
            Unit(Side{RED,BLUE} a @0) of 4 bytes | Unit(Side{BLUE} a @0) of 4 bytes
            Unit(int a.size() @0, int[0..3] a @4) of 16 bytes | Unit(int a.size() @0, int[0..2] a @4) of 12 bytes
            """)
    void anOldDropDoesNotWipeAFieldWhoseChangeNeededNoRule(String saved, String today) {
        add("-a");
        addConverter("Unit", (old, now) -> old.has("a"));
        assertRefused(saved, today, "cannot tell", "Unit.a");
    }

    @Test
    void aConverterThatReadsAFieldTakesItOver() {
        add("-gold");
        addConverter("Unit", (old, now) -> now.set("gold", old.getLong("gold") + old.getLong("silver") / 4.0));
        assertThat(convert(unit("gold silver"), "Unit(float gold @0) of 4 bytes"))
                .isEqualTo("Unit[gold=1.5]");
        assertRefused(unit("gold silver tin"), "Unit(float gold @0) of 4 bytes", "Unit.tin would be lost");
    }

    @Test
    void aConverterTakesOverANestedStructOnlyIfItReadsAllOfIt() {
        String saved = "Unit(Spot at @0, int at.x @0, int at.y @4) of 8 bytes";
        addConverter("Unit", (old, now) -> now.set("x", old.getLong("at.x")));
        assertRefused(saved, unit("x y"), "Unit.at would be lost");
        addConverter("Unit", (old, now) -> now.set("y", old.getLong("at.y")));
        assertThat(convert(saved, unit("x y"))).isEqualTo("Unit[x=1, y=2]");
    }

    @Test
    void aConstantThatWasMergedFollowsItsSuccessor() {
        add(Kind.RENAME_CONSTANT, "Side", "GREEN", "RED");
        add(Kind.RENAME_CONSTANT, "Side", "RED", "PINK");
        assertThat(convert("Unit(Side{RED,GREEN} s @0) of 4 bytes", "Unit(Side{BLUE,PINK} s @0) of 4 bytes"))
                .isEqualTo("Unit[s=PINK]");
    }

    @Test
    void aDefaultFollowsItsFieldThroughARenameAndGoesWithIt() {
        add(Kind.DEFAULT, "Unit", "speed", 9);
        add(Kind.DEFAULT, "Unit", "luck", 8);
        add(Kind.RENAME_FIELD, "Unit", "speed", "pace");
        add(Kind.DROP_FIELD, "Unit", "luck", "");
        assertThat(convert(unit("hp"), unit("hp pace"))).isEqualTo("Unit[hp=1, pace=9]");
        assertThat(convert(unit("hp speed luck"), unit("hp pace"))).isEqualTo("Unit[hp=1, pace=2]");
    }

    @Test
    void aDefaultLeavesANestedValueThatWasSavedUnderAnotherName() {
        add(Kind.RENAME_FIELD, "Spot", "z", "depth");
        add(Kind.DEFAULT, "Unit", "at.depth", 9);
        String today = "Unit(Spot at @0, int at.depth @0) of 4 bytes";
        assertThat(convert("Unit(Spot at @0, int at.z @0) of 4 bytes", today)).isEqualTo("Unit[at=Spot[depth=1]]");
        add(Kind.DROP_FIELD, "Spot", "x", "");
        assertThat(convert("Unit(Spot at @0, int at.x @0) of 4 bytes", today)).isEqualTo("Unit[at=Spot[depth=9]]");
    }

    @Test
    void aNewFieldGetsTheDefaultsFromBeforeItsStructWasRenamed() {
        add(Kind.DEFAULT, "Spot", "z", 9);
        add(Kind.RENAME_STRUCT, "Spot", "", "Point");
        add("-hp");
        assertThat(convert(unit("hp"), "Unit(Point at @0, int at.z @0) of 4 bytes"))
                .isEqualTo("Unit[at=Point[z=9]]");
    }

    @Test
    void aFieldThatOnceChangedItsTypeIsKeptWhenItsEnumOrStructGrows() {
        add(Kind.DROP_FIELD, "Unit", "s", "");
        add(Kind.DROP_FIELD, "Unit", "at", "");
        String today = "Unit(Side{RED,BLUE,PINK} s @0, Spot at @4, int at.x @4, int at.y @8) of 12 bytes";
        assertThat(convert("Unit(Side{RED,BLUE} s @0, Spot at @4, int at.x @4) of 8 bytes", today))
                .isEqualTo("Unit[s=BLUE, at=Spot[x=2, y=0]]");
        assertThat(convert(unit("s at"), today)).isEqualTo("Unit[s=RED, at=Spot[x=0, y=0]]");
    }
}
