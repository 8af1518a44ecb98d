package dev.noalloc.bench.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The manual's Vector API sample makes a slice at each access, which only C2 can drop. It runs in a JVM of its own with
 * {@code -Xbatch}, where a hot method waits for its compilation, so the warm-up is a count of calls and not a time.
 */
class VectorSampleTest {
    private static final Pattern SAMPLE =
            Pattern.compile("^final class Motion \\{.*?^}", Pattern.MULTILINE | Pattern.DOTALL);

    private static final String PROGRAM = """
            import dev.noalloc.collections.*;
            import dev.noalloc.memory.*;
            import dev.noalloc.testing.Allocations;
            import java.nio.ByteOrder;
            import jdk.incubator.vector.*;

            public class Main {
                public static void main(String[] args) {
                    try (MemoryManager memory = MemoryManager.create()) {
                        NativeFloatArray x = NativeFloatArray.allocate(memory.temp(), 99);
                        NativeFloatArray speed = NativeFloatArray.allocate(memory.temp(), 99);
                        Allocations.check()
                                .warmUpSteps(50_000)
                                .withoutSites()
                                .assertNone(() -> Motion.move(x, speed, 0, 99));
                        System.out.println("0 B; direct access: " + MemoryManager.hasDirectAccess());
                    }
                }
            }
            """;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void allocatesNothingOnceCompiled(boolean direct, @TempDir Path folder) throws IOException, InterruptedException {
        Matcher sample = SAMPLE.matcher(Files.readString(Path.of("../../docs/speed.md")));
        assertThat(sample.find()).as("the manual has the sample").isTrue();
        Path source = Files.writeString(folder.resolve("Main.java"), PROGRAM + sample.group());
        List<String> options = List.of(
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + folder);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(options.stream(), Stream.of("-proc:none", source.toString()))
                .toArray(String[]::new);
        int status = ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments);
        assertThat(status).as(log.toString(StandardCharsets.UTF_8)).isZero();

        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xbatch"));
        command.addAll(options);
        if (direct) {
            command.add("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED");
        }
        command.add("Main");
        Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(jvm.waitFor()).as(output).isZero();
        assertThat(output).contains("0 B; direct access: " + direct);
    }
}
