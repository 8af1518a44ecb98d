package dev.noalloc.bench.demo;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.HdrHistogram.Histogram;

/** What the measured frames of one game cost, and where its simulation ended. */
record Run(double bytesPerFrame, long collections, Histogram frameNanos, List<Long> checksums) {
    private static final long LONGEST_FRAME_NANOS = 60_000_000_000L;

    static Run of(Game game, int warmUpFrames, int frames) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        Histogram frameNanos = new Histogram(LONGEST_FRAME_NANOS, 3);
        // Neither game is to pay for the garbage of what ran before it.
        System.gc();
        play(game, warmUpFrames, frameNanos);
        frameNanos.reset();

        long collectionsBefore = collectionsSoFar();
        long bytesBefore = threads.getCurrentThreadAllocatedBytes();
        play(game, frames, frameNanos);
        long bytes = threads.getCurrentThreadAllocatedBytes() - bytesBefore;
        return new Run((double) bytes / frames, collectionsSoFar() - collectionsBefore, frameNanos, game.checksums());
    }

    private static void play(Game game, int frames, Histogram frameNanos) {
        for (int i = 0; i < frames; i++) {
            long start = System.nanoTime();
            game.runFrame();
            frameNanos.recordValue(Math.min(System.nanoTime() - start, LONGEST_FRAME_NANOS));
        }
    }

    private static long collectionsSoFar() {
        // ZGC and Shenandoah count each cycle once, and its pauses again in a second bean.
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Pauses"))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
