package dev.noalloc.collections.internal.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rules are about a type whose name changes. */
class TypeHistoryTest extends RulesFixture {
    @SuppressWarnings("ArrayRecordComponent") // an inline array is part of the struct
    record Door(Lock lock, Lock[] spares) {}

    record Lock(int a) {}

    private static Shape struct(String name) {
        return name == null ? null : LayoutText.parse(unit("a").replace("Unit", name));
    }

    /** {@code A>B} renames a struct, a number starts that version, and {@code A.x} is a default. */
    private Plan planOf(String words) {
        for (String word : words.split(" +", -1)) {
            String[] parts = word.split("[>.]", -1);
            if (word.contains(">")) {
                add(Kind.RENAME_STRUCT, parts[0], "", parts[1]);
            } else if (word.contains(".")) {
                add(Kind.DEFAULT, parts[0], parts[1], 0);
            } else {
                add(word);
            }
        }
        return new Plan(rules, saveVersion);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 A.x A>B B.y C.z             | 1 | A | B | xy
            2 B.x A>B A.y                 | 1 | A | B | xy
            2 A.x A>B 3 A.y B.z           | 1 | A | B | xz
            2 A.x A>B 3 A.y B.z           | 1 |   | B | xz
            2 A.x A>B 3 A.y B.z           | 1 | A |   | xz
            2 A.x A>B 3 B.y               | 2 | B | B | xy
            2 A.x 3 A.y                   | 2 | A |   | xy
            A.x 2 A.y                     | 0 | A |   | xy
            2 A.x B.y A>B B>A A.z B.w     | 1 | A |   | xw
            2 A.x A>B C.y C>A A.z B.w     | 1 | A |   | xw
            2 A.x A>B C.y C>A A.z B.w     | 1 |   | A | yz
            2 A.x A>B A.y                 | 1 |   | A | y
            2 A.x 3 A>B A.y 4 A.z         | 1 |   | A | yz
            2 A.x C>D 3 A.y               | 1 |   | A | xy
            2 B.x A>B                     | 1 |   | B | x
            2 A>B A.x                     | 1 |   | B | x
            2 A.x A>B 3 C>A               | 1 |   | B | x
            2 B.x C.y A>B 3 B>C           | 1 | A | C | xy
            2 A.x A>B B.y                 | 1 | A | A | x
            """)
    void aRuleIsAboutTheTypeThatHasItsNameAtTheTime(String words, int version, String saved, String today, String own) {
        saveVersion = version;
        TypeHistory type = new TypeHistory(planOf(words), struct(saved), struct(today), Owner.UNKNOWN);

        assertThat(type.rules(Kind.DEFAULT).stream().map(Rule::member).collect(Collectors.joining()))
                .isEqualTo(own);
    }

    @Test
    void aTypeThatHasKeptItsNameIsNotTheOneThatWasRenamed() {
        Plan plan = planOf("2 A>B");

        assertThat(new TypeHistory(plan, struct("A"), struct("A"), Owner.UNKNOWN).orderOfFirstRename())
                .isEqualTo(Integer.MAX_VALUE);
        assertThat(new TypeHistory(plan, struct("A"), struct("B"), Owner.UNKNOWN).orderOfFirstRename())
                .isZero();
    }

    @Test
    void aRenameThatFitsTwoSavedStructsNamesBothViews() {
        Plan plan = planOf("2 A>B");
        assertThat(TypeHistory.todaysName(plan, struct("A"), new Owner(null, "one.AView")))
                .isEqualTo("B");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> TypeHistory.todaysName(plan, struct("A"), new Owner(null, "two.AView")))
                .withMessageContaining("a rule would change both: the struct of one.AView and the struct of two.AView");
    }

    @Test
    void aDefaultThatFitsTwoNamesakesIsRefusedUnlessOnlyOneLacksTheField() {
        String saved = "Unit(Spot p @0, int p.x @0, Spot q @4, int q.z @4) of 8 bytes";
        add("2");
        add(Kind.DEFAULT, "Spot", "z", 9);

        assertThat(convert(saved, "Unit(Spot p @0, int p.x @0, int p.z @4, Spot q @8, int q.z @8) of 12 bytes"))
                .isEqualTo("Unit[p=Spot[x=1, z=9], q=Spot[z=2]]");
        assertThat(convert(
                        saved.replace("q.z", "q.y"),
                        "Unit(Spot p @0, int p.x @0, int p.z @4, Spot q @8, int q.y @8) of 12 bytes"))
                .isEqualTo("Unit[p=Spot[x=1, z=9], q=Spot[y=2]]");
        assertRefused(
                saved.replace("q.z", "q.y"),
                "Unit(Spot p @0, int p.x @0, int p.z @4, Spot q @8, int q.y @8, int q.z @12) of 16 bytes",
                "a rule about z would change both: Spot and Spot");
    }

    @Test
    void aDropOfAFieldThatOnlyOneNamesakeHasIsNoMistake() {
        saveVersion = 1;
        add("2");
        add(Kind.DROP_FIELD, "Spot", "y", "");
        String today = "Unit(Spot p @0, int p.x @0, Spot q @4, int q.x @4) of 8 bytes";

        assertThat(convert("Unit(Spot p @0, int p.x @0, Spot q @4, int q.x @4, int q.y @8) of 12 bytes", today))
                .isEqualTo("Unit[p=Spot[x=1], q=Spot[x=2]]");
        assertRefused(today, today, "rule 1 is about Spot.y, and Spot has no such name");
    }

    @Test
    void aMistypedFieldIsRefusedInTheFirstVersionThatHasRules() {
        add("2 -glod");
        assertThat(convert(unit("gold"), unit("gold keys"))).isEqualTo("Unit[gold=1, keys=0]");

        saveVersion = 1;
        assertRefused(unit("gold"), unit("gold keys"), "rule 1 is about Unit.glod");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Lock                  |                | true
            TypeHistoryTest.Lock  |                | true
            HistoryTest.Lock      |                | false
            old.Outer.Lock        | game.old.View  | true
            new.Outer.Lock        | game.old.View  | false
            Outer.Lock            | game.old.View  | false
            """)
    void aQualifierFitsTodaysClassOrThePackageThatItHasLeft(String ruleType, String savedView, boolean fits) {
        assertThat(new Owner(Lock.class, savedView == null ? "" : savedView).allows(ruleType))
                .isEqualTo(fits);
    }

    @Test
    void aNestedTypeIsFoundByItsKindAndItsQualifiedName() {
        Owner door = new Owner(Door.class, "");
        Shape shape = LayoutText.parse("Door(Lock[2] spares @0, int spares.a @0) of 8 bytes");

        assertThat(door.ofField("lock").type()).isEqualTo(Lock.class);
        assertThat(door.named("Renamed").type()).isNull();
        assertThat(door.declares(shape, Shape.Struct.class, "TypeHistoryTest.Lock"))
                .isTrue();
        assertThat(door.declares(shape, Shape.Struct.class, "Elsewhere.Lock")).isFalse();
        assertThat(door.declares(shape, Shape.Choice.class, "Lock")).isFalse();
    }
}
