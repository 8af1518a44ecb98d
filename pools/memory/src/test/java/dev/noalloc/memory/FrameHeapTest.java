package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Header;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameHeapTest {
    private final MemoryManager memory = MemoryManager.builder()
            .temp(1024)
            .tempJob(1024)
            .frameHeap("three", 1024, 3)
            .spillBudget(1 << 20)
            .build();
    private final FrameHeap temp = memory.temp();

    @AfterEach
    void closesWithoutALeak() {
        memory.verify();
        memory.close();
    }

    @ParameterizedTest
    @CsvSource({"temp, 1", "tempJob, 4", "three, 3"})
    void blocksSpillsAndCollectionsExpireOnTime(String name, int lifeFrames) {
        FrameHeap heap = memory.frameHeap(name);
        memory.endFrame();
        Header header = Bridge.heap(heap).create(Managers.TYPE, 8, 8);
        List<Long> blocks = List.of(heap.allocate(8, 8), heap.allocate(5000, 8), header.handle);

        for (int frame = 0; frame < lifeFrames; frame++) {
            assertThat(blocks).allMatch(heap::isLive);
            memory.endFrame();
            heap.allocate(8, 8);
        }
        assertThat(heap.lifeFrames()).isEqualTo(lifeFrames);
        assertThat(header.stamp).isEqualTo(Header.DEAD);
        for (long block : blocks) {
            assertThatExceptionOfType(StaleHandleException.class)
                    .isThrownBy(() -> heap.sizeOf(block))
                    .withMessageContainingAll('"' + name + '"', "expired");
        }
    }

    @Test
    void theNextFrameStartsAtTheSameAddress() {
        long address = temp.addressOf(temp.allocate(100, 8));
        memory.endFrame();

        assertThat(temp.addressOf(temp.allocate(7, 8))).isEqualTo(address);
        assertThat(memory.frame()).isOne();
    }

    @Test
    void spillsAreCountedAndThePeakSaysHowLargeToMakeTheHeap() {
        for (int frame = 0; frame < 3; frame++) {
            temp.allocate(1000, 8);
            temp.allocate(900 << 10, 8);
            temp.allocate(24, 8);
            memory.endFrame();
        }

        HeapStats stats = temp.stats();
        assertThat(List.of(stats.spills(), stats.spilledBytes())).containsExactly(3L, 3L * (900 << 10));
        assertThat(stats.peakLiveBytes()).isEqualTo(1024 + (900 << 10));
        assertThat(temp.usedBytes()).isZero();
        assertThat(temp.trim()).isEqualTo(1 << 20);
    }

    @Test
    void closingAScopeGivesItsScratchBackEarly() {
        long before = temp.allocate(8, 8);
        long outer = temp.openScope();
        long inner = temp.openScope();
        List<Long> scratch = List.of(temp.allocate(1000, 8), temp.allocate(1000, 8));
        temp.closeScope(outer);

        assertThat(scratch).noneMatch(temp::isLive);
        assertThat(temp.isLive(before)).isTrue();
        assertThat(temp.usedBytes()).isEqualTo(8);
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> temp.closeScope(inner));
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> temp.closeScope(outer));
    }

    @Test
    void aBlockThatGrowsInsideANewerScopeOutlivesIt() {
        long block = temp.allocate(8, 8);
        long scope = temp.openScope();
        temp.reallocate(block, 64);
        temp.putLong(block, 56, 7);
        temp.closeScope(scope);
        temp.allocate(1000, 8);

        assertThat(temp.getLong(block, 56)).isEqualTo(7);
    }

    @Test
    void growingKeepsTheExpiry() {
        FrameHeap heap = memory.frameHeap("three");
        long block = heap.allocate(8, 8);
        memory.endFrame();
        heap.reallocate(block, 500);
        memory.endFrame();
        heap.reallocate(block, 5000);
        memory.endFrame();

        assertThat(heap.isLive(block)).isFalse();
    }

    @Test
    void freeingTheNewestBlockMakesItsRoomAvailableAgain() {
        for (int i = 0; i < 100; i++) {
            temp.free(temp.allocate(1000, 8));
        }

        assertThat(temp.stats().spills()).isZero();
    }

    @Test
    void memoryZeroedAheadIsNotTakenForZeroOnceItHasBeenUsed() {
        List<Runnable> waysToGiveBack = List.of(
                () -> temp.free(dirty()),
                () -> temp.reallocate(dirty(), 0),
                () -> {
                    long scope = temp.openScope();
                    dirty();
                    temp.closeScope(scope);
                },
                () -> {
                    dirty();
                    memory.endFrame();
                });
        for (Runnable giveBack : waysToGiveBack) {
            memory.endFrame();
            temp.allocate(0, 8);
            temp.allocate(8, 8);
            giveBack.run();
            assertThat(temp.getLong(temp.allocate(32, 8), 16)).isZero();
        }
    }

    private long dirty() {
        long block = temp.allocate(64, 8);
        temp.fill(block, 0, 64, (byte) -1);
        return block;
    }

    @Test
    void aPinnedBlockThatIsDueKeepsEveryHeapInItsFrame() {
        FrameHeap heap = memory.frameHeap("three");
        long pinned = heap.allocate(8, 8);
        heap.pinAddress(pinned);
        memory.endFrame();
        memory.endFrame();
        long scratch = temp.allocate(8, 8);

        assertThatIllegalStateException().isThrownBy(memory::endFrame).withMessageContainingAll("three", "pinned");
        assertThat(temp.isLive(scratch)).isTrue();
        assertThat(memory.frame()).isEqualTo(2);
        heap.unpin(pinned);
    }
}
