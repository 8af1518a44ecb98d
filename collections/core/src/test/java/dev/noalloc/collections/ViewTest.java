package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.Header;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every view does, shown on lists, arrays and queues. */
class ViewTest {
    private final MemoryManager memory = MemoryManager.builder()
            .generalHeap("world", 1 << 20)
            .stackHeap("stack", 1 << 16)
            .build();
    private final GeneralHeap world = memory.generalHeap("world");
    private final NativeIntList list = NativeIntList.allocate(memory.temp(), 2);

    @AfterEach
    void close() {
        memory.close();
    }

    private static void assertStale(ThrowingCallable call, String why) {
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(call).withMessageContaining(why);
    }

    @Test
    void viewsAndHandlesFollowGrowthAndCompaction() {
        NativeIntArray hole = NativeIntArray.allocate(world, 10_000);
        list.create(world, 1);
        long handle = list.handle();
        NativeIntList.ReadOnly other = NativeIntList.view(memory, handle).readOnly();
        list.addAll(new int[] {1, 2, 3});
        hole.close();
        assertThat(world.compact(Long.MAX_VALUE)).isPositive();
        assertThat(other.toArray()).containsExactly(1, 2, 3);
        assertThat(list.handle()).isEqualTo(handle);
        list.close();
    }

    @Test
    void everyViewIsStaleOnceOneClosesEvenWhenTheHeaderIsReused() {
        list.create(world, 1);
        NativeIntList other = NativeIntList.view(memory, list.handle());
        list.close();
        try (NativeIntList next = NativeIntList.allocate(world, 1)) {
            next.add(1);
            assertStale(() -> other.get(0), "was freed");
            assertStale(other::close, "NativeIntList");
            list.close();
            assertThat(next.isLive()).isTrue();
            assertThat(other.isLive()).isFalse();
            assertThat(other).hasToString("NativeIntList(stale)");
        }
    }

    @Test
    void aSecondCloseIsForgivenOnlyForTheCollectionThatTheViewClosed() {
        list.create(world, 1);
        Snapshot snapshot = memory.snapshot();
        list.close();
        list.close();

        memory.restore(snapshot);
        list.close();
        assertThat(list.isLive()).isFalse();

        list.create(world, 1);
        memory.free(list.handle());
        assertStale(list::close, "was freed");
    }

    @Test
    void aLoopNeverGoesOnInACollectionThatTookThePlaceOfItsOwn() {
        NativeIntArray array = NativeIntArray.allocate(world, 3);
        assertThatIllegalStateException()
                .isThrownBy(() -> array.forEach(value -> {
                    memory.free(array.handle());
                    array.create(world, 3);
                }))
                .withMessageContaining("inside a loop");
        array.close();
    }

    @Test
    void aRestoreInsideALoopIsRefused() {
        list.create(world, 4);
        list.addAll(new int[] {1, 2});
        Snapshot snapshot = memory.snapshot();
        list.add(3);
        assertThatIllegalStateException()
                .isThrownBy(() -> list.removeIf(value -> {
                    if (value == 3) {
                        memory.restore(snapshot);
                    }
                    return value == 1;
                }))
                .withMessageContaining("cannot restore inside a loop");
        assertThat(list.toArray()).containsExactly(2, 3);
        memory.restore(snapshot);
        assertThat(list.toArray()).containsExactly(1, 2);
        list.close();
    }

    @Test
    void anExpiredCollectionAndAClosedManagerEachSaySo() {
        memory.endFrame();
        assertStale(list::size, "expired");
        list.create(memory.temp(), 1);
        memory.close();
        assertStale(list::size, "ended with its manager");
    }

