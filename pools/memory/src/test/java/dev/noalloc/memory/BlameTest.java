package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.noalloc.memory.Blame.Advice;
import dev.noalloc.memory.Blame.AgeGroup;
import dev.noalloc.memory.Blame.Culprit;
import dev.noalloc.memory.Blame.Home;
import dev.noalloc.memory.Blame.Wall;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BlameTest {
    private static final long K = 8192;

    private final MemoryManager memory = MemoryManager.create();
    private final GeneralHeap heap = memory.persistent();

    @AfterEach
    void close() {
        heap.walk().stream().filter(extent -> extent.handle() != 0).forEach(extent -> heap.free(extent.handle()));
        memory.close();
    }

    /** Each letter is a block of 8 KiB with that tag, each {@code u} one with none, and each dot as much free. */
    private void lay(String picture) {
        List<Long> holes = new ArrayList<>();
        for (String letter : picture.chars().mapToObj(Character::toString).toList()) {
            long block = heap.allocate(K, 8);
            if (letter.equals(".")) {
                holes.add(block);
            } else if (!letter.equals("u")) {
                heap.setTag(block, memory.tag(letter));
            }
        }
        holes.forEach(heap::free);
    }

    private void freeAll(String tag) {
        for (Extent extent : heap.walk()) {
            if (extent.handle() != 0 && memory.tag(tag).equals(heap.tagOf(extent.handle()))) {
                heap.free(extent.handle());
            }
        }
    }

    private List<String> names() {
        return heap.blame().culprits().stream()
                .map(culprit -> culprit.tag() == null ? "u" : culprit.tag().name())
                .toList();
    }

    @Test
    void freeMemoryInOnePieceBlamesNobody() {
        assertThat(heap.blame().culprits()).isEmpty();
        lay("abu");

        assertThat(heap.blame().culprits()).isEmpty();
        assertThat(heap.blame().walls()).isEmpty();
        assertThat(heap.blame()).hasToString("no block keeps free memory apart");
    }

    @Test
    void theRangeThatACulpritPromisesOpensWhenItGoes() {
        lay("z..a...a.a..z");

        Culprit first = heap.blame().culprits().getFirst();
        freeAll("a");

        assertThat(first.tag()).isEqualTo(memory.tag("a"));
        assertThat(first.blocks()).isEqualTo(3);
        assertThat(first.bytes()).isEqualTo(3 * K);
        assertThat(first.gainBytes()).isEqualTo(5 * K);
        assertThat(heap.stats().holes()).isOne();
        assertThat(heap.stats().holeBytes()).isEqualTo(first.opensBytes());
    }

    @Test
    void neitherItsSizeNorTheRegionsEndCountsAgainstABlock() {
        lay("z.bbbbbbbbbbbb..a..a...u.c");

        assertThat(names()).containsExactly("a", "u", "c", "b");
    }

    @Test
    void tagsThatAlwaysLieTogetherAreBothNamedButAStrayInAMassIsNot() {
        lay("z..ab..ab..ab..mmmsmmm.z");

        assertThat(names()).startsWith("a", "b").contains("m").doesNotContain("s");
        assertThat(heap.blame().culprits().getFirst().otherBlocks()).isEqualTo(3);
    }

    @Test
    void wallsAreRankedByTheirNarrowerSide() {
        lay("z.a...b....cc..z");

        assertThat(heap.blame().walls())
                .extracting(wall -> wall.tag().name(), Wall::offset, Wall::blocks, Wall::gainBytes)
                .startsWith(tuple("b", 6 * K, 1L, 3 * K), tuple("z", 15 * K, 1L, 2 * K), tuple("c", 11 * K, 2L, 2 * K));
        assertThat(heap.addressOf(heap.blame().walls().getFirst().handle()) % (64 << 10))
                .isEqualTo(6 * K);
    }

    @Test
    void blocksThatKeepSlabsNearlyEmptyAreNamedThoughThereIsNoHole() {
        for (int i = 0; i < 4000; i++) {
            heap.allocate(32, 8, memory.tag(i % 8 == 0 ? "menu" : "level"));
        }
        freeAll("level");

        assertThat(heap.stats().holes()).isZero();
        assertThat(names()).containsExactly("menu");
        assertThat(heap.blame().culprits().getFirst().gainBytes()).isGreaterThan(3000 * 32);
    }

    @Test
    void blocksThatKeepRegionsFromBeingExchangedAreNamed() {
        for (int region = 0; region < 2; region++) {
            heap.allocate(K, 8, memory.tag("menu"));
            heap.allocate((4 << 20) - K, 8, memory.tag("level"));
        }
        freeAll("level");

        Culprit culprit = heap.blame().culprits().getFirst();
        freeAll("menu");

        assertThat(culprit.blocks()).isEqualTo(2);
        assertThat(heap.stats().largestFreeRangeBytes()).isEqualTo(culprit.opensBytes());
    }

    @Test
    void aCulpritsBlocksAreGroupedByAge() {
        for (int frame = 0; frame < 6; frame++) {
            heap.allocate(K, 8, memory.tag("gap"));
            heap.allocate(K, 8, memory.tag("a"));
            if (frame < 5) {
                memory.endFrame();
            }
        }
        freeAll("gap");

        assertThat(heap.blame().culprits().getFirst().ages())
                .containsExactly(new AgeGroup(4, 5, 2, 2 * K), new AgeGroup(1, 3, 3, 3 * K), new AgeGroup(0, 0, 1, K));
    }

    @Test
    void adviceNamesTheHeapThatSuitsEachTagsShortLives() {
        heap.allocate(64, 8, memory.tag("paths"));
        for (int frame = 0; frame < 20; frame++) {
            heap.free(heap.allocate(64, 8, memory.tag("paths")));
            heap.free(heap.allocate(64, 8, memory.tag("paths")));
            long packet = heap.allocate(64, 8, memory.tag("packets"));
            memory.endFrame();
            heap.free(packet);
        }

        assertThat(heap.blame().advice())
                .containsExactly(
                        new Advice(memory.tag("paths"), Home.TEMP, 40, 1),
                        new Advice(memory.tag("packets"), Home.TEMP_JOB, 20, 0));
        assertThat(heap.blame().toString()).contains("tag \"paths\" mixes lifetimes", "move it to tempJob()");
    }

    @Test
    void aTagIsAdvisedAHeapOfItsOwnOnlyIfThatGainsOnePercentOfTheLiveBytes() {
        heap.allocate(99 * K, 8);
        lay(".a");
        endFrames(4);

        assertThat(heap.blame().advice()).containsExactly(new Advice(memory.tag("a"), Home.OWN_HEAP, 0, 1));

        heap.allocate(2 * K, 8, memory.tag("a"));

        assertThat(heap.blame().culprits()).extracting(Culprit::gainBytes).contains(K);
        assertThat(heap.blame().advice()).isEmpty();
    }

    @Test
    void aFewFreeBytesInASmallHeapGetNoAdvice() {
        long hole = heap.allocate(512, 8);
        heap.allocate(512, 8, memory.tag("a"));
        heap.free(hole);
        endFrames(4);

        assertThat(heap.blame().culprits()).extracting(Culprit::gainBytes).containsExactly(512L);
        assertThat(heap.blame().advice()).isEmpty();
    }

    private void endFrames(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            memory.endFrame();
        }
    }

    @Test
    void aProgramWithoutFramesGetsNoAdvice() {
        heap.allocate(64, 8);
        for (int i = 0; i < 20; i++) {
            heap.free(heap.allocate(64, 8, memory.tag("paths")));
        }

        assertThat(heap.blame().advice()).isEmpty();
    }

    @Test
    void theListsStayShortHoweverManyTagsAreAtFault() {
        for (int i = 0; i < 100; i++) {
            heap.allocate(K, 8, memory.tag("gap"));
            heap.allocate(K, 8, memory.tag("tag " + i));
        }
        freeAll("gap");

        assertThat(heap.blame().culprits()).hasSize(Blame.MAX_ENTRIES);
        assertThat(heap.blame().walls()).hasSize(Blame.MAX_ENTRIES);
    }
}
