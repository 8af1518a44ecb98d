package dev.noalloc.collections.internal.layout;

import static dev.noalloc.collections.internal.layout.PoolIds.RETIRED;
import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** The block of a pool: the live values, dense, kept in step with the {@link PoolIds} at its end. */
public final class PoolLayout extends Layout {
    /** A trim keeps any slot of a later generation, or every slot made after it would be close to retiring. */
    private static final long WORN = RETIRED / 2;

    public final Element element;

    public PoolLayout(Element element) {
        super(ContainerKind.POOL, element.fingerprint(), element.alignment(), element);
        this.element = element;
    }

    @Override
    public long bytes(int capacity) {
        return Math.ceilDiv((long) capacity * element.bytes(), Long.BYTES) * Long.BYTES
                + (long) capacity * PoolIds.BYTES;
    }

    @Override
    public int maxCapacity() {
        return PoolIds.SLOT_MASK;
    }

    /** Starts the generations far from any other pool's, so that its ids are not mistaken for this one's. */
    @Override
    public void init(Header h) {
        PoolIds.setFirstGeneration(h, 1 + (scatter(h.handle) >>> 1) % (WORN / 2));
    }

    /** Releases the element at an index, and moves the last one into its place. */
    public void release(Header h, int index) {
        PoolIds.removeSwapBack(h, index);
        element.copySlot(h, h.length(), h, index);
    }

    /** Returns how many there were. */
    public int releaseDeferred(Header h) {
        int before = h.length();
        if (PoolIds.mayHaveDeferred(h)) {
            for (int index = PoolIds.deferredBelow(h, before); index >= 0; index = PoolIds.deferredBelow(h, index)) {
                release(h, index);
            }
            PoolIds.noteNoneDeferred(h);
        }
        return before - h.length();
    }

    public static void releaseAll(Header h) {
        while (h.length() > 0) {
            PoolIds.removeSwapBack(h, h.length() - 1);
        }
        PoolIds.noteNoneDeferred(h);
    }

    /** An id names its slot for life, so the highest slot that is live bounds the capacity. */
    @Override
    public int leastCapacity(Header h) {
        int least = 0;
        for (int index = 0; index < PoolIds.slots(h); index++) {
            long id = PoolIds.idAt(h, index);
            if (index < h.length() || PoolIds.generationOf(id) > WORN) {
                least = Math.max(least, PoolIds.slotOf(id) + 1);
            }
        }
        return least;
    }

    @Override
    public void afterGrow(Header h, int oldCapacity) {
        copyIds(h, idsAt(oldCapacity), h, h.capacity);
    }

    @Override
    public void beforeShrink(Header h, int newCapacity) {
        PoolIds.dropSlotsFrom(h, newCapacity);
        copyIds(h, idsAt(h.capacity), h, newCapacity);
    }

    @Override
    void copyStructure(Header from, Header to) {
        super.copyStructure(from, to);
        copyIds(from, PoolIds.idPlace(from, 0), to, to.capacity);
    }

    /** Puts both tables where they belong in a pool of that capacity. */
    private void copyIds(Header from, long at, Header to, int capacity) {
        MemorySegment.copy(from.segment, from.offset + at, to.segment, to.offset + idsAt(capacity), idBytes(from));
        PoolIds.reindex(to, bytes(capacity), capacity);
    }

    private long idsAt(int capacity) {
        return bytes(capacity) - (long) capacity * PoolIds.BYTES;
    }

    private static long idBytes(Header h) {
        return (long) PoolIds.slots(h) * Long.BYTES;
    }

    @Override
    public void spans(Header h, int used, Spans out) {
        out.add(0, (long) h.length * element.bytes());
        out.add(idsAt(h.capacity), idBytes(h));
    }

    @Override
    public void rebuild(Header h, int used) {
        PoolIds.reindex(h, h.bytes, h.capacity);
    }

    @Override
    void verifyWords(Header h) {
        long usable = h.word0;
        invariant(
                usable >= h.length && usable <= h.capacity - PoolIds.retiredSlots(h),
                "the number of slots is impossible",
                usable);
        long first = PoolIds.firstGeneration(h);
        invariant(first > 0 && first <= WORN, "the first generation is impossible", first);
        invariant(PoolIds.peakLength(h) >= usable, "the peak is too low", PoolIds.peakLength(h));
    }

    @Override
    void verify(Header h) {
        BitSet seen = new BitSet();
        for (int index = 0; index < PoolIds.slots(h); index++) {
            long id = PoolIds.idAt(h, index);
            int slot = PoolIds.slotOf(id);
            invariant(slot < PoolIds.slots(h) && !seen.get(slot), "an id has no slot of its own", index);
            seen.set(slot);
            long generation = PoolIds.generationOf(id);
            invariant(
                    generation > 0 && (generation == RETIRED) == (index >= PoolIds.usableSlots(h)),
                    "a generation is impossible",
                    index);
            boolean live = index < h.length();
            invariant(!live || PoolIds.indexOf(h, id) == index, "an id does not lead to its element", index);
            invariant(
                    !PoolIds.isDeferred(h, index) || (live && PoolIds.mayHaveDeferred(h)),
                    "a deferred release would be missed",
                    index);
        }
    }
}
