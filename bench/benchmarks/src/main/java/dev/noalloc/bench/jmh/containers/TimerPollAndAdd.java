package dev.noalloc.bench.jmh.containers;

import static java.util.Objects.requireNonNull;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;

/** The step of an event loop: the earliest timer fires and is set for a later time. */
@Row(group = "priority", title = "Poll the first of 100,000 timers and add it for later")
public class TimerPollAndAdd extends PollutedObjects {
    @Benchmark
    @Ours("IntrusiveLongPriorityQueue")
    public void intrusive(TimerStates.Intrusive state) {
        long now = state.queue.firstPriority();
        state.queue.add(now + state.delay(), requireNonNull(state.queue.pollFirst()));
    }

    @Benchmark
    @Peer("fastutil LongHeapSemiIndirectPriorityQueue.changed")
    public Object fastutilChanged(TimerStates.SemiIndirect state) {
        int index = state.queue.first();
        state.deadlines[index] += state.delay();
        state.queue.changed();
        return state.timers.get(index);
    }
}
