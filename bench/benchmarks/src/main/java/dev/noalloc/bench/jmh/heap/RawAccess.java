package dev.noalloc.bench.jmh.heap;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The price of checking a handle on every access, which a native collection pays once a loop. */
@Row(group = "heap", title = "Read and write one long of a raw block, in order")
@OperationsPerInvocation(RawAccess.WORDS)
public class RawAccess extends Polluted {
    static final int WORDS = 512;

    private final long[] array = new long[WORDS];
    private MemoryManager memory;
    private GeneralHeap heap;
    private long block;

    @Setup
    public void open() {
        memory = MemoryManager.create();
        heap = memory.persistent();
        block = heap.allocate(WORDS * Long.BYTES, Long.BYTES);
    }

    @TearDown
    public void close() {
        heap.free(block);
        memory.close();
    }

    @Benchmark
    @Ours("Heap.getLong and putLong")
    public void heap() {
        for (int i = 0; i < WORDS; i++) {
            heap.putLong(block, 8L * i, heap.getLong(block, 8L * i) + 3);
        }
    }

    @Benchmark
    @Limit("long[]")
    public void array() {
        for (int i = 0; i < WORDS; i++) {
            array[i] += 3;
        }
    }
}
