package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Which of several differences is named, and in what words. */
class DifferenceOrderTest extends SnapshotFixture {
    private final MemoryManager peer = newManager();
    private final GeneralHeap peersWorld = peer.generalHeap("world");

    private Difference difference() {
        try (Snapshot ours = memory.snapshot();
                Snapshot theirs = peer.snapshot()) {
            return ours.firstDifference(theirs).orElseThrow();
        }
    }

    @Test
    void theBlockWithTheLowestSlotIsNamedWhereverItLies() {
        long[] blocks = new long[3];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = world.allocate(i == 0 ? 16 : 4096, 8);
            peersWorld.allocate(i == 0 ? 16 : 4096, 8);
        }

        for (int i = blocks.length - 1; i >= 0; i--) {
            world.putLong(blocks[i], 8, 0xAB);
            assertThat(difference().handle()).isEqualTo(blocks[i]);
            assertThat(difference().description()).endsWith("differs at offset 8: 0xab against 0x00");
        }
    }

    @Test
    void aBlockThatIsShorterDiffersAtItsEnd() {
        world.allocate(8, 8);
        peersWorld.allocate(9, 8);

        assertThat(difference().description()).endsWith("differs at offset 8: its end against 0x00");
    }

    @Test
    void aValueOfAnotherTableIsNamed() {
        ManagedValues.create(memory, "names", TEXT).add("a");
        ManagedValues<String> paths = ManagedValues.create(peer, "paths", TEXT);
        long handle = paths.add("a");

        assertThat(difference().handle()).isEqualTo(handle);
        assertThat(difference().description())
                .contains("(value of \"names\")")
                .endsWith("another type in the second snapshot: value of \"paths\"");
    }

    @Test
    void aRootThatOnlyTheSecondHasIsNamed() {
        world.allocate(8, 8);
        peer.setRoot("player", peersWorld.allocate(8, 8));

        assertThat(difference().description()).startsWith("root \"player\" differs: 0x0 against");
    }
}
