package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.general.GeneralHeapCodec;
import dev.noalloc.memory.internal.state.Capture;
import dev.noalloc.memory.internal.state.SavedState;
import dev.noalloc.memory.internal.state.SnapshotImage;
import org.jspecify.annotations.Nullable;

/**
 * What a manager's snapshots know it by. It has what is needed to read one of them in each frame without allocating, and
 * serves any thread. It does not keep the manager alive.
 */
public final class Origin {
    private final Replicas replicas = new Replicas();
    private @Nullable ImageChecksum checksum;

    /** A new one for an image from a file. */
    public static Origin of(SnapshotImage image) {
        return image.catalog().origin instanceof Origin origin ? origin : new Origin();
    }

    synchronized void reserve(GeneralHeapCodec heap) {
        replicas.reserve(heap);
    }

    /** As {@link Replicas#transcribe}. The capture gets room for any state that the image is reserved for. */
    public synchronized SavedState transcribe(SnapshotImage image, Capture capture) {
        capture.reserveLike(image);
        return replicas.transcribe(image, capture);
    }

    synchronized void sum(SnapshotImage image) {
        if (checksum == null) {
            checksum = new ImageChecksum(replicas);
        }
        checksum.sum(image);
    }
}
