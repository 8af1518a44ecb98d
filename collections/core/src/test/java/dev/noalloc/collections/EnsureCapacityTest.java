package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EnsureCapacityTest {
    private static final int STACK_BYTES = 100_000;

    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("small", STACK_BYTES).build();

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    @Test
    void askingForOneMoreEachTimeDoublesTheCapacity() {
        List<GrowableCollection> all = List.of(
                NativeIntList.allocate(memory.persistent(), 16),
                NativeIntQueue.allocate(memory.persistent(), 16),
                NativeIntLinkedList.allocate(memory.persistent(), 16),
                NativeIntIntMap.allocate(memory.persistent(), 16),
                NativeIntIntMultiMap.allocate(memory.persistent(), 16),
                NativeIntPriorityQueue.allocate(memory.persistent(), 16),
                NativeTextLongMap.allocate(memory.persistent(), 16),
                NativePool.allocate(memory.persistent(), DotView.TYPE, 16));

        for (GrowableCollection each : all) {
            assertThat(capacitiesUpTo(each, 200)).containsExactly(16, 32, 64, 128, 256);
            each.verify();
        }
    }

    @Test
    void soDoesAskingForOneMoreByteOfText() {
        NativeTextLongMap map = NativeTextLongMap.allocate(memory.persistent(), 4, 64);

        assertThat(IntStream.rangeClosed(1, 500)
                        .map(bytes -> {
                            map.ensureTextCapacity(bytes);
                            return map.textCapacity();
                        })
                        .distinct())
                .containsExactly(64, 128, 256, 512);
    }

    @Test
    void nearTheBudgetItGrowsByLessAndUsesAllThatFits() {
        NativeByteList list = NativeByteList.allocate(memory.stackHeap("small"), 16);

        assertThat(capacitiesUpTo(list, STACK_BYTES)).hasSizeLessThan(30).endsWith(STACK_BYTES);
        assertThat(memory.stackHeap("small").counters().refusals()).isZero();
        assertThatExceptionOfType(HeapExhaustedException.class).isThrownBy(() -> list.ensureCapacity(STACK_BYTES + 1));
        assertThat(memory.stackHeap("small").counters().refusals()).isOne();
    }

    @Test
    void aLargeRequestOrAFixedCapacityGetsJustWhatIsAsked() {
        NativeIntList list = NativeIntList.allocate(memory.persistent(), 16);

        list.ensureCapacity(100);
        assertThat(list.capacity()).isEqualTo(100);
        list.setGrowable(false);
        list.ensureCapacity(101);
        assertThat(list.capacity()).isEqualTo(101);
    }

    private static int[] capacitiesUpTo(GrowableCollection collection, int last) {
        return IntStream.rangeClosed(1, last)
                .map(wanted -> {
                    collection.ensureCapacity(wanted);
                    return collection.capacity();
                })
                .distinct()
                .toArray();
    }
}
