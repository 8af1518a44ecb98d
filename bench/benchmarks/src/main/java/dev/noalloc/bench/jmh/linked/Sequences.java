package dev.noalloc.bench.jmh.linked;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.ArrayDeque;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A state for each contender, whose size is the row's operations per invocation, so that times are per element. */
public final class Sequences {
    static final int SIZE = 100_000;

    private Sequences() {}

    /** What a row's states have in common. */
    public abstract static class Sequence extends Polluted {
        int size;
        MemoryManager memory;

        /** Makes a container with room for the elements, and adds them at its end. */
        abstract void create();

        abstract void dispose();

        @Setup
        public final void open(BenchmarkParams params) {
            size = params.getOpsPerInvocation();
            memory = MemoryManager.create();
            create();
        }

        @TearDown
        public final void close() {
            dispose();
            memory.close();
        }
    }

    /** The native linked list. */
    @SuppressWarnings("NullAway.Init") // set by create
    public static class Linked extends Sequence {
        final Iterate.Sum sum = new Iterate.Sum();
        NativeIntLinkedList list;

        @Override
        void create() {
            if (list == null) {
                list = NativeIntLinkedList.unbound(memory);
            }
            list.create(memory.persistent(), size);
            for (int i = 0; i < size; i++) {
                list.addLast(i);
            }
        }

        @Override
        void dispose() {
            list.close();
        }
    }

    /** fastutil's ring of ints. It cannot be iterated, and it shrinks as it drains. */
    public static class Fastutil extends Sequence {
        static final String NAME = "fastutil IntArrayFIFOQueue";

        IntArrayFIFOQueue queue = new IntArrayFIFOQueue();

        @Override
        void create() {
            queue = new IntArrayFIFOQueue(size);
            for (int i = 0; i < size; i++) {
                queue.enqueue(i);
            }
        }

        @Override
        void dispose() {}
    }

    /** {@link ArrayDeque}. */
    public static class JavaDeque extends Sequence {
        ArrayDeque<Integer> deque = new ArrayDeque<>();

        @Override
        void create() {
            deque = new ArrayDeque<>(size);
            for (int i = 0; i < size; i++) {
                deque.addLast(i);
            }
        }

        @Override
        void dispose() {}
    }
}
