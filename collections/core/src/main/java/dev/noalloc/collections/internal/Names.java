package dev.noalloc.collections.internal;

import dev.noalloc.memory.internal.Header;

/** How messages name a collection. */
public final class Names {
    private Names() {}

    /** Such as {@code NativeIntList 0xc0000000000001 of heap "world"}. */
    public static String of(Header header) {
        return header.type.name() + " 0x" + Long.toHexString(header.handle) + " of heap \"" + header.heap.name() + "\"";
    }
}
