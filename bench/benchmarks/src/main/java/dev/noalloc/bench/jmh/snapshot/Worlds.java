package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The same amount of random data, as a manager's collections and as one piece of native memory. */
public final class Worlds {
    static final String SIZE = "64 MiB in 10,000 collections";

    static final String SMALL_SIZE = "20,000 small lists and maps";

    /** The length of each list and of the map that follows it. */
    private static final int[] SMALL_LENGTHS =
            new SplittableRandom(1).ints(10_000, 1, 17).toArray();

    private static final int COLLECTIONS = 10_000;
    private static final int WORDS = (64 << 20) / Long.BYTES;

    private Worlds() {}

    /** Full lists of mixed lengths, and a snapshot of them. */
    public static class Collections extends Polluted {
        MemoryManager memory;
        Snapshot snapshot;

        private Snapshot empty;

        @Setup
        public void fill() {
            memory = MemoryManager.create();
            empty = memory.snapshot();
            SplittableRandom random = new SplittableRandom(1);
            NativeLongList list = NativeLongList.unbound(memory);
            int wordsLeft = WORDS;
            for (int listsLeft = COLLECTIONS; listsLeft > 0; listsLeft--) {
                int length = listsLeft == 1 ? wordsLeft : random.nextInt(2 * wordsLeft / listsLeft);
                list.create(memory.persistent(), length);
                random.longs(length).forEach(list::add);
                wordsLeft -= length;
            }
            snapshot = memory.snapshot();
        }

        @TearDown
        public void close() {
            memory.restore(empty);
            memory.close();
        }
    }

    /** Lists and maps of 1 to 16 ints that have grown to that, and a snapshot of them. */
    public static class Small extends Polluted {
        MemoryManager memory;
        Snapshot snapshot;

        @Setup
        public void fill() {
            memory = MemoryManager.create();
            SplittableRandom random = new SplittableRandom(1);
            NativeIntList list = NativeIntList.unbound(memory);
            NativeIntIntMap map = NativeIntIntMap.unbound(memory);
            for (int length : SMALL_LENGTHS) {
                list.create(memory.persistent(), 4);
                random.ints(length).forEach(list::add);
                map.create(memory.persistent(), 4);
                random.ints(length).forEach(key -> map.put(key, key));
            }
            snapshot = memory.snapshot();
        }

        @TearDown
        public void close() {
            snapshot.close();
            memory.closeWithoutLeakCheck();
        }
    }

    /** The elements, and 64 bytes for each collection. */
    @State(Scope.Thread)
    public static class SmallFlat extends Flat {
        @Override
        int words() {
            return IntStream.of(SMALL_LENGTHS)
                            .map(length -> 3 * Integer.BYTES * length + 2 * 64)
                            .sum()
                    / Long.BYTES;
        }
    }

    /** The floor for anything that touches every byte. */
    public static class Flat extends Polluted {
        private MemorySegment source;

        private MemorySegment target;

        @Setup
        public void fill() {
            source = Arena.ofAuto()
                    .allocateFrom(
                            ValueLayout.JAVA_LONG,
                            new SplittableRandom(1).longs(words()).toArray());
            target = Arena.ofAuto().allocate(source.byteSize(), 64);
        }

        int words() {
            return WORDS;
        }

        MemorySegment copy() {
            return target.copyFrom(source);
        }
    }
}
