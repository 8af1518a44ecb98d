package dev.noalloc.bench.jmh.sequence;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The same 10,000 ints in each contender. */
public class Ints extends Polluted {
    static final int COUNT = 10_000;

    int[] plain;
    NativeIntArray array;
    NativeIntList list;
    IntArrayList fastutil;

    private MemoryManager memory;

    @Setup
    public void fill() {
        plain = new int[COUNT];
        Arrays.setAll(plain, i -> i);
        fastutil = new IntArrayList(plain);
        memory = MemoryManager.create();
        array = NativeIntArray.allocate(memory.persistent(), COUNT);
        array.copyFrom(0, plain, 0, COUNT);
        list = NativeIntList.allocate(memory.persistent(), COUNT);
        list.addAll(plain);
    }

    @TearDown
    public void close() {
        list.close();
        array.close();
        memory.close();
    }
}
