package dev.noalloc.bench.jmh.linked;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Gives the last container up, makes one of the right capacity, and fills it. */
@Row(group = "linked", title = "Initialise 100,000 ints, per element")
@OperationsPerInvocation(Sequences.SIZE)
public class Initialise {
    @Benchmark
    @Ours("NativeIntLinkedList")
    public void linkedList(Sequences.Linked state) {
        state.dispose();
        state.create();
    }

    @Benchmark
    @Peer(Sequences.Fastutil.NAME)
    public void fastutil(Sequences.Fastutil state) {
        state.dispose();
        state.create();
    }
}
