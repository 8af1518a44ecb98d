package dev.noalloc.bench.jmh.linked;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobCounter;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.ArrayDeque;
import java.util.LinkedList;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A state for each contender, whose size is the row's operations per invocation, so that times are per element. */
@SuppressWarnings("JdkObsolete") // LinkedList is the peer
public final class Sequences {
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

    /** The native linked list, and a job that sums it. */
    @SuppressWarnings("NullAway.Init") // set by create
    public static class LinkedInJob extends Linked {
        JobScheduler jobs;
        JobCounter total;
        Job scan;

        @Override
        void create() {
            super.create();
            jobs = JobScheduler.create(memory);
            total = jobs.newCounter();
            scan = jobs.define("scan").reads(list).adds(total).parallelFor((ctx, from, to) -> {
                NativeIntLinkedList mine = ctx.read(list);
                int sum = 0;
                for (int i = from; i < to; i++) {
                    sum += mine.get(i);
                }
                ctx.add(total, sum);
            });
        }

        @Override
        void dispose() {
            jobs.close();
            super.dispose();
        }
    }

    /** The native list. */
    @SuppressWarnings("NullAway.Init") // set by create
    public static class Dense extends Sequence {
        NativeIntList list;

        @Override
        void create() {
            if (list == null) {
                list = NativeIntList.unbound(memory);
            }
            list.create(memory.persistent(), size);
            for (int i = 0; i < size; i++) {
                list.add(i);
            }
        }

        @Override
        void dispose() {
            list.close();
        }
    }

    /** The native array. */
    @SuppressWarnings("NullAway.Init") // set by create
    public static class Fixed extends Sequence {
        NativeIntArray array;

        @Override
        void create() {
            if (array == null) {
                array = NativeIntArray.unbound(memory);
            }
            array.create(memory.persistent(), size);
            for (int i = 0; i < size; i++) {
                array.set(i, i);
            }
        }

        @Override
        void dispose() {
            array.close();
        }
    }

    /** A bare array. */
    public static class Bare extends Sequence {
        int[] array = {};

        @Override
        void create() {
            array = IntStream.range(0, size).toArray();
        }

        @Override
        void dispose() {}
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

    /** {@link LinkedList}. */
    public static class JavaLinked extends Sequence {
        LinkedList<Integer> list = new LinkedList<>();

        @Override
        void create() {
            list = new LinkedList<>();
            for (int i = 0; i < size; i++) {
                list.addLast(i);
            }
        }

        @Override
        void dispose() {}
    }
}
