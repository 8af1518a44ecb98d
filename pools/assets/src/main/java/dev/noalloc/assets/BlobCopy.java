package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.StackAccess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies a large queued {@link Blob} to the stack a slice at a time, so that no frame has to pay for all of it. */
final class BlobCopy {
    /** A copy of this much takes well under a millisecond. */
    static final int SLICE_BYTES = 256 << 10;

    private final Loading loading;
    private final Heap heap;
    private final StackAccess.Group blocks;
    private final InputStream in;
    private final Blob blob;
    private long copied;

    private BlobCopy(Loading loading, StackAccess.Group blocks, long block, Content content) {
        this.loading = loading;
        this.blocks = blocks;
        heap = loading.settings.stack;
        in = content.open();
        blob = new Blob(heap, block, content.sizeBytes());
    }

    /** Takes the block. Null if there is no room, which the loader is left to report. */
    static @Nullable BlobCopy tryStart(AssetScope scope, String purpose, Content content) {
        Settings settings = scope.loading.settings;
        StackAccess.Group blocks = settings.relocatable.newGroup(scope.end, purpose);
        settings.relocatable.enter(blocks);
        try {
            long block = settings.stack.allocateUninitialized(content.sizeBytes(), Blob.ALIGNMENT);
            return new BlobCopy(scope.loading, blocks, block, content);
        } catch (HeapExhaustedException e) {
            return null;
        } finally {
            blocks.seal();
            settings.relocatable.enter(null);
        }
    }

    /** Returns whether that was the last. */
    boolean copySlice() {
        // A refusal must come before the stream has moved on.
        loading.settings.owner.check(true);
        long end = Math.min(blob.sizeBytes(), copied + SLICE_BYTES);
        try {
            while (copied < end) {
                int count = in.read(loading.chunk);
                heap.copyFrom(blob.block(), copied, loading.chunk, 0, count);
                copied += count;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return copied == blob.sizeBytes();
    }

    <T> Version<T> toVersion(Class<T> type, Map<String, FileStamp> files) {
        return loading.newVersion(type.cast(blob), List.of(), blocks, files);
    }

    /** Assets may have been loaded above the block meanwhile, so this compacts the stack. */
    void abandon(Failures failures) {
        loading.onStack("freeing a blob", blocks::free, failures);
        loading.onStack("compacting the stack", loading.settings.relocatable::compact, failures);
    }
}
