package dev.noalloc.memory;

import dev.noalloc.memory.internal.Bytes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Poisoned places that blocks have left after being pinned, so that a segment or address may still point at them. Each
 * is watched until its memory is used again. Belongs to the {@link Regions}, which a stack's two ends share.
 */
final class Graves {
    static final byte POISON = (byte) 0xDD;

    private static final int MAX_GRAVES = 256;

    private record Grave(long position, long bytes, Runnable onDamage) {}

    private final Regions regions;
    private final Deque<Grave> graves = new ArrayDeque<>();

    Graves(Regions regions) {
        this.regions = regions;
    }

    /** Watches memory that is poisoned already. */
    void add(long position, long bytes, Runnable onDamage) {
        if (graves.size() == MAX_GRAVES) {
            inspect(graves.remove());
        }
        graves.add(new Grave(position, Math.min(bytes, Guards.MAX_WATCHED_BYTES), onDamage));
    }

    /** Called before memory is written or given back. */
    void reuse(long position, long bytes) {
        graves.removeIf(grave -> {
            boolean overlaps = grave.position < position + bytes && position < grave.position + grave.bytes;
            if (overlaps) {
                inspect(grave);
            }
            return overlaps;
        });
    }

    void inspect() {
        graves.forEach(this::inspect);
    }

    void clear() {
        graves.clear();
    }

    private void inspect(Grave grave) {
        if (repair(regions, grave.position, grave.bytes, POISON) >= 0) {
            grave.onDamage.run();
        }
    }

    /** Makes some bytes hold a pattern again, and returns the offset of the first that did not, or -1. */
    static long repair(Regions regions, long position, long bytes, byte pattern) {
        MemorySegment segment = regions.segment(position);
        long start = Regions.offset(position);
        for (long offset = 0; offset < bytes; offset++) {
            if (segment.get(Bytes.BYTE, start + offset) != pattern) {
                Bytes.fill(segment, start, bytes, pattern);
                return offset;
            }
        }
        return -1;
    }
}
