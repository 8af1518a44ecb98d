package dev.noalloc.memory.internal;

/** Blocks that belong to no heap. */
final class Blocks {
    private Blocks() {}

    static Header in(Region region, long offset, long bytes) {
        Header block = Header.create(null, null, new Gate(false));
        block.bytes = bytes;
        block.moveTo(region, offset);
        return block;
    }
}
