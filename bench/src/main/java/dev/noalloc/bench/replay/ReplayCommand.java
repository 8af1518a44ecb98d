package dev.noalloc.bench.replay;

import static dev.noalloc.bench.cli.Table.number;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.cli.Json;
import dev.noalloc.bench.cli.Sizes;
import dev.noalloc.bench.cli.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code bench/run replay}. A file that fails is reported, and the rest still run. */
@Command(
        name = "replay",
        description = "Run allocation traces through a general heap, to size one.",
        sortOptions = false)
public final class ReplayCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "A glibc mtrace or Android memory_replay trace: plain, gzip or zip.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--budget",
            paramLabel = "SIZE",
            converter = Sizes.class,
            defaultValue = "16G",
            description = "The most that the heap may take, such as 64M. Default: ${DEFAULT-VALUE}.")
    long budgetBytes;

    @Option(names = "--json", description = "Print one JSON object for each file.")
    boolean json;

    @Override
    public Integer call() {
        checkBudget();
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        List<Replay> replays = new ArrayList<>();
        for (Path file : files) {
            if (files.size() > 1) {
                err.println("Replaying " + file);
            }
            try {
                Replay replay = Replay.run(file, budgetBytes);
                replays.add(replay);
                if (replay.missingFrees() > 0) {
                    err.println(file + ": allocations at an address that was still live: " + replay.missingFrees()
                            + "; each earlier block was taken as freed");
                }
                if (json) {
                    out.println(Json.line(replay));
                }
            } catch (CommandException e) {
                err.println(e.getMessage());
            }
        }
        if (!json && !replays.isEmpty()) {
            table(replays).print(out);
        }
        return replays.size() == files.size() ? 0 : 1;
    }

    private void checkBudget() {
        try {
            new ReplayHeap(budgetBytes).close();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--budget: " + e.getMessage(), e);
        }
    }

    private static Table table(List<Replay> replays) {
        Table table = new Table(
                "trace",
                "operations",
                "unknown frees",
                "peak live B",
                "footprint B",
                "bookkeeping B",
                "utilisation",
                "ns/op");
        for (Replay replay : replays) {
            table.add(
                    replay.file(),
                    number(replay.operations()),
                    number(replay.unknownFrees()),
                    number(replay.peakLiveBytes()),
                    number(replay.footprintBytes()),
                    number(replay.bookkeepingBytes()),
                    number(replay.utilisation(), 1) + "%",
                    number(replay.nanosPerOperation(), 1));
        }
        if (replays.size() > 1) {
            double mean =
                    replays.stream().mapToDouble(Replay::utilisation).average().orElseThrow();
            table.add("mean", "", "", "", "", "", number(mean, 1) + "%", "");
        }
        return table;
    }
}
