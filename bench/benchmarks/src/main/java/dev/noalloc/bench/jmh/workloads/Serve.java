package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import java.util.ArrayDeque;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A simulation of round-robin scheduling: a struct leaves the front of a queue, and rejoins it until it is done. */
@Row(group = "workloads", title = "serve: run 4,000 queued tasks in time slices, per task")
@OperationsPerInvocation(Serve.TASKS)
public class Serve extends Kernel {
    static final int TASKS = 4000;

    private static final int SLICE = 10;

    @Struct
    record Task(int priority, int workLeft, int turns) {}

    static final class PlainTask {
        int priority;
        int workLeft;
        int turns;
    }

    private final int[] work = Inputs.randomInts(1, TASKS, 10 * SLICE);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var ready = NativeQueue.allocate(heap, TaskView.TYPE, TASKS);
        return () -> serve(ready, work);
    }

    private static long serve(NativeQueue<TaskView> ready, int[] work) {
        for (int i = 0; i < work.length; i++) {
            enqueue(ready, i % 8, work[i], 0);
        }
        TaskView tasks = ready.values();
        long clock = 0;
        long cost = 0;
        while (!ready.isEmpty()) {
            int priority = tasks.priority(0);
            int workLeft = tasks.workLeft(0);
            int turns = tasks.turns(0) + 1;
            ready.removeFirst();
            clock += Math.min(workLeft, SLICE);
            if (workLeft > SLICE) {
                enqueue(ready, priority, workLeft - SLICE, turns);
            } else {
                cost += clock * priority + turns;
            }
        }
        return cost;
    }

    private static void enqueue(NativeQueue<TaskView> ready, int priority, int workLeft, int turns) {
        TaskView tasks = ready.values();
        int last = ready.addLast();
        tasks.setPriority(last, priority);
        tasks.setWorkLeft(last, workLeft);
        tasks.setTurns(last, turns);
    }

    @Override
    LongSupplier inPlainJava() {
        var ready = new ArrayDeque<PlainTask>(TASKS);
        PlainTask[] tasks = Stream.generate(PlainTask::new).limit(TASKS).toArray(PlainTask[]::new);
        return () -> serve(ready, tasks, work);
    }

    private static long serve(ArrayDeque<PlainTask> ready, PlainTask[] tasks, int[] work) {
        for (int i = 0; i < work.length; i++) {
            tasks[i].priority = i % 8;
            tasks[i].workLeft = work[i];
            tasks[i].turns = 0;
            ready.addLast(tasks[i]);
        }
        long clock = 0;
        long cost = 0;
        while (!ready.isEmpty()) {
            PlainTask task = ready.removeFirst();
            task.turns++;
            clock += Math.min(task.workLeft, SLICE);
            if (task.workLeft > SLICE) {
                task.workLeft -= SLICE;
                ready.addLast(task);
            } else {
                cost += clock * task.priority + task.turns;
            }
        }
        return cost;
    }
}
