package dev.noalloc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeIntFloatMap;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.testing.Structs.Leg;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RollbacksTest {
    private final MemoryManager memory = MemoryManager.builder()
            .sharedHeap("sound", 1 << 20)
            .generalHeap("sparks", 1 << 20)
            .excludeFromSnapshots("sparks")
            .build();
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
    void everyRunOfAFrameGetsItsNumber() {
        List<Integer> numbers = new ArrayList<>();
        Rollbacks.assertDeterministic(memory, 3, number -> {
            numbers.add(number);
            frame();
        });

        assertThat(numbers).containsExactly(0, 0, 1, 0, 1, 2, 0, 1, 2, 1, 2, 2);
    }

    @Test
    void aCheckOfSomeDepthReplaysTheLatestFramesAfterEachOne() {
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
    void stateThatOneFrameLeavesInJavaForALaterOneIsCaught() {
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

        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 5, orderOrObey))
                .hasMessageStartingWith("frame 2 differs when it runs again after a rollback from frame 4: "
                        + "units[0].x: 0 against 4");
    }

    @Test
    void stateThatIsReadLongBeforeItIsWrittenAgainIsCaughtAtTheEnd() {
        IntConsumer rarely = number -> {
            frame();
            if (number == 3) {
                units.values().setX(0, calls);
            } else if (number == 30) {
                calls = 1;
            }
        };

        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 40, rarely))
                .hasMessageStartingWith(
                        "frame 3 differs when it runs again after a rollback from frame 39: set depth(40)");
    }

    @Test
    void framesThatChangeNothingInSnapshotsTestNothing() {
        GeneralHeap sparks = memory.generalHeap("sparks");
        long block = sparks.allocate(4, 4);

        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 10, () -> {
                    sparks.putInt(block, 0, calls++);
                    memory.endFrame();
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("nothing was tested");
    }

    @Test
    void aSharedHeapMayChangeOnlyIfItIsIgnored() {
        GeneralHeap sound = memory.generalHeap("sound");
        long block = sound.allocate(4, 4);
        NativeIntList cues = NativeIntList.allocate(sound, 0);
        for (Runnable change : List.<Runnable>of(
                () -> sound.putInt(block, 0, ++calls), () -> cues.add(1), () -> sound.allocate(8, 8))) {
            IntConsumer playing = number -> {
                frame();
                memory.generalHeap("sparks").allocate(8, 8);
                if (number == 2) {
                    change.run();
                }
            };

            assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 4, playing))
                    .hasMessageStartingWith("frame 2 changes the shared heap \"sound\"");
            Rollbacks.check().ignoring("sound").assertDeterministic(memory, 4, playing);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rollbacks.check().ignoring("persistent").assertDeterministic(memory, 1, this::frame));
    }

    @Test
    void aNaNWithOtherBitsThanJavasIsNamed() {
        NativeList<HeroView> heroes = NativeList.allocate(memory.persistent(), HeroView.TYPE, 2);
        NativeIntFloatMap speeds = NativeIntFloatMap.allocate(memory.persistent(), 4);
        memory.setRoot("heroes", heroes.handle());
        memory.setRoot("speeds", speeds.handle());
        heroes.resize(2);
        heroes.values().setMass(0, Double.NaN);
        heroes.values().setId(0, 0xFFF8_0000_0000_0000L);
        speeds.put(1, Float.NaN);
        Rollbacks.assertDeterministic(memory, 2, this::frame);

        // The bits that 0f / 0f has on x86.
        speeds.put(7, Float.intBitsToFloat(0xFFC0_0000));
        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 2, this::frame))
                .hasMessageContaining("speeds[key 7]: NaN (0xffc00000)");
        speeds.remove(7);

        assertThatThrownBy(() -> Rollbacks.assertDeterministic(
                        memory,
                        5,
                        number -> heroes.values()
                                .setMass(1, number == 3 ? Double.longBitsToDouble(0xFFF8_0000_0000_0000L) : number)))
                .hasMessageStartingWith("after frame 3 ")
                .hasMessageContaining("heroes[1].mass: NaN (0xfff8000000000000)");
        heroes.values().setMass(1, 0);

        NativeList<LegView> legs = NativeList.allocate(memory.persistent(), LegView.TYPE, 1);
        legs.asList(Leg.class).add(new Leg(new float[] {1, Float.intBitsToFloat(0x7FC0_0001)}));
        assertThatThrownBy(() -> Rollbacks.assertDeterministic(memory, 2, this::frame))
                .hasMessageContaining("[0].times[1]: NaN (0x7fc00001)");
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
