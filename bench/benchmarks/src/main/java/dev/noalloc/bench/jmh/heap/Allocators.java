package dev.noalloc.bench.jmh.heap;

import static dev.noalloc.bench.jmh.heap.Churn.ALIGNMENT;
import static dev.noalloc.bench.jmh.heap.Churn.LIVE_BLOCKS;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.lwjgl.system.jemalloc.JEmalloc;
import org.lwjgl.system.libc.LibCStdlib;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Each allocator with its live blocks. */
public final class Allocators {
    static final String ALLOW_UNSAFE = "--sun-misc-unsafe-memory-access=allow";
    static final String ALLOW_NATIVE = "--enable-native-access=ALL-UNNAMED";
    static final String NETTY_NO_LEAK_DETECTION = "-Dio.netty.leakDetection.level=disabled";
    static final String CUSTOM_THREADS = "-Djmh.executor=CUSTOM";
    static final String NETTY_THREADS = "-Djmh.executor.class=dev.noalloc.bench.jmh.heap.Allocators$NettyThreads";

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

    /**
     * The C library's malloc, through LWJGL's raw-address methods, which make no buffer object. Not through
     * {@code MemoryUtil}, which switches to jemalloc when that is on the class path.
     */
    public static class Lwjgl extends Polluted {
        final Churn churn = new Churn();
        final long[] blocks = new long[LIVE_BLOCKS];

        @Setup
        public void fill() {
            Arrays.setAll(blocks, i -> LibCStdlib.nmalloc(churn.nextSize()));
        }

        @TearDown
        public void free() {
            Arrays.stream(blocks).forEach(LibCStdlib::nfree);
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

    /** Netty's default allocator, with its thread-local caches on. */
    public static class Netty extends Polluted {
        final Churn churn = new Churn();
        final ByteBuf[] blocks = new ByteBuf[LIVE_BLOCKS];
        final AdaptiveByteBufAllocator allocator = new AdaptiveByteBufAllocator(true, true);

        @Setup
        public void fill() {
            Arrays.setAll(blocks, i -> allocator.directBuffer(churn.nextSize()));
        }

        @TearDown
        public void free() {
            Arrays.stream(blocks).forEach(ByteBuf::release);
        }
    }

    /** Runs a benchmark on Netty's own kind of thread, as its event loops do; on others it skips its caches. */
    public static final class NettyThreads extends ThreadPoolExecutor {
        /** JMH calls this by reflection. */
        public NettyThreads(int threads, String name) {
            super(
                    threads,
                    threads,
                    0,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(),
                    new DefaultThreadFactory(name, true));
        }
    }

    /** One confined arena for each block, which is how the JDK alone frees blocks one by one. */
    @SuppressWarnings("MustBeClosedChecker") // The arenas outlive the method that opens them.
    public static class Arenas extends Polluted {
        final Churn churn = new Churn();
        final Arena[] blocks = new Arena[LIVE_BLOCKS];

        @Setup
        public void fill() {
            Arrays.setAll(blocks, i -> Arena.ofConfined());
            Arrays.stream(blocks).forEach(arena -> arena.allocate(churn.nextSize(), ALIGNMENT));
        }

        @TearDown
        public void free() {
            Arrays.stream(blocks).forEach(Arena::close);
        }
    }
}
