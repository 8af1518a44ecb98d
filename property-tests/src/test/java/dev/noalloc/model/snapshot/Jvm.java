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
        Process process = command(List.of(arguments)).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS);
            String printed = Files.readString(log).strip();
            assertThat(ended).as("ended within %d s: %s", LIMIT_SECONDS, printed).isTrue();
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
