package dev.noalloc.model.intrusive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.intrusive.IntrusiveMpscQueue;
import dev.noalloc.intrusive.MpscLink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MpscQueueModelTest {
    /** A step offers the link of that number, or polls if it is negative. */
    @Property(seed = "804")
    void behavesLikeAnArrayDequeWithoutDuplicates(@ForAll List<@IntRange(min = -6, max = 7) Integer> steps) {
        List<MpscLink<Integer>> links =
                IntStream.range(0, 8).mapToObj(MpscLink::of).toList();
        IntrusiveMpscQueue<Integer> queue = new IntrusiveMpscQueue<>();
        Queue<Integer> twin = new ArrayDeque<>();
        for (int step : steps) {
            if (step < 0) {
                assertThat(queue.poll()).isEqualTo(twin.poll());
            } else {
                assertThat(queue.tryOffer(links.get(step))).isEqualTo(!twin.contains(step) && twin.add(step));
            }
        }
        List<Integer> rest = new ArrayList<>();
        queue.drain(Integer.MAX_VALUE, rest::add);
        assertThat(rest).containsExactlyElementsOf(twin);
    }
}
