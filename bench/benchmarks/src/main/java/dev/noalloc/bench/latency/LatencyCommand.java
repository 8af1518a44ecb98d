package dev.noalloc.bench.latency;

import static dev.noalloc.bench.cli.Table.number;

import dev.noalloc.bench.cli.Table;
import dev.noalloc.bench.jmh.Pollution;
import dev.noalloc.bench.jmh.heap.Allocators;
import dev.noalloc.bench.jmh.heap.FreeAndAllocate;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code bench/run latency}. */
@Command(name = "latency")
public final class LatencyCommand implements Callable<Integer> {
    private static final int MAX_BLOCKS = 10_000_000;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "The time for each table, warm-up included. Default: 10.")
    double seconds = 10;

    @Option(
            names = "--blocks",
            paramLabel = "N",
            description = "The blocks under the per-frame calls. Default: 100000.")
    int blocks = 100_000;

    @Override
    public Integer call() throws ReflectiveOperationException {
        if (!(seconds > 0 && Double.isFinite(seconds))) {
            throw new ParameterException(
                    spec.commandLine(), "--seconds is " + seconds + ", but must be a number above 0");
        }
        if (blocks < 1 || blocks > MAX_BLOCKS) {
            throw new ParameterException(
                    spec.commandLine(), "--blocks is " + blocks + ", but must be from 1 to " + MAX_BLOCKS);
        }
        Pollution.run();
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        PrintWriter out = spec.commandLine().getOut();
        // On any thread but its own kind, Netty skips its caches.
        try (ExecutorService thread = Executors.newSingleThreadExecutor(new DefaultThreadFactory("latency", true))) {
            out.printf(
                    "Nanoseconds to free a block, allocate another and write to it. Every line includes the timer's cost.%n%n");
            CompletableFuture.supplyAsync(this::allocators, thread).join().print(out);
            out.printf("%nNanoseconds for one call in a frame, with %s blocks in the heap.%n%n", number(blocks));
            CompletableFuture.supplyAsync(this::frameCalls, thread).join().print(out);
        }
        return 0;
    }

    private Table frameCalls() {
        try (FrameCalls calls = new FrameCalls(blocks)) {
            return Contender.race(calls.contenders(), seconds);
        }
    }

    /** Each step stores its result in its allocator's table of live blocks, so none can be optimised away. */
    private Table allocators() {
        var work = new FreeAndAllocate();
        var ours = new Allocators.Noalloc();
        var jemalloc = new Allocators.Jemalloc();
        var netty = new NettyBlocks();
        ours.fill();
        jemalloc.fill();
        List<Contender> contenders = List.of(
                new Contender("timer alone", () -> {}),
                new Contender("GeneralHeap", () -> work.generalHeap(ours)),
                new Contender("jemalloc", () -> work.jemalloc(jemalloc)),
                new Contender("Netty adaptive", netty::step));
        Table table = Contender.race(contenders, seconds);
        ours.free();
        jemalloc.free();
        netty.free();
        return table;
    }
}
