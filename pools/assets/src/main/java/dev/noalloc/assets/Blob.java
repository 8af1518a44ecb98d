package dev.noalloc.assets;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.internal.Bridge;
import java.io.IOException;

/**
 * A file's bytes in a block of the asset stack, aligned to {@link #ALIGNMENT}. Every manager can load this type.
 *
 * @param heap the heap through which to read the block
 * @param block its handle, which is stale once the asset is unloaded or reloaded
 * @param sizeBytes its size, which is the file's
 */
public record Blob(Heap heap, long block, long sizeBytes) {
    /** Enough for any primitive or 128-bit vector. */
    public static final int ALIGNMENT = 16;

    static final AssetLoader<Blob> LOADER = Blob::load;

    /** The handle of its block. */
    @Override
    public long block() {
        return Bridge.heap(heap).presentForm(block);
    }

    /** Allocates a copy of the bytes. Throws {@link ArithmeticException} if they are too many for an array. */
    public byte[] toByteArray() {
        byte[] bytes = new byte[Math.toIntExact(sizeBytes)];
        heap.copyTo(block, 0, bytes, 0, bytes.length);
        return bytes;
    }

    private static Blob load(LoadContext context) throws IOException {
        long block = context.readIntoBlock(ALIGNMENT);
        return new Blob(context.heap(), block, context.heap().sizeOf(block));
    }
}
