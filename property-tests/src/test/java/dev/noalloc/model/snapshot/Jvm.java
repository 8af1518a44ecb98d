package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts other JVMs of the running JDK. */
final class Jvm {
    static final String CLASS_PATH = System.getProperty("java.class.path");

    private static final int LIMIT_SECONDS = 120;

    private Jvm() {}

    static ProcessBuilder command(List<String> arguments) {
        List<String> command = new ArrayList<>(arguments);
        command.addFirst("-XX:+UseSerialGC");
        command.addFirst("-XX:TieredStopAtLevel=1");
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The launcher would announce these.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    /** Waits for success, and returns all that it printed. */
    static String run(Path folder, String... arguments) throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "jvm", ".log");
        Process process =
                command(List.of(arguments)).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS);
            String printed = Files.readString(log).strip();
            assertThat(ended)
                    .as("ended within %d s: %s", LIMIT_SECONDS, printed)
                    .isTrue();
            assertThat(process.exitValue()).as(printed).isZero();
            return printed;
        } finally {
            process.destroyForcibly();
        }
    }

    /** The folder or jar that a class came from. */
    static Path homeOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
