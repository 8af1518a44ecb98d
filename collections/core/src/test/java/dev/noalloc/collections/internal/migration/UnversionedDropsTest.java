package dev.noalloc.collections.internal.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A drop with no version stays in the migration, so it also meets saves that are newer than it. */
class UnversionedDropsTest extends RulesFixture {
    @BeforeEach
    void drop() {
        add("-v");
    }

    private static String saved(String field) {
        return "Unit(" + field + ") of 16 bytes";
    }

    private static String today(String field) {
        return "Unit(" + field + ", int added @16) of 20 bytes";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int v @0                            | int v @0                            | 1
            int[2] v @0                         | int[2] v @0                         | [1, 2]
            int[2] v @0                         | int[3] v @0                         | [1, 2, 0]
            int v.size() @0, int[0..1] v @4     | int v.size() @0, int[0..2] v @4     | [2]
            Spot v @0, int v.x @0               | Spot v @0, long v.x @0              | Spot[x=1]
            Side{A,B} v @0                      | Side{C,A,B} v @0                    | B
            """)
    void aFieldOfTheSameTypeIsKept(String from, String to, String value) {
        assertThat(convert(saved(from), today(to))).isEqualTo("Unit[v=" + value + ", added=0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int v @0              | short v @0            | 0
            int v @0              | boolean v @0          | false
            int[2] v @0           | int[1] v @0           | [0]
            int[2] v @0           | short[2] v @0         | [0, 0]
            Spot v @0, int v.x @0 | Cell v @0, int v.y @0 | Cell[y=0]
            Spot v @0, int v.x @0 | int v @0              | 0
            """)
    void aFieldWhoseChangeNeededTheRuleIsDropped(String from, String to, String value) {
        assertThat(convert(saved(from), today(to))).isEqualTo("Unit[v=" + value + ", added=0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int v @0                        | long v @0
            int[2] v @0                     | long[2] v @0
            int[2] v @0                     | int v.size() @0, int[0..2] v @4
            int v.size() @0, int[0..2] v @4 | int v.size() @0, int[0..1] v @4
            Spot v @0, int v.x @0           | Cell v @0, int v.x @0, int v.y @4
            Side{A,B} v @0                  | Side{A} v @0
            Side{A,B} v @0                  | Team{A,B} v @0
            """)
    void aChangeThatALaterReleaseCouldHaveMadeWithoutARuleIsRefused(String from, String to) {
        assertRefused(saved(from), today(to), "cannot tell whether the save is older or newer", "Unit.v");
    }

    @Test
    void aRenamedStructIsStillTheSameType() {
        add(Kind.RENAME_STRUCT, "Spot", "", "Cell");

        assertThat(convert(saved("Spot v @0, int v.x @0"), today("Cell v @0, int v.x @0")))
                .isEqualTo("Unit[v=Cell[x=1], added=0]");
    }
}
