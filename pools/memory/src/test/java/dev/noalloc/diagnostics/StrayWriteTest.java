package dev.noalloc.diagnostics;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import java.lang.foreign.MemorySegment;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Which call finds a stray write, across resizes, restores and the limits of what is watched. */
class StrayWriteTest {
    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("stack", 1 << 16).diagnostics().build();
    private final GeneralHeap world = memory.persistent();
    private final StackHeap stack = memory.stackHeap("stack");

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    /** A segment that outlives its pin, and reaches past its block as native code can. */
    @SuppressWarnings("restricted")
    private MemorySegment stray(long block) {
        MemorySegment segment = memory.heapOf(block).pin(block);
        memory.heapOf(block).unpin(block);
        return segment.reinterpret(1 << 16);
    }

    private static void write(MemorySegment segment, long offset) {
        segment.set(JAVA_BYTE, offset, (byte) 1);
    }

    private static void assertReported(ThrowingCallable call, String where) {
        assertThatIllegalStateException().isThrownBy(call).withMessageContaining(where);
    }

    @Test
    void uninitializedMemoryHasAPattern() {
        assertThat(world.getInt(world.allocateUninitialized(4, 4), 0)).isEqualTo(0xCDCDCDCD);
    }

    @Test
    void aResizeReportsAnOverrunBeforeItMovesTheGuard() {
        long block = world.allocate(100, 8);
        write(stray(block), 100);

        assertReported(() -> world.reallocate(block, 200), "past its end, at offset 100");
        assertThat(world.sizeOf(block)).isEqualTo(100);
    }

    @Test
    void verifyLooksAtBlocksThatWereNeverPinned() {
        long pinned = stack.allocate(96, 8);
        long neighbour = stack.allocate(8, 8);
        write(stray(pinned), stack.addressOf(neighbour) - stack.addressOf(pinned) + 8);

        memory.endFrame();
        assertReported(memory::verify, "past its end, at offset 8");
    }

    @Test
    void verifyLooksAtPoison() {
        long block = world.allocate(100, 8);
        MemorySegment old = stray(block);
        world.free(block);
        write(old, 0);

        assertReported(memory::verify, "after it had ended");
    }

    @Test
    void aBlockIsStillWatchedAfterItGrows() {
        long block = stack.allocate(100, 8);
        MemorySegment old = stray(block);
        stack.reallocate(block, 200);
        stack.putInt(block, 0, 7);
        stack.putInt(block, 196, 7);
        memory.verify();
        write(old, 150);

        assertReported(memory::verify, "after its unpin, at offset 150");
    }

    @Test
    void whatABlockShrankFromIsPoisonedAndCheckedBeforeItGrowsBack() {
        long block = stack.allocate(200, 8);
        MemorySegment old = stray(block);
        stack.reallocate(block, 100);
        assertThat(old.get(JAVA_BYTE, 150)).isEqualTo((byte) 0xDD);
        write(old, 150);
        stack.reallocate(block, 200);

        assertReported(memory::verify, "after it had moved or shrunk");
    }

    @Test
    void whatABlockMovedFromIsPoisoned() {
        long block = world.allocate(8192, 8);
        long neighbour = world.allocate(8192, 8);
        MemorySegment old = stray(block);
        world.reallocate(block, 20_000);
        assertThat(world.getLong(neighbour, 0)).isZero();
        write(old, 8000);

        assertReported(memory::verify, "after it had moved or shrunk");
    }

    @Test
    void anAllocationElsewhereLeavesPoisonWatched() {
        long block = world.allocate(8192, 8);
        world.allocate(8192, 8);
        MemorySegment old = stray(block);
        world.free(block);
        world.allocate(20_000, 8);
        write(old, 0);

        assertReported(memory::endFrame, "after it had ended");
    }

    @Test
    void aRestoreNeitherHidesDamageNorCountsAsAWrite() {
        long block = world.allocate(100, 8);
        try (Snapshot before = memory.snapshot()) {
            world.putInt(block, 0, 7);
            write(stray(block), 50);
            memory.restore(before);
        }

        assertReported(memory::verify, "after its unpin, at offset 50");
        memory.verify();
    }

    @Test
    void theOldestPoisonIsCheckedAsItStopsBeingWatched() {
        long[] blocks = new long[257];
        MemorySegment[] old = new MemorySegment[blocks.length];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = world.allocate(8, 8);
            old[i] = stray(blocks[i]);
        }
        world.free(blocks[0]);
        write(old[0], 0);
        for (int i = 1; i < blocks.length; i++) {
            world.free(blocks[i]);
        }

        assertReported(memory::verify, "after it had ended");
    }

    @Test
    void oneReportHasTenFaultsAtMost() {
        for (int i = 0; i < 12; i++) {
            write(stray(world.allocate(8, 8)), 8);
        }

        assertThatIllegalStateException()
                .isThrownBy(memory::verify)
                .satisfies(e -> assertThat(e.getMessage().lines())
                        .filteredOn(line -> line.contains("past its end"))
                        .hasSize(10));
    }
}
