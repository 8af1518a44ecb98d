package dev.noalloc.bench.demo;

import static dev.noalloc.bench.cli.Table.number;
import static dev.noalloc.bench.demo.EpsilonLoop.LEVEL_ALLOWANCE_BYTES;
import static dev.noalloc.bench.demo.EpsilonLoop.SMALLEST_OBJECT_BYTES;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.cli.JvmFlags;
import dev.noalloc.bench.cli.Resident;
import dev.noalloc.bench.cli.Sizes;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code bench/run epsilon}. */
@Command(name = "epsilon", sortOptions = false)
public final class EpsilonCommand implements Callable<Integer> {
    /** For the JVM's start and the game's, which take about 19 MiB. Most of that is garbage from loading classes and linking lambdas. */
    private static final long START_BYTES = 24 << 20;

    /** The status that {@code -XX:+ExitOnOutOfMemoryError} gives. */
    private static final int OUT_OF_MEMORY = 3;

    @Spec
    CommandSpec spec;

    @Option(names = "--frames", paramLabel = "N", description = "Frames to run. Default: ${DEFAULT-VALUE}.")
    int frames = 1_000_000;

    @Option(names = "--warm-up", paramLabel = "N", description = "Frames to run first. Default: ${DEFAULT-VALUE}.")
    int warmUpFrames = 5_000;

    @Option(
            names = "--slack",
            paramLabel = "SIZE",
            converter = Sizes.class,
            defaultValue = "64K",
            description = "Java heap left for all the frames together. Default: ${DEFAULT-VALUE}.")
    long slackBytes;

    @Option(names = "--plant", description = "Allocate one empty object a frame, to see the run fail.")
    boolean plant;

    /** Counted from the end of the warm-up. */
    record Progress(long frames, long allocatingFrames, long frameBytes, long levels, long levelBytes, long freeBytes) {
        static Progress read(DataInputStream in) throws IOException {
            return new Progress(
                    in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong());
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Length.check(spec.commandLine(), frames, warmUpFrames);
        if (warmUpFrames <= Game.FRAMES_PER_LEVEL) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--warm-up is " + warmUpFrames + ", but must be above " + Game.FRAMES_PER_LEVEL
                            + ": the first change from one level to another loads classes");
        }
        if (slackBytes > oneObjectEachFrame() / 2) {
            throw new ParameterException(
                    spec.commandLine(),
                    "a slack of " + number(slackBytes) + " B proves nothing over " + number(frames)
                            + " frames, where one object a frame takes " + number(oneObjectEachFrame())
                            + " B; make --slack at most half of that, or raise --frames");
        }
        try (TempFolder folder = new TempFolder()) {
            run(folder.path);
        }
        return 0;
    }

    private long oneObjectEachFrame() {
        return (long) frames * SMALLEST_OBJECT_BYTES;
    }

    private void run(Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("jvm.log");
        long levels = EpsilonLoop.levelChanges(0, (long) warmUpFrames + frames);
        long plantedBytes = plant ? (long) warmUpFrames * SMALLEST_OBJECT_BYTES : 0;
        long heapMebibytes =
                Math.ceilDiv(START_BYTES + plantedBytes + slackBytes + levels * LEVEL_ALLOWANCE_BYTES, 1 << 20);
        Process jvm = new ProcessBuilder(command(heapMebibytes, folder))
                .redirectError(log.toFile())
                .start();
        try {
            spec.commandLine().getErr().println("Warming up, on a Java heap of " + heapMebibytes + " MiB...");
            follow(jvm);
        } catch (EOFException ended) {
            int status = jvm.waitFor();
            throw new CommandException(
                    status == OUT_OF_MEMORY
                            ? "Failed: the Java heap ran out, so the loop allocates."
                            : "The JVM ended with status " + status + ":\n" + Files.readString(log),
                    ended);
        } finally {
            jvm.destroyForcibly().waitFor();
        }
    }

    private List<String> command(long heapMebibytes, Path folder) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                JvmFlags.DIRECT_ACCESS,
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:+UseEpsilonGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-Xms" + heapMebibytes + "m",
                "-Xmx" + heapMebibytes + "m",
                "-XX:+AlwaysPreTouch",
                // A thread's own buffer would be room that the slack does not count.
                "-XX:-UseTLAB",
                // Stdout is for the reports.
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Xlog:all=warning:stderr",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                EpsilonLoop.class.getName(),
                Integer.toString(warmUpFrames),
                Integer.toString(frames),
                Long.toString(slackBytes),
                Boolean.toString(plant));
    }

    private void follow(Process jvm) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        DataInputStream reports = new DataInputStream(jvm.getInputStream());
        Progress progress = Progress.read(reports);
        out.printf(
                "The Java heap is full but for %s B of slack, and %s B for each of %s level changes.%n"
                        + "One object a frame would take %s B.%n%n",
                number(slackBytes),
                number(LEVEL_ALLOWANCE_BYTES),
                number(EpsilonLoop.levelChanges(warmUpFrames, frames)),
                number(oneObjectEachFrame()));
        line("frames", "allocating", "their B", "level changes", "their B", "Java free B", "resident MiB");
        for (int report = 0; report <= EpsilonLoop.REPORTS; report++) {
            resume(jvm.getOutputStream());
            progress = Progress.read(reports);
            line(
                    number(progress.frames()),
                    number(progress.allocatingFrames()),
                    number(progress.frameBytes()),
                    number(progress.levels()),
                    number(progress.levelBytes()),
                    number(progress.freeBytes()),
                    Resident.mebibytes(jvm.toHandle()));
        }
        out.printf(
                "%nPassed: %s of %s frames allocated nothing.%n",
                number(progress.frames() - progress.allocatingFrames()), number(progress.frames()));
    }

    private static void resume(OutputStream jvm) throws IOException {
        jvm.write(0);
        jvm.flush();
    }

    private void line(Object... cells) {
        PrintWriter out = spec.commandLine().getOut();
        out.println(String.format(Locale.ROOT, "%10s %12s %10s %15s %11s %13s %14s", cells));
        out.flush();
    }
}
