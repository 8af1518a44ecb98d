package dev.noalloc.bench.jmh.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuelTest {
    private static final int STEPS = 2;

    @ParameterizedTest
    @ValueSource(classes = {Neighbours.class, OrderSprites.class, Symbols.class, StreetPaths.class})
    void bothContendersGiveTheSameResults(Class<? extends Duel> row) throws ReflectiveOperationException {
        assertThat(results(row, true)).isEqualTo(results(row, false)).allMatch(result -> result > 0);
    }

    private static List<Long> results(Class<? extends Duel> row, boolean ours) throws ReflectiveOperationException {
        Duel duel = row.getConstructor().newInstance();
        duel.open(ours);
        List<Long> results = LongStream.generate(duel.step).limit(STEPS).boxed().toList();
        duel.close();
        return results;
    }
}
