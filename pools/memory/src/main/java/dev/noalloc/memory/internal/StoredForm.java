package dev.noalloc.memory.internal;

import org.jspecify.annotations.Nullable;

/**
 * What snapshots must know of a type of collection, so that their cost follows its elements and not its capacity.
 *
 * <p>A collection's state is its header and its {@link #spans}. A checksum covers only those. A snapshot copies a block
 * that is small or at least half full as a whole. Of any other it keeps only the spans, and calls {@link #rebuild} after
 * a restore. So nothing that a user can see, now or later, may depend on the bytes outside the spans.
 */
public interface StoredForm {
    /** A number from 0 to the capacity that says, with the header, where the state lies. It may read the block. */
    int used(Header header);

    /** Lists the parts of the block that hold state. It may not read the block. */
    void spans(Header header, int used, Spans out);

    /**
     * Makes a block sound in which only the spans have been filled, and the rest holds any bytes. It must end, and stay
     * inside the block, whatever the spans hold. It may not allocate.
     */
    void rebuild(Header header, int used);

    /** Throws {@link IllegalStateException} unless the header is sound. It may not read the block. */
    void checkHeader(Header header);

    /** Throws {@link IllegalStateException} unless the header and its block are sound. It is safe on any bytes. */
    void check(Header header);

    /** The first NaN but Java's own in a sound collection, such as {@code [5].x: NaN (0xffc00000)}. */
    @Nullable
    String firstOddNaN(Header header);
}
