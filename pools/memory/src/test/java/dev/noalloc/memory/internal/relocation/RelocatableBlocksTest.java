package dev.noalloc.memory.internal.relocation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.Allocators;
import dev.noalloc.memory.Extent;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.bump.StackAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uses a stack of 1 KiB as an asset manager does. */
class RelocatableBlocksTest {
    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("stack", 1024).build();
    private final StackHeap heap = memory.stackHeap("stack");
    private final StackAllocator low = Allocators.of(heap);
    private final RelocatableBlocks stack = RelocatableBlocks.of(low);
    private final int fence = stack.fence(0);

    @AfterEach
    void close() {
        while (low.holds.any()) {
            int slot = low.holds.first();
            low.unhold(slot, low.holds.isPinned(slot));
        }
        memory.closeWithoutLeakCheck();
    }

    /** Starts the run of a loader, which lasts until the group is sealed. */
    private RelocatableGroup load() {
        RelocatableGroup group = (RelocatableGroup) stack.newGroup(0, "an asset");
        stack.enter(group);
        return group;
    }

    private RelocatableGroup loaded(long bytes) {
        RelocatableGroup group = load();
        heap.allocate(bytes, 8);
        group.seal();
        return group;
    }

    private static RelocatableBlock blockOf(RelocatableGroup group) {
        return group.blocks.getFirst();
    }

    /** Leaves a hole of 200 bytes below a pinned block of 100. */
    private void makeHole() {
        RelocatableGroup freed = loaded(200);
        low.hold(blockOf(loaded(100)).slot, true);
        freed.free();
        stack.compact();
    }

    @Test
    void theLastBlockIsForgottenWhenItSlidesAndWhenItsGroupIsFreed() {
        RelocatableGroup below = loaded(200);
        RelocatableGroup group = loaded(100);
        long block = low.handleOf(blockOf(group).slot);
        long before = heap.addressOf(block);
        below.free();
        heap.putByte(block, 0, (byte) 1);

        stack.compact();
        heap.fill(block, 0, 1, (byte) 2);

        assertThat(heap.addressOf(block)).isLessThan(before);
        assertThat(heap.getByte(block, 0)).isEqualTo((byte) 2);
        group.free();
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> heap.getByte(block, 0));
    }

    @Test
    void theNewestBlockOfALoaderGivesItsRoomBackAndSurvivesARefusedGrowth() {
        load();
        heap.free(heap.allocate(500, 8));
        long block = heap.allocate(96, 8);

        assertThatExceptionOfType(HeapExhaustedException.class)
                .isThrownBy(() -> heap.reallocate(block, 1025))
                .withMessageEndingWith("raise its capacity");
        assertThat(heap.usedBytes()).isEqualTo(96);
        heap.reallocate(block, 1024);
        heap.verify();
    }

    @Test
    void aBlockThatIsNotTheNewestCannotGrow() {
        load();
        long older = heap.allocate(8, 8);
        heap.allocate(8, 8);

        assertThatIllegalStateException().isThrownBy(() -> heap.reallocate(older, 16));
    }

    @Test
    void aHoleIsFilledGivenBackAndNamedInARefusal() {
        makeHole();
        load();
        long block = heap.allocate(160, 8);
        long address = heap.addressOf(block);

        assertThatExceptionOfType(HeapExhaustedException.class)
                .isThrownBy(() -> heap.reallocate(block, 1024))
                .withMessageContaining("close a scope or raise its capacity. Another 40 B is in holes");
        heap.reallocate(block, 200);
        assertThat(heap.addressOf(block)).isEqualTo(address);
        heap.free(block);

        assertThat(stack.rooms(0).holeBytes()).isEqualTo(200);
        assertThat(heap.usedBytes()).isEqualTo(300);
    }

    @Test
    void aGroupThatAJobHoldsIsFreedOnceTheJobLetsGo() {
        RelocatableGroup group = loaded(200);
        loaded(96);
        int slot = blockOf(group).slot;
        low.hold(slot, false);

        assertThatIllegalStateException().isThrownBy(group::free);
        assertThatIllegalStateException().isThrownBy(() -> stack.checkRewind(0, fence, "close"));
        stack.settle();
        assertThat(heap.usedBytes()).isEqualTo(296);

        low.unhold(slot, false);
        stack.settle();
        assertThat(heap.usedBytes()).isEqualTo(96);
    }

    @Test
    void aLoadersPinsEndWithItsGroupAndAUsersPinIsItsOwn() {
        RelocatableGroup group = load();
        long block = heap.allocate(8, 8);
        heap.pinAddress(block);
        group.seal();
        assertThat(group.isHeldByUser()).isFalse();
        heap.pinAddress(block);
        assertThat(group.isHeldByUser()).isTrue();

        group.free();

        assertThat(low.holds.any()).isFalse();
    }

    @Test
    void aRewindEndsTheUsersBlocksUnlessOneIsPinned() {
        long block = heap.allocate(8, 8);
        heap.pinAddress(block);
        assertThatIllegalStateException().isThrownBy(() -> stack.rewind(0, fence));

        heap.unpin(block);
        stack.rewind(0, fence);

        assertThat(low.isEmpty()).isTrue();
    }

    @Test
    void eachRoomCountsAsBookkeepingAndTheRestOfTheStackAsItsTail() {
        loaded(8);
        long before = heap.stats().bookkeepingBytes();

        loaded(8);

        assertThat(low.isEmpty()).isFalse();
        assertThat(heap.stats().bookkeepingBytes()).isEqualTo(before + 200);
        assertThat(heap.walk().getLast())
                .extracting(Extent::kind, Extent::bytes)
                .containsExactly(Extent.Kind.TAIL, 1008L);
        loaded(1008);
        assertThat(heap.walk()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "8, 16, a block leaves its room",
        "0, 40, a room lies above the top",
        "0, 24, a room overlaps something else"
    })
    void verifyFindsARoomThatIsWrong(long base, long top, String fault) {
        Room room = blockOf(loaded(16)).rooms[0];
        loaded(16);
        heap.verify();

        room.base = base;
        room.top = top;

        assertThatIllegalStateException().isThrownBy(heap::verify).withMessageContaining(fault);
    }

    @Test
    void verifyFindsABlockThatIsNotInItsRoom() {
        RelocatableBlock block = blockOf(loaded(16));
        stack.rooms(0).removeRoomOf(block);

        assertThatIllegalStateException().isThrownBy(heap::verify).withMessageContaining("not in the room reserved");
    }
}
