package dev.noalloc.memory.internal;

/**
 * How heaps and collections decide, for each version of the file format. A recording's checksums depend on those decisions,
 * so its step runs under the policy of its own version. Each method is one difference between versions.
 */
public enum Policy {
    VERSION_1(1),
    VERSION_2(2),
    VERSION_3(3);

    public static final Policy CURRENT = VERSION_3;

    private static final Policy[] ALL = values();

    private final int formatVersion;

    Policy(int formatVersion) {
        this.formatVersion = formatVersion;
    }

    public static Policy of(int formatVersion) {
        return ALL[formatVersion - 1];
    }

    public int formatVersion() {
        return formatVersion;
    }

    // Since version 2

    /** Whether a search for a near fit stops walking a crowded bin, and uses an index. */
    public boolean limitsBinWalks() {
        return this != VERSION_1;
    }

    /** Whether a new region is cut to a whole number of the block that needs it. */
    public boolean fitsRegionsToBlocks() {
        return this != VERSION_1;
    }

    /** Whether a block may stay in its cell however far it shrinks. */
    public boolean keepsShrunkBlocksInCells() {
        return this != VERSION_1;
    }

    /** Whether compaction merges slabs by size class. Before, it went through the slots in turn. */
    public boolean mergesSlabsByClass() {
        return this != VERSION_1;
    }

    /** Whether a table of slots that has emptied forgets its high slots, and starts again from the low ones. */
    public boolean forgetsUnusedSlots() {
        return this != VERSION_1;
    }

    /**
     * Whether a checksum leaves out a collection's unused bytes. Where it does not, every call must leave the same bytes past
     * the length as it did then; {@code removeIf} does so under any policy.
     */
    public boolean sumsOnlyUsedBytes() {
        return this != VERSION_1;
    }

    /** Whether a bulk call on a {@code java.util} view grows and moves once. Before, it went one element at a time. */
    public boolean batchesBulkCalls() {
        return this != VERSION_1;
    }

    // Since version 3

    /** Whether a checksum takes a header and short contents 16 bytes at a time, into one word each. */
    public boolean sumsInPairs() {
        return compareTo(VERSION_3) >= 0;
    }

    /** Whether {@code ensureCapacity} and {@code ensureTextCapacity} may give more room than they are asked for. */
    public boolean ensuresCapacityGeometrically() {
        return compareTo(VERSION_3) >= 0;
    }

    /**
     * Whether a heap outside snapshots has handles that differ from one manager to the next. A keyframe may hold such handles, so
     * this rule lasts as long as the playback is open.
     */
    public boolean saltsUnsavedHandles() {
        return compareTo(VERSION_3) >= 0;
    }

    /** Whether what a job appends may grow a list or a multimap. Before, the job failed if it did not fit. */
    public boolean growsOnAppend() {
        return compareTo(VERSION_3) >= 0;
    }

    /** Whether a linked list's {@code java.util} view keeps each value with its cursor. Before, it sorted by moving values. */
    public boolean keepsValuesWithCursors() {
        return compareTo(VERSION_3) >= 0;
    }
}
