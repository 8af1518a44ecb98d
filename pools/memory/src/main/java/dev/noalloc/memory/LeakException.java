package dev.noalloc.memory;

/** Blocks were still live when their manager closed. Their memory has been freed all the same. */
public final class LeakException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    private final long blocks;
    private final long bytes;

    /** Makes one with the number of blocks that leaked, and the sum of their sizes. */
    public LeakException(String message, long blocks, long bytes) {
        super(message);
        this.blocks = blocks;
        this.bytes = bytes;
    }

    /** How many blocks and collections leaked. */
    public long leakedBlocks() {
        return blocks;
    }

    /** The sum of their sizes. */
    public long leakedBytes() {
        return bytes;
    }
}
