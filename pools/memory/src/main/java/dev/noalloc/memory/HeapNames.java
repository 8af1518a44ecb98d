package dev.noalloc.memory;

import java.util.LinkedHashMap;
import java.util.Map;

/** Finds a declared heap by its name and kind. Never changes, and so serves any thread. */
final class HeapNames {
    private final Map<String, Heap> byName = new LinkedHashMap<>();

    HeapNames(Heap[] declared) {
        for (Heap heap : declared) {
            byName.put(heap.name(), heap);
        }
    }

    <H extends Heap> H get(String name, Class<H> kind) {
        Heap heap = byName.get(name);
        if (heap == null) {
            throw new IllegalArgumentException("there is no heap \"" + name + "\"; the heaps are " + byName.keySet());
        }
        if (!kind.isInstance(heap)) {
            throw new IllegalArgumentException(
                    heap + " is a " + heap.getClass().getSimpleName() + ", not a " + kind.getSimpleName());
        }
        return kind.cast(heap);
    }
}
