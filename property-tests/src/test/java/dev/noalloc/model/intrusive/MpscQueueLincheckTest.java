package dev.noalloc.model.intrusive;

import dev.noalloc.intrusive.IntrusiveMpscQueue;
import dev.noalloc.intrusive.MpscLink;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Test;

/** Public, with public operations, because Lincheck calls them from generated classes. */
public class MpscQueueLincheckTest {
    private final IntrusiveMpscQueue<Integer> queue = new IntrusiveMpscQueue<>();

    @Operation
    public void offer(int value) {
        queue.offer(MpscLink.of(value));
    }

    @Operation(nonParallelGroup = "consumer")
    public Integer poll() {
        return queue.poll();
    }

    @Test
    void isLinearizableAndNoStalledThreadBlocksAnother() {
        new ModelCheckingOptions()
                .threads(3)
                .actorsPerThread(3)
                .actorsBefore(0)
                .actorsAfter(0)
                .iterations(3)
                .invocationsPerIteration(150)
                .checkObstructionFreedom(true)
                .sequentialSpecification(Twin.class)
                .check(getClass());
    }

    @Test
    void aLinkThatThreadsRaceToOfferComesOutOnceForEachSuccess() {
        Lincheck.runConcurrentTest(150, () -> {
            IntrusiveMpscQueue<String> shared = new IntrusiveMpscQueue<>();
            MpscLink<String> link = MpscLink.of("item");
            AtomicInteger accepted = new AtomicInteger();
            Runnable offer = () -> accepted.addAndGet(shared.tryOffer(link) ? 1 : 0);
            Thread one = new Thread(offer);
            Thread other = new Thread(offer);
            one.start();
            other.start();
            int early = shared.drain(1, item -> {});
            join(one);
            join(other);
            int late = shared.drain(3, item -> {});
            // Not AssertJ, all of which Lincheck would instrument and interleave.
            if (accepted.get() == 0 || late > 1 || early + late != accepted.get() || link.isLinked()) {
                throw new AssertionError(accepted + " offers succeeded; polled " + early + " and then " + late);
            }
        });
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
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
