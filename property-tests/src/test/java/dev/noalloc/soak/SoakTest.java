package dev.noalloc.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.bench.Outcome;
import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class SoakTest {
    @Test
    void aSeedRepeatsExactlyAndDrivesEveryPart() {
        Outcome first = Outcome.of("soak", "--seed", 1, "--steps", 150);
        Outcome second = Outcome.of("soak", "--seed", 1, "--steps", 150);

        assertThat(first.status()).as(first.err()).isZero();
        assertThat(first.out())
                .startsWith("Seed 1")
                .contains("resident MiB", "Passed 150 steps of seed 1")
                .contains("general heap: compact", "shared heap:", "stack heap: rewind", "frame heap:", "pool: release")
                .contains(
                        "compact one step",
                        "compact to fit",
                        "general heap: free all",
                        "in a full heap",
                        "the counters")
                .contains("assets: close a level", "jobs: survive", "rollback: replay")
                .contains("recording: play back", "saves: migrate", "a scheduler of another size");
        assertThat(countsAndDigest(second)).isEqualTo(countsAndDigest(first));
    }

    private static String countsAndDigest(Outcome outcome) {
        return outcome.out().substring(outcome.out().indexOf("done"));
    }

    @Test
    void aFlippedBitIsCaughtWithTheStepAndHowToRepeatIt() {
        long[] step = {0};
        assertThatThrownBy(() -> runWith(soak -> {
                    Heap heap = soak.world.memory.generalHeap("unsaved");
                    if (step[0] == 0 && soak.steps() >= 31 && damageBlocks(heap)) {
                        step[0] = soak.steps() + 1;
                    }
                }))
                .isInstanceOf(CommandException.class)
                .hasMessageContainingAll("unsaved", "byte 0 of block")
                .hasMessageContaining("Step " + step[0] + " failed in")
                .hasMessageContaining("bench/run soak --seed 1 --steps " + step[0]);
    }

    /** Returns whether there was a block to damage. */
    private static boolean damageBlocks(Heap heap) {
        boolean damaged = false;
        for (Extent extent : heap.walk()) {
            if (extent.kind() == Extent.Kind.BLOCK) {
                try {
                    heap.putByte(extent.handle(), 0, (byte) (heap.getByte(extent.handle(), 0) ^ 1));
                    damaged = true;
                } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    // A collection or an empty block, which raw access cannot damage.
                }
            }
        }
        return damaged;
    }

    @Test
    void aLeakIsCaught() {
        assertThatThrownBy(() ->
                        runWith(soak -> soak.world.memory.generalHeap("shared").allocate(8, 8)))
                .hasMessageContainingAll("shared", "the number of live blocks");
    }

    @Test
    void aChangeThatAReplayDoesNotRepeatIsCaught() {
        assertThatThrownBy(() -> runWith(soak -> {
                    Heap heap = soak.world.memory.persistent();
                    heap.free(heap.allocate(8, 8));
                }))
                .hasMessageContainingAll("replay", "checksum");
    }

    @Test
    void aRunThatFailsClosesItsManager() {
        MemoryManager[] memory = new MemoryManager[1];
        assertThatThrownBy(() -> runWith(soak -> {
                    memory[0] = soak.world.memory;
                    if (soak.steps() == 40) {
                        throw new AssertionError("on purpose");
                    }
                }))
                .hasMessageContaining("on purpose");
        assertThatThrownBy(memory[0]::frame).hasMessageContaining("is closed");
    }

    private static void runWith(Consumer<Soak> fault) {
        var command = new SoakCommand();
        command.beforeStep = fault;
        var nowhere = new PrintWriter(Writer.nullWriter());
        new CommandLine(command).setOut(nowhere).setErr(nowhere).parseArgs("--seed", "1", "--steps", "150");
        command.run();
    }

    @Test
    void everyContainerClassTakesPart() throws IOException, URISyntaxException {
        Path root = Path.of(NativeCollection.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (FileSystem jar = Files.isDirectory(root) ? null : FileSystems.newFileSystem(root);
                var files = Files.list((jar == null ? root : jar.getPath("/")).resolve("dev/noalloc/collections"))) {
            assertThat(Species.ALL.stream().map(species -> species + ".class"))
                    .containsExactlyInAnyOrderElementsOf(
                            files.map(file -> file.getFileName().toString())
                                    .filter(name -> name.matches("Native\\w*(Array|List|Queue|Map|Set|Pool)\\.class"))
                                    .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--minutes=0", "--minutes=NaN", "--steps=0", "--minutes=1 --steps=1"})
    void aBadLengthIsRefused(String arguments) {
        Outcome outcome = Outcome.of((Object[]) ("soak " + arguments).split(" ", -1));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
    }
}
