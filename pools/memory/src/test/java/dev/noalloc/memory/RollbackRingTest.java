package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class RollbackRingTest extends SnapshotFixture {
    private final RollbackRing ring = RollbackRing.create(memory, 4);
    private final long counter = world.allocate(8, 8);

    private void play(int frames) {
        for (int i = 0; i < frames; i++) {
            ring.save();
            world.putLong(counter, 0, memory.frame() + 1);
            memory.endFrame();
        }
    }

    @Test
    void keepsTheLastFrames() {
        play(10);
        assertThat(ring).hasToString("RollbackRing[4 of 4, frames 6 to 9]");
        assertRefused(() -> ring.rollBackTo(5)).hasMessageContainingAll("frame 5", "more capacity");
        assertRefused(() -> ring.rollBackTo(10)).isInstanceOf(IllegalArgumentException.class);
        for (long frame = 9; frame >= 6; frame--) {
            ring.rollBackTo(frame);
            assertThat(List.of(world.getLong(counter, 0), memory.frame(), ring.newestFrame()))
                    .containsOnly(frame);
        }
    }

    @Test
    void aReplayReplacesTheFramesThatItPasses() {
        play(10);
        ring.rollBackTo(7);
        world.putLong(counter, 0, 70);
        play(3);
        assertThat(ring.oldestFrame()).isEqualTo(6);
        ring.rollBackTo(7);
        assertThat(world.getLong(counter, 0)).isEqualTo(70);
    }

    @Test
    void framesMayBeSkipped() {
        play(1);
        memory.endFrame();
        play(1);
        assertThat(List.of(ring.contains(0), ring.contains(1), ring.contains(2)))
                .containsExactly(true, false, true);
        ring.clear();
        assertThat(ring.oldestFrame()).isEqualTo(-1);
    }

    @Test
    void aRefusedCallLosesNoFrame() {
        play(4);
        world.pinAddress(counter);
        assertRefused(ring::save).hasMessageContaining("pinned");
        assertRefused(() -> ring.rollBackTo(1)).hasMessageContaining("pinned");
        world.unpin(counter);
        assertThat(ring.size()).isEqualTo(4);
        ring.rollBackTo(0);
        assertThat(world.getLong(counter, 0)).isZero();
        assertRefused(() -> RollbackRing.create(memory, 0)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aStateFromOutsideEmptiesTheRing(@TempDir Path folder) throws Throwable {
        Path save = folder.resolve("save");
        Path recording = folder.resolve("recording");
        MemoryManager other = newManager();
        other.generalHeap("world").allocate(8, 8);
        while (other.frame() < 50) {
            other.endFrame();
        }
        other.saveTo(save);
        Recorder.create(other, recording, 8).close();
        try (Playback playback = Playback.open(memory, recording, input -> {})) {
            for (Executable load : List.<Executable>of(
                    () -> memory.loadFrom(save),
                    () -> memory.restore(Snapshot.readFrom(save)),
                    () -> memory.restore(other.snapshot()),
                    () -> memory.restore(memory.snapshot(), Migration.byName()),
                    () -> playback.seek(50))) {
                memory.loadFrom(save);
                play(3);

                load.execute();

                assertThat(ring.size()).isZero();
            }
        }
    }

    @Test
    void aRefusedLoadLosesNoFrame(@TempDir Path folder) throws IOException {
        MemoryManager other = build(heaps().generalHeap("extra", 1 << 20));
        other.generalHeap("extra").allocate(8, 8);
        other.saveTo(folder.resolve("save"));
        play(3);

        assertRefused(() -> memory.loadFrom(folder.resolve("save"))).isInstanceOf(SnapshotException.class);

        assertThat(ring.size()).isEqualTo(3);
    }

    @Test
    void aRestoreKeepsOnlyTheFramesThatLedToItsSnapshot() {
        play(2);
        Snapshot fork = memory.snapshot();
        play(2);
        Snapshot abandoned = memory.snapshot();

        memory.restore(fork);
        assertThat(ring).hasToString("RollbackRing[2 of 4, frames 0 to 1]");

        // Frame 2 of this future comes before the other's frame 4, but does not lead to it.
        play(1);
        memory.restore(abandoned);
        assertThat(ring).hasToString("RollbackRing[2 of 4, frames 0 to 1]");
    }

    @Test
    void aRollbackByOneRingReachesTheOthers() {
        try (RollbackRing sparse = RollbackRing.create(memory, 4)) {
            sparse.save();
            play(3);
            sparse.save();

            ring.rollBackTo(1);

            assertThat(sparse).hasToString("RollbackRing[1 of 4, frames 0 to 0]");
        }
    }
}
