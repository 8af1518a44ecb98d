package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MemoryManagerTest {
    @Test
    void findsItsHeapsByNameAndByHandle() {
        try (MemoryManager memory =
                MemoryManager.builder().stackHeap("level", 64).build()) {
            StackHeap far = memory.stackHeap("level").opposite();
            long block = far.allocate(8, 8);

            assertThat(memory.heaps())
                    .map(Heap::name)
                    .containsExactly("persistent", "temp", "tempJob", "level", "level:opposite");
            assertThat(memory.heapOf(block)).isSameAs(far);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> memory.generalHeap("wrold"))
                    .withMessageContainingAll("wrold", "persistent");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> memory.generalHeap("level"))
                    .withMessageContaining("is a StackHeap");
            assertThatIllegalArgumentException().isThrownBy(() -> memory.free(0));
            assertThatIllegalArgumentException().isThrownBy(() -> memory.free(-1));
            memory.free(block);
        }
    }

    @Test
    void theBuilderRefusesBadDeclarations() {
        MemoryManager.Builder builder = MemoryManager.builder();
        List<Runnable> declarations = List.of(
                () -> builder.generalHeap("temp", 1),
                () -> builder.generalHeap(" ", 1),
                () -> builder.generalHeap("a:opposite", 1),
                () -> builder.generalHeap("a", 0),
                () -> builder.stackHeap("a", Heap.MAX_BYTES + 1),
                () -> builder.frameHeap("a", 1, 0),
                () -> builder.frameHeap("a", 1, FrameHeap.MAX_LIFE_FRAMES + 1),
                () -> builder.frameHeap("a", Heap.MAX_BYTES, 2),
                () -> builder.spillBudget(-1),
                () -> builder.preallocate("a"));

        declarations.forEach(declare -> assertThatIllegalArgumentException().isThrownBy(declare::run));
    }

    @Test
    void closingFreesEverythingAndThenListsTheLeaksByHeapAndTag() {
        MemoryManager memory = MemoryManager.builder().stackHeap("level", 4096).build();
        long block = memory.persistent().allocate(100, 8);
        for (int i = 0; i < 5; i++) {
            memory.stackHeap("level").allocate(512, 8, memory.tag("menu"));
        }
        memory.temp().allocate(8, 8);

        assertThatExceptionOfType(LeakException.class)
                .isThrownBy(memory::close)
                .withMessageContainingAll(
                        "heap \"persistent\", untagged: 1 block, 100 B",
                        Long.toHexString(block),
                        "heap \"level\", tag \"menu\": 5 blocks, 2.5 KiB")
                .matches(e -> e.leakedBlocks() == 6 && e.leakedBytes() == 2660);
        memory.close();
        for (Runnable use : List.<Runnable>of(
                memory::persistent,
                memory::temp,
                memory::endFrame,
                memory::verify,
                memory::attach,
                memory::detach,
                memory::snapshot,
                memory::checksum,
                () -> memory.free(block),
                () -> memory.tag("menu"))) {
            assertThatIllegalStateException().isThrownBy(use::run).withMessageContaining("closed");
        }
    }

    @Test
    void anotherThreadMayUseItOnlyAfterAHandOver() {
        try (MemoryManager memory = MemoryManager.create()) {
            GeneralHeap heap = memory.persistent();
            long block = heap.allocate(8, 8);
            for (Runnable use : List.<Runnable>of(memory::attach, memory::detach, memory::endFrame, memory::close)) {
                assertThatThrownBy(CompletableFuture.runAsync(use)::join)
                        .cause()
                        .isInstanceOf(WrongThreadException.class)
                        .hasMessageContaining(Thread.currentThread().getName());
            }

            memory.detach();
            assertThatExceptionOfType(WrongThreadException.class)
                    .isThrownBy(() -> heap.free(block))
                    .withMessageContaining("attach()");
            CompletableFuture.runAsync(() -> {
                        memory.attach();
                        heap.putInt(block, 0, 7);
                        memory.detach();
                    })
                    .join();
            memory.attach();
            assertThat(heap.getInt(block, 0)).isEqualTo(7);
            heap.free(block);
        }
    }

    @Test
    void aTagOfAnotherManagerIsRefusedBeforeAnythingIsAllocated() {
        try (MemoryManager memory = MemoryManager.create();
                MemoryManager other = MemoryManager.create()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> memory.persistent().allocate(8, 8, other.tag("menu")));
        }
    }
}
