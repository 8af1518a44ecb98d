package dev.noalloc.collections.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that docs/build-tools.md gives, run as a user would run them. */
class PlainJavacTest {
    private static final String PROGRAM = """
            import dev.noalloc.collections.*;
            import dev.noalloc.memory.*;

            public class Main {
                @Struct public record Point(int x, int y) {}

                private Main() {}

                public static void main(String[] args) {
                    try (MemoryManager memory = MemoryManager.create();
                            NativeList<PointView> points = NativeList.allocate(memory.persistent(), PointView.TYPE, 4)) {
                        points.values().setY(points.add(), 7);
                        System.out.print(points.values().get(0) + " " + Long.toHexString(PointView.TYPE.fingerprint()));
                    }
                }
            }
            """;

    /** The fingerprint is in saved files, so it is pinned. */
    private static final String OUTPUT = "Point[x=0, y=7] 817d7585a8161d2d";

    private static final String WITH_CLASSES = Compiler.LIBRARY + File.pathSeparator + "out";

    @TempDir
    Path folder;

    @Test
    void compilesAndRunsOnTheClassPath() throws Exception {
        Files.writeString(folder.resolve("Main.java"), PROGRAM);

        assertThat(javac("-cp", Compiler.LIBRARY, "--processor-path", Compiler.PROCESSOR, "Main.java"))
                .isEmpty();
        assertThat(run("java", List.of("-cp", WITH_CLASSES, "Main"))).isEqualTo(OUTPUT);
    }

    @Test
    void compilesAndRunsInANamedModule() throws Exception {
        Files.writeString(folder.resolve("Main.java"), "package game;\n" + PROGRAM);
        Files.writeString(
                folder.resolve("module-info.java"),
                "module game { requires transitive dev.noalloc.collections; exports game; }");

        assertThat(javac(
                        "-p",
                        Compiler.LIBRARY,
                        "--processor-module-path",
                        Compiler.PROCESSOR,
                        "module-info.java",
                        "Main.java"))
                .isEmpty();
        assertThat(run("java", List.of("-p", WITH_CLASSES, "-m", "game/game.Main")))
                .isEqualTo(OUTPUT);
    }

    private String javac(String... arguments) throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(List.of("-J-XX:TieredStopAtLevel=1", "-Xlint:all", "-Werror", "-d", "out"));
        all.addAll(List.of(arguments));
        return run("javac", all);
    }

    /** All that the tool prints, on either stream. */
    private String run(String tool, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(arguments);
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", tool).toString());
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        // The launcher would announce these.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }
}
