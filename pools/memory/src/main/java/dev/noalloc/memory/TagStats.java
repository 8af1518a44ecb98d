package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Sizes.count;
import static dev.noalloc.memory.internal.Sizes.format;

/** The running totals of one tag in one heap. They follow the heap, so read them on its thread. */
public final class TagStats {
    private final Tag tag;
    private long liveBlocks;
    private long liveBytes;
    private long peakLiveBytes;
    private long freedInOneFrame;
    private long freedInFourFrames;
    private long freedLater;

    TagStats(Tag tag) {
        this.tag = tag;
    }

    void add(long blocks, long bytes) {
        liveBlocks += blocks;
        liveBytes += bytes;
        peakLiveBytes = Math.max(peakLiveBytes, liveBytes);
    }

    void countFree(long ageFrames) {
        if (ageFrames == 0) {
            freedInOneFrame++;
        } else if (ageFrames < MemoryManager.TEMP_JOB_FRAMES) {
            freedInFourFrames++;
        } else {
            freedLater++;
        }
    }

    /** Whose totals these are. */
    public Tag tag() {
        return tag;
    }

    /** The blocks and collections that carry the tag now. */
    public long liveBlocks() {
        return liveBlocks;
    }

    /** The sum of their sizes. */
    public long liveBytes() {
        return liveBytes;
    }

    /** The highest that {@link #liveBytes} has been. */
    public long peakLiveBytes() {
        return peakLiveBytes;
    }

    /** The blocks that ended in the frame of their birth, and so would have suited {@link MemoryManager#temp}. */
    public long freedInOneFrame() {
        return freedInOneFrame;
    }

    /** The blocks that ended one to three frames later, and so would have suited {@link MemoryManager#tempJob}. */
    public long freedInFourFrames() {
        return freedInFourFrames;
    }

    /** The blocks that ended later than that. */
    public long freedLater() {
        return freedLater;
    }

    @Override
    public String toString() {
        return tag + ": " + count(liveBlocks, "block") + ", " + format(liveBytes) + " live, peak "
                + format(peakLiveBytes);
    }
}
