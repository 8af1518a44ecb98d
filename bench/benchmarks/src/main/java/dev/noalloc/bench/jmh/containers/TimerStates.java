package dev.noalloc.bench.jmh.containers;

import dev.noalloc.intrusive.IntrusiveLongPriorityQueue;
import dev.noalloc.intrusive.PriorityLink;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongHeapSemiIndirectPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongIndirectPriorityQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Priority queues of 100,000 timers with random deadlines. */
public final class TimerStates {
    private static final int TIMERS = 100_000;
    private static final int MAX_DELAY = 1 << 24;

    private TimerStates() {}

    static final class Linked extends PriorityLink<Linked> {}

    /** A timer that its queue knows by a number. */
    static final class Numbered {
        long id;
    }

    abstract static class Base<T> extends Workload {
        final List<T> timers = new ArrayList<>();

        final T anyTimer() {
            return timers.get(random.nextInt(TIMERS));
        }

        final long delay() {
            return random.nextInt(MAX_DELAY);
        }
    }

    @State(Scope.Thread)
    public static class Intrusive extends Base<Linked> {
        final IntrusiveLongPriorityQueue<Linked> queue = new IntrusiveLongPriorityQueue<>(TIMERS);

        @Setup
        public void fill() {
            for (int i = 0; i < TIMERS; i++) {
                timers.add(new Linked());
                queue.add(delay(), timers.get(i));
            }
            age();
        }
    }

    /** fastutil's heaps of indexes into an array of deadlines. A timer's id is its index. */
    @State(Scope.Thread)
    public abstract static class Fastutil extends Base<Numbered> {
        final long[] deadlines = new long[TIMERS];
        final LongIndirectPriorityQueue queue;

        Fastutil(Function<long[], LongIndirectPriorityQueue> factory) {
            queue = factory.apply(deadlines);
        }

        @Setup
        public void fill() {
            for (int i = 0; i < TIMERS; i++) {
                timers.add(new Numbered());
                timers.get(i).id = i;
                deadlines[i] = delay();
                queue.enqueue(i);
            }
            age();
        }
    }

    /** Knows where each index is, so it can remove any. */
    public static class Indirect extends Fastutil {
        public Indirect() {
            super(LongHeapIndirectPriorityQueue::new);
        }
    }

    /** Reaches only the first index, and has less to update for that. */
    public static class SemiIndirect extends Fastutil {
        public SemiIndirect() {
            super(LongHeapSemiIndirectPriorityQueue::new);
        }
    }
}
