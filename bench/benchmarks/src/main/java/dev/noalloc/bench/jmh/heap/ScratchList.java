package dev.noalloc.bench.jmh.heap;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** A frame makes short-lived lists, one after another, through one view. The time is for one list. */
@Row(group = "frame", title = "Create a list in the temp heap, add 8 ints and close it, 256 a frame")
@OperationsPerInvocation(ScratchList.LISTS)
public class ScratchList extends Polluted {
    static final int LISTS = 256;

    private static final int ELEMENTS = 8;

    private MemoryManager memory;
    private NativeIntList list;

    @Setup
    public void open() {
        memory = MemoryManager.create();
        list = NativeIntList.unbound(memory);
    }

    @TearDown
    public void close() {
        memory.close();
    }

    @Benchmark
    @Ours("NativeIntList")
    public void nativeList(Blackhole sink) {
        for (int i = 0; i < LISTS; i++) {
            list.create(memory.temp(), ELEMENTS);
            for (int element = 0; element < ELEMENTS; element++) {
                list.add(i + element);
            }
            sink.consume(list.get(i % ELEMENTS));
            list.close();
        }
        memory.endFrame();
    }

    @Benchmark
    @Peer("new fastutil IntArrayList")
    public void fastutil(Blackhole sink) {
        for (int i = 0; i < LISTS; i++) {
            IntArrayList fresh = new IntArrayList(ELEMENTS);
            for (int element = 0; element < ELEMENTS; element++) {
                fresh.add(i + element);
            }
            sink.consume(fresh.getInt(i % ELEMENTS));
        }
    }
}
