package dev.noalloc.bench.jmh.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GameLoopTest {
    /** Enough for guards to tire, missiles to run dry and heroes to die. */
    private static final int FRAMES = 120;

    /** The entities are JSON, because records compare their arrays by identity. */
    private record Outcome(List<Long> results, List<String> entities) {}

    @ParameterizedTest
    @ValueSource(classes = {Patrol.class, Homing.class, Spells.class, Vertices.class, Cargo.class})
    void everyFormEndsWithTheEntitiesOfPlainJava(Class<? extends GameLoop> row) throws ReflectiveOperationException {
        Outcome expected = play(row, "plain");
        assertThat(expected.results().stream().distinct()).hasSizeGreaterThan(FRAMES / 2);

        for (String form : List.of("noalloc", "inJob")) {
            Outcome outcome = play(row, form);
            assertThat(outcome.results()).as(form).isEqualTo(expected.results());
            assertThat(outcome.entities()).as(form).isEqualTo(expected.entities());
        }
    }

    private static Outcome play(Class<? extends GameLoop> row, String form) throws ReflectiveOperationException {
        GameLoop loop = row.getConstructor().newInstance();
        loop.open(form);
        Outcome outcome = new Outcome(
                LongStream.generate(loop::step).limit(FRAMES).boxed().toList(),
                IntStream.range(0, GameLoop.ENTITIES)
                        .filter(index -> index % 7 == 0)
                        .mapToObj(loop.world::describe)
                        .map(new Gson()::toJson)
                        .toList());
        loop.close();
        return outcome;
    }
}
