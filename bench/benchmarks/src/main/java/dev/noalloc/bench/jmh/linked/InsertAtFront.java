package dev.noalloc.bench.jmh.linked;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** Fills an empty container from the front, which an array cannot do. */
@Row(group = "linked", title = "Insert 100,000 ints at the front, per element")
@OperationsPerInvocation(Sequences.SIZE)
public class InsertAtFront {
    /** Is emptied before each invocation. */
    public static class EmptyLinked extends Sequences.Linked {
        @Setup(Level.Invocation)
        public void empty() {
            list.clear();
        }
    }

    /** Is emptied before each invocation. */
    public static class EmptyFastutil extends Sequences.Fastutil {
        @Setup(Level.Invocation)
        public void empty() {
            queue.clear();
        }
    }

    @Benchmark
    @Ours("NativeIntLinkedList")
    public void linkedList(EmptyLinked state) {
        var list = state.list;
        for (int i = 0, size = state.size; i < size; i++) {
            list.addFirst(i);
        }
    }

    @Benchmark
    @Peer(Sequences.Fastutil.NAME)
    public void fastutil(EmptyFastutil state) {
        var queue = state.queue;
        for (int i = 0, size = state.size; i < size; i++) {
            queue.enqueueFirst(i);
        }
    }
}
