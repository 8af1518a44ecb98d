package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Churn.ALIGNMENT;
import static dev.noalloc.bench.jmh.heap.Churn.LIVE_BLOCKS;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import org.lwjgl.system.jemalloc.JEmalloc;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Each allocator with its live blocks. */
public final class Allocators {
    static final String ALLOW_UNSAFE = "--sun-misc-unsafe-memory-access=allow";
    static final String ALLOW_NATIVE = "--enable-native-access=ALL-UNNAMED";

    private Allocators() {}

    /** A general heap, with every check on. */
    public static class Noalloc extends Polluted {
        final Churn churn = new Churn();
        final long[] blocks = new long[LIVE_BLOCKS];
        MemoryManager memory;
        GeneralHeap heap;

        @Setup
        public void fill() {
            memory = MemoryManager.builder().generalHeap("churn", 64L << 20).build();
            heap = memory.generalHeap("churn");
            Arrays.setAll(blocks, i -> heap.allocate(churn.nextSize(), ALIGNMENT));
        }

        @TearDown
        public void free() {
            Arrays.stream(blocks).forEach(heap::free);
            memory.close();
        }
    }

    /** The jemalloc that LWJGL ships, with its default settings. */
    public static class Jemalloc extends Polluted {
        final Churn churn = new Churn();
        final long[] blocks = new long[LIVE_BLOCKS];

        @Setup
        public void fill() {
            Arrays.setAll(blocks, i -> JEmalloc.nje_malloc(churn.nextSize()));
        }

        @TearDown
        public void free() {
            Arrays.stream(blocks).forEach(JEmalloc::nje_free);
        }
    }
}
