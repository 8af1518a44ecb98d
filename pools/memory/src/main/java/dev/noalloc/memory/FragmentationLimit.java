package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Sizes.format;

import dev.noalloc.memory.internal.Checks;
import java.util.Locale;

/**
 * How much of a general heap may be holes and free cells, for {@link GeneralHeap#check} and {@link GeneralHeap#watch}.
 * It bounds {@link HeapStats#waste}, which the untouched end of a region cannot dilute.
 *
 * @param maxWaste from 0 to 1
 * @param graceBytes so many wasted bytes pass whatever their share, since a few small blocks leave their slabs nearly
 *     empty
 */
public record FragmentationLimit(double maxWaste, long graceBytes) {
    private static final long DEFAULT_GRACE_BYTES = 64 << 10;

    /** Hears of a heap that is over its limit. */
    @FunctionalInterface
    public interface Listener {
        /** Called on the manager's thread once the frame has ended. It may use the heap, and compact it. */
        void limitExceeded(GeneralHeap heap, double waste);
    }

    /** Refuses values out of range with {@link IllegalArgumentException}. */
    public FragmentationLimit {
        if (!(maxWaste >= 0 && maxWaste <= 1)) {
            throw new IllegalArgumentException("maxWaste is a share from 0 to 1, but is " + maxWaste);
        }
        Checks.notNegative(graceBytes, "graceBytes");
    }

    /** A limit with 64 KiB of grace. */
    public static FragmentationLimit of(double maxWaste) {
        return new FragmentationLimit(maxWaste, DEFAULT_GRACE_BYTES);
    }

    /** The heap's waste if that breaks the limit, else 0. O(regions). */
    double breach(GeneralBlocks blocks) {
        long wastedBytes = wastedBytes(blocks);
        double waste = HeapStats.waste(wastedBytes, liveBytes(blocks));
        return wastedBytes > graceBytes && waste > maxWaste ? waste : 0;
    }

    void check(GeneralBlocks blocks) {
        double waste = breach(blocks);
        if (waste > 0) {
            throw new IllegalStateException(String.format(
                    Locale.ROOT,
                    "%s is too fragmented: its waste is %.3f, above the limit of %s, with %s in holes and free cells"
                            + " beside %s live; compact it, or move the blocks at fault to another heap%s",
                    blocks,
                    waste,
                    maxWaste,
                    format(wastedBytes(blocks)),
                    format(liveBytes(blocks)),
                    new Blame(blocks).top()));
        }
    }

    private static long liveBytes(GeneralBlocks blocks) {
        return blocks.diagnostics == null ? blocks.liveBytes() : blocks.diagnostics.liveBytes();
    }

    private static long wastedBytes(GeneralBlocks blocks) {
        return blocks.space.holeBytes() + blocks.slabs.freeBytes();
    }
}
