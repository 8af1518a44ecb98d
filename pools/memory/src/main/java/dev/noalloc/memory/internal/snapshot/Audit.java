package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.state.Checksum;
import dev.noalloc.memory.internal.state.HeapCodec;
import org.jspecify.annotations.Nullable;

/** Finds, for the test kit, the causes of a desync that comparing two snapshots on one machine cannot show. It allocates. */
public final class Audit {
    private Audit() {}

    /** A hash of a heap's live blocks and their handles. */
    public static long contentSum(Allocator heap) {
        Checksum sum = new Checksum(true);
        sum.start();
        synchronized (heap) {
            for (int slot = heap.nextLive(0); slot != Allocator.NO_SLOT; slot = heap.nextLive(slot + 1)) {
                sum.word(heap.handleOf(slot));
                sum.block(heap, slot, heap.position(slot), heap.requestedSize(slot));
            }
        }
        return sum.finish();
    }

    /** Such as {@code units[5].x: NaN (0xffc00000), in collection ...}. No job may be writing the covered heaps. */
    public static @Nullable String firstOddNaN(Snapshots snapshots) {
        for (HeapCodec codec : snapshots.covered) {
            Allocator heap = codec.allocator();
            for (int slot = heap.nextLive(0); slot != Allocator.NO_SLOT; slot = heap.nextLive(slot + 1)) {
                Header header = heap.collections.peek(slot);
                StoredForm form = header == null ? null : header.type.form();
                String found = header == null || form == null ? null : form.firstOddNaN(header);
                if (found != null) {
                    return snapshots.roots.nameOf(heap.handleOf(slot)) + found + ", in " + heap.describe(slot);
                }
            }
        }
        return null;
    }
}
