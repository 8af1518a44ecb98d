package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapStats;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.range.RangeAllocator;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("allocation")
class HeapAllocationTest {
    private final MemoryManager memory = MemoryManager.builder()
            .persistent(1 << 20)
            .temp(1 << 16)
            .sharedHeap("shared", 1 << 20)
            .stackHeap("stack", 1 << 20)
            .frameHeap("spilling", 8, 3)
            .spillBudget(1 << 20)
            .build();

    @AfterEach
    void close() {
        memory.close();
    }

    private Heap heap(String name) {
        return memory.heaps().stream()
                .filter(heap -> heap.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"persistent", "shared", "stack", "stack:opposite", "temp", "spilling"})
    void theLifeOfABlock(String name) {
        Heap heap = heap(name);
        HeapStats stats = new HeapStats();
        var tag = memory.tag("gate");
        assertNoAllocation(() -> {
            long small = heap.allocate(24, 8, tag);
            long large = heap.allocateUninitialized(9000, 4096);
            heap.free(heap.tryAllocate(300, 16));
            heap.reallocate(large, 20_000);
            heap.setTag(large, heap.tagOf(small));
            heap.pinAddress(large);
            heap.unpin(large);
            heap.free(heap.allocate(heap.sizeOf(small) + (heap.addressOf(small) & 7), 8));
            heap.stats(stats);
            heap.tagStats(tag);
            heap.birthFrameOf(small);
            memory.free(large);
            heap.free(small);
            heap.isLive(small);
            memory.endFrame();
        });
        assertThat(stats.liveBytes()).isEqualTo(20_024);
    }

    @ParameterizedTest
    @ValueSource(strings = {"persistent", "shared", "temp"})
    void valuesAndCopies(String name) {
        Heap heap = heap(name);
        long block = heap.allocate(100, 8);
        byte[] bytes = new byte[9];
        double[] doubles = new double[9];
        ByteBuffer[] buffers = {ByteBuffer.allocate(20), ByteBuffer.allocateDirect(20)};
        MemorySegment segment = MemorySegment.ofBuffer(ByteBuffer.allocateDirect(80));
        assertNoAllocation(() -> {
            heap.putBoolean(block, 0, heap.getBoolean(block, 1));
            heap.putByte(block, 0, heap.getByte(block, 1));
            heap.putShort(block, 0, heap.getShort(block, 1));
            heap.putChar(block, 0, heap.getChar(block, 1));
            heap.putInt(block, 0, heap.getInt(block, 1));
            heap.putLong(block, 0, heap.getLong(block, 1));
            heap.putFloat(block, 0, heap.getFloat(block, 1));
            heap.putDouble(block, 0, heap.getDouble(block, 1));
            heap.fill(block, 0, 100, (byte) 3);
            heap.copyTo(block, 0, heap, block, 1, 99);
            heap.copyTo(block, 0, bytes, 0, 9);
            heap.copyFrom(block, 0, bytes, 0, 9);
            heap.copyTo(block, 0, doubles, 0, 9);
            heap.copyFrom(block, 0, doubles, 0, 9);
            heap.copyTo(block, 0, segment, 0, 80);
            heap.copyFrom(block, 0, segment, 0, 30);
            for (ByteBuffer buffer : buffers) {
                heap.copyTo(block, 0, buffer.clear(), buffer.capacity());
                heap.copyFrom(block, 0, buffer.clear(), buffer.capacity());
            }
        });
        heap.free(block);
    }

    @Test
    void marksScopesAndExpiry() {
        StackHeap stack = memory.stackHeap("stack");
        FrameHeap frames = memory.frameHeap("spilling");
        assertNoAllocation(() -> {
            long mark = stack.mark();
            stack.allocate(stack.usedBytes() + stack.freeBytes() / 1000, 8);
            stack.rewind(mark);
            frames.allocate(100, 8);
            long scope = frames.openScope();
            frames.allocate(frames.usedBytes(), 8);
            frames.closeScope(scope);
            memory.endFrame();
        });
    }

    @Test
    void compaction() {
        GeneralHeap heap = memory.persistent();
        long[] blocks = new long[48];
        long[] moved = {0};
        assertNoAllocation(() -> {
            for (int i = 0; i < blocks.length; i++) {
                blocks[i] = heap.allocateUninitialized(i < 4 ? 5000 : 16, 8);
            }
            for (int i = 0; i < blocks.length; i += 2) {
                heap.free(blocks[i]);
            }
            moved[0] = heap.compact(1 << 20);
            for (int i = 1; i < blocks.length; i += 2) {
                heap.free(blocks[i]);
            }
        });
        assertThat(moved[0]).isGreaterThan(10_000);
    }

    @Test
    void aReservedHeapGrowsNoTable() {
        GeneralHeap heap = memory.persistent();
        long[] blocks = new long[1000];
        heap.reserve(blocks.length, 0);
        int[] count = {0};
        assertNoAllocation(() -> {
            for (int i = 0; i < 4; i++) {
                blocks[count[0]++] = heap.allocateUninitialized(1 + 100 * i, 8L << (2 * i));
            }
        });
        for (int i = 0; i < count[0]; i++) {
            heap.free(blocks[i]);
        }
    }

    @Test
    void rangeAllocator() {
        RangeAllocator ranges = RangeAllocator.create(1 << 20);
        assertNoAllocation(() -> {
            long first = ranges.allocate(100, 1);
            long second = ranges.tryAllocate(100, 4);
            ranges.tryResize(second, ranges.offsetOf(second) + ranges.sizeOf(second));
            ranges.pin(second);
            ranges.unpin(second);
            ranges.free(first);
            ranges.fragmentation();
            ranges.compact(1000, ranges, (context, range, from, to, bytes) -> {});
            ranges.free(second);
        });
    }
}
