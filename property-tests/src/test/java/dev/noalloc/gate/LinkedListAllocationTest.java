package dev.noalloc.gate;

import static dev.noalloc.collections.AbstractNativeLinkedList.NONE;
import static dev.noalloc.gate.AllocationGate.assertNoAllocation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeDoubleArray;
import dev.noalloc.collections.NativeDoubleLinkedList;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class LinkedListAllocationTest {
    @Struct
    record Waypoint(float x, float y, int cost) {}

    private final MemoryManager memory = MemoryManager.create();
    private double sum;

    @AfterEach
    void close() {
        assertThat(sum).isPositive();
        memory.close();
    }

    @Test
    void primitivesFromCreationToExpiry() {
        NativeDoubleLinkedList list = NativeDoubleLinkedList.unbound(memory);
        NativeDoubleArray array = NativeDoubleArray.unbound(memory);
        double[] values = {1, 2, 3};
        assertNoAllocation(() -> {
            list.create(memory.temp(), 0);
            array.create(memory.temp(), 3);
            long first = list.addFirst(1);
            long last = list.addAfter(list.addBefore(list.addLast(4), 2), 3);
            list.addAllBefore(last, values);
            list.addAllAfter(last, array);
            list.addAllAfter(NONE, list, first, last);
            list.addAllBefore(NONE, list);
            list.swapNodes(first, last);
            list.setValue(list.next(last), list.value(list.previous(first)));
            list.sortByAddress();
            list.set(0, list.get(list.index(list.cursorAt(1))));
            list.copyTo(list.head(), array, 0, 3);
            list.copyReversedTo(list.tail(), values, 0, 3);
            sum += list.distance(last, list.step(last, 2)) + (list.isValid(list.remove(first)) ? 1 : 0);
            sum += list.removeFirst()
                    + list.removeLast()
                    + list.first()
                    + list.readOnly().last();
            list.forEach(this, (test, value) -> test.sum += value);
            list.removeIf(value -> value > 2);
            list.trim();
            list.clear();
            memory.endFrame();
        });
    }

    @Test
    void structsFromCreationToClosing() {
        var path = NativeLinkedList.unbound(memory, WaypointView.TYPE);
        var array = NativeArray.unbound(memory, WaypointView.TYPE);
        assertNoAllocation(() -> {
            path.create(memory.persistent(), 0);
            array.create(memory.persistent(), 2);
            long first = path.addLast();
            path.values().setCost(path.index(first), 1);
            path.addAfter(path.addFirst(), path.values(), 0);
            path.copyReversedTo(path.tail(), array, 0, 2);
            path.addAllBefore(first, array);
            path.remove(first);
            path.addFirst(path.values(), 0);
            path.addLast(path.values(), 0);
            path.removeFirst();
            path.removeLast();
            path.sortByAddress();
            path.removeIf(this, (test, values, index) -> values.cost(index) == 0);
            path.forEach(this, (test, values, index) -> test.sum += values.cost(index));
            array.close();
            path.close();
        });
    }
}
