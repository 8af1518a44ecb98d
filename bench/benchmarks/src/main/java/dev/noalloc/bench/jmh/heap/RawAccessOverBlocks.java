package dev.noalloc.bench.jmh.heap;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** As {@link RawAccess}, but each step goes to another block, so the heap must look its handle up. */
@Row(group = "heap", title = "Read and write one long in each of 512 raw blocks")
@OperationsPerInvocation(RawAccessOverBlocks.BLOCKS)
public class RawAccessOverBlocks extends Polluted {
    static final int BLOCKS = 512;

    private static final int WORDS = 8;

    private final long[][] arrays = new long[BLOCKS][WORDS];
    private final long[] blocks = new long[BLOCKS];
    private MemoryManager memory;
    private GeneralHeap heap;

    @Setup
    public void open() {
        memory = MemoryManager.create();
        heap = memory.persistent();
        Arrays.setAll(blocks, i -> heap.allocate(WORDS * Long.BYTES, Long.BYTES));
    }

    @TearDown
    public void close() {
        heap.freeAll();
        memory.close();
    }

    @Benchmark
    @Ours("Heap.getLong and putLong")
    public void heap() {
        for (long block : blocks) {
            heap.putLong(block, Long.BYTES, heap.getLong(block, Long.BYTES) + 3);
        }
    }

    @Benchmark
    @Limit("long[][]")
    public void arrays() {
        for (long[] array : arrays) {
            array[1] += 3;
        }
    }
}
