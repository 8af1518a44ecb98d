package dev.noalloc.bench.demo;

import static dev.noalloc.bench.cli.Table.number;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.cli.ReportOption;
import dev.noalloc.bench.cli.Table;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapStats;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.report.MemoryHistory;
import dev.noalloc.memory.report.MemoryReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code bench/run demo}. */
@Command(name = "demo", sortOptions = false)
public final class DemoCommand implements Callable<Integer> {
    /** A frame of two peers takes about this many times as long, so a match has that many times fewer. */
    private static final int MATCH_COST = 4;

    @Spec
    CommandSpec spec;

    @Option(names = "--frames", paramLabel = "N", description = "Frames to measure. Default: ${DEFAULT-VALUE}.")
    int frames = 20_000;

    @Option(names = "--warm-up", paramLabel = "N", description = "Frames to run first. Default: ${DEFAULT-VALUE}.")
    int warmUpFrames = 5_000;

    @Mixin
    ReportOption report;

    @Override
    public Integer call() throws IOException {
        report.check(spec.commandLine(), List.of());
        Length.check(spec.commandLine(), frames, warmUpFrames);
        PrintWriter out = spec.commandLine().getOut();
        try (MemoryManager memory = Game.newMemory();
                Game toolkitGame = Game.onToolkit(memory)) {
            Run toolkit = measure("on noalloc", toolkitGame);
            Run plain;
            try (Game plainGame = Game.inPlainJava()) {
                plain = measure("in plain Java", plainGame);
            }
            requireSameResult(toolkit, plain);
            memory.verify();

            out.printf(
                    "%s frames, after %s to warm up. Both loops computed the same result.%n%n",
                    number(frames), number(warmUpFrames));
            costs(toolkit, plain).print(out);
            out.println();
            heaps(memory).print(out);
        }
        playMatch(out);
        if (report.isWanted()) {
            report.write(playForReport(), spec.commandLine().getErr());
        }
        return 0;
    }

    private void playMatch(PrintWriter out) throws IOException {
        int matchFrames = Math.ceilDiv(frames, MATCH_COST);
        try (TempFolder folder = new TempFolder()) {
            Path recording = folder.path.resolve("host");
            Match match = new Match(recording, folder.path.resolve("guest"));
            Run run;
            try (Game game = Game.of(match)) {
                spec.commandLine().getErr().println("Running the herd as two peers...");
                run = Run.of(game, warmUpFrames, matchFrames);
            }
            long playedBack = Match.playBack(recording);
            out.printf(
                    "%nThe herd as two peers, with inputs up to %d frames late: %s frames, after %s to warm up.%n%n",
                    Link.MAX_DELAY_FRAMES, number(matchFrames), number(warmUpFrames));
            Table costs = new Table("", "both peers");
            costs.add("bytes allocated per frame", number(run.bytesPerFrame(), 1));
            costs.add("frames that allocated", number(run.allocatingFrames()));
            costs.add("frame time, median", millis(run, 50));
            costs.add("frame time, 99.9th percentile", millis(run, 99.9));
            costs.print(out);
            out.printf(
                    "%nThe host rolled back %s times, replayed %s frames, and agreed with all %s checksums that it compared.%n"
                            + "Its recording of %s confirmed frames played back, with every frame checked.%n",
                    number(match.host.rollbacks),
                    number(match.host.replayedFrames),
                    number(match.host.comparedChecksums),
                    number(playedBack));
        }
    }

    /** A run of its own, so that sampling adds nothing to the measured frames. */
    private MemoryReport playForReport() {
        try (MemoryManager memory = Game.newMemory();
                Game game = Game.onToolkit(memory)) {
            MemoryHistory history = MemoryHistory.create(memory);
            for (int frame = 0; frame < warmUpFrames + frames; frame++) {
                game.runFrame(history::sample);
            }
            return MemoryReport.of("noalloc demo", history);
        }
    }

    static void requireSameResult(Run toolkit, Run plain) {
        if (!toolkit.checksums().equals(plain.checksums())) {
            throw new CommandException("The two loops disagree: their parts' checksums are " + toolkit.checksums()
                    + " on noalloc and " + plain.checksums() + " in plain Java");
        }
    }

    private Run measure(String version, Game game) {
        spec.commandLine().getErr().println("Running the game " + version + "...");
        return Run.of(game, warmUpFrames, frames);
    }

    private static Table costs(Run toolkit, Run plain) {
        record Line(String name, Function<Run, String> cell) {}
        Line[] lines = {
            new Line("bytes allocated per frame", run -> number(run.bytesPerFrame(), 1)),
            new Line("bytes allocated in all frames", run -> number(run.frameBytes())),
            new Line("frames that allocated", run -> number(run.allocatingFrames())),
            new Line("bytes allocated per level change", run -> number(run.bytesPerLevel(), 0)),
            new Line("garbage collections", run -> number(run.collections())),
            new Line("frame time, median", run -> millis(run, 50)),
            new Line("frame time, 99.9th percentile", run -> millis(run, 99.9)),
            new Line("frame time, worst", run -> millis(run, 100)),
        };
        Table table = new Table("", "noalloc", "plain Java");
        for (Line line : lines) {
            table.add(line.name(), line.cell().apply(toolkit), line.cell().apply(plain));
        }
        return table;
    }

    private static String millis(Run run, double percentile) {
        return number(run.frameNanos().getValueAtPercentile(percentile) / 1e6, 3) + " ms";
    }

    private static Table heaps(MemoryManager memory) {
        Table table = new Table("heap", "live B", "peak live B", "footprint B", "bookkeeping B", "fragmentation");
        for (Heap heap : memory.heaps()) {
            HeapStats stats = heap.stats();
            table.add(
                    heap.name(),
                    number(stats.liveBytes()),
                    number(stats.peakLiveBytes()),
                    number(stats.footprintBytes()),
                    number(stats.bookkeepingBytes()),
                    number(100 * stats.fragmentation(), 1) + "%");
        }
        return table;
    }
}
