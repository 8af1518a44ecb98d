package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A game that guesses inputs and rolls back, against one that knows them and is summed and recorded live. */
class ConfirmedFramesModelTest {
    private static final int FRAMES = 30;
    private static final int MAX_DELAY = 4;
    private static final List<Bag.Family> FAMILIES = List.of(Bag.Family.values());

    /** Its input is a seed, which decides what a frame allocates, changes and frees. */
    private static final class Game implements AutoCloseable {
        final MemoryManager memory;
        private final GeneralHeap world;
        private final StackHeap level;

        Game(boolean diagnostic) {
            MemoryManager.Builder builder =
                    MemoryManager.builder().generalHeap("world", 1 << 20).stackHeap("level", 1 << 20);
            memory = (diagnostic ? builder.diagnostics() : builder).build();
            world = memory.generalHeap("world");
            level = memory.stackHeap("level");
        }

        void step(ByteBuffer input) {
            SplittableRandom random = new SplittableRandom(input.getLong(0));
            for (int i = 0; i < 3; i++) {
                changeCollection(random);
                replaceBlock(random);
            }
            Heap end = random.nextBoolean() ? level : level.opposite();
            end.allocate(random.nextInt(40), 1L << random.nextInt(6));
            if (random.nextInt(4) == 0) {
                level.mark();
                world.compact(random.nextInt(4000));
            }
            memory.endFrame();
        }

        private void changeCollection(SplittableRandom random) {
            Bag.Family family = FAMILIES.get(random.nextInt(FAMILIES.size()));
            if (memory.hasRoot(family.name())) {
                family.view(memory, memory.root(family.name())).view().close();
            }
            // A large capacity leaves it sparse, so that only its spans are saved.
            Bag bag = family.allocate(world, random.nextBoolean() ? 200 : 0);
            int size = random.nextInt(1, 12);
            for (int number = 1; number <= size; number++) {
                bag.add().accept(number * 1000 + random.nextInt(1000));
            }
            bag.remove(random.nextInt(size));
            memory.setRoot(family.name(), bag.view().handle());
        }

        private void replaceBlock(SplittableRandom random) {
            String name = "block " + random.nextInt(12);
            if (memory.hasRoot(name)) {
                world.free(memory.root(name));
            }
            int bytes = random.nextInt(1 << random.nextInt(12));
            long block = world.allocate(bytes, 1L << random.nextInt(8), memory.tag(name));
            world.fill(block, 0, bytes, (byte) random.nextInt());
            memory.setRoot(name, block);
        }

        @Override
        public void close() {
            memory.closeWithoutLeakCheck();
        }
    }

    private static ByteBuffer inputOf(long seed) {
        return ByteBuffer.allocate(Long.BYTES).putLong(0, seed);
    }

    @Property(seed = "11", tries = 25)
    void confirmedFramesAreSummedAndRecordedAsIfNothingHadBeenGuessed(
            @ForAll long seed, @ForAll boolean diagnostic, @ForAll @IntRange(min = 1, max = 9) int interval)
            throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Game guessing = new Game(diagnostic);
                Game knowing = new Game(diagnostic);
                RollbackRing ring = RollbackRing.create(guessing.memory, MAX_DELAY + 2)) {
            ring.save();
            try (Recorder recorder = Recorder.create(ring.get(0), file, interval)) {
                for (int frame = 0; frame < FRAMES; frame++) {
                    ByteBuffer input = inputOf(random.nextLong());
                    knowing.step(input);
                    ring.rollBackTo(frame);
                    guessing.step(input);
                    ring.save();
                    for (int ahead = random.nextInt(MAX_DELAY + 1); ahead > 0; ahead--) {
                        guessing.step(inputOf(random.nextLong()));
                        ring.save();
                    }
                    Snapshot confirmed = ring.get(frame + 1);
                    assertThat(List.of(confirmed.checksum(), checksumInAFile(confirmed)))
                            .containsOnly(knowing.memory.checksum());
                    recorder.record(confirmed, input);
                }
            }
            assertPlays(file.toByteArray(), diagnostic, random.nextInt(FRAMES), knowing.memory.checksum());
        }
    }

    private static void assertPlays(byte[] file, boolean diagnostic, int seekTo, long lastChecksum) throws IOException {
        try (Game viewer = new Game(diagnostic);
                Playback playback = Playback.open(viewer.memory, new ByteArrayInputStream(file), viewer::step)) {
            playback.playToEnd();
            playback.seek(seekTo);
            playback.playToEnd();
            assertThat(viewer.memory.frame()).isEqualTo(FRAMES);
            assertThat(viewer.memory.checksum()).isEqualTo(lastChecksum);
        }
    }

    private static long checksumInAFile(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        snapshot.writeTo(bytes);
        try (Snapshot read = Snapshot.readFrom(new ByteArrayInputStream(bytes.toByteArray()))) {
            return read.checksum();
        }
    }
}
