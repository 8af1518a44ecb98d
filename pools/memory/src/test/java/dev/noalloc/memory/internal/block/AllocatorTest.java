package dev.noalloc.memory.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.Allocators;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.bump.StackAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every kind of heap does for collections, holds and tags. */
class AllocatorTest {
    private static final CollectionType LIST = new CollectionType("List", 1);

    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("stack", 1 << 20).build();
    private final StackHeap heap = memory.stackHeap("stack");
    private final StackAllocator allocator = Allocators.of(heap);
    private final HeapAccess port = allocator.port;
    private final long block = heap.allocate(16, 8);
    private final Header list = port.create(LIST, 16, 8);
    private final int listSlot = Handles.slot(list.handle);

    private record Claim(int denied) implements AccessGuard.Claim {
        @Override
        public IllegalStateException refusal(String subject, boolean write) {
            return new IllegalStateException("a job has " + subject);
        }
    }

    @AfterEach
    void close() {
        allocator.owner.setClaim(null);
        memory.closeWithoutLeakCheck();
    }

    private List<Runnable> changes() {
        return List.of(
                () -> port.create(LIST, 8, 8),
                () -> port.resize(list, 32),
                () -> port.free(list),
                () -> port.pin(list),
                () -> port.pinAddress(list),
                () -> allocator.checkNoJob("go on"));
    }

    @Test
    void anotherThreadCanChangeNothing() {
        List<Runnable> calls = new ArrayList<>(changes());
        calls.addAll(List.of(
                () -> port.hold(list), () -> port.release(list), () -> port.unpin(list), port::excludeFromSnapshots));

        for (Runnable call : calls) {
            assertThatThrownBy(() -> CompletableFuture.runAsync(
                                    call, task -> Thread.ofPlatform().start(task))
                            .join())
                    .hasCauseInstanceOf(WrongThreadException.class);
        }
    }

    @Test
    void aJobThatReadsTheHeapRefusesChangesAndOneThatWritesItRefusesReading() {
        allocator.owner.setClaim(new Claim(Gate.WRITES));
        for (Runnable change : changes()) {
            assertThatIllegalStateException().isThrownBy(change::run).withMessageContaining("a job has");
        }
        allocator.checkReadable("save", true);

        allocator.owner.setClaim(new Claim(Gate.READS | Gate.WRITES));
        assertThatIllegalStateException().isThrownBy(() -> allocator.checkReadable("save", true));
    }

    @Test
    void aCollectionIsPinnedWhereItLiesUntilTheLastUnpin() {
        assertThat(port.pinAddress(list)).isEqualTo(heap.addressOf(list.handle));
        assertThat(port.pin(list).byteSize()).isEqualTo(16);
        assertThat(allocator.holds.pins(listSlot)).isEqualTo(2);
        assertThat(allocator.holds.isHeldByJob(listSlot)).isFalse();
        assertThatIllegalStateException()
                .isThrownBy(() -> allocator.checkReadable("save", true))
                .withMessageContaining("(List, 16 B)");

        port.unpin(list);
        port.unpin(list);

        assertThat(allocator.holds.any()).isFalse();
    }

    @Test
    void aJobsHoldIsNoPin() {
        port.hold(list);
        assertThat(allocator.holds.isHeldByJob(listSlot)).isTrue();
        assertThat(allocator.holds.anyPin()).isFalse();

        port.release(list);
        assertThat(allocator.holds.anyJob()).isFalse();
    }

    @Test
    void aHandleIsLiveOnlyAsWhatItNames() {
        assertThat(Handles.slot(list.handle)).isEqualTo(listSlot).isPositive();
        assertThat(heap.isLive(list.handle & ~Handles.COLLECTION)).isFalse();
        assertThat(heap.isLive(block)).isTrue();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> port.header(block))
                .withMessageContaining("raw block");
        assertThatIllegalArgumentException().isThrownBy(() -> port.create(LIST, 8, 3));
        assertThatIllegalArgumentException().isThrownBy(() -> heap.allocate(-1, 8, memory.tag("a")));
    }

    @Test
    void aStaleViewLearnsWhyItsCollectionIsGone() {
        long handle = list.handle;
        assertThat(port.stale(handle, LIST)).hasMessageContaining("a restore abandoned");
        port.free(list);
        assertThat(port.stale(handle, LIST)).hasMessageContaining("was freed");
        memory.closeWithoutLeakCheck();
        assertThat(port.stale(handle, LIST)).hasMessageContaining("ended with its manager");
    }

    @Test
    void reservingCoversHeadersHoldsAndTagsAndTheBookkeepingCountsEach() {
        long before = heap.stats().bookkeepingBytes();
        long headers = allocator.collections.bookkeepingBytes();

        heap.reserve(1000, 10);

        assertThat(allocator.collections.bookkeepingBytes()).isGreaterThan(headers + 9 * 150);
        assertThat(allocator.holds.bookkeepingBytes()).isGreaterThan(8 * 1000);
        assertThat(allocator.tags.bookkeepingBytes()).isGreaterThan(8 * 1000 + 16);
        // Two tables of rows, each with a slot for its hold, its tag, its header and its row.
        assertThat(heap.stats().bookkeepingBytes() - before).isBetween(2000 * 55L, 2000 * 57L);
    }

    @Test
    void aHeapWithoutTagsPinsOrCollectionsReservesNoRoomForThem() {
        Allocator plain = Allocators.of(memory.persistent());
        long before = plain.collections.bookkeepingBytes() + plain.holds.bookkeepingBytes();

        memory.persistent().reserve(1000, 0);

        assertThat(plain.collections.bookkeepingBytes() + plain.holds.bookkeepingBytes())
                .isEqualTo(before);
    }

    private void assertDamaged(String fault) {
        assertThatIllegalStateException().isThrownBy(heap::verify).withMessageContaining(fault);
    }

    @Test
    void verifyFindsAHeaderThatDiffersFromItsBlock() {
        list.offset += 8;
        assertDamaged("a collection and its block differ");

        list.offset -= 8;
        list.handle += 1L << 28;
        assertDamaged("a collection and its block differ");
    }

    @Test
    void verifyFindsTagsThatDifferFromTheBlocks() {
        heap.setTag(block, memory.tag("a"));
        allocator.tags.resized(Handles.slot(block), 1);
        assertDamaged("a tag's total is wrong");

        allocator.tags.set(20, memory.tag("a"), 8, 0);
        assertDamaged("a tag outlived its block");
    }

    @Test
    void verifyFindsAHoldOnADeadBlock() {
        allocator.holds.add(0, true);
        assertDamaged("a dead block is held");

        allocator.holds.remove(0, true);
    }

    @Test
    void verifyFindsABlockThatIsMisplaced() {
        port.free(list);
        long top = heap.allocate(8, 8);
        int row = allocator.row(Handles.slot(top));

        allocator.tables[0].setPosition(row, 1 << 20);
        assertDamaged("a block leaves its region");

        allocator.tables[0].setPosition(row, 16);
        heap.reallocate(top, 0);
        allocator.tables[0].setPosition(row, 17);
        assertDamaged("a block is not aligned");
    }
}
