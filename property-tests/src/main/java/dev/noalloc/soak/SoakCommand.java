package dev.noalloc.soak;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.cli.Table;
import java.io.PrintWriter;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code bench/run soak}. */
@Command(name = "soak", sortOptions = false)
public final class SoakCommand implements Runnable {
    private static final int SAMPLES = 20;

    @Spec
    CommandSpec spec;

    @Option(names = "--minutes", paramLabel = "N", description = "How long to run, such as 10 or 0.5. Default: 1.")
    @Nullable
    Double minutes;

    @Option(names = "--steps", paramLabel = "N", description = "Run this many steps instead.")
    @Nullable
    Long steps;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "Repeat the run that printed this seed. Default: a new one.")
    long seed = new SplittableRandom().nextLong(Long.MAX_VALUE);

    @Option(names = "--diagnostics", description = "Run the manager in diagnostic mode.")
    boolean diagnostics;

    /** Lets a test plant a fault. */
    Consumer<Soak> beforeStep = soak -> {};

    @Override
    public void run() {
        checkOptions();
        PrintWriter out = spec.commandLine().getOut();
        out.printf("Seed %d%n%n%s%n", seed, Footprint.HEADING).flush();
        Soak soak = new Soak(seed, diagnostics);
        try {
            drive(soak, out);
            soak.finish();
        } catch (RuntimeException | Error e) {
            e.printStackTrace(spec.commandLine().getErr());
            CommandException failure = new CommandException(
                    "Step " + soak.steps() + " failed in " + soak.journal.doing() + ": " + e + System.lineSeparator()
                            + "To repeat it: bench/run soak --seed " + seed + " --steps " + soak.steps()
                            + (diagnostics ? " --diagnostics" : ""),
                    e);
            soak.world.abandon(failure);
            throw failure;
        }
        out.println();
        soak.journal.table().print(out);
        out.printf(
                "%nPassed %s steps of seed %d, with digest %016x.%n", Table.number(soak.steps()), seed, soak.digest());
    }

    private void checkOptions() {
        if (minutes != null && steps != null) {
            throw new ParameterException(spec.commandLine(), "Give --minutes or --steps, not both");
        }
        if (minutes != null && !(minutes > 0 && Double.isFinite(minutes))) {
            throw new ParameterException(
                    spec.commandLine(), "--minutes is " + minutes + ", but must be a number above 0");
        }
        if (steps != null && steps < 1) {
            throw new ParameterException(spec.commandLine(), "--steps is " + steps + ", but must be at least 1");
        }
    }

    private void drive(Soak soak, PrintWriter out) {
        long start = System.nanoTime();
        int samples = 0;
        while (samples < SAMPLES) {
            beforeStep.accept(soak);
            soak.step();
            double seconds = (System.nanoTime() - start) / 1e9;
            double done =
                    steps != null ? (double) soak.steps() / steps : seconds / 60 / (minutes != null ? minutes : 1);
            if (done * SAMPLES >= samples + 1) {
                samples = (int) (done * SAMPLES);
                out.println(Footprint.sample(seconds, soak.steps(), soak.world.memory));
                out.flush();
            }
        }
    }
}
