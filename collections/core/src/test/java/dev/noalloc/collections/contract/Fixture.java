package dev.noalloc.collections.contract;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.AfterEach;

/** A manager whose frame heap holds the containers of one test. */
abstract class Fixture {
    final MemoryManager memory = MemoryManager.builder().temp(1 << 16).build();
    final Heap heap = memory.temp();

    @AfterEach
    void close() {
        memory.close();
    }

    /** A map gets each number as a key, with ten more as its value. */
    AnyContainer holding(Class<?> type, int... numbers) {
        boolean fixed = type.getSimpleName().endsWith("Array");
        AnyContainer container = new AnyContainer(type, heap, fixed ? numbers.length : 0);
        for (int i = 0; i < numbers.length; i++) {
            AnyContainer.Item item = AnyContainer.item(numbers[i]);
            if (fixed) {
                container.call("fill", i, 1, item);
            } else if (container.is(".*Map")) {
                container.call(container.is(".*MultiMap") ? "add" : "put", item, AnyContainer.item(numbers[i] + 10));
            } else if (container.is(".*PriorityQueue")) {
                container.call("add", item, AnyContainer.item(i));
            } else if (container.is("NativePool")) {
                container.call("acquire", item);
            } else {
                container.call(container.is(".*(Queue|LinkedList)") ? "addLast" : "add", item);
            }
        }
        return container;
    }
}
