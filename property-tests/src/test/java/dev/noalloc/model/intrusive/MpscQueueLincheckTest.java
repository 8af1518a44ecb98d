package dev.noalloc.model.intrusive;

import dev.noalloc.intrusive.IntrusiveMpscQueue;
import dev.noalloc.intrusive.MpscLink;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Test;

class MpscQueueLincheckTest {
    @Test
    void isLinearizableLosesNothingAndLetsNoStalledThreadBlockAnother() {
        options().sequentialSpecification(Twin.class).check(FreshLinks.class);
    }

    @Test
    void aLinkThatThreadsRaceToOfferComesOutOnceForEachSuccess() {
        options()
                .threads(3)
                .actorsPerThread(1)
                .actorsBefore(0)
                .iterations(4)
                .invocationsPerIteration(300)
                .check(OneLink.class);
    }

    /** Many small scenarios: in a large one, the few interleavings that there is time for miss the races. */
    private static ModelCheckingOptions options() {
        return new ModelCheckingOptions()
                .threads(2)
                .actorsPerThread(2)
                .actorsBefore(1)
                .actorsAfter(2)
                .iterations(12)
                .invocationsPerIteration(100)
                .checkObstructionFreedom(true);
    }

    /** Counts what goes in and out, since a scenario may end before it polls an item that was lost. */
    public abstract static class Counted {
        private final IntrusiveMpscQueue<Integer> queue = new IntrusiveMpscQueue<>();
        private final AtomicInteger queued = new AtomicInteger();

        final void put(MpscLink<Integer> link) {
            if (queue.tryOffer(link)) {
                queued.incrementAndGet();
            }
        }

        /** Detaches, because Lincheck runs the parts of a scenario on different threads. */
        final Integer take() {
            Integer item = queue.poll();
            queue.detachConsumer();
            if (item != null) {
                queued.decrementAndGet();
            }
            return item;
        }

        final void requireBalance() {
            int left = queue.drain(10, item -> {});
            if (left != queued.get()) {
                throw new IllegalStateException(left + " items were left of " + queued);
            }
        }
    }

    public static class FreshLinks extends Counted {
        @Operation
        public void offer(int value) {
            put(MpscLink.of(value));
        }

        @Operation(nonParallelGroup = "consumer")
        public Integer poll() {
            return take();
        }

        @Validate
        public void validate() {
            requireBalance();
        }
    }

    /** Returns no results: an offer may be refused for a link that is claimed, but that no poll can see yet. */
    public static class OneLink extends Counted {
        private final MpscLink<Integer> link = MpscLink.of(1);

        @Operation
        public void offer() {
            put(link);
        }

        @Operation(nonParallelGroup = "consumer")
        public void poll() {
            take();
        }

        @Validate
        public void validate() {
            requireBalance();
        }
    }

    public static class Twin {
        private final Queue<Integer> queue = new ArrayDeque<>();

        public void offer(int value) {
            queue.add(value);
        }

        public Integer poll() {
            return queue.poll();
        }
    }
}
