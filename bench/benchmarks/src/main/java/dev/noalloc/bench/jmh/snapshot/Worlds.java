package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The same amount of random data, as a manager's collections and as one piece of native memory. */
public final class Worlds {
    static final String SIZE = "64 MiB in 10,000 collections";

    static final String SMALL_SIZE = "8 MiB in 20,000 small maps";

    private static final int MAPS = 20_000;
    private static final int MAP_BYTES_AN_ENTRY = 32;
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

    /** Full maps of 12 or 16 entries, and a snapshot of them. */
    public static class SmallMaps extends Polluted {
        MemoryManager memory;
        Snapshot snapshot;

        @Setup
        public void fill() {
            memory = MemoryManager.create();
            SplittableRandom random = new SplittableRandom(1);
            NativeIntIntMap map = NativeIntIntMap.unbound(memory);
            int entriesLeft = (8 << 20) / MAP_BYTES_AN_ENTRY;
            for (int mapsLeft = MAPS; mapsLeft > 0; mapsLeft--) {
                int entries = random.nextInt(4 * mapsLeft) < entriesLeft - 12 * mapsLeft ? 16 : 12;
                map.create(memory.persistent(), entries);
                random.ints(entries).forEach(key -> map.put(key, key));
                entriesLeft -= entries;
            }
            snapshot = memory.snapshot();
        }

        @TearDown
        public void close() {
            snapshot.close();
            memory.closeWithoutLeakCheck();
        }
    }

    @State(Scope.Thread)
    public static class SmallFlat extends Flat {
        @Override
        int words() {
            return WORDS / 8;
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
