package dev.noalloc.collections.internal.layout;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import java.util.BitSet;

/**
 * The block of a multimap: its {@link Pairs}, then its {@link HashIndex}. What a batch of a job appends waits in a block
 * that has only the rows.
 */
public final class MultiMapLayout extends IndexedLayout {
    /** About how many slots can be zeroed in bulk in the time that it takes to find one. */
    private static final int SLOTS_WORTH_A_SEARCH = 16;

    public final Pairs pairs;

    public MultiMapLayout(Element key, Element value) {
        this(key, value, new Pairs(new HashEntries(key.bytes(), 0), value.bytes()));
    }

    private MultiMapLayout(Element key, Element value, Pairs pairs) {
        super(ContainerKind.MULTI_MAP, fingerprintOf(key, value), pairs.rowBytes(), key, value);
        this.pairs = pairs;
    }

    /** False for the pairs that a batch of a job has appended, which are linked when they reach the real multimap. */
    public static boolean isIndexed(Header header) {
        return HashIndex.slotCount(header) != 0;
    }

    /** Links the rows from {@code from} to the length, of which only the keys and values are set. */
    public void linkFrom(Header header, int from) {
        for (int i = from; i < header.length(); i++) {
            pairs.link(header, i, pairs.key(header, i));
        }
    }

    @Override
    public void removeAt(Header header, int index) {
        pairs.removeAt(header, index);
    }

    /** Takes time in proportion to the length, however large the capacity is. */
    @Override
    public void clear(Header header) {
        if ((long) header.length * SLOTS_WORTH_A_SEARCH >= HashIndex.slotCount(header)) {
            super.clear(header);
            return;
        }
        for (int i = 0; i < header.length(); i++) {
            HashIndex.clearProbe(header, pairs.hashAt(header, i));
        }
        header.truncate(0);
    }

    @Override
    public long bytes(Header header, int capacity) {
        return isIndexed(header) ? bytes(capacity) : (long) capacity * pairs.rowBytes();
    }

    @Override
    public void afterGrow(Header header, int oldCapacity) {
        if (isIndexed(header)) {
            placeTable(header, header.capacity);
            reindex(header);
        }
    }

    @Override
    public void beforeShrink(Header header, int newCapacity) {
        placeTable(header, newCapacity);
        reindex(header);
    }

    @Override
    public void spans(Header header, int used, Spans out) {
        out.add(0, (long) header.length * pairs.rowBytes());
    }

    @Override
    long elementAt(Header header, int column, int index) {
        return column == 0 ? pairs.keyAt(index) : pairs.valueAt(index);
    }

    @Override
    int hashAt(Header header, int index) {
        return pairs.hashAt(header, index);
    }

    @Override
    void fillIndex(Header header) {
        for (int i = 0; i < header.length(); i++) {
            if (isFirst(header, i)) {
                HashIndex.enter(header, hashAt(header, i), i);
            }
        }
    }

    /** Only the first pair of a chain has the last as its previous one. */
    private boolean isFirst(Header header, int index) {
        int previous = pairs.previous(header, index);
        return previous >= 0 && previous < header.length() && pairs.nextLink(header, previous) < 0;
    }

    @Override
    void verify(Header header) {
        BitSet indexed = verifySlots(header);
        BitSet linked = new BitSet();
        for (int i = 0; i < header.length(); i++) {
            if (isFirst(header, i)) {
                verifyFound(indexed, i, pairs.find(header, pairs.key(header, i)));
                verifyChain(header, i, linked);
            } else {
                invariant(!indexed.get(i), "a slot leads into the middle of a chain", i);
            }
        }
        invariant(linked.cardinality() == header.length(), "a pair is in no chain", linked.nextClearBit(0));
    }

    private void verifyChain(Header header, int first, BitSet linked) {
        int length = 0;
        int before = pairs.previous(header, first);
        int index = first;
        while (index >= 0) {
            invariant(index < header.length() && !linked.get(index), "a link is broken", before);
            invariant(pairs.previous(header, index) == before, "a link back is broken", index);
            invariant(pairs.key(header, index) == pairs.key(header, first), "a pair is in another key's chain", index);
            linked.set(index);
            length++;
            before = index;
            index = pairs.nextLink(header, index);
        }
        invariant(pairs.previous(header, first) == before, "a chain does not know its last pair", first);
        invariant(index == -length, "a key's count is wrong", first);
    }
}
