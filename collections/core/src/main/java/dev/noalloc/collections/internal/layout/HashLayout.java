package dev.noalloc.collections.internal.layout;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** The block of a map or a set: its {@link HashEntries}, then its {@link HashIndex}. */
public final class HashLayout extends IndexedLayout {
    public final HashEntries entries;

    private HashLayout(ContainerKind kind, long fingerprint, HashEntries entries, Element... elements) {
        super(kind, fingerprint, (long) entries.keyBytes() + entries.valueBytes(), elements);
        this.entries = entries;
    }

    public static HashLayout ofMap(Element key, Element value) {
        long fingerprint = fingerprintOf(key, value);
        return new HashLayout(ContainerKind.MAP, fingerprint, new HashEntries(key.bytes(), value.bytes()), key, value);
    }

    public static HashLayout ofSet(Element key) {
        return new HashLayout(ContainerKind.SET, key.fingerprint(), new HashEntries(key.bytes(), 0), key);
    }

    @Override
    public void removeAt(Header header, int index) {
        entries.removeAt(header, index);
    }

    @Override
    int hashAt(Header header, int index) {
        return entries.hashAt(header, index);
    }

    @Override
    void fillIndex(Header header) {
        entries.reindex(header, header.capacity);
    }

    @Override
    public void afterGrow(Header header, int oldCapacity) {
        layOut(header, oldCapacity, header.capacity);
    }

    @Override
    public void beforeShrink(Header header, int newCapacity) {
        layOut(header, header.capacity, newCapacity);
    }

    @Override
    public void spans(Header header, int used, Spans out) {
        out.add(0, entries.valueAt(header.length()));
        out.add(entries.keysAt(header.capacity), (long) header.length * entries.keyBytes());
    }

    @Override
    long elementAt(Header header, int column, int index) {
        return column == 0 ? entries.keyAt(header, index) : entries.valueAt(index);
    }

    @Override
    void copyStructure(Header from, Header to) {
        super.copyStructure(from, to);
        placeTable(to, to.capacity);
    }

    @Override
    int finishMigration(Header header) {
        entries.reindex(header, header.capacity);
        for (int i = 0; i < header.length(); i++) {
            if (entries.find(header, header, entries.keyAt(header, i)) != i) {
                return i;
            }
        }
        return -1;
    }

    @Override
    void verify(Header header) {
        BitSet indexed = verifySlots(header);
        for (int i = 0; i < header.length(); i++) {
            verifyFound(indexed, i, entries.find(header, header, entries.keyAt(header, i)));
        }
    }

    /** Moves the keys, zeroes all that is not an entry, and builds the index for the new capacity. */
    private void layOut(Header header, int from, int to) {
        MemorySegment segment = header.segment;
        long keys = header.offset + entries.keysAt(to);
        long keyBytes = (long) header.length * entries.keyBytes();
        long valuesEnd = header.offset + entries.valueAt(header.length());
        MemorySegment.copy(segment, header.offset + entries.keysAt(from), segment, keys, keyBytes);
        Bytes.zero(segment, valuesEnd, keys - valuesEnd);
        long usedEnd = header.offset + bytes(Math.min(from, to));
        Bytes.zero(segment, keys + keyBytes, Math.max(0, usedEnd - keys - keyBytes));
        placeTable(header, to);
        entries.reindex(header, to);
    }
}
