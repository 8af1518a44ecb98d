package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FragmentationLimitTest {
    private final MemoryManager memory = MemoryManager.builder()
            .generalHeap("world", 64 << 20)
            .preallocate("world")
            .build();
    private final GeneralHeap world = memory.generalHeap("world");
    private final List<Long> kept = new ArrayList<>();
    private final List<Double> heard = new ArrayList<>();

    @AfterEach
    void close() {
        kept.forEach(world::free);
        memory.close();
    }

    private void keepEveryFourth(int blocks, long bytes) {
        long[] all = LongStream.generate(() -> world.allocate(bytes, 8))
                .limit(blocks)
                .toArray();
        for (int i = 0; i < blocks; i++) {
            if (i % 4 == 3) {
                kept.add(all[i]);
            } else {
                world.free(all[i]);
            }
        }
    }

    @Test
    void untouchedSpaceDoesNotHideHoles() {
        keepEveryFourth(40, 8192);

        assertThat(world.stats().fragmentation()).isLessThan(0.01);
        world.check(FragmentationLimit.of(0.75));
        assertThatIllegalStateException()
                .isThrownBy(() -> world.check(FragmentationLimit.of(0.74)))
                .withMessageContainingAll("heap \"world\"", "0.750", "0.74", "240 KiB", "untagged: without 10 blocks")
                .withMessageContaining("around block 0x" + Long.toHexString(kept.getFirst()));
    }

    @Test
    void nearlyEmptySlabsCountAsWaste() {
        keepEveryFourth(4000, 64);

        assertThat(world.stats().holes()).isZero();
        assertThatIllegalStateException().isThrownBy(() -> world.check(FragmentationLimit.of(0.5)));
    }

    @Test
    void aLittleWasteIsExcusedUnlessTheGraceIsWithdrawn() {
        keepEveryFourth(8, 16);

        world.check(FragmentationLimit.of(0));
        assertThatIllegalStateException().isThrownBy(() -> world.check(new FragmentationLimit(0.5, 0)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, 25, Double.NaN})
    void aLimitThatIsNoShareIsRefused(double maxWaste) {
        assertThatIllegalArgumentException().isThrownBy(() -> FragmentationLimit.of(maxWaste));
    }

    @Test
    void theListenerHearsOfEachFrameOverTheLimitUntilUnwatched() {
        world.watch(FragmentationLimit.of(0.1), (heap, waste) -> heard.add(-1.0));
        world.watch(FragmentationLimit.of(0.5), (heap, waste) -> heard.add(waste));
        memory.endFrame();
        keepEveryFourth(40, 8192);
        memory.endFrame();
        memory.endFrame();
        world.unwatch();
        memory.endFrame();

        assertThat(heard).containsExactly(0.75, 0.75);
    }

    @Test
    void aListenerThatCompactsBringsTheHeapBackUnderTheLimit() {
        keepEveryFourth(400, 8192);
        world.watch(FragmentationLimit.of(0.25), (heap, waste) -> heap.compact(64 << 10));

        for (int frame = 0; frame < 20; frame++) {
            memory.endFrame();
        }

        assertThat(world.stats().waste()).isLessThanOrEqualTo(0.25);
    }

    @Test
    void aListenerMayThrowOrEndAFrameItself() {
        keepEveryFourth(40, 8192);
        world.watch(FragmentationLimit.of(0.5), (heap, waste) -> {
            memory.endFrame();
            throw new IllegalStateException("too much");
        });

        assertThatIllegalStateException().isThrownBy(memory::endFrame).withMessage("too much");
        assertThatIllegalStateException().isThrownBy(memory::endFrame).withMessage("too much");
        assertThat(memory.frame()).isEqualTo(4);
    }
}
