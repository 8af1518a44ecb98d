package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeLongArray;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * A heap of many small blocks is rolled back by copying its tables. The model is a second manager that makes the same calls
 * and goes through a file each time.
 */
class DenseHeapModelTest {
    private static final int PLACES = 400;

    /** What is kept at a place follows from its number. */
    private static final int LIST = 0;

    private static final int MAP = 1;
    private static final int KINDS = 3;

    private static final class World implements AutoCloseable {
        final MemoryManager memory = MemoryManager.builder()
                .generalHeap("world", 32 << 20)
                .stackHeap("level", 1 << 16)
                .build();
        final GeneralHeap heap = memory.generalHeap("world");
        final NativeLongArray places = NativeLongArray.root(memory.persistent(), "places", PLACES);
        final NativeIntList list = NativeIntList.unbound(memory);
        final NativeIntIntMap map = NativeIntIntMap.unbound(memory);

        void play(long seed, int steps) {
            SplittableRandom random = new SplittableRandom(seed);
            for (int i = 0; i < steps; i++) {
                int place = random.nextInt(PLACES);
                if (places.get(place) == 0) {
                    places.set(place, create(place, random));
                } else if (random.nextInt(4) == 0) {
                    heap.free(places.get(place));
                    places.set(place, 0);
                } else {
                    change(place, random);
                }
            }
            switch (random.nextInt(8)) {
                case 0 -> heap.compact(random.nextInt(10_000));
                case 1 -> heap.trim();
                case 2 -> heap.free(heap.allocate(5 << 20, 8));
                case 3 -> memory.stackHeap("level").allocate(random.nextInt(50), 8);
                default -> {}
            }
            memory.endFrame();
        }

        private long create(int place, SplittableRandom random) {
            if (place % KINDS == LIST) {
                list.create(heap, random.nextInt(50) == 0 ? 300 : 2);
                return list.handle();
            }
            if (place % KINDS == MAP) {
                map.create(heap, 2);
                return map.handle();
            }
            long bytes = random.nextInt(1 << random.nextInt(10));
            return random.nextBoolean()
                    ? heap.allocate(bytes, 8)
                    : heap.allocate(bytes, 1L << random.nextInt(7), memory.tag("tag " + place % 5));
        }

        private void change(int place, SplittableRandom random) {
            long handle = places.get(place);
            if (place % KINDS == LIST) {
                list.bind(handle);
                list.add(random.nextInt());
            } else if (place % KINDS == MAP) {
                map.bind(handle);
                map.put(random.nextInt(20), random.nextInt());
            } else {
                heap.reallocate(handle, random.nextInt(1 << random.nextInt(10)));
                heap.fill(handle, 0, heap.sizeOf(handle), (byte) random.nextInt());
            }
        }

        List<Long> liveFigures() {
            List<Long> figures = new ArrayList<>(
                    List.of(heap.stats().liveBytes(), heap.stats().liveBlocks()));
            for (int i = 0; i < 5; i++) {
                figures.add(heap.tagStats(memory.tag("tag " + i)).liveBytes());
            }
            return figures;
        }

        @Override
        public void close() {
            memory.closeWithoutLeakCheck();
        }
    }

    /** The view was bound when the snapshot was taken. */
    private record Saved(Snapshot ours, Snapshot models, NativeIntList view, String shown) {}

    private static Snapshot throughAFile(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        snapshot.writeTo(bytes);
        return Snapshot.readFrom(new ByteArrayInputStream(bytes.toByteArray()));
    }

    @Property(seed = "26", tries = 12)
    void aCopyOfTheTablesIsTheSameStateAsAFile(@ForAll long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<Saved> saved = new ArrayList<>();
        try (World ours = new World();
                World model = new World()) {
            for (int round = 0; round < 40; round++) {
                long moves = random.nextLong();
                int steps = round == 0 ? 3 * PLACES : random.nextInt(300);
                ours.play(moves, steps);
                model.play(moves, steps);
                assertThat(ours.memory.checksum()).isEqualTo(model.memory.checksum());
                if (round == 0 || random.nextBoolean()) {
                    saved.add(save(ours, model));
                } else {
                    restore(ours, model, saved.get(random.nextInt(saved.size())));
                }
                ours.heap.verify();
                assertThat(ours.liveFigures()).isEqualTo(model.liveFigures());
            }
            assertThat(saved)
                    .as("some were tables, which take more than words")
                    .anyMatch(one -> one.ours.sizeBytes() > one.models.sizeBytes());
        }
    }

    private static Saved save(World ours, World model) throws IOException {
        NativeIntList view = NativeIntList.unbound(ours.memory);
        view.bind(IntStream.iterate(LIST, place -> place + KINDS)
                .mapToLong(ours.places::get)
                .filter(handle -> handle != 0)
                .findFirst()
                .orElseThrow());
        Snapshot snapshot = ours.memory.snapshot();
        try (Snapshot models = model.memory.snapshot()) {
            assertThat(snapshot.checksum()).isEqualTo(ours.memory.checksum());
            assertThat(snapshot.firstDifference(models)).isEmpty();
            Snapshot file = throughAFile(models);
            assertThat(file.checksum()).isEqualTo(snapshot.checksum());
            return new Saved(snapshot, file, view, view.toString());
        }
    }

    private static void restore(World ours, World model, Saved saved) {
        ours.memory.restore(saved.ours);
        model.memory.restore(saved.ours.frame() % 4 == 0 ? saved.ours : saved.models);

        assertThat(ours.memory.checksum()).isEqualTo(saved.ours.checksum()).isEqualTo(model.memory.checksum());
        assertThat(saved.view).hasToString(saved.shown);
    }
}
