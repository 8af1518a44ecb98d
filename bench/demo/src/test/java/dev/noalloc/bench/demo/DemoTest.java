package dev.noalloc.bench.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.bench.Outcome;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void bothLoopsComputeTheSameAndOnlyThePlainOneMakesGarbage() {
        try (MemoryManager memory = Game.newMemory();
                Game toolkitGame = Game.onToolkit(memory);
                Game plainGame = Game.inPlainJava()) {
            Run toolkit = Run.of(toolkitGame, Game.FRAMES_PER_LEVEL - 250, 500);
            Run plain = Run.of(plainGame, Game.FRAMES_PER_LEVEL - 250, 500);

            assertThat(toolkit.checksums()).isEqualTo(plain.checksums()).doesNotContain(0L);
            // Not zero: this early the heap's tables may still grow, and the JIT compiler is at work.
            assertThat(toolkit.bytesPerFrame()).isLessThan(plain.bytesPerFrame() / 100);
            assertThat(toolkit.allocatingFrames()).isLessThan(250);
            assertThat(plain.allocatingFrames()).isEqualTo(500);
            assertThat(toolkit.frameNanos().getTotalCount()).isEqualTo(500);
        }
    }

    @Test
    void loopsThatDisagreeFailTheDemo() {
        try (Game game = Game.inPlainJava()) {
            Run earlier = Run.of(game, 0, 10);
            Run later = Run.of(game, 0, 1);

            assertThatThrownBy(() -> DemoCommand.requireSameResult(earlier, later))
                    .hasMessageContaining("disagree");
        }
    }

    @Test
    void printsBothLoopsTheHeapsAndTheMatch() {
        Outcome outcome = Outcome.of("demo", "--frames", 20, "--warm-up", 0);

        assertThat(outcome.status()).isZero();
        assertThat(outcome.out())
                .containsSubsequence(
                        "noalloc",
                        "plain Java",
                        "bytes allocated",
                        "collections",
                        "median",
                        "99.9th",
                        "worst",
                        "network",
                        "two peers",
                        "bytes allocated",
                        "rolled back",
                        "played back");
    }

    @Test
    void noFramesIsRefused() {
        Outcome outcome = Outcome.of("demo", "--frames", 0);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("--frames is 0");
    }
}
