package dev.noalloc.memory.internal.block;

import dev.noalloc.memory.range.internal.HandleTable;
import java.util.SplittableRandom;

/**
 * {@code handle = [heap number:9][is a collection:1][generation:26][slot:28]}. The last two are the key.
 *
 * <p>A heap outside snapshots flips the generation's bits by a random <em>salt</em>. A save can hold its handles but not its blocks,
 * so they must be stale in the manager that loads the save.
 */
public final class Handles {
    public static final long COLLECTION = 1L << HandleTable.KEY_BITS;

    private static final int HEAP_SHIFT = HandleTable.KEY_BITS + 1;

    /** Heaps are numbered from 1, so that no handle is 0. */
    public static final int MAX_HEAPS = (1 << (64 - HEAP_SHIFT)) - 1;

    private Handles() {}

    static long prefix(int heap) {
        return (long) heap << HEAP_SHIFT;
    }

    /** Random bits in the place of the generation. The highest is set, so a salted handle is unlike a young plain one. */
    static long newSalt() {
        int highest = 1 << (HandleTable.GENERATION_BITS - 1);
        return HandleTable.key(highest | new SplittableRandom().nextInt(highest), 0);
    }

    public static int heap(long handle) {
        return (int) (handle >>> HEAP_SHIFT);
    }

    /** Whether the handle is of that heap and is not a collection's. */
    public static boolean isBlockOf(long prefix, long handle) {
        return ((handle ^ prefix) & -COLLECTION) == 0;
    }

    static boolean isCollection(long handle) {
        return (handle & COLLECTION) != 0;
    }

    public static int slot(long handle) {
        return HandleTable.slot(handle);
    }

    public static String describe(long handle) {
        return (isCollection(handle) ? "collection 0x" : "block 0x") + Long.toHexString(handle);
    }
}
