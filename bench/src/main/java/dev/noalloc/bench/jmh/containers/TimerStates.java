package dev.noalloc.bench.jmh.containers;

import dev.noalloc.intrusive.IntrusiveLongPriorityQueue;
import dev.noalloc.intrusive.PriorityLink;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Priority queues of 100,000 timers with random deadlines. */
public final class TimerStates {
    private static final int TIMERS = 100_000;

    private TimerStates() {}

    static final class Linked extends PriorityLink<Linked> {}

    static final class Plain implements Comparable<Plain> {
        long deadline;

        @Override
        public int compareTo(Plain other) {
            return Long.compare(deadline, other.deadline);
        }
    }

    abstract static class Base<T> extends Workload {
        final List<T> timers = new ArrayList<>();

        final T anyTimer() {
            return timers.get(random.nextInt(TIMERS));
        }

        final long delay() {
            return random.nextInt(1 << 24);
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

    @State(Scope.Thread)
    public static class JavaUtil extends Base<Plain> {
        final PriorityQueue<Plain> queue = new PriorityQueue<>(TIMERS);

        @Setup
        public void fill() {
            for (int i = 0; i < TIMERS; i++) {
                timers.add(new Plain());
                add(delay(), timers.get(i));
            }
            age();
        }

        final void add(long deadline, Plain timer) {
            timer.deadline = deadline;
            queue.add(timer);
        }
    }
}
