package dev.noalloc.memory.report;

/** When a heap reached its peak. The heap keeps only the peak's size, so this watches which sample first sees it. */
final class PeakTime {
    static final long NO_FRAME = -1;

    private long bytes = -1;

    /** The index of the sample that found the heap at its peak, or else of the first one after the peak. */
    long sample;

    /** The frame of that sample, or {@link #NO_FRAME} if the peak came after the last. */
    long frame = NO_FRAME;

    /** The frame of the sample before it, or {@link #NO_FRAME}. */
    long afterFrame = NO_FRAME;

    /** False if the peak came and went between two samples. */
    boolean sampled;

    void note(long sample, long frame, long afterFrame, long peakBytes, long bytesNow) {
        boolean atPeak = bytesNow == peakBytes;
        if (peakBytes != bytes || (atPeak && !sampled)) {
            bytes = peakBytes;
            this.sample = sample;
            this.frame = frame;
            this.afterFrame = afterFrame;
            sampled = atPeak;
        }
    }

    /** The time of the peak that the heap has now, which may be newer than the last sample. */
    PeakTime of(long peakBytes, long lastSample, long lastFrame) {
        if (peakBytes == bytes) {
            return this;
        }
        PeakTime later = new PeakTime();
        later.sample = lastSample;
        later.afterFrame = lastFrame;
        return later;
    }
}
