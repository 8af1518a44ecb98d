package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.StructType;
import dev.noalloc.intrusive.IndexLink;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import java.io.File;
import java.lang.reflect.Method;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedTypesTest {
    private static final String GAME = """
            package game;

            import dev.noalloc.collections.*;
            import dev.noalloc.memory.*;
            import java.nio.file.Path;

            public class Main {
                @Struct record Ship(FIELDS) {}

                public static void main(String[] args) throws Exception {
                    MemoryManager memory = MemoryManager.create();
                    if (args[0].equals("save")) {
                        NativeList.allocate(memory.persistent(), ShipView.TYPE, 4).add();
                        memory.snapshot().writeTo(Path.of(args[1]));
                        return;
                    }
                    try {
                        if (args[0].equals("play")) {
                            Playback.open(memory, Path.of(args[1]), input -> {});
                        }
                        memory.restore(Snapshot.readFrom(Path.of(args[1])));
                        System.out.print("restored");
                    } catch (SnapshotException e) {
                        System.out.print(e.getMessage());
                    }
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aChangedStructIsRefusedByNameBeforeItsClassIsLoaded() throws Exception {
        Path original = compile("float x, @Struct.Capacity(3) int[] cargo");
        Path changed = compile("int x, @Struct.Capacity(3) int[] cargo");
        launch(original, "save", false);

        assertThat(launch(original, "load", false)).isEqualTo("restored");
        assertThat(launch(original, "load", true)).isEqualTo("restored");
        assertThat(launch(changed, "load", true))
                .contains(
                        "NativeList<Ship>", "struct Ship has changed: it was Ship(float x @0", "is now Ship(int x @0");
        try (MemoryManager memory = MemoryManager.create()) {
            Snapshot saved = Snapshot.readFrom(folder.resolve("save"));
            assertThatThrownBy(() -> memory.restore(saved))
                    .isInstanceOf(SnapshotException.class)
                    .hasMessageContaining("this program has no struct Ship with the view game.ShipView");
        }
    }

    @Test
    void aRecordingOfAnotherStructIsRefusedWithoutAdvisingAMigration() throws Exception {
        Path file = folder.resolve("save");
        MemoryManager memory = MemoryManager.create();
        NativeList.allocate(
                memory.persistent(),
                new RandomStruct("Ghost", List.of(new RandomStruct.Field("x", "int"))).define(),
                1);
        Recorder.create(memory, file, 1).close();
        memory.closeWithoutLeakCheck();

        assertThat(launch(compile("int x"), "play", false))
                .contains("no struct Ghost", "play the recording with the release of the program that made it")
                .doesNotContain("Migration");
    }

    private Path compile(String fields) throws Exception {
        Path out = Files.createTempDirectory(folder, "game");
        Path main = Files.writeString(out.resolve("Main.java"), GAME.replace("FIELDS", fields));
        Path module =
                Files.writeString(out.resolve("module-info.java"), "module game { requires dev.noalloc.collections; }");
        String[] arguments = {
            "-p",
            library(),
            "--processor-path",
            Jvm.CLASS_PATH,
            "-processor",
            "dev.noalloc.processor.StructProcessor",
            "-d",
            out.toString(),
            module.toString(),
            main.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return out;
    }

    private String launch(Path game, String task, boolean asModule) throws Exception {
        String path = library() + File.pathSeparator + game;
        String save = folder.resolve("save").toString();
        return asModule
                ? Jvm.run(folder, "-p", path, "-m", "game/game.Main", task, save)
                : Jvm.run(folder, "-cp", path, "game.Main", task, save);
    }

    private static String library() throws Exception {
        return String.join(
                File.pathSeparator,
                Jvm.homeOf(IndexLink.class).toString(),
                Jvm.homeOf(MemoryManager.class).toString(),
                Jvm.homeOf(NativeCollection.class).toString());
    }

    /** Finds the classes by itself, so that a new container cannot be left out of the files. */
    @Test
    void everyClassOfCollectionComesBackFromAFile() throws Exception {
        try (Sample sample = new Sample()) {
            List<NativeCollection> views = new ArrayList<>();
            for (String name : classNames()) {
                for (Method method :
                        Class.forName("dev.noalloc.collections." + name).getMethods()) {
                    if (method.getName().equals("allocate")) {
                        Map<Class<?>, Object> byType =
                                Map.of(Heap.class, sample.world, StructType.class, UnitView.TYPE, int.class, 3);
                        views.add((NativeCollection) method.invoke(
                                null,
                                Stream.of(method.getParameterTypes())
                                        .map(byType::get)
                                        .toArray()));
                    }
                }
            }
            sample.memory.snapshot().writeTo(folder.resolve("all"));
            views.forEach(NativeCollection::close);

            sample.memory.restore(Snapshot.readFrom(folder.resolve("all")));
            assertThat(views).hasSizeGreaterThan(40).allMatch(NativeCollection::isLive);
        }
    }

    @Test
    void everyWayToAllocateHasARootThatMakesTheSame() throws Exception {
        int ways = 0;
        for (String name : classNames()) {
            for (Method allocate :
                    Class.forName("dev.noalloc.collections." + name).getMethods()) {
                if (allocate.getName().equals("allocate")) {
                    checkRoot(allocate);
                    ways++;
                }
            }
        }
        assertThat(ways).isGreaterThan(40);
    }

    private static void checkRoot(Method allocate) throws Exception {
        List<Class<?>> types = new ArrayList<>(List.of(allocate.getParameterTypes()));
        types.add(1, String.class);
        Method root = allocate.getDeclaringClass().getMethod("root", types.toArray(Class<?>[]::new));
        try (MemoryManager byHand = MemoryManager.create();
                MemoryManager memory = MemoryManager.create();
                NativeCollection made = make(allocate, byHand);
                Snapshot saved = byHand.snapshot()) {
            byHand.setRoot("it", made.handle());
            NativeCollection view = make(root, memory);
            assertThat(memory.checksum()).as("%s", root).isEqualTo(byHand.checksum());

            memory.restore(byHand.snapshot(saved));
            assertThat(view.handle()).isEqualTo(made.handle());
        }
    }

    private static NativeCollection make(Method factory, MemoryManager memory) throws Exception {
        Map<Class<?>, Object> byType = Map.of(
                Heap.class, memory.persistent(), String.class, "it", StructType.class, UnitView.TYPE, int.class, 3);
        return (NativeCollection) factory.invoke(
                null, Stream.of(factory.getParameterTypes()).map(byType::get).toArray());
    }

    private static List<String> classNames() throws Exception {
        Path home = Jvm.homeOf(NativeCollection.class);
        try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
                Stream<Path> files =
                        Files.list((jar == null ? home : jar.getPath("/")).resolve("dev/noalloc/collections"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("Native\\w+\\.class"))
                    .map(name -> name.replace(".class", ""))
                    .toList();
        }
    }
}
