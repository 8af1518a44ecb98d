package dev.noalloc.bench.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.testing.Allocations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchTest {
    private static final int FRAMES = 150;

    @TempDir
    Path folder;

    private Match newMatch() throws IOException {
        return new Match(folder.resolve("host"), folder.resolve("guest"));
    }

    private static long checksumWithoutDelay(long frames) {
        try (MemoryManager memory = Peer.newMemory();
                Herd herd = new ToolkitHerd(memory)) {
            for (int frame = 0; frame < frames; frame++) {
                herd.update(frame);
                memory.endFrame();
            }
            return memory.checksum();
        }
    }

    @Test
    void peersThatGuessWrongStillReachTheStateOfAGameWithoutDelay() throws IOException {
        long checksum;
        try (Match match = newMatch()) {
            for (int frame = 0; frame < FRAMES; frame++) {
                match.update(frame);
            }
            checksum = match.checksum();
            assertThat(match.host.rollbacks).isPositive();
            assertThat(match.guest.rollbacks).isPositive();
            assertThat(match.host.comparedChecksums).isGreaterThan(FRAMES / Link.MAX_DELAY_FRAMES);
        }
        long confirmed = Match.playBack(folder.resolve("host"));

        assertThat(confirmed).isGreaterThanOrEqualTo(FRAMES - Link.MAX_DELAY_FRAMES);
        assertThat(checksum).isEqualTo(checksumWithoutDelay(confirmed));
        assertThat(Match.playBack(folder.resolve("guest"))).isGreaterThanOrEqualTo(FRAMES - Link.MAX_DELAY_FRAMES);
    }

    @Test
    void anInputThatIsDamagedOnTheWayShowsAsADisagreement() throws IOException {
        Link toHost = new Link(1);
        Link fromHost = new Link(2);
        Link toGuest = new Link(3);
        try (Peer host = new Peer(0, toHost, fromHost, folder.resolve("host"));
                Peer guest = new Peer(1, toGuest, toHost, folder.resolve("guest"))) {
            assertThatThrownBy(() -> {
                        for (int frame = 0; frame < FRAMES; frame++) {
                            host.runFrame(0);
                            Link.Message sent = Objects.requireNonNull(fromHost.poll(Integer.MAX_VALUE));
                            toGuest.send(frame == 3 ? Pasture.CELLS - 1 : sent.input, sent.summedFrame, sent.checksum);
                            guest.runFrame(0);
                        }
                    })
                    .hasMessageContaining("The peers disagree");
        }
    }

    @Test
    void warmFramesWithRollbacksAndAKeyframeAllocateNothing() throws IOException {
        try (Game game = Game.of(newMatch())) {
            Allocations.check().warmUpSteps(700).cleanSteps(600).assertNone(game::runFrame);
        }
    }
}
