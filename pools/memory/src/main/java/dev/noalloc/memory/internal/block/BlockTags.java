package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.Tag;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.TableCopy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tag and birth frame of a heap's tagged blocks, and the totals of each tag. Empty until a tag is used. */
public final class BlockTags {
    private static final int FRAME_BITS = 64 - Limits.TAG_NUMBER_BITS;

    private final FrameClock frames;

    /** By slot: {@code [tag number:20][birth, by the clock:44]}, or 0 for no tag. */
    private long[] bySlot = {};

    private @Nullable TagTotals[] byTag = {};

    /** The totals that were made last, which may not be in {@link #byTag} yet. */
    private @Nullable TagTotals newest;

    private boolean restorable;

    /** How far the clock of a heap that has left snapshots is behind the count of ended frames. */
    private long lagFrames;

    BlockTags(FrameClock frames) {
        this.frames = frames;
    }

    /** The frame by which ages are counted. It follows restores only in a heap whose blocks they restore. */
    public long clock() {
        return restorable ? frames.frame() : frames.endedFrames() - lagFrames;
    }

    /** Before the first frame ends. */
    public void joinSnapshots() {
        restorable = true;
    }

    public void leaveSnapshots() {
        lagFrames = frames.endedFrames() - clock();
        restorable = false;
    }

    void reserve(int slots) {
        if (slots > bySlot.length) {
            bySlot = Arrays.copyOf(bySlot, Sizes.grown(bySlot.length, slots, Integer.MAX_VALUE));
        }
    }

    /** A block that changes its tag keeps its birth frame. */
    public void set(int slot, Tag tag, long bytes, long now) {
        reserve(slot + 1);
        TagTotals totals = totalsFor(tag);
        long birth = now;
        if (entry(slot) != 0) {
            birth = birth(slot);
            totals(slot).add(-1, -bytes);
        }
        bySlot[slot] = (long) TagRegistry.numberOf(tag) << FRAME_BITS | birth;
        totals.add(1, bytes);
    }

    void resized(int slot, long change) {
        if (entry(slot) != 0) {
            totals(slot).add(0, change);
        }
    }

    boolean has(int slot) {
        return entry(slot) != 0;
    }

    void remove(int slot, long bytes) {
        if (entry(slot) != 0) {
            totals(slot).add(-1, -bytes);
            totals(slot).countFree(age(slot));
            bySlot[slot] = 0;
        }
    }

    /** Forgets every block, for a restore. Peaks and counts of frees are history, and stay. */
    public void clear(Allocator allocator) {
        if (byTag.length == 0) {
            return;
        }
        int slot = allocator.nextLive(0);
        for (; slot != Allocator.NO_SLOT && slot < bySlot.length; slot = allocator.nextLive(slot + 1)) {
            bySlot[slot] = 0;
        }
        clearTotals();
    }

    private void clearTotals() {
        for (TagTotals totals : byTag) {
            if (totals != null) {
                totals.add(-totals.liveBlocks(), -totals.liveBytes());
            }
        }
    }

    /** The heap had that many slots before the copy. */
    public void copy(TableCopy copy, int slotsBefore) {
        int before = byTag.length == 0 ? 0 : Math.min(slotsBefore, bySlot.length);
        int used = copy.number(before);
        bySlot = copy.table(bySlot, used);
        Arrays.fill(bySlot, used, Math.max(used, before), 0);
        if (copy.isRestoring()) {
            clearTotals();
            for (long blocks = copy.number(0L); blocks != 0; blocks = copy.number(0L)) {
                totalsFor(copy.constant(null, Tag.class)).add(blocks, copy.number(0L));
            }
            return;
        }
        for (TagTotals totals : byTag) {
            if (totals != null && totals.liveBlocks() != 0) {
                copy.number(totals.liveBlocks());
                copy.constant(totals.tag(), Tag.class);
                copy.number(totals.liveBytes());
            }
        }
        copy.number(0L);
    }

    @Nullable
    public Tag tag(int slot) {
        return entry(slot) == 0 ? null : totals(slot).tag();
    }

    /** In frames; -1 for a block with no tag. */
    public long age(int slot) {
        return entry(slot) == 0 ? -1 : clock() - birth(slot);
    }

    /** As the manager counts frames now; -1 for a block with no tag. */
    public long birthFrame(int slot) {
        return entry(slot) == 0 ? -1 : Math.max(0, frames.frame() - age(slot));
    }

    private long birth(int slot) {
        return bySlot[slot] & ((1L << FRAME_BITS) - 1);
    }

    public TagTotals totalsFor(Tag tag) {
        TagTotals totals = findOrMake(tag);
        byTag[TagRegistry.numberOf(tag)] = totals;
        return totals;
    }

    /** Ensures that {@link #set} will not allocate for that tag and a lower slot. The tag is not listed until then. */
    void makeRoom(int slots, Tag tag) {
        reserve(slots);
        findOrMake(tag);
    }

    private TagTotals findOrMake(Tag tag) {
        int number = TagRegistry.numberOf(tag);
        if (number >= byTag.length) {
            byTag = Arrays.copyOf(byTag, Sizes.grown(byTag.length, number + 1, Integer.MAX_VALUE));
        }
        TagTotals totals = byTag[number];
        if (totals != null) {
            return totals;
        }
        if (newest == null || !newest.tag().equals(tag)) {
            newest = new TagTotals(tag);
        }
        return newest;
    }

    public List<TagTotals> allTotals() {
        return Arrays.stream(byTag).filter(Objects::nonNull).toList();
    }

    private long entry(int slot) {
        return slot < bySlot.length ? bySlot[slot] : 0;
    }

    private TagTotals totals(int slot) {
        return Objects.requireNonNull(byTag[(int) (bySlot[slot] >>> FRAME_BITS)]);
    }

    long bookkeepingBytes() {
        return Sizes.ofArray(bySlot.length, Long.BYTES) + Sizes.ofArray(byTag.length, Integer.BYTES);
    }

    void verify(Allocator allocator) {
        long[] bytes = new long[byTag.length];
        for (int slot = 0; slot < bySlot.length; slot++) {
            if (bySlot[slot] != 0) {
                invariant(allocator.keyOf(slot) != 0, "a tag outlived its block", slot);
                bytes[TagRegistry.numberOf(totals(slot).tag())] += allocator.requestedSize(slot);
            }
        }
        for (int number = 0; number < byTag.length; number++) {
            TagTotals totals = byTag[number];
            invariant(totals == null || totals.liveBytes() == bytes[number], "a tag's total is wrong", number);
        }
    }
}
