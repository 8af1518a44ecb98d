package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntQueue;
import dev.noalloc.memory.Heap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A list or a queue has a gap in it until its {@code removeIf} returns, so no job or snapshot may get it meanwhile. */
class RemoveIfTest extends JobsFixture {
    private static final int[] VALUES = {1, 2, 3};

    private static NativeIntList listIn(Heap heap) {
        NativeIntList list = NativeIntList.allocate(heap, VALUES.length);
        list.addAll(VALUES);
        return list;
    }

    /** Accepts 1, and runs {@code action} when it comes to 3. */
    private static IntPredicate removingOneThen(Runnable action) {
        return value -> {
            if (value == 3) {
                action.run();
            }
            return value == 1;
        };
    }

    private static void assertRefusedInFilter(NativeIntList list, Runnable action) {
        assertThatIllegalStateException()
                .isThrownBy(() -> list.removeIf(removingOneThen(action)))
                .withMessageContaining("inside removeIf");
        assertThat(list.toArray()).containsExactly(2, 3);
        action.run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"world", "shared"})
    void aFilterCannotScheduleAJobOnItsOwnList(String heap) {
        try (NativeIntList list = listIn(memory.generalHeap(heap))) {
            assertRefusedInFilter(list, jobs.define("reader").reads(list).single(ctx -> {})::schedule);
            jobs.completeAll();
        }
    }

    @Test
    void aFilterCannotScheduleAJobOnItsListsHeap() {
        assertRefusedInFilter(
                listIn(temp), jobs.define("reader").readsHeap(temp).single(ctx -> {})::schedule);
    }

    @Test
    void aFilterCannotScheduleAJobOnItsOwnQueue() {
        NativeIntQueue queue = NativeIntQueue.allocate(temp, VALUES.length);
        queue.addAll(VALUES);
        Job writer = jobs.define("writer").writes(queue).single(ctx -> {});

        assertThatIllegalStateException()
                .isThrownBy(() -> queue.removeIf(removingOneThen(writer::schedule)))
                .withMessageContaining("inside removeIf");
        assertThat(queue.toArray()).containsExactly(2, 3);
    }

    @Test
    void aFilterCannotTakeASnapshotOrAChecksumOfItsList() {
        try (NativeIntList first = listIn(memory.persistent());
                NativeIntList second = listIn(memory.persistent())) {
            assertRefusedInFilter(first, memory::snapshot);
            assertRefusedInFilter(second, memory::checksum);
        }
    }

    @Test
    void aFilterMayScheduleAJobOnAnotherList() {
        NativeIntList list = listIn(temp);
        Job other = jobs.define("other").writes(listIn(temp)).single(ctx -> {});

        assertThat(list.removeIf(removingOneThen(other::schedule))).isOne();
        assertThat(list.toArray()).containsExactly(2, 3);
    }

    @Test
    void aJobCanBeScheduledBehindOneThatIsRemoving() throws InterruptedException {
        NativeIntList list = listIn(temp);
        CountDownLatch removing = new CountDownLatch(1);
        CompletableFuture<Boolean> scheduled = new CompletableFuture<>();
        jobs.define("remover")
                .writes(list)
                .single(ctx -> ctx.write(list).removeIf(removingOneThen(() -> {
                    removing.countDown();
                    scheduled.join();
                })))
                .schedule();
        removing.await();
        try {
            jobs.define("reader").reads(list).single(ctx -> {}).schedule();
        } finally {
            scheduled.complete(true);
        }
        jobs.completeAll();

        assertThat(list.toArray()).containsExactly(2, 3);
    }
}
