package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.noalloc.collections.AbstractNativeLinkedList;
import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeDoubleQueue;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeLongSet;
import dev.noalloc.collections.NativeLongStructMap;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.collections.Struct;
import dev.noalloc.collections.StructType;
import dev.noalloc.collections.StructView;
import dev.noalloc.memory.DivergenceException;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.LeakException;
import dev.noalloc.memory.ManagedValues;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.ValueSerializer;
import java.io.BufferedReader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import javax.tools.ToolProvider;
import dev.noalloc.model.memory.Steps;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SavedTypesTest {
    private static final String GAME = """
            package game;

            import dev.noalloc.collections.*;
            import dev.noalloc.memory.*;
            import java.nio.file.Path;

            public class Main {
                @Struct record %s

                public static void main(String[] args) throws Exception {
                    MemoryManager memory = MemoryManager.create();
                    if (args[0].equals("save")) {
                        NativeList.allocate(memory.persistent(), %sView.TYPE, 4).add();
                        memory.snapshot().writeTo(Path.of(args[1]));
                        return;
                    }
                    try {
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
        Path original = compile("Ship", "(float x, @Struct.Capacity(3) int[] cargo) {}");
        Path changed = compile("Ship", "(int x, @Struct.Capacity(3) int[] cargo) {}");
        launch(original, "save", false);

        assertThat(launch(original, "load", false)).isEqualTo("restored");
        assertThat(launch(original, "load", true)).isEqualTo("restored");
        assertThat(launch(changed, "load", true))
                .contains("NativeList<Ship>", "struct Ship has changed: it was Ship(float x @0", "is now Ship(int x @0");
        try (MemoryManager memory = MemoryManager.create()) {
            Snapshot saved = Snapshot.readFrom(folder.resolve("save"));
            assertThatThrownBy(() -> memory.restore(saved))
                    .isInstanceOf(SnapshotException.class)
                    .hasMessageContaining("this program has no struct Ship with the view game.ShipView");
        }
    }

    private Path compile(String struct, String components) throws Exception {
        Path out = Files.createTempDirectory(folder, "game");
        Path main = Files.writeString(out.resolve("Main.java"), GAME.formatted(struct + components, struct));
        Path module = Files.writeString(out.resolve("module-info.java"), "module game { requires dev.noalloc.collections; }");
        String[] arguments = {"-p", library(), "--processor-path", Jvm.CLASS_PATH, "-processor", "dev.noalloc.processor.StructProcessor", "-d", out.toString(), module.toString(), main.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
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
        return Jvm.homeOf(MemoryManager.class) + File.pathSeparator + Jvm.homeOf(NativeCollection.class);
    }

    /** Finds the classes by itself, so that a new container cannot be left out of the files. */
    @Test
    void everyClassOfCollectionComesBackFromAFile() throws Exception {
        try (Sample sample = new Sample()) {
            List<NativeCollection> views = new ArrayList<>();
            for (String name : classNames()) {
                for (Method method : Class.forName("dev.noalloc.collections." + name).getMethods()) {
                    if (method.getName().equals("allocate")) {
                        Map<Class<?>, Object> byType = Map.of(Heap.class, sample.world, StructType.class, UnitView.TYPE, int.class, 3);
                        views.add((NativeCollection) method.invoke(null, Stream.of(method.getParameterTypes()).map(byType::get).toArray()));
                    }
                }
            }
            sample.memory.snapshot().writeTo(folder.resolve("all"));
            views.forEach(NativeCollection::close);

            sample.memory.restore(Snapshot.readFrom(folder.resolve("all")));
            assertThat(views).hasSizeGreaterThan(40).allMatch(NativeCollection::isLive);
        }
    }

    private static List<String> classNames() throws Exception {
        Path home = Jvm.homeOf(NativeCollection.class);
        try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
                Stream<Path> files = Files.list((jar == null ? home : jar.getPath("/")).resolve("dev/noalloc/collections"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("Native\\w+\\.class"))
                    .map(name -> name.replace(".class", ""))
                    .toList();
        }
    }
}
