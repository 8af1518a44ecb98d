package dev.noalloc.memory.internal.bump;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.Allocators;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Damages the tables of a frame heap and a stack, each of which has a block in row 1 and a mark in row 2. */
class BumpVerifyTest {
    private static final int RETIRED = 3;

    private final MemoryManager memory =
            MemoryManager.builder().temp(1024).stackHeap("stack", 1024).build();
    private final FrameHeap temp = memory.temp();
    private final StackHeap stack = memory.stackHeap("stack");
    private final BumpTable frameRows = Allocators.of(temp).tables[0];
    private final BumpTable stackRows = Allocators.of(stack).table;

    @BeforeEach
    void fill() {
        temp.allocate(16, 8);
        temp.openScope();
        stack.allocate(16, 8);
        stack.mark();
        memory.verify();
    }

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    private static void assertDamaged(Heap heap, String fault) {
        assertThatIllegalStateException().isThrownBy(heap::verify).withMessageContainingAll("is damaged", fault);
    }

    @Test
    void findsARetiredRowInUse() {
        frameRows.setKind(1, RETIRED);

        assertDamaged(temp, "the rows are out of order");
    }

    @Test
    void findsARowThatWasSkippedThoughNotRetired() {
        frameRows.push(4, BumpTable.FREED, 0, 0, 1, 0);

        assertDamaged(temp, "a row was skipped");
    }

    @Test
    void findsAMarkThatIsNotListed() {
        stackRows.lastMark = BumpTable.NONE;

        assertDamaged(stack, "the marks are out of order");
    }

    @Test
    void findsAListedMarkThatIsDead() {
        stackRows.last = 1;

        assertDamaged(stack, "a dead mark is listed");
    }

    @Test
    void findsATrackedRowThatIsDead() {
        frameRows.track(3);

        assertDamaged(temp, "a dead row is tracked");
    }

    @Test
    void findsAFrameThatHasLeftItsShare() {
        frameRows.top += 1024;

        assertDamaged(temp, "a frame leaves its share");
    }

    @Test
    void findsAWrongCountOfSpilledBytes() {
        temp.allocate(2000, 8);
        frameRows.setSize(3, 1990);

        assertDamaged(temp, "the count of spilled bytes is wrong");
    }

    @Test
    void findsASpillWithoutABlock() {
        long spill = temp.allocate(2000, 8);
        temp.reallocate(spill, 0);
        frameRows.setKind(3, BumpTable.FREED);

        assertDamaged(temp, "a spill outlived its block");
    }

    @Test
    void findsEndsThatCross() {
        stackRows.top = 1025;

        assertDamaged(stack, "the two ends cross");
    }

    @Test
    void findsAWrongCountOfLiveBytes() {
        stackRows.setSize(1, 8);

        assertDamaged(stack, "the count of live bytes is wrong");
    }
}
