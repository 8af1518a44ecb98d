package dev.noalloc.testing;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Fails a rollback check for what its replays cannot show. */
final class BlindSpots {
    private final ManagerAccess manager;
    private final Map<Heap, Long> sharedSums = new LinkedHashMap<>();

    /** Refuses a name that is no general heap's, with {@link IllegalArgumentException}. */
    BlindSpots(MemoryManager memory, Set<String> ignoredHeaps) {
        manager = Bridge.manager(memory);
        for (String name : ignoredHeaps) {
            if (!memory.generalHeap(name).isShared()) {
                throw new IllegalArgumentException("heap \"" + name + "\" is not shared, so the check cannot ignore it;"
                        + " give it to the builder's excludeFromSnapshots");
            }
        }
        for (Heap heap : memory.heaps()) {
            if (heap instanceof GeneralHeap general && general.isShared() && !ignoredHeaps.contains(heap.name())) {
                sharedSums.put(heap, sumOf(heap));
            }
        }
    }

    void checkAfter(int frame) {
        sharedSums.forEach((heap, sum) -> {
            if (sumOf(heap) != sum) {
                throw new AssertionError("frame " + frame + " changes the shared heap \"" + heap.name()
                        + "\", which a rollback does not restore\nMove that state to a heap that is not shared. If the"
                        + " simulation never reads it, use Rollbacks.check().ignoring(\"" + heap.name() + "\").");
            }
        });
        String nan = manager.firstOddNaN();
        if (nan != null) {
            throw new AssertionError("after frame " + frame + " the state has a NaN that could differ between"
                    + " processors: " + nan + "\nAvoid the operation that made it, or store Float.NaN or Double.NaN.");
        }
    }

    private long sumOf(Heap heap) {
        return manager.contentSum(Bridge.heap(heap));
    }
}
