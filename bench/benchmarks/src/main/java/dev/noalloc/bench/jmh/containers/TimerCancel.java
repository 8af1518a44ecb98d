package dev.noalloc.bench.jmh.containers;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;

/** Taking a timer out of the middle of a queue, which {@code PriorityQueue} can do only by a linear search. */
@Row(group = "priority", title = "Cancel one of 100,000 timers and set it anew")
public class TimerCancel extends PollutedObjects {
    @Benchmark
    @Ours("IntrusiveLongPriorityQueue")
    public void removeAndAdd(TimerStates.Intrusive state) {
        TimerStates.Linked timer = state.anyTimer();
        state.queue.remove(timer);
        state.queue.add(state.delay(), timer);
    }

    @Benchmark
    @Peer("fastutil LongHeapIndirectPriorityQueue.changed")
    public void fastutilChanged(TimerStates.Indirect state) {
        int index = (int) state.anyTimer().id;
        state.deadlines[index] = state.delay();
        state.queue.changed(index);
    }
}
