package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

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
}
