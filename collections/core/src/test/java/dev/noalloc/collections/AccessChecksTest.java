package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every container inherits: the checks, their messages, and the counts of views and loops. */
class AccessChecksTest {
    private final MemoryManager memory =
            MemoryManager.builder().sharedHeap("shared", 1 << 20).build();
    private final Heap heap = memory.persistent();

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    private static NativeIntList listOf(Heap heap, int size) {
        NativeIntList list = NativeIntList.allocate(heap, size);
        for (int i = 0; i < size; i++) {
            list.add(i);
        }
        return list;
    }

    /** Runs a body as the batch from 128 to 256, of three. Its failures fail the test. */
    private <C extends NativeCollection> void inMiddleBatch(C written, Consumer<C> body) {
        try (JobScheduler jobs = JobScheduler.create(memory, 0)) {
            List<Integer> starts = new ArrayList<>();
            jobs.complete(jobs.define("batches")
                    .writes(written)
                    .batchSize(128)
                    .parallelFor((ctx, from, to) -> {
                        starts.add(from);
                        if (from == 128) {
                            body.accept(ctx.write(written));
                        }
                    })
                    .schedule(384));
            assertThat(starts).contains(128);
        }
    }

    @Test
    void toStringShowsSixteenElementsOrSaysWhyItCannot() {
        NativeIntList list = listOf(heap, 16);
        String shown = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15";
        assertThat(list.toString()).endsWith(shown + "]");
        list.add(16);
        assertThat(list.toString()).endsWith(shown + ", ... 17 in all]");

        assertThat(CompletableFuture.supplyAsync(list::toString, Thread.ofPlatform()::start)
                        .join())
                .contains("belongs to thread");
        list.close();
        assertThat(list.toString()).endsWith("(stale)");
        assertThat(NativeIntList.unbound(memory).toString()).endsWith("(unbound)");
    }

    @Test
    void verifyNamesADamagedCollection() {
        NativeIntList list = listOf(heap, 2);
        list.live().length = 3;

        assertThatIllegalStateException().isThrownBy(list::verify).withMessageContaining(" is damaged: ");
    }

    @Test
    void aCapacityOutsideTheTypesRangeIsRefused() {
        NativeIntList list = listOf(heap, 0);
        list.checkCapacity(list.layout.maxCapacity());

        for (int capacity : new int[] {-1, list.layout.maxCapacity() + 1}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> list.create(heap, capacity))
                    .withMessageEndingWith("but is " + capacity);
        }
    }

    @Test
    void anotherThreadCannotBindAView() {
        long handle = listOf(heap, 1).handle();
        NativeIntList view = NativeIntList.unbound(memory);

        assertThatThrownBy(CompletableFuture.runAsync(() -> view.bind(handle), Thread.ofPlatform()::start)::join)
                .hasCauseInstanceOf(WrongThreadException.class);
        assertThat(view.isLive()).isFalse();
    }

    @Test
    void aViewIsCountedOnlyAtTheCollectionThatItShows() {
        for (Heap each : List.of(heap, memory.generalHeap("shared"))) {
            NativeIntList first = listOf(each, 1);
            NativeIntList view = NativeIntList.view(memory, first.handle());
            view.bind(first.handle());
            assertThat(first.live().views).isEqualTo(2);

            view.create(each, 1);
            assertThat(first.live().views).isOne();
            view.bind(first.handle());
            view.unbind();
            assertThat(first.live().views).isOne();
            assertThat(view.isLive()).isFalse();
        }
    }

    @Test
    void aStaleViewThatLeavesDoesNotTakeTheHeaderFromItsNextCollection() {
        NativeIntList stale = listOf(heap, 1);
        stale.close();
        NativeIntList successor = listOf(heap, 2);

        stale.create(heap, 1);

        assertThat(successor.asList()).containsExactly(0, 1);
    }

    @Test
    void onlyTheViewThatClosedACollectionMayCloseItAgain() {
        NativeIntList list = listOf(heap, 1);
        NativeIntList other = NativeIntList.view(memory, list.handle());

        list.close();
        list.close();

        assertThatThrownBy(other::close).isInstanceOf(StaleHandleException.class);
    }

    @Test
    void aLoopInASharedHeapRefusesChangesOnlyWhileItRuns() {
        NativeIntList list = listOf(memory.generalHeap("shared"), 1);

        assertThatIllegalStateException()
                .isThrownBy(() -> list.forEach(value -> list.clear()))
                .withMessageContaining("inside a loop");
        list.add(1);
        assertThat(list.asList()).containsExactly(0, 1);
    }

    @Test
    void aBatchIsToldWhetherAnIndexIsAnothersOrNobodys() {
        inMiddleBatch(listOf(heap, 384), list -> {
            for (int index : new int[] {0, 127, 256, 383}) {
                assertThatThrownBy(() -> list.set(index, 1)).hasMessageContaining("batch");
                assertThatThrownBy(() -> list.fill(index, 1, 1)).hasMessageContaining("batch");
            }
            assertThatThrownBy(() -> list.fill(0, 0, 1)).hasMessageContaining("batch");
            for (int index : new int[] {-1, 384}) {
                assertOutside(() -> list.set(index, 1));
                assertOutside(() -> list.fill(index, 1, 1));
            }
            assertOutside(() -> list.fill(130, -1, 1));
        });
    }

    private static void assertOutside(Runnable call) {
        assertThatIndexOutOfBoundsException().isThrownBy(call::run).withMessageEndingWith("whose size is 384");
    }

    @Test
    void aBatchIsTheSoleWriterOfExactlyItsOwnIndexes() {
        inMiddleBatch(NativeBitSet.allocate(heap, 384), bits -> {
            Header lease = bits.live();
            assertThat(NativeCollection.isSoleWriter(lease, 127, 64)).isFalse();
            assertThat(NativeCollection.isSoleWriter(lease, 128, 64)).isTrue();
            assertThat(NativeCollection.isSoleWriter(lease, 192, 64)).isTrue();
            assertThat(NativeCollection.isSoleWriter(lease, 193, 64)).isFalse();
        });
    }

    @Test
    void nobodyIsTheSoleWriterInASharedHeap() {
        assertThat(NativeCollection.isSoleWriter(listOf(heap, 1).live(), 0, 1)).isTrue();
        assertThat(NativeCollection.isSoleWriter(
                        listOf(memory.generalHeap("shared"), 1).live(), 0, 1))
                .isFalse();
    }
}
