package dev.noalloc.memory.report;

import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapStats;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;

/**
 * The use and fragmentation of a manager's heaps over a run of any length, in a fixed number of points. When they are
 * used up, neighbours merge. A point keeps the highest value of its samples, so a spike is never lost. It also
 * notes when each heap reached its peak.
 */
public final class MemoryHistory {
    private static final int DEFAULT_POINTS = 512;
    private static final int MAX_POINTS = 1 << 20;

    enum Figure {
        LIVE_BYTES,
        /** What the peak is the peak of: the live bytes, or all that the current frame uses of a frame heap. */
        USED_BYTES,
        RESERVED_BYTES,
        FRAGMENTATION,
        WASTE
    }

    private static final Figure[] FIGURES = Figure.values();

    private final MemoryManager memory;
    private final Heap[] heaps;
    private final HeapStats stats = new HeapStats();

    /** The frame of each point's last sample. */
    private final long[] frames;

    /** By heap, figure and point. */
    private final double[][][] values;

    /** By heap. */
    private final PeakTime[] peaks;

    private long lastFrame = PeakTime.NO_FRAME;
    private long samples;
    private long samplesPerPoint = 1;

    private MemoryHistory(MemoryManager memory, int maxPoints) {
        this.memory = memory;
        heaps = memory.heaps().toArray(Heap[]::new);
        frames = new long[maxPoints];
        values = new double[heaps.length][FIGURES.length][maxPoints];
        peaks = new PeakTime[heaps.length];
        Arrays.setAll(peaks, heap -> new PeakTime());
    }

    /** A history of at most 512 points. */
    public static MemoryHistory create(MemoryManager memory) {
        return create(memory, DEFAULT_POINTS);
    }

    /**
     * A history of at most {@code maxPoints}, all of whose Java heap is taken here.
     *
     * @throws IllegalArgumentException unless {@code maxPoints} is even, and from 2 to 2<sup>20</sup>
     */
    public static MemoryHistory create(MemoryManager memory, int maxPoints) {
        if (maxPoints < 2 || maxPoints > MAX_POINTS || maxPoints % 2 != 0) {
            throw new IllegalArgumentException(
                    "maxPoints must be even and from 2 to " + MAX_POINTS + ", but is " + maxPoints);
        }
        return new MemoryHistory(memory, maxPoints);
    }

    /**
     * Notes each heap's figures, at the cost of its {@link Heap#stats(HeapStats)} and without allocating. Call it on
     * the manager's thread, just before {@link MemoryManager#endFrame} empties the frame heaps.
     */
    public void sample() {
        // The first heap is never shared, so this refuses a foreign thread before anything has changed.
        heaps[0].stats(stats);
        if (samples == frames.length * samplesPerPoint) {
            halve();
        }
        int point = (int) (samples / samplesPerPoint);
        long frame = memory.frame();
        frames[point] = frame;
        for (int heap = 0; heap < heaps.length; heap++) {
            if (heap > 0) {
                heaps[heap].stats(stats);
            }
            long usedBytes = heaps[heap] instanceof FrameHeap frameHeap ? frameHeap.usedBytes() : stats.liveBytes();
            peaks[heap].note(samples, frame, lastFrame, stats.peakLiveBytes(), usedBytes);
            for (Figure figure : FIGURES) {
                double[] series = series(heap, figure);
                series[point] = Math.max(series[point], read(figure, usedBytes));
            }
        }
        lastFrame = frame;
        samples++;
    }

    private double read(Figure figure, long usedBytes) {
        return switch (figure) {
            case LIVE_BYTES -> (double) stats.liveBytes();
            case USED_BYTES -> (double) usedBytes;
            case RESERVED_BYTES -> (double) stats.reservedBytes();
            case FRAGMENTATION -> stats.fragmentation();
            case WASTE -> stats.waste();
        };
    }

    private void halve() {
        int half = frames.length / 2;
        for (int point = 0; point < half; point++) {
            frames[point] = frames[2 * point + 1];
        }
        for (double[][] heap : values) {
            for (double[] series : heap) {
                for (int point = 0; point < half; point++) {
                    series[point] = Math.max(series[2 * point], series[2 * point + 1]);
                }
                Arrays.fill(series, half, series.length, 0);
            }
        }
        samplesPerPoint *= 2;
    }

    MemoryManager memory() {
        return memory;
    }

    long[] frames() {
        return Arrays.copyOf(frames, points());
    }

    /** {@code heap} is an index into {@link MemoryManager#heaps}. */
    double[] values(int heap, Figure figure) {
        return Arrays.copyOf(series(heap, figure), points());
    }

    long samplesPerPoint() {
        return samplesPerPoint;
    }

    /** When a heap reached the peak that it has now. There must be a sample. */
    PeakTime peakTime(int heap, long peakBytes) {
        return peaks[heap].of(peakBytes, samples - 1, lastFrame);
    }

    @SuppressWarnings("EnumOrdinal") // a private table
    private double[] series(int heap, Figure figure) {
        return values[heap][figure.ordinal()];
    }

    private int points() {
        return (int) Math.ceilDiv(samples, samplesPerPoint);
    }
}
