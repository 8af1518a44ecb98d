package dev.noalloc.memory.internal.relocation;

import dev.noalloc.intrusive.ListLink;

/** The stretch of one end of a stack that a relocatable block lies in, or is going to move to. */
final class Room {
    final ListLink<Room> link = ListLink.of(this);
    final RelocatableBlock block;

    /** Where the block's first byte goes. */
    long position;

    // Its bounds, with its padding, in bytes from its end of the stack.
    long base;
    long top;

    Room(RelocatableBlock block) {
        this.block = block;
    }

    /** An empty block needs no room, and any aligned position serves it, so it keeps the one that it has. */
    void makeEmpty() {
        base = 0;
        top = 0;
    }
}
