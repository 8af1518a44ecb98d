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

/** A small state with something of every kind. It is what the version 1 files hold. */
final class Sample implements AutoCloseable {
    static final int FIRST_FRAME = 3;
    static final int FRAMES = 6;

    /** What each family's bag holds, in some order. */
    static final int BAG_SIZE = 5;

    private static final ValueSerializer<String> TEXT = new ValueSerializer<>() {
        @Override
        public void write(String value, DataOutput out) throws IOException {
            out.writeUTF(value);
        }

        @Override
        public String read(DataInput in) throws IOException {
            return in.readUTF();
        }
    };

    final MemoryManager memory = MemoryManager.builder()
            .persistent(1 << 16)
            .temp(1 << 16)
            .generalHeap("world", 1 << 16)
            .generalHeap("cache", 1 << 16)
            .excludeFromSnapshots("cache")
            .stackHeap("level", 1 << 14)
            .build();

    final GeneralHeap world = memory.generalHeap("world");
    final StackHeap level = memory.stackHeap("level");
    final ManagedValues<String> names = ManagedValues.create(memory, "names", TEXT);

    Sample fill() {
        IntStream.range(0, FIRST_FRAME).forEach(frame -> memory.endFrame());
        long hole = world.allocate(300, 8);
        long freedCell = world.allocate(24, 8);
        memory.setRoot("score", world.allocate(20, 4, memory.tag("rules")));
        long aligned = world.allocate(150, 256);
        world.fill(aligned, 0, 150, (byte) 7);
        memory.setRoot("aligned", aligned);
        for (Bag.Family family : Bag.Family.values()) {
            memory.setRoot(family.name(), filled(family.allocate(world, 0)));
        }
        world.free(hole);
        world.free(freedCell);
        world.compact(160);
        fillStack();
        long removed = names.add("removed");
        memory.setRoot("hero", names.add("Ada"));
        names.remove(removed);
        return this;
    }

    private static long filled(Bag bag) {
        IntStream.rangeClosed(1, BAG_SIZE + 2).forEach(bag.add());
        bag.removeSome().applyAsInt(1);
        bag.removeSome().applyAsInt(1);
        return bag.view().handle();
    }

    private void fillStack() {
        long terrain = level.allocate(10, 2, memory.tag("terrain"));
        level.putLong(terrain, 0, level.mark());
        memory.setRoot("terrain", terrain);
        memory.setRoot("path", filled(Bag.Family.LIST.allocate(level, 8)));
        level.free(level.allocate(5, 1));
        memory.setRoot("overlay", level.opposite().allocate(33, 16));
    }

    /** Allocates nothing in the heaps, so that it plays the same whatever the allocator's policy. */
    void step(ByteBuffer input) {
        long score = memory.root("score");
        world.putLong(score, 0, 31 * world.getLong(score, 0) + input.getInt() + memory.frame());
        names.set(memory.root("hero"), "Ada " + memory.frame());
        memory.endFrame();
    }

    void record(Recorder recorder) throws IOException {
        byte[] input = ByteBuffer.allocate(4).putInt((int) memory.frame() * 1000).array();
        step(ByteBuffer.wrap(input));
        recorder.record(input);
    }

    void record(Path file) throws IOException {
        try (Recorder recorder = Recorder.create(memory, file, 4)) {
            for (int i = 0; i < FRAMES; i++) {
                record(recorder);
            }
        }
    }

    Bag bag(Bag.Family family) {
        return family.view(memory, memory.root(family.name()));
    }

    @Override
    public void close() {
        try {
            memory.close();
        } catch (LeakException expected) {
            // The state is left live.
        }
    }
}
