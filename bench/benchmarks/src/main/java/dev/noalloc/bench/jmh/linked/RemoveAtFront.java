package dev.noalloc.bench.jmh.linked;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/**
 * Undoes {@link InsertAtFront}. The refill is not timed, but JMH counts its bytes: that is all that {@code ArrayDeque}
 * allocates here.
 */
@Row(group = "linked", title = "Remove 100,000 ints from the front, per element")
@OperationsPerInvocation(Sequences.SIZE)
public class RemoveAtFront {
    /** Is refilled before each invocation. */
    public static class FullLinked extends Sequences.Linked {
        @Setup(Level.Invocation)
        public void refill() {
            list.clear();
            for (int i = 0; i < size; i++) {
                list.addFirst(i);
            }
        }
    }

    /** Is refilled before each invocation. */
    public static class FullJavaDeque extends Sequences.JavaDeque {
        @Setup(Level.Invocation)
        public void refill() {
            deque.clear();
            for (int i = 0; i < size; i++) {
                deque.addFirst(i);
            }
        }
    }

    @Benchmark
    @Ours("NativeIntLinkedList")
    public int linkedList(FullLinked state) {
        var list = state.list;
        int sum = 0;
        for (int i = 0, size = state.size; i < size; i++) {
            sum += list.removeFirst();
        }
        return sum;
    }

    @Benchmark
    @Peer("ArrayDeque")
    public int arrayDeque(FullJavaDeque state) {
        var deque = state.deque;
        int sum = 0;
        for (int i = 0, size = state.size; i < size; i++) {
            sum += deque.removeFirst();
        }
        return sum;
    }
}
