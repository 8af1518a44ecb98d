package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.StructType.Field;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A view from release 0.1.0 lists an enum's constants as its processor saw them, which may not be the running order. */
class EnumOrderOfOldViewsTest {
    enum Side {
        LEFT,
        RIGHT
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Hands(int fingers, Side[] sides) {}

    record Body(int age, Hands hands) {}

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "hands.sides | Side{RIGHT,LEFT}[2] | Side{LEFT,RIGHT}[2]",
                "hands.fingers | int | int",
                "hands.renamed | Side{RIGHT,LEFT} | Side{RIGHT,LEFT}",
                "age.stripped | Side{RIGHT,LEFT} | Side{RIGHT,LEFT}"
            })
    void aFieldGetsTheRunningOrderWhereItsEnumCanBeFound(String path, String generated, String running) {
        assertThat(EnumOrder.asRunning(Body.class, List.of(new Field(path, generated, 8))))
                .containsExactly(new Field(path, running, 8));
    }
}
