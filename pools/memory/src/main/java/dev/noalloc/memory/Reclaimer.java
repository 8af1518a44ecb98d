package dev.noalloc.memory;

import dev.noalloc.memory.internal.Cleanup;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Arenas;
import dev.noalloc.memory.internal.block.HoldCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Frees the memory of a manager that has been collected, and logs that it was never closed.
 *
 * <p>Every heap, header and view refers to its manager, so by then none of them is left. Only a pin's address can be, and a heap
 * with a pin keeps its memory. Nothing here may refer to the manager.
 */
final class Reclaimer implements Runnable {
    /** The two ends of a stack share their memory, and each has its own holds. */
    private record Owner(String name, List<HoldCounts> holds) {}

    private final Map<Arenas, Owner> owners = new LinkedHashMap<>();
    private final String builtAt = caller();
    private boolean closed;

    private static String caller() {
        return Arrays.stream(new Throwable().getStackTrace())
                .dropWhile(frame -> frame.getClassName().equals(Reclaimer.class.getName())
                        || frame.getClassName().equals(MemoryManager.class.getName())
                        || frame.getClassName().equals(MemoryManager.Builder.class.getName()))
                .findFirst()
                .map(String::valueOf)
                .orElse("an unknown place");
    }

    synchronized void add(Allocator heap) {
        owners.computeIfAbsent(heap.regions.arenas, arenas -> new Owner(heap.toString(), new ArrayList<>()))
                .holds
                .add(heap.holds);
    }

    /** From now on it logs nothing, and frees only what I/O kept the manager from freeing. */
    synchronized void managerClosed() {
        closed = true;
    }

    @Override
    public synchronized void run() {
        long freedBytes = 0;
        StringBuilder kept = new StringBuilder();
        for (Map.Entry<Arenas, Owner> entry : owners.entrySet()) {
            Arenas arenas = entry.getKey();
            if (entry.getValue().holds.stream().anyMatch(HoldCounts::anyPin)) {
                kept.append("; " + entry.getValue().name + " has a pinned block, so it keeps its "
                        + Sizes.format(arenas.bytes()) + " for good");
            } else {
                freedBytes += arenas.bytes();
                closeOnceUnused(arenas);
            }
        }
        if (!closed && (freedBytes > 0 || !kept.isEmpty())) {
            System.getLogger(MemoryManager.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "the memory manager built at " + builtAt + " was never closed, and held "
                                    + Sizes.format(freedBytes) + " until it was collected" + kept
                                    + "; call close() when you are done with a manager");
        }
    }

    /** While a channel uses the memory, it tries again after each collection. */
    private static void closeOnceUnused(Arenas arenas) {
        if (!arenas.closeAll()) {
            Cleanup.CLEANER.register(new Object(), () -> closeOnceUnused(arenas));
        }
    }
}
