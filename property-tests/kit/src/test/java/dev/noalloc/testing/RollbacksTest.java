package dev.noalloc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeList;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RollbacksTest {
    private final MemoryManager memory = MemoryManager.create();
    private final NativeList<UnitView> units = NativeList.allocate(memory.persistent(), UnitView.TYPE, 1);

    /** State that a rollback does not undo. */
    private int calls;

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    private void frame() {
        units.values().setHp(units.add(), 10);
        memory.endFrame();
    }

    @Test
    void aDeterministicGameEndsAsIfEachFrameHadRunOnce() {
        Rollbacks.assertDeterministic(memory, 100, this::frame);

        assertThat(units.size()).isEqualTo(100);
        assertThat(memory.frame()).isEqualTo(100);
    }

    @Test
    void bothRunsOfAFrameGetItsNumber() {
        List<Integer> numbers = new ArrayList<>();
        Rollbacks.assertDeterministic(memory, 3, number -> numbers.add(number));

        assertThat(numbers).containsExactly(0, 0, 1, 1, 2, 2);
    }

    @Test
    void aDeeperCheckReplaysTheLatestFramesAfterEachOne() {
        List<Integer> numbers = new ArrayList<>();
        Rollbacks.check().depth(2).assertDeterministic(memory, 4, number -> {
            numbers.add(number);
            frame();
        });

        assertThat(numbers).containsExactly(0, 0, 1, 0, 1, 2, 1, 2, 3, 2, 3);
        assertThat(units.size()).isEqualTo(4);
        assertThat(memory.frame()).isEqualTo(4);
    }

    @Test
    void stateThatOneFrameLeavesInJavaForALaterOneNeedsADeeperCheck() {
        memory.setRoot("units", units.handle());
        frame();
        int[] order = {0};
        IntConsumer orderOrObey = number -> {
            if (number % 4 == 0) {
                order[0] = number;
            } else if (number % 4 == 2) {
                units.values().setX(0, order[0]);
            }
        };

        Rollbacks.assertDeterministic(memory, 20, orderOrObey);
        assertThatThrownBy(() -> Rollbacks.check().depth(3).assertDeterministic(memory, 20, orderOrObey))
                .hasMessageStartingWith("frame 2 differs when it runs again after a rollback from frame 4: "
                        + "units[0].x: 0 against 4");
    }

    @Test
    void theFirstFrameElementAndFieldThatDifferAreNamed() {
        memory.setRoot("units", units.handle());

        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 100, () -> {
                    frame();
                    if (memory.frame() > 7) {
                        units.values().setHp(5, 10 - calls++);
                    }
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("frame 7 differs")
                .hasMessageContaining("units[5].hp: 10 against 9");
    }

    @Test
    void aFrameThatEndsOnlyOnceIsCaught() {
        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 1, () -> {
                    if (calls++ == 0) {
                        memory.endFrame();
                    }
                }))
                .hasMessageContaining("frame count is 1 against 0");
    }

    @Test
    void aFrameThatThrowsOnlyTheSecondTimeIsNamed() {
        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 5, () -> {
                    frame();
                    units.values().setX(calls++, 0);
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("frame 0 throws")
                .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aCheckOfNoFramesIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Rollbacks.assertDeterministic(memory, 0, this::frame));
        assertThatIllegalArgumentException().isThrownBy(() -> Rollbacks.check().depth(0));
    }
}
