package dev.noalloc.collections;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;

/** How one type of collection lies in its block. It has no state of any collection: that is all in the header. */
abstract class Shape {
    /** Suits vector instructions and native code. */
    private static final int MIN_ALIGNMENT = 16;

    final CollectionType type;
    final long contentFingerprint;
    final int alignment;

    /**
     * Describes a type.
     *
     * @param name as users write it, such as {@code NativeList<Particle>}
     * @param contentFingerprint whatever else the stored form depends on, the same in every process
     * @param elements from which {@link Recipes} can make this shape again, a key before its value
     */
    Shape(String name, long contentFingerprint, int alignment, Element... elements) {
        long fingerprint = (fingerprintOf(name) ^ contentFingerprint) * 0x9E3779B97F4A7C15L;
        this.type = new CollectionType(name, fingerprint, Recipes.of(elements));
        this.contentFingerprint = contentFingerprint;
        this.alignment = Math.max(alignment, MIN_ALIGNMENT);
    }

    /** FNV-1a. Saved files hold the result, so it must never change. */
    static long fingerprintOf(String text) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }

    /** The size of the block for a capacity that {@link #round} gave. */
    abstract long bytes(int capacity);

    /** Checks what {@link #check} has not. It must throw nothing but IllegalStateException, and end, on any bytes. */
    abstract void verify(Header header);

    int maxCapacity() {
        return Integer.MAX_VALUE;
    }

    /** The least capacity that this type can have of at least {@code capacity}, which is within the maximum. */
    int round(int capacity) {
        return capacity;
    }

    /** Whether the length is for life, so that anyone may ask for it while a job writes. */
    boolean isFixed() {
        return false;
    }

    /** Sets up a new collection, whose capacity is set and whose block, length and words are zero. */
    void init(Header header) {}

    /** Lays the contents out for the header's larger capacity. The added bytes are zero. */
    void spread(Header header, int oldCapacity) {}

    /** Lays the contents out for a smaller capacity, before the header and the block are given it. */
    void pack(Header header, int newCapacity) {}

    /** Throws IllegalStateException unless the header and its block are a sound collection of this type. */
    final void check(Header header) {
        int capacity = header.capacity;
        invariant(capacity >= 0 && capacity <= maxCapacity(), "the capacity is impossible", capacity);
        invariant(round(capacity) == capacity && bytes(capacity) == header.bytes, "the block does not fit", capacity);
        invariant(header.length() >= 0 && header.length() <= capacity, "the length is impossible", header.length());
        invariant((header.word3 & ~GrowableCollection.NO_GROWTH) == 0, "the flags are unknown", header.word3);
        verify(header);
    }
}
