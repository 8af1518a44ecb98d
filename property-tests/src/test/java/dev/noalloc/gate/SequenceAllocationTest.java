package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;

import dev.noalloc.collections.NativeByteList;
import dev.noalloc.collections.NativeDoubleQueue;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class SequenceAllocationTest {
    private final MemoryManager memory = MemoryManager.builder()
            .sharedHeap("shared", 1 << 20)
            .stackHeap("stack", 1 << 16)
            .build();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void aListsWholeLifeOnEveryHeap() {
        NativeIntList list = NativeIntList.unbound(memory);
        NativeIntList other = NativeIntList.unbound(memory);
        int[] values = {5, 3, 8, 1, 9, 2};
        for (Heap heap : memory.heaps()) {
            assertNoAllocation(() -> {
                list.create(heap, 1);
                other.bind(list.handle());
                list.addWithinCapacity(1);
                list.add(1);
                list.addAll(values);
                list.addAll(other, 0, 7);
                list.insert(2, list.get(0));
                list.sort();
                list.set(0, list.binarySearch(8) + list.indexOf(9));
                list.readOnly().forEach(values, (all, value) -> all[0] = value);
                list.removeIf(value -> value == 3);
                list.removeAt(0);
                list.removeAtSwapBack(0);
                list.resize(4);
                list.trim();
                list.clear();
                list.close();
                memory.endFrame();
            });
        }
    }

    @Test
    void bulkCopies() {
        NativeFloatArray array = NativeFloatArray.allocate(memory.temp(), 16);
        float[] floats = new float[16];
        ByteBuffer upload = ByteBuffer.allocateDirect(64).order(ByteOrder.LITTLE_ENDIAN);
        MemorySegment segment = MemorySegment.ofBuffer(upload);
        assertNoAllocation(() -> {
            array.fill(1);
            array.swap(0, 1);
            array.copyTo(0, floats, 0, 16);
            array.copyFrom(0, floats, 0, 16);
            array.copyFrom(0, array, 1, 8);
            array.copyTo(0, upload.clear(), 16);
            array.copyFrom(0, upload.flip(), 16);
            array.copyTo(0, segment, 0, 16);
            array.copyFrom(0, segment, 0, 16);
        });
    }

    @Test
    void sortsMessagesAndOffsetsOfCollectionsThatLastAFrame() {
        NativeByteList message = NativeByteList.unbound(memory);
        NativeFloatArray floats = NativeFloatArray.unbound(memory);
        assertNoAllocation(() -> {
            message.create(memory.temp(), 0);
            message.addLong(1, ByteOrder.BIG_ENDIAN);
            message.setFloat(1, message.getShort(3, ByteOrder.LITTLE_ENDIAN), ByteOrder.BIG_ENDIAN);
            floats.create(memory.temp(), 20);
            for (int i = 0; i < floats.size(); i++) {
                floats.set(i, (float) -floats.offsetToWrite(i, 1));
            }
            floats.sort();
            floats.readOnly().offsetToRead(0, 1);
            memory.endFrame();
        });
    }

    @Test
    void queuesAndStructsThatLastAFrame() {
        NativeDoubleQueue doubles = NativeDoubleQueue.unbound(memory);
        NativeQueue<SpeckView> queue = NativeQueue.unbound(memory, SpeckView.TYPE);
        NativeList<SpeckView> list = NativeList.unbound(memory, SpeckView.TYPE);
        assertNoAllocation(() -> {
            doubles.create(memory.temp(), 0);
            queue.create(memory.temp(), 0);
            list.create(memory.temp(), 0);
            for (int i = 0; i < 6; i++) {
                doubles.addFirst(i);
                doubles.addLast(doubles.first());
                queue.values().setId(queue.addFirst(), i);
                list.add(queue.values(), 0);
            }
            list.addWithinCapacity();
            doubles.removeIf(value -> value > 3);
            doubles.forEach(value -> {});
            doubles.addLast(doubles.removeFirst() + doubles.removeLast());
            queue.removeLast();
            list.removeLast();
            list.sort(null, (none, values, a, b) -> values.id(b) - values.id(a));
            list.binarySearch(null, (none, values, i) -> 3 - values.id(i));
            list.removeIf(null, (none, values, i) -> values.id(i) == 2);
            list.forEach(queue, (target, values, i) -> target.addLast(values, i));
            memory.endFrame();
        });
    }
}
