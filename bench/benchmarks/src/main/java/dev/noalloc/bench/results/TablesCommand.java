package dev.noalloc.bench.results;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code bench/run tables}. */
@Command(name = "tables")
public final class TablesCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Mixin
    ResultFiles files;

    @Override
    public void run() {
        Markdown.print(files.read(), spec.commandLine().getOut());
    }
}
