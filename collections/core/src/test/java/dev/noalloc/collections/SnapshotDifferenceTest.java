package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.Difference;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What two snapshots say of collections that differ, and what a loop over one means for a restore. */
class SnapshotDifferenceTest {
    private final MemoryManager memory = MemoryManager.create();
    private final Heap heap = memory.persistent();

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    /** Runs each from the present state. */
    private Difference between(Runnable first, Runnable second) {
        try (Snapshot start = memory.snapshot()) {
            first.run();
            try (Snapshot one = memory.snapshot()) {
                memory.restore(start);
                second.run();
                try (Snapshot other = memory.snapshot()) {
                    return one.firstDifference(other).orElseThrow();
                }
            }
        }
    }

    @Test
    void anElementIsNamedByTheRootOfItsCollectionOrElseByItsHandle() {
        NativeIntArray named = NativeIntArray.allocate(heap, 4);
        NativeIntArray unnamed = NativeIntArray.allocate(heap, 4);
        memory.setRoot("scores", named.handle());

        Difference difference = between(() -> named.set(2, 1), () -> named.set(3, 2));

        assertThat(difference.description()).startsWith("scores[2]");
        assertThat(difference.offset()).isEqualTo(8);
        assertThat(between(() -> unnamed.set(1, 1), () -> {}).description())
                .startsWith("0x" + Long.toHexString(unnamed.handle()) + "[1]");
    }

    @Test
    void theOffsetIsTheLowestInAnyColumn() {
        NativeIntIntMap map = NativeIntIntMap.allocate(heap, 16);
        map.put(1, 1);

        assertThat(between(() -> map.put(2, 5), () -> map.put(3, 5)).offset()).isEqualTo(16 * 4 + 4);
        map.remove(3);
        assertThat(between(() -> map.put(2, 5), () -> map.put(3, 6)).offset()).isEqualTo(4);
    }

    @Test
    void aTypeASizeAndACapacityAreEachNamed() {
        NativeIntList list = NativeIntList.allocate(heap, 4);

        assertThat(between(() -> NativeIntArray.allocate(heap, 2), () -> NativeLongArray.allocate(heap, 1))
                        .description())
                .endsWith("is of another type in the second snapshot: NativeLongArray");
        assertThat(between(() -> list.add(0), () -> {}).description()).endsWith("differs in size: 1 against 0");
        assertThat(between(() -> list.ensureCapacity(100), () -> {}).description())
                .contains("differs in its capacity or header words: [0, 100");
    }

    @Test
    void ofTwoBlocksThatOnlyTheSecondHasTheFirstIsNamed() {
        List<Long> added = new ArrayList<>();

        Difference difference =
                between(() -> {}, () -> added.addAll(List.of(heap.allocate(500, 8), heap.allocate(8, 8))));

        assertThat(difference.handle()).isEqualTo(added.getFirst());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRestoreIsRefusedInsideALoop(boolean temporary) {
        NativeIntArray array = NativeIntArray.allocate(temporary ? memory.temp() : heap, 1);

        try (Snapshot saved = memory.snapshot()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> array.forEach(saved, (snapshot, value) -> memory.restore(snapshot)))
                    .withMessageContaining("cannot restore inside a loop");
        }
    }
}