    @Test
    void aRefusedBindOrCreateKeepsTheView() {
        list.add(5);
        long floats = NativeFloatList.allocate(memory.temp(), 1).handle();
        long block = memory.temp().allocate(8, 8);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> list.bind(floats))
                .withMessageContainingAll("NativeFloatList", "not a NativeIntList");
        assertThatIllegalArgumentException().isThrownBy(() -> list.bind(block)).withMessageContaining("raw block");
        assertThatIllegalArgumentException().isThrownBy(() -> list.bind(0)).withMessageContaining("null");
        assertThatIllegalArgumentException().isThrownBy(() -> list.create(world, -1));
        try (MemoryManager other = MemoryManager.create()) {
            assertThatIllegalArgumentException().isThrownBy(() -> list.create(other.temp(), 1));
        }
        assertThat(list).hasToString("NativeIntList[5]");
        assertThatIllegalStateException()
                .isThrownBy(NativeIntList.unbound(memory)::size)
                .withMessageContaining("unbound");
    }

    @Test
    void anotherThreadIsRefused() {
        assertThat(CompletableFuture.runAsync(() -> list.add(1), task -> new Thread(task).start())
                        .handle((nothing, thrown) -> thrown)
                        .join())
                .hasCauseInstanceOf(WrongThreadException.class);
        assertThat(list.isEmpty()).isTrue();
    }

    @Test
    void aRestoreRevivesViewsOfThePastButNotOfTheAbandonedFuture() {
        list.create(world, 1);
        list.add(7);
        Snapshot snapshot = memory.snapshot();
        NativeIntList future = NativeIntList.allocate(world, 1);
        long reissued = future.handle();
        list.close();
        future.close();
        memory.restore(snapshot);

        assertThat(list.get(0)).isEqualTo(7);
        assertThat(NativeIntList.allocate(world, 1).handle()).isEqualTo(reissued);
        assertStale(future::size, "abandoned");
        future.bind(reissued);
        future.close();
        list.close();
    }

    @Test
    void aViewIsRevivedHoweverItsSlotAndItsHeaderWereUsedMeanwhile() {
        list.create(world, 1);
        list.add(7);
        Snapshot past = memory.snapshot();
        NativeIntList second = NativeIntList.view(memory, list.handle());
        list.close();
        list.create(memory.temp(), 1);
        NativeLongList otherType = NativeLongList.allocate(world, 1);
        NativeIntList otherSlot = NativeIntList.allocate(world, 1);
        otherType.add(8);
        otherSlot.add(9);
        Snapshot future = memory.snapshot();

        for (int round = 0; round < 3; round++) {
            memory.restore(past);
            assertThat(second.get(0)).isEqualTo(7);
            assertThat(otherType.isLive() || otherSlot.isLive()).isFalse();
            memory.restore(future);
            assertThat(otherType.get(0)).isEqualTo(8);
            assertThat(otherSlot.get(0)).isEqualTo(9);
            assertThat(second.isLive()).isFalse();
        }
        otherType.close();
        otherSlot.close();
    }

    @Test
    void refusedGrowthLeavesTheContents() {
        list.create(world, 1);
        list.add(1);
        assertThatExceptionOfType(HeapExhaustedException.class)
                .isThrownBy(() -> list.resize(1 << 20))
                .withMessageContaining("4.0 MiB");
        assertThatExceptionOfType(CollectionFullException.class)
                .isThrownBy(() -> list.makeRoom(list.live(), Integer.MAX_VALUE));

        assertThat(list.pin().byteSize()).isEqualTo(4);
        assertThatIllegalStateException().isThrownBy(() -> list.add(2)).withMessageContaining("pinned");
        assertThatIllegalStateException().isThrownBy(list::close).withMessageContaining("pinned");
        list.unpin();

        NativeIntList.view(memory, list.handle()).setGrowable(false);
        assertThatExceptionOfType(CollectionFullException.class)
                .isThrownBy(() -> list.insert(0, 2))
                .withMessageContaining("ensureCapacity");
        list.ensureCapacity(2);
        list.add(2);
        assertThat(list.toArray()).containsExactly(1, 2);
        list.close();
    }

    @Test
    void loopsNestAndRefuseChangesOfStructure() {
        list.addAll(new int[] {1, 2, 3});
        NativeIntList other = NativeIntList.view(memory, list.handle());
        int[] pairs = {0};
        list.forEach(a -> list.forEach(b -> pairs[0]++));
        assertThat(pairs[0]).isEqualTo(9);
        for (Runnable change :
                List.<Runnable>of(() -> other.add(1), other::clear, other::sort, other::trim, other::close)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> list.forEach(value -> change.run()))
                    .withMessageContaining("inside a loop");
        }
        list.add(4);
        assertStale(() -> list.forEach(value -> memory.endFrame()), "expired");
        list.create(memory.temp(), 1);
        list.add(1);
    }

    @Test
    void toStringShowsTheStartOfALongCollection() {
        list.resize(1000);
        assertThat(list.toString()).startsWith("NativeIntList[0, 0, ").endsWith(", ... 1000 in all]");
    }

    @Test
    void verifyCatchesEachKindOfDamage() {
        List<Consumer<Header>> damages =
                List.of(h -> h.length = 5, h -> h.length = -1, h -> h.capacity = 3, h -> h.word0 = 4, h -> h.word3 = 2);
        for (Consumer<Header> damage : damages) {
            for (NativeCollection victim : List.of(
                    NativeIntArray.allocate(memory.temp(), 4),
                    NativeIntList.allocate(memory.temp(), 4),
                    NativeIntQueue.allocate(memory.temp(), 4))) {
                victim.verify();
                damage.accept(victim.live());
                assertThatIllegalStateException().isThrownBy(victim::verify).withMessageContaining("damaged");
            }
        }
    }
}
