package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.CollectionFullException;
import dev.noalloc.collections.NativeIntIntMultiMap;
import dev.noalloc.collections.NativeLongIntMultiMap;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultiMapAppendTest extends JobsFixture {
    private static final int COUNT = 3000;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void anyNumberOfWorkersGivesWhatOneLoopWould(int workers) {
        NativeLongIntMultiMap grid = NativeLongIntMultiMap.allocate(temp, COUNT + 1);
        NativeLongIntMultiMap expected = NativeLongIntMultiMap.allocate(temp, COUNT + 1);
        grid.add(0, -1);
        expected.add(0, -1);
        addPairs(expected, 0, COUNT);

        try (JobScheduler scheduler = JobScheduler.create(memory, workers)) {
            scheduler.complete(scheduler
                    .define("bin")
                    .appends(grid)
                    .parallelFor((ctx, from, to) -> addPairs(ctx.append(grid), from, to))
                    .schedule(COUNT));
        }

        grid.verify();
        assertThat(rows(grid)).isEqualTo(rows(expected));
    }

    private static void addPairs(NativeLongIntMultiMap target, int from, int to) {
        for (int i = from; i < to; i++) {
            target.add((long) (i * i % 97) << 32, i);
        }
    }

    private static List<List<Number>> rows(NativeLongIntMultiMap map) {
        List<List<Number>> rows = new ArrayList<>();
        for (int i = 0; i < map.size(); i++) {
            rows.add(List.of(map.keyAt(i), map.valueAt(i), map.next(i)));
        }
        return rows;
    }

    @Test
    void pairsThatDoNotFitFailTheJobAndChangeNoMultiMap() {
        NativeIntIntMultiMap roomy = NativeIntIntMultiMap.allocate(temp, 100);
        NativeIntIntMultiMap tight = NativeIntIntMultiMap.allocate(temp, 4);
        tight.setGrowable(false);
        Job bin = jobs.define("bin").appends(roomy, tight).parallelFor((ctx, from, to) -> {
            ctx.append(roomy).add(0, from);
            ctx.append(tight).add(0, from);
            ctx.append(tight).add(1, from);
        });

        failureOf(bin.schedule(4)).isInstanceOf(CollectionFullException.class).withMessageContaining("ensureCapacity");

        assertThat(roomy.size() + tight.size()).isZero();
    }

    @Test
    void aBatchSearchesTheOldPairsThroughReadsAndNeverThroughItsAppendView() {
        NativeIntIntMultiMap grid = NativeIntIntMultiMap.allocate(temp, 8);
        grid.add(7, 0);
        Job count = jobs.define("count")
                .reads(grid)
                .appends(grid)
                .parallelFor((ctx, from, to) ->
                        ctx.append(grid).add(7, ctx.read(grid).count(7)));
        Job peek =
                jobs.define("peek").appends(grid).single(ctx -> ctx.append(grid).first(7));

        jobs.complete(count.schedule(2));
        failureOf(peek.schedule()).withMessageContaining("declares appends()");

        assertThat(grid).hasToString("NativeIntIntMultiMap[7=0, 7=1, 7=1]");
    }
}
