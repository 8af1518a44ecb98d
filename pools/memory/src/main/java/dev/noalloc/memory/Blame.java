package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Sizes.count;
import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.internal.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who keeps a general heap's free memory apart, as {@link GeneralHeap#blame} found it.
 *
 * <p>A <em>wall</em> is a run of adjacent blocks with free memory on both sides. The <em>gain</em> of removing some
 * walls is the free memory that this would add to the largest free range beside them. Ranking by gain means that
 * neither a block's own size nor the untouched end of a region counts against it. Free cells count as free memory, so
 * where slabs are involved a figure can be too high by part of a slab at each end.
 */
public final class Blame {
    /** The most entries that each list has. */
    public static final int MAX_ENTRIES = Limits.MAX_BLAME_ENTRIES;

    /**
     * A tag, and those of its blocks whose removal would gain most in one place.
     *
     * @param tag null for the untagged blocks
     * @param opensBytes the free range that there would be without these blocks
     * @param otherBlocks blocks of other tags in the same walls, which would have to go too
     * @param walls how many walls the tag is charged with in the whole heap
     * @param ages these blocks by age, oldest first; empty for untagged blocks, which have no birth frame
     */
    public record Culprit(
            @Nullable Tag tag,
            long opensBytes,
            long gainBytes,
            long blocks,
            long bytes,
            long otherBlocks,
            long walls,
            List<AgeGroup> ages) {
        /** Copies the list. */
        public Culprit {
            ages = List.copyOf(ages);
        }

        @Override
        public String toString() {
            String age = ages.isEmpty()
                    ? ""
                    : ", " + frames(ages.getLast().youngestFrames, ages.getFirst().oldestFrames) + " old";
            return (tag == null ? "untagged" : tag) + ": without " + count(blocks, "block") + " (" + format(bytes) + age
                    + ")" + (otherBlocks == 0 ? "" : " and " + otherBlocks + " of other tags beside them")
                    + ", a range of " + format(opensBytes) + " would open";
        }
    }

    /** A culprit's blocks whose ages lie within one of the ranges 0, 1 to 3, 4 to 15, 16 to 63 frames, and so on. */
    public record AgeGroup(long youngestFrames, long oldestFrames, long blocks, long bytes) {}

    /**
     * One wall.
     *
     * @param bytes from its first block to the end of its last
     * @param handle of its largest block
     * @param tag of that block, or null
     * @param ageFrames of that block, or -1 if it has no tag
     * @param opensBytes the free range that there would be without the wall
     */
    public record Wall(
            int region,
            long offset,
            long bytes,
            long blocks,
            long handle,
            @Nullable Tag tag,
            long ageFrames,
            long opensBytes,
            long gainBytes) {}

    /** Where some of a tag's blocks would do less harm. */
    public enum Home {
        /** {@link MemoryManager#temp}, for those that end in the frame of their birth. */
        TEMP,
        /** {@link MemoryManager#tempJob}, for those that end within four frames. */
        TEMP_JOB,
        /** A general or stack heap for the tag alone, since its blocks outlive their neighbours. It is advised only if that gains at least 4 KiB and 1% of the live bytes. */
        OWN_HEAP
    }

    /**
     * A tag that takes part in mixing short and long lives in the heap.
     *
     * @param shortLived its blocks that ended within four frames
     * @param longLived its blocks that lasted longer, or have so far
     */
    public record Advice(Tag tag, Home home, long shortLived, long longLived) {
        @Override
        public String toString() {
            if (home == Home.OWN_HEAP) {
                return tag + " outlives its neighbours: " + count(longLived, "block") + " lasted 4 frames or more"
                        + "; give it a general or stack heap of its own";
            }
            String ended = count(shortLived, "block") + " ended within " + (home == Home.TEMP ? "a frame" : "4 frames");
            String heap = home == Home.TEMP ? "temp()" : "tempJob()";
            return longLived == 0
                    ? tag + " is short-lived among long-lived blocks: " + ended + "; move it to " + heap
                    : tag + " mixes lifetimes: " + ended + " and " + longLived + " lasted; move the former to " + heap;
        }
    }

    private final List<Culprit> culprits;
    private final List<Wall> walls;
    private final List<Advice> advice;

    Blame(List<Culprit> culprits, List<Wall> walls, List<Advice> advice) {
        this.culprits = culprits;
        this.walls = walls;
        this.advice = advice;
    }

    /** The tags at fault, by gain. Empty if the free memory is in one piece. */
    public List<Culprit> culprits() {
        return culprits;
    }

    /** The single walls that would gain most, thinner ones first among equals. */
    public List<Wall> walls() {
        return walls;
    }

    /** The tags that would suit another heap. Needs frames: empty until one has ended. */
    public List<Advice> advice() {
        return advice;
    }

    private static String frames(long from, long to) {
        return (from == to ? "" : from + " to ") + (from == to ? count(to, "frame") : to + " frames");
    }

    /** The culprits and the advice, one to a line. */
    @Override
    public String toString() {
        StringBuilder lines = new StringBuilder(culprits.isEmpty() ? "no block keeps free memory apart\n" : "");
        culprits.forEach(culprit -> lines.append(culprit).append('\n'));
        advice.forEach(each -> lines.append(each).append('\n'));
        return lines.toString().stripTrailing();
    }
}
