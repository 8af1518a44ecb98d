package dev.noalloc.bench.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.bench.Outcome;
import org.junit.jupiter.api.Test;

class EpsilonTest {
    /** Over one level change, with all the slack that so short a run is allowed. */
    private static Outcome run(boolean plant) {
        return Outcome.of("epsilon", "--warm-up", 2_701, "--frames", 3_000, "--slack", 24_000, "--plant=" + plant);
    }

    @Test
    void theLoopFinishesOnAFullHeap() {
        Outcome outcome = run(false);

        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.out())
                .containsPattern("(?m)^ +0 +0 +0 +0 +0 +34,240 ")
                .containsPattern("(?m)^ +3,000 +\\S+ +\\S+ +1 +[1-9]")
                .contains("One object a frame would take 48,000 B", "Passed");
    }

    @Test
    void oneObjectAFrameFailsIt() {
        Outcome outcome = run(true);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("the Java heap ran out");
        assertThat(outcome.out()).contains("resident").doesNotContain("Passed");
    }

    @Test
    void aRunThatCouldNotFailIsRefused() {
        Outcome outcome = Outcome.of("epsilon", "--frames", 1_000);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("65,536 B proves nothing", "16,000 B");
    }

    @Test
    void aWarmUpWithoutALevelChangeIsRefused() {
        assertThat(Outcome.of("epsilon", "--warm-up", 2_700).err()).contains("must be above 2700");
    }

    @Test
    void aLevelChangeBelongsToTheFrameThatFollowsIt() {
        assertThat(EpsilonLoop.levelChanges(0, 1)).isEqualTo(1);
        assertThat(EpsilonLoop.levelChanges(1, Game.FRAMES_PER_LEVEL - 1)).isZero();
        assertThat(EpsilonLoop.levelChanges(1, Game.FRAMES_PER_LEVEL)).isEqualTo(1);
    }
}
