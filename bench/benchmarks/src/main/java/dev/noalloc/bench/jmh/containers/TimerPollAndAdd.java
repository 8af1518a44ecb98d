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
    @Ours(value = "IntrusiveLongPriorityQueue.update", variant = true)
    public void update(TimerStates.Intrusive state) {
        long now = state.queue.firstPriority();
        state.queue.update(now + state.delay(), requireNonNull(state.queue.first()));
    }

    @Benchmark
    @Peer("PriorityQueue")
    public void priorityQueue(TimerStates.JavaUtil state) {
        TimerStates.Plain timer = state.queue.remove();
        state.add(timer.deadline + state.delay(), timer);
    }

    @Benchmark
    @Peer("fastutil LongHeapSemiIndirectPriorityQueue")
    public Object fastutil(TimerStates.SemiIndirect state) {
        int index = state.queue.dequeue();
        state.deadlines[index] += state.delay();
        state.queue.enqueue(index);
        return state.timers.get(index);
    }

    @Benchmark
    @Peer("fastutil LongHeapSemiIndirectPriorityQueue.changed")
    public Object fastutilChanged(TimerStates.SemiIndirect state) {
        int index = state.queue.first();
        state.deadlines[index] += state.delay();
        state.queue.changed();
        return state.timers.get(index);
    }

    @Benchmark
    @Peer(TimerStates.Wheel.NAME)
    public void wheel(TimerStates.Wheel state) {
        TimerStates.Numbered timer = state.poll();
        state.add(timer.deadline + state.delay(), timer);
    }
}
