package dev.noalloc.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.cli.JvmFlags;
import dev.noalloc.bench.jmh.workloads.RealInput;
import dev.noalloc.bench.jmh.workloads.data.DataFolder;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * Runs every contender under the same JMH settings, each in JVMs of its own.
 *
 * @param launches how many JVMs each measurement gets
 * @param data the real input, or null to generate it
 */
record Harness(
        int launches,
        boolean directAccess,
        List<String> jvmArguments,
        @Nullable RealInput data) {
    /**
     * A Java heap that is all resident from the start. In one that is still growing, a peer that allocates is charged for
     * the first touch of each page, which a program that has run for a minute no longer pays.
     */
    private static final List<String> SETTLED_HEAP = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

    /** One measurement for each set of parameters. JMH's log is shown only if the benchmark fails. */
    List<Measurement> measure(Contender contender) {
        var log = new ByteArrayOutputStream();
        var format = OutputFormatFactory.createFormatInstance(new PrintStream(log, true, UTF_8), VerboseMode.NORMAL);
        try {
            return new Runner(options(contender), format)
                    .run().stream().map(run -> measurement(contender, run)).toList();
        } catch (RunnerException e) {
            throw new CommandException(log.toString(UTF_8) + contender.benchmark() + " failed: " + e.getMessage(), e);
        }
    }

    Options options(Contender contender) {
        List<String> arguments = new ArrayList<>(SETTLED_HEAP);
        if (directAccess) {
            arguments.add(JvmFlags.DIRECT_ACCESS);
        }
        arguments.addAll(jvmArguments);
        var options = new OptionsBuilder();
        if (data != null) {
            arguments.add(
                    "-D" + DataFolder.PROPERTY + "=" + data.folder().path().toAbsolutePath());
            data.parameters().forEach((name, values) -> options.param(name, values.toArray(String[]::new)));
        }
        return options.include("^" + Pattern.quote(contender.benchmark()) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(launches)
                .warmupIterations(5)
                .warmupTime(TimeValue.milliseconds(200))
                .measurementIterations(3)
                .measurementTime(TimeValue.milliseconds(200))
                // Not jvmArgsAppend, which would replace the flags that a peer's @Fork appends.
                .jvmArgs(arguments.toArray(String[]::new))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .build();
    }

    private Measurement measurement(Contender contender, RunResult run) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String name : run.getParams().getParamsKeys()) {
            parameters.put(name, run.getParams().getParam(name));
        }
        Statistics nanos = run.getPrimaryResult().getStatistics();
        var allocated = run.getSecondaryResults().get("gc.alloc.rate.norm");
        double bytes = Objects.requireNonNull(allocated, "this JVM does not count allocated bytes")
                .getStatistics()
                .getPercentile(50);
        return new Measurement(
                contender,
                parameters,
                new ListStatistics(launchNanos(run)).getPercentile(50),
                nanos.getMin(),
                nanos.getMax(),
                bytes,
                launches == 1 ? null : slowestOverMedian(launchNanos(run)));
    }

    private static double[] launchNanos(RunResult run) {
        return run.getBenchmarkResults().stream()
                .mapToDouble(launch -> launch.getPrimaryResult().getStatistics().getPercentile(50))
                .toArray();
    }

    static double slowestOverMedian(double... nanos) {
        var launches = new ListStatistics(nanos);
        return launches.getMax() / launches.getPercentile(50);
    }
}
