package dev.noalloc.collections;

import static dev.noalloc.collections.HashIndex.BUCKET_BYTES;
import static dev.noalloc.collections.HashIndex.BUCKET_SLOTS;
import static dev.noalloc.collections.HashIndex.ENTRIES_PER_BUCKET;
import static dev.noalloc.collections.HashIndex.MANY_PASSERS;
import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** The block of a map or a set: its {@link HashEntries}, then its {@link HashIndex}. */
final class HashShape extends Shape {
    /** Keeps the number of every slot within an {@code int}. */
    private static final int MAX_CAPACITY = 1 << 30;

    final HashEntries entries;

    private HashShape(String name, long fingerprint, HashEntries entries, Element... elements) {
        super(name, fingerprint, BUCKET_BYTES, elements);
        this.entries = entries;
    }

    static HashShape ofMap(String name, Element key, Element value) {
        long fingerprint = Long.rotateLeft(key.fingerprint(), 1) ^ value.fingerprint();
        return new HashShape(name, fingerprint, new HashEntries(key.bytes(), value.bytes()), key, value);
    }

    static HashShape ofSet(String name, Element key) {
        return new HashShape(name, key.fingerprint(), new HashEntries(key.bytes(), 0), key);
    }

    @Override
    int maxCapacity() {
        return MAX_CAPACITY;
    }

    @Override
    int round(int capacity) {
        return Math.ceilDiv(Math.max(capacity, 1), ENTRIES_PER_BUCKET) * ENTRIES_PER_BUCKET;
    }

    @Override
    long bytes(int capacity) {
        return tableOffset(capacity) + (long) buckets(capacity) * BUCKET_BYTES;
    }

    @Override
    void init(Header header) {
        placeTable(header, header.capacity);
    }

    @Override
    void spread(Header header, int oldCapacity) {
        layOut(header, oldCapacity, header.capacity);
    }

    @Override
    void pack(Header header, int newCapacity) {
        layOut(header, header.capacity, newCapacity);
    }

    @Override
    void verify(Header header) {
        invariant(header.word1 == tableOffset(header.capacity), "the index is misplaced", header.word1);
        invariant(header.word2 == buckets(header.capacity), "the number of buckets is wrong", header.word2);
        int[] passerChanges = verifySlots(header);
        int passers = 0;
        for (int bucket = 0; bucket < header.word2; bucket++) {
            passers += passerChanges[bucket];
            int counted = HashIndex.passers(HashIndex.control(header, bucket));
            invariant(counted == passers || counted == MANY_PASSERS, "a bucket miscounts its overflow", bucket);
        }
        for (int i = 0; i < header.length; i++) {
            int found = (int) entries.find(header, header.segment, entries.keyAt(header, i));
            invariant(found == i, "a key is there twice", i);
        }
    }

    /** Checks that slots and entries pair off, and gives how many more entries pass each bucket than the one before. */
    private int[] verifySlots(Header header) {
        int[] passerChanges = new int[(int) header.word2];
        BitSet indexed = new BitSet();
        for (int bucket = 0; bucket < header.word2; bucket++) {
            long control = HashIndex.control(header, bucket);
            for (int lane = 1; lane < BUCKET_SLOTS; lane++) {
                int slot = bucket * BUCKET_SLOTS + lane;
                long tag = control >>> HashIndex.shift(slot) & 0xFF;
                if (tag != 0) {
                    int home = HashIndex.home(header, verifySlot(header, slot, tag, indexed));
                    passerChanges[home]++;
                    passerChanges[bucket]--;
                    passerChanges[0] += home > bucket ? 1 : 0;
                }
            }
        }
        int first = indexed.nextClearBit(0);
        invariant(first == header.length, "an entry is missing from the index", first);
        return passerChanges;
    }

    /** Returns the hash of the slot's key. */
    private long verifySlot(Header header, int slot, long tag, BitSet indexed) {
        long word = HashIndex.read(header, slot);
        int index = (int) word;
        invariant(index >= 0 && index < header.length, "a slot leads to no entry", slot);
        invariant(!indexed.get(index), "an entry is in two slots", index);
        indexed.set(index);
        long digest = entries.digest(header, header.segment, entries.keyAt(header, index));
        long hash = HashEntries.hash(header, digest);
        invariant(
                tag == HashIndex.tag(hash) && HashIndex.mark(word) == entries.mark(digest, hash),
                "a slot does not match its key",
                index);
        return hash;
    }

    /** Moves the keys, zeroes all that is not an entry, and builds the index for the new capacity. */
    private void layOut(Header header, int from, int to) {
        MemorySegment segment = header.segment;
        long keys = entries.keysAt(header, to);
        long keyBytes = (long) header.length * entries.keyBytes();
        long valuesEnd = entries.valueAt(header, header.length);
        MemorySegment.copy(segment, entries.keysAt(header, from), segment, keys, keyBytes);
        Bytes.zero(segment, valuesEnd, keys - valuesEnd);
        long usedEnd = header.offset + bytes(Math.min(from, to));
        Bytes.zero(segment, keys + keyBytes, Math.max(0, usedEnd - keys - keyBytes));
        placeTable(header, to);
        entries.reindex(header, to);
    }

    private void placeTable(Header header, int capacity) {
        header.word1 = tableOffset(capacity);
        header.word2 = buckets(capacity);
    }

    private long tableOffset(int capacity) {
        long columns = capacity * ((long) entries.keyBytes() + entries.valueBytes());
        return Math.ceilDiv(columns, BUCKET_BYTES) * BUCKET_BYTES;
    }

    private static int buckets(int capacity) {
        return capacity / ENTRIES_PER_BUCKET;
    }
}
