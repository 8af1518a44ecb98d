package dev.noalloc.model.snapshot;

import static dev.noalloc.model.snapshot.ContainerWorld.FRAMES;
import static dev.noalloc.model.snapshot.ContainerWorld.SAVED_FRAME;
import static dev.noalloc.model.snapshot.ContainerWorld.groupOf;
import static dev.noalloc.model.snapshot.ContainerWorld.itemsAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.model.snapshot.ContainerWorld.Containers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The files are kept for good. If this fails, the library has broken them: never write them anew. */
@ParameterizedClass(name = "version {0}, diagnostic mode: {1}")
@CsvSource({"2, false", "2, true"})
class KeptContainersTest {
    @Parameter(0)
    int version;

    @Parameter(1)
    boolean diagnostic;

    private InputStream open(String kind) throws IOException {
        return new ByteArrayInputStream(
                KeptFilesTest.bytesOf(version, (diagnostic ? "diagnostic." : "") + "containers." + kind));
    }

    @Test
    void theSnapshotRestoresWithAllThatItHeld() throws IOException {
        try (ContainerWorld world = new ContainerWorld(diagnostic);
                Snapshot saved = Snapshot.readFrom(open("snapshot"))) {
            world.memory.restore(saved);

            assertThat(world.containers(true).growable()).allMatch(each -> 2 * each.size() < each.capacity());
            assertThat(world.containers(false).growable()).allMatch(each -> 2 * each.size() > each.capacity());
            assertThat(saved.checksum())
                    .as("what release 0.2.0 gave")
                    .isEqualTo(diagnostic ? -8553770018699062818L : 452294442307252716L);
            try (Snapshot taken = world.memory.snapshot()) {
                assertThat(taken.checksum()).isEqualTo(world.memory.checksum());
            }
            assertHoldsFrame(world, SAVED_FRAME);
        }
    }

    @Test
    void theSnapshotLoadsInTheOtherModeAndTheGameGoesOn() throws IOException {
        try (ContainerWorld world = new ContainerWorld(!diagnostic);
                Snapshot saved = Snapshot.readFrom(open("snapshot"))) {
            world.memory.restore(saved);
            world.step();

            assertHoldsFrame(world, SAVED_FRAME + 1);
        }
    }

    @Test
    void theRecordingPlaysWithEveryFrameChecked() throws IOException {
        try (ContainerWorld world = new ContainerWorld(diagnostic);
                Playback playback = Playback.open(world.memory, open("recording"), input -> world.step())) {
            playback.playToEnd();

            assertThat(playback.isCutShort()).isFalse();
            assertHoldsFrame(world, FRAMES);
        }
    }

    @Test
    void aSeekReachesEachFrameAndPlaysOnFromIt() throws IOException {
        try (ContainerWorld world = new ContainerWorld(diagnostic);
                Playback playback = Playback.open(world.memory, open("recording"), input -> world.step())) {
            for (int frame = FRAMES; frame >= 0; frame--) {
                playback.seek(frame);
                playback.playToEnd();
                playback.seek(frame);
                assertHoldsFrame(world, frame);
            }
        }
    }

    @Test
    void theSameStepsAreSavedAndPlayedInThePresentVersion(@TempDir Path folder) throws IOException {
        try (ContainerWorld writer = new ContainerWorld(diagnostic);
                ContainerWorld world = new ContainerWorld(diagnostic)) {
            writer.write(folder.resolve("snapshot"), folder.resolve("recording"));

            world.memory.loadFrom(folder.resolve("snapshot"));
            assertHoldsFrame(world, SAVED_FRAME);
            try (Playback playback = Playback.open(world.memory, folder.resolve("recording"), input -> world.step())) {
                playback.playToEnd();
            }
            assertHoldsFrame(world, FRAMES);
        }
    }

    /** Empties the priority queues. */
    private static void assertHoldsFrame(ContainerWorld world, int frame) {
        world.memory.verify();
        assertThat(world.memory.frame()).isEqualTo(frame);
        List<Integer> items = itemsAt(frame);
        for (Containers held : List.of(world.containers(true), world.containers(false))) {
            held.growable().forEach(GrowableCollection::verify);
            assertThat(held.growable()).allMatch(each -> each.size() == items.size());
            assertThat(List.of(held.list.asList(), held.queue.asList(), held.linked.asList()))
                    .containsOnly(items);
            assertThat(held.bits.cardinality()).isEqualTo(items.size());
            for (int item : items) {
                assertHoldsItem(held, item);
                assertGroupIsInOrder(held, groupOf(item), items);
            }
            assertQueuesAreInOrder(held, items);
        }
    }

    private static void assertHoldsItem(Containers held, int item) {
        assertThat(held.pool.values().get(held.pool.indexOf(held.ids.get(item))))
                .isEqualTo(ContainerWorld.unitOf(item));
        assertThat(held.bits.get(held.bitOf(item))).isTrue();
        assertThat(held.names.get(ContainerWorld.nameOf(item))).isEqualTo(item);
    }

    private static void assertGroupIsInOrder(Containers held, int group, List<Integer> items) {
        List<Integer> ints = new ArrayList<>();
        List<Integer> longs = new ArrayList<>();
        held.intGroups.forEachValue(group, ints, (found, item) -> found.add(item));
        held.longGroups.forEachValue((long) group << 40, longs, (found, item) -> found.add((int) item));
        assertThat(List.of(ints, longs))
                .containsOnly(
                        items.stream().filter(item -> groupOf(item) == group).toList());
    }

    private static void assertQueuesAreInOrder(Containers held, List<Integer> items) {
        List<Integer> byPriority = new ArrayList<>(items);
        byPriority.sort(Comparator.comparingInt(ContainerWorld::groupOf));
        for (int item : byPriority) {
            assertThat(held.byDouble.firstPriority()).isEqualTo(groupOf(item) - 2.5);
            assertThat(held.byDouble.removeFirst()).isEqualTo(item);
            assertThat(held.byLong.firstPriority()).isEqualTo(groupOf(item) - 3L);
            assertThat(held.byLong.removeFirst()).isEqualTo(item);
        }
    }
}
