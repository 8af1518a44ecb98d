package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.DivergenceException;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.state.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** For a longer run: {@code -Dmutations=50000}. */
class MutationTest {
    @TempDir
    Path folder;

    @Test
    void aDamagedFileIsRefusedCleanlyOrGivesASoundState() throws Exception {
        String rounds = System.getProperty("mutations", "2500");
        String outcomes = Jvm.run(
                folder,
                "-Xmx24m",
                "-cp",
                Jvm.CLASS_PATH,
                Child.class.getName(),
                folder.resolve("mutant").toString(),
                rounds);
        assertThat(outcomes)
                .contains("snapshot refused", "snapshot repaired refused", "snapshot repaired loaded")
                .contains(
                        "recording refused",
                        "recording repaired refused",
                        "recording repaired loaded",
                        "recording repaired diverged");
    }

    /** A few in this JVM too, where a coverage tool can see them. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void theFirstDamagedFilesAreRefusedOrLoadedHereToo(int batch) throws IOException {
        Child child = new Child(folder.resolve("mutant"));
        Set<String> outcomes = new HashSet<>();
        for (int seed = 60 * batch; seed < 60 * (batch + 1); seed++) {
            outcomes.add(child.attempt(seed));
        }
        child.sample.close();
        assertThat(outcomes).contains("snapshot repaired refused", "snapshot repaired loaded");
    }

    /** Runs under a small heap and a time limit. */
    static final class Child {
        private final Sample sample = new Sample().fill();
        private final Snapshot pristine = sample.memory.snapshot();
        private final Snapshot reused = sample.memory.snapshot();
        private final long checksum = sample.memory.checksum();
        private final Path file;

        private Child(Path file) {
            this.file = file;
        }

        public static void main(String[] args) throws IOException {
            Child child = new Child(Path.of(args[0]));
            Map<String, Integer> outcomes = new TreeMap<>();
            for (int seed = 0; seed < Integer.parseInt(args[1]); seed++) {
                try {
                    outcomes.merge(child.attempt(seed), 1, Integer::sum);
                } catch (RuntimeException | Error e) {
                    throw new AssertionError("seed " + seed, e);
                }
            }
            System.out.print(outcomes);
        }

        private String attempt(int seed) throws IOException {
            SplittableRandom random = new SplittableRandom(seed);
            String kind = random.nextInt(4) == 0 ? "recording" : "snapshot";
            byte[] original = KeptFilesTest.bytesOf(random.nextInt(1, Format.CURRENT + 1), kind);
            byte[] bytes = Mutator.mutate(original, random);
            boolean repaired = random.nextInt(8) != 0;
            if (repaired) {
                Mutator.repair(bytes);
            }
            // Writing over a file makes some file systems wait for the disk.
            Files.deleteIfExists(file);
            Files.write(file, bytes);
            sample.memory.restore(pristine);
            String outcome = kind.equals("snapshot") ? restore(random.nextInt(4)) : play();
            if (!repaired && !outcome.equals("refused")) {
                assertThat(outcome).isEqualTo("loaded");
                assertThat(kind.equals("recording") || Arrays.equals(Arrays.copyOf(bytes, original.length), original))
                        .isTrue();
            }
            exercise();
            return kind + (repaired ? " repaired " : " ") + outcome;
        }

        private static boolean canSum(Snapshot read) {
            try {
                read.checksum();
                return true;
            } catch (SnapshotException e) {
                return false;
            }
        }

        private String restore(int way) throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                if (way == 0) {
                    sample.memory.loadFrom(file);
                } else if (way == 1) {
                    loadChanged();
                    sample.memory.loadFrom(file, Migration.byName());
                } else {
                    try (Snapshot read = way == 2 ? Snapshot.readFrom(file) : Snapshot.readFrom(in)) {
                        boolean summed = canSum(read);
                        sample.memory.restore(read);
                        assertThat(summed).as("what loads has a checksum").isTrue();
                    }
                }
                return "loaded";
            } catch (SnapshotException e) {
                return refused();
            }
        }

        /** In the other mode, every block is repacked. */
        private void loadChanged() throws IOException {
            try (Sample other = new Sample(true)) {
                other.memory.loadFrom(file, Migration.byName());
                other.memory.verify();
            }
        }

        private String refused() {
            assertThat(sample.memory.checksum()).isEqualTo(checksum);
            return "refused";
        }

        private String play() throws IOException {
            Playback playback;
            try {
                playback = Playback.open(sample.memory, file, this::step);
            } catch (SnapshotException e) {
                return refused();
            }
            try (playback) {
                playback.playToEnd();
                playback.seek(playback.frameLimit());
                return "loaded";
            } catch (SnapshotException e) {
                return "stopped";
            } catch (DivergenceException e) {
                return "diverged";
            }
        }

        private void step(ByteBuffer input) {
            try {
                sample.step(input);
            } catch (RuntimeException e) {
                // A sound state may have lost a root. The checksum notices.
            }
        }

        /** The state passes every check, and still does after it has been used. */
        private void exercise() {
            verify();
            long small = sample.world.allocate(24, 8);
            long large = sample.world.allocate(500, 64);
            sample.world.compact(Long.MAX_VALUE);
            sample.world.free(small);
            sample.world.free(large);
            sample.level.tryAllocate(8, 8);
            sample.names.add("new");
            sample.memory.restore(sample.memory.snapshot(reused));
            verify();
            for (Extent extent : sample.world.walk()) {
                if (extent.kind() == Extent.Kind.BLOCK) {
                    sample.world.free(extent.handle());
                }
            }
            sample.memory.verify();
        }

        private void verify() {
            sample.memory.verify();
            for (Bag.Family family : Bag.Family.values()) {
                Bag bag;
                try {
                    bag = sample.bag(family);
                } catch (IllegalArgumentException | StaleHandleException lostRoot) {
                    continue;
                }
                bag.view().verify();
                assertThat(bag.contents().size()).isLessThanOrEqualTo(bag.view().size());
            }
        }
    }
}
