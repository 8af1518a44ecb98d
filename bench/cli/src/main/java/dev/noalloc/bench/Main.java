package dev.noalloc.bench;

import dev.noalloc.bench.cli.CommandException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bench/run}. */
@Command(
        name = "bench/run",
        description = "Shows and measures noalloc. Results go to stdout, progress to stderr.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private record Subcommand(String name, String className, String description) {}

    /** Named as text, because {@code bench/run} builds only the module of the command that it is given. */
    private static final List<Subcommand> SUBCOMMANDS = List.of(
            new Subcommand(
                    "demo",
                    "dev.noalloc.bench.demo.DemoCommand",
                    "Run a game loop on noalloc, and the same loop in plain Java."),
            new Subcommand(
                    "epsilon",
                    "dev.noalloc.bench.demo.EpsilonCommand",
                    "Run the demo's noalloc loop with a full Java heap and no garbage collector."),
            new Subcommand(
                    "replay",
                    "dev.noalloc.bench.replay.ReplayCommand",
                    "Run allocation traces through a general heap, to size one."),
            new Subcommand(
                    "compare",
                    "dev.noalloc.bench.compare.CompareCommand",
                    "Measure noalloc beside its peers, with JMH."),
            new Subcommand(
                    "tables",
                    "dev.noalloc.bench.results.TablesCommand",
                    "Print the results of compare --json as Markdown tables."),
            new Subcommand(
                    "chart",
                    "dev.noalloc.bench.results.ChartCommand",
                    "Draw the README's chart from the results of compare --json."),
            new Subcommand(
                    "latency",
                    "dev.noalloc.bench.latency.LatencyCommand",
                    "Show percentiles of single free-and-allocate steps beside the peers, and of per-frame calls."),
            new Subcommand(
                    "map-bytes",
                    "dev.noalloc.bench.jmh.map.MapBytesCommand",
                    "Show the bytes an entry of each map that compare measures."),
            new Subcommand(
                    "soak",
                    "dev.noalloc.soak.SoakCommand",
                    "Drive every part at random in one manager, against models and with injected failures."));

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    /** Exits with 0 on success, 1 when a command fails and 2 when it is misspelt. */
    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    /** The commands, ready to execute; a test gives them its own output streams. */
    public static CommandLine commandLine() {
        CommandLine main = new CommandLine(new Main());
        for (Subcommand subcommand : SUBCOMMANDS) {
            CommandLine command = load(subcommand);
            command.getCommandSpec().usageMessage().description(subcommand.description());
            main.addSubcommand(subcommand.name(), command);
        }
        return main.setExpandAtFiles(false).setExecutionExceptionHandler((e, command, parsed) -> {
            if (!(e instanceof CommandException)) {
                throw e;
            }
            command.getErr().println(e.getMessage());
            return 1;
        });
    }

    /** A command of another module is listed in the help all the same. */
    private static CommandLine load(Subcommand subcommand) {
        try {
            return new CommandLine(Class.forName(subcommand.className()));
        } catch (ClassNotFoundException inAnotherModule) {
            return new CommandLine(CommandSpec.create());
        }
    }
}
