package dev.noalloc.bench.results;

import static java.util.Comparator.comparingDouble;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.cli.OutputFile;
import dev.noalloc.bench.jmh.game.Patrol;
import dev.noalloc.bench.jmh.heap.FreeAndAllocateZeroed;
import dev.noalloc.bench.jmh.snapshot.SaveAndRollBack;
import dev.noalloc.bench.jmh.workloads.BookReplay;
import dev.noalloc.bench.jmh.workloads.CacheReplay;
import dev.noalloc.bench.jmh.workloads.ParticleFrame;
import dev.noalloc.bench.jmh.workloads.PoolFrame;
import dev.noalloc.bench.jmh.workloads.StreetPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code bench/run chart}. */
@Command(name = "chart")
public final class ChartCommand implements Runnable {
    record Headline(String work, Class<?> row) {
        boolean covers(Result result) {
            return result.lines().getFirst().benchmark().startsWith(row.getName() + ".");
        }
    }

    /** The README's rows, whole programs first. */
    static final List<Headline> HEADLINES = List.of(
            new Headline("Order book", BookReplay.class),
            new Headline("LRU cache", CacheReplay.class),
            new Headline("A* on a street map", StreetPaths.class),
            new Headline("Save and roll back 10,000 units", SaveAndRollBack.class),
            new Headline("Update method of 41 struct accesses", Patrol.class),
            new Headline("Frame of 100,000 particles", ParticleFrame.class),
            new Headline("Frame of an object pool", PoolFrame.class),
            new Headline("Free and allocate, zeroed", FreeAndAllocateZeroed.class));

    @Spec
    CommandSpec spec;

    @Mixin
    ResultFiles files;

    @Option(names = "--output", required = true, paramLabel = "SVG", description = "The file to write.")
    Path output;

    @Override
    public void run() {
        OutputFile.check(spec.commandLine(), "--output", output, files.paths);
        List<Result> results = files.read();
        List<Chart.Bar> bars =
                HEADLINES.stream().map(headline -> worstOf(headline, results)).toList();
        try {
            Files.writeString(output, Chart.svg(bars));
        } catch (IOException e) {
            throw new CommandException(output + ": cannot write the chart: " + CommandException.reason(e), e);
        }
        spec.commandLine().getErr().println("Wrote " + output);
    }

    /** A row with several sizes or inputs is shown where ours does worst. */
    private static Chart.Bar worstOf(Headline headline, List<Result> results) {
        return results.stream()
                .filter(headline::covers)
                .flatMap(result -> bar(headline, result).stream())
                .max(comparingDouble(Chart.Bar::ratio))
                .orElseThrow(() -> new CommandException("The chart needs ours and a peer for \"" + headline.work()
                        + "\". Measure them with: bench/run compare --json --filter "
                        + headline.row().getSimpleName()));
    }

    private static Optional<Chart.Bar> bar(Headline headline, Result result) {
        String work = headline.work() + (result.parameters().isEmpty() ? "" : " (" + result.parameters() + ")");
        return result.ours()
                .flatMap(ours -> result.fastestPeer()
                        .map(peer ->
                                new Chart.Bar(work, peer.name(), ours.nanosPerOperation() / peer.nanosPerOperation())));
    }
}
