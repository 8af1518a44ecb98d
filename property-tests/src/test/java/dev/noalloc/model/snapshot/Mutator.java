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

/** Damages a file. It knows the framing from docs/file-formats.md alone. */
final class Mutator {
    private static final int PREAMBLE = 12;
    private static final int HEAD = 12;
    private static final int CRC = 4;

    private static final long[] EDGES = {
        0, 1, -1, 2, 8, 64, 4096, 1 << 16, (1 << 26) - 1, 1 << 28, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, 1L << 40, 1L << 41, Long.MAX_VALUE, Long.MIN_VALUE
    };

    private Mutator() {}

    static byte[] mutate(byte[] original, SplittableRandom random) {
        byte[] bytes = original.clone();
        for (int left = random.nextInt(4) == 0 ? 3 : 1; left > 0; left--) {
            ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            int at = place(bytes, random);
            switch (random.nextInt(7)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt();
                case 2 -> file.putInt(at, (int) EDGES[random.nextInt(EDGES.length)]);
                case 3 -> file.putLong(at, EDGES[random.nextInt(EDGES.length)]);
                case 4 -> file.putLong(at, file.getLong(at) + (random.nextBoolean() ? 1 : -1) * (1L << random.nextInt(5)));
                case 5 -> file.putLong(at, file.getLong(place(bytes, random)));
                default -> {
                    int other = place(bytes, random);
                    long word = file.getLong(at);
                    file.putLong(at, file.getLong(other)).putLong(other, word);
                }
            }
        }
        return random.nextInt(16) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 64)) : bytes;
    }

    /** Mostly the start of a number, which in a file of small ones is a byte that follows a zero and is not one. */
    private static int place(byte[] bytes, SplittableRandom random) {
        boolean anywhere = random.nextInt(4) == 0;
        while (true) {
            int at = random.nextInt(2, bytes.length - 2 * Long.BYTES);
            if (anywhere || (bytes[at] != 0 && bytes[at - 1] == 0 && bytes[at - 2] == 0)) {
                return at + (random.nextInt(4) == 0 ? Long.BYTES : 0);
            }
        }
    }

    /** Makes the CRCs fit, as far as the lengths lead. */
    static void repair(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int chunk = PREAMBLE; chunk + HEAD + CRC <= bytes.length; ) {
            seal(file, chunk, HEAD);
            long length = file.getLong(chunk + Integer.BYTES);
            int payload = chunk + HEAD + CRC;
            if (length < 0 || length > bytes.length - payload - CRC) {
                return;
            }
            seal(file, payload, (int) length);
            chunk = payload + (int) length + CRC;
        }
    }

    private static void seal(ByteBuffer file, int start, int length) {
        CRC32C crc = new CRC32C();
        crc.update(file.slice(start, length));
        file.putInt(start + length, (int) crc.getValue());
    }
}
