package dev.noalloc.bench.compare;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.jmh.workloads.RealInput;
import dev.noalloc.bench.jmh.workloads.data.DataFolder;
import dev.noalloc.bench.results.Line;
import dev.noalloc.bench.results.Markdown;
import dev.noalloc.bench.results.Result;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code bench/run compare}. A benchmark that fails is reported, and the rest still run. */
@Command(name = "compare", sortOptions = false)
public final class CompareCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "GROUP", split = ",", description = "The groups to run; all by default. See --list.")
    List<String> groups = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON object for each measurement.")
    boolean json;

    @Option(names = "--markdown", description = "At the end, print a Markdown table for each group.")
    boolean markdown;

    @Option(
            names = "--filter",
            paramLabel = "REGEX",
            description = "Run only benchmarks with this in their row's title, their name, or their class and method.")
    Pattern filter = Pattern.compile("");

    @Option(
            names = "--jvm-arg",
            paramLabel = "ARG",
            description = "Pass this to every measured JVM, as in --jvm-arg=-XX:+UseZGC. May be repeated.")
    List<String> jvmArguments = new ArrayList<>();

    @Option(
            names = "--launches",
            paramLabel = "N",
            description = "Run each benchmark in N JVMs, and show the median one's time. Default: 3.")
    int launches = 3;

    @Option(names = "--quick", description = "One JVM for each benchmark, whatever --launches says; noisier.")
    boolean quick;

    @Option(names = "--no-flag", description = "Measure without the flag for direct access.")
    boolean noFlag;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "Run the order book, the cache and the street map on the real files in DIR, and check their results.")
    @Nullable
    Path data;

    @Option(names = "--list", description = "Show what would run, and run nothing.")
    boolean list;

    @Override
    public Integer call() {
        List<Comparison> rows = select(Comparison.discover());
        if (launches < 1) {
            throw new ParameterException(spec.commandLine(), "--launches is " + launches + "; it must be 1 or more");
        }
        if (json && markdown) {
            throw new ParameterException(
                    spec.commandLine(), "Give --json or --markdown. bench/run tables makes Markdown of saved JSON.");
        }
        RealInput input = data == null
                ? null
                : RealInput.check(new DataFolder(data), spec.commandLine().getErr());
        PrintWriter out = spec.commandLine().getOut();
        if (list) {
            for (Comparison row : rows) {
                out.println(row.group() + ": " + row.title());
                row.contenders().forEach(c -> out.println("  " + c.name() + " (" + c.benchmark() + ")"));
            }
            return 0;
        }
        if (!json && !markdown) {
            out.printf(
                    "Java %s, %d processors, further JVM arguments: %s%n",
                    Runtime.version(),
                    Runtime.getRuntime().availableProcessors(),
                    jvmArguments.isEmpty() ? "none" : String.join(" ", jvmArguments));
            out.printf("* is noalloc, and = is a limit. A ratio is a time over ours: above 1, ours is faster.%n%n");
        }
        return run(
                rows,
                new Harness(quick ? 1 : launches, !noFlag, jvmArguments, input),
                out,
                spec.commandLine().getErr());
    }

    private int run(List<Comparison> rows, Harness harness, PrintWriter out, PrintWriter err) {
        Summary summary = new Summary();
        List<Line> lines = new ArrayList<>();
        int total = rows.stream().mapToInt(row -> row.contenders().size()).sum();
        int started = 0;
        List<String> failed = new ArrayList<>();
        for (Comparison row : rows) {
            List<Measurement> measurements = new ArrayList<>();
            for (Contender contender : row.contenders()) {
                err.printf("[%d/%d] %s: %s%n", ++started, total, row.title(), contender.name());
                try {
                    measurements.addAll(harness.measure(contender));
                } catch (CommandException e) {
                    err.println(e.getMessage());
                    failed.add(contender.benchmark());
                }
            }
            Report report = new Report(row, measurements);
            if (json) {
                report.printJson(out);
            } else if (markdown) {
                lines.addAll(report.lines());
            } else {
                report.printTables(out);
                summary.add(row, measurements);
            }
        }
        summary.print(out);
        Markdown.print(Result.of(lines), out);
        if (!failed.isEmpty()) {
            throw new CommandException(failed.size() + " of " + total + " failed: " + String.join(", ", failed));
        }
        return 0;
    }

    private List<Comparison> select(List<Comparison> all) {
        List<String> known = all.stream().map(Comparison::group).distinct().toList();
        for (String group : groups) {
            if (!known.contains(group)) {
                throw new ParameterException(
                        spec.commandLine(), "No group \"" + group + "\". The groups are: " + String.join(", ", known));
            }
        }
        List<Comparison> rows = all.stream()
                .filter(row -> groups.isEmpty() || groups.contains(row.group()))
                .map(row -> row.matching(filter))
                .filter(row -> !row.contenders().isEmpty())
                .toList();
        if (rows.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "No benchmark matches \"" + filter + "\". See what there is with --list.");
        }
        return rows;
    }
}
