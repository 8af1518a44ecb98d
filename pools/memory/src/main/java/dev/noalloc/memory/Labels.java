package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Sizes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tag and birth frame of a heap's tagged blocks, and the totals of each tag. Empty until a tag is used. */
final class Labels {
    private static final int FRAME_BITS = 64 - Tag.NUMBER_BITS;

    private final MemoryManager manager;

    /** A tag's number above a birth on the {@link #clock}, by slot; 0 for no tag. */
    private long[] bySlot = {};

    private @Nullable TagStats[] byTag = {};

    private boolean restorable;

    /** How far the clock of a heap that has left snapshots is behind the count of ended frames. */
    private long lagFrames;

    Labels(MemoryManager manager) {
        this.manager = manager;
    }

    /** The manager's frame where a restore sets the births too; elsewhere a count that no restore changes. */
    long clock() {
        return restorable ? manager.currentFrame() : manager.endedFrames() - lagFrames;
    }

    /** Before the first frame ends. */
    void joinSnapshots() {
        restorable = true;
    }

    void leaveSnapshots() {
        lagFrames = manager.endedFrames() - clock();
        restorable = false;
    }

    void reserve(int slots) {
        if (slots > bySlot.length) {
            bySlot = Arrays.copyOf(bySlot, Sizes.grown(bySlot.length, slots, Integer.MAX_VALUE));
        }
    }

    /** A block that changes its tag keeps its birth frame. */
    void set(int slot, Tag tag, long bytes, long now) {
        reserve(slot + 1);
        TagStats totals = totalsFor(tag);
        long birth = now;
        if (label(slot) != 0) {
            birth = birth(slot);
            totals(slot).add(-1, -bytes);
        }
        bySlot[slot] = (long) tag.number << FRAME_BITS | birth;
        totals.add(1, bytes);
    }

    void resized(int slot, long change) {
        if (label(slot) != 0) {
            totals(slot).add(0, change);
        }
    }

    void remove(int slot, long bytes) {
        if (label(slot) != 0) {
            totals(slot).add(-1, -bytes);
            totals(slot).countFree(age(slot));
            bySlot[slot] = 0;
        }
    }

    /** Forgets every block, for a restore. Peaks and counts of frees are history, and stay. */
    void clear() {
        Arrays.fill(bySlot, 0);
        for (TagStats totals : byTag) {
            if (totals != null) {
                totals.add(-totals.liveBlocks(), -totals.liveBytes());
            }
        }
    }

    @Nullable
    Tag tag(int slot) {
        return label(slot) == 0 ? null : totals(slot).tag();
    }

    /** In frames; -1 for a block with no tag. */
    long age(int slot) {
        return label(slot) == 0 ? -1 : clock() - birth(slot);
    }

    /** As the manager counts frames now; -1 for a block with no tag. */
    long birthFrame(int slot) {
        return label(slot) == 0 ? -1 : Math.max(0, manager.currentFrame() - age(slot));
    }

    private long birth(int slot) {
        return bySlot[slot] & ((1L << FRAME_BITS) - 1);
    }

    TagStats totalsFor(Tag tag) {
        if (tag.number >= byTag.length) {
            byTag = Arrays.copyOf(byTag, Sizes.grown(byTag.length, tag.number + 1, Integer.MAX_VALUE));
        }
        TagStats totals = byTag[tag.number];
        if (totals == null) {
            totals = new TagStats(tag);
            byTag[tag.number] = totals;
        }
        return totals;
    }

    List<TagStats> allTotals() {
        return Arrays.stream(byTag).filter(Objects::nonNull).toList();
    }

    private long label(int slot) {
        return slot < bySlot.length ? bySlot[slot] : 0;
    }

    private TagStats totals(int slot) {
        return Objects.requireNonNull(byTag[(int) (bySlot[slot] >>> FRAME_BITS)]);
    }

    long bookkeepingBytes() {
        return Sizes.ofArray(bySlot.length, Long.BYTES) + Sizes.ofArray(byTag.length, Integer.BYTES);
    }

    void verify(Blocks blocks) {
        long[] bytes = new long[byTag.length];
        for (int slot = 0; slot < bySlot.length; slot++) {
            if (bySlot[slot] != 0) {
                invariant(blocks.keyOf(slot) != 0, "a tag outlived its block", slot);
                bytes[totals(slot).tag().number] += blocks.askedSize(slot);
            }
        }
        for (int number = 0; number < byTag.length; number++) {
            TagStats totals = byTag[number];
            invariant(totals == null || totals.liveBytes() == bytes[number], "a tag's total is wrong", number);
        }
    }
}
