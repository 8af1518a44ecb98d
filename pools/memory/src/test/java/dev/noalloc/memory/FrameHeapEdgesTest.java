package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A frame heap at the very end of its share, and the figures that it reports. */
class FrameHeapEdgesTest {
    private final MemoryManager memory = MemoryManager.builder()
            .temp(1024)
            .frameHeap("two", 1024, 2)
            .spillBudget(1 << 20)
            .build();
    private final FrameHeap temp = memory.temp();
    private final FrameHeap two = memory.frameHeap("two");

    @AfterEach
    void close() {
        memory.verify();
        memory.close();
    }

    @Test
    void aBlockThatFillsTheShareExactlyDoesNotSpill() {
        temp.allocate(24, 8);
        temp.allocateUninitialized(1000, 8);

        assertThat(temp.stats().spills()).isZero();
        assertThat(temp.walk()).extracting(Extent::kind).containsOnly(Extent.Kind.BLOCK);
    }

    @Test
    void theTopBlockGrowsInPlaceToTheEndOfTheShare() {
        long block = temp.allocate(24, 8);
        long address = temp.addressOf(block);

        temp.reallocate(block, 1024);

        assertThat(temp.addressOf(block)).isEqualTo(address);
        assertThat(temp.stats().spills()).isZero();
    }

    @Test
    void aLowerBlockMovesToTheTopIfItFitsExactlyAndStaysIfItDoesNotGrow() {
        long block = temp.allocate(8, 8);
        temp.allocate(8, 8);
        long address = temp.addressOf(block);

        temp.reallocate(block, 8);
        assertThat(temp.addressOf(block)).isEqualTo(address);
        temp.reallocate(block, 1008);

        assertThat(temp.addressOf(block)).isEqualTo(address + 16);
        assertThat(temp.stats().spills()).isZero();
    }

    @Test
    void aSpillCountsWhatItGrowsByAndKeepsItsBytes() {
        long before = temp.allocate(2000, 8);
        long spill = temp.allocate(2000, 8);
        temp.allocate(2000, 8);
        temp.putLong(spill, 1992, 7);
        temp.free(before);

        temp.reallocate(spill, 3000);
        temp.reallocate(spill, 2500);

        assertThat(temp.getLong(spill, 1992)).isEqualTo(7);
        assertThat(temp.stats().spilledBytes()).isEqualTo(7000);
    }

    @Test
    void thePeakOutlastsShrinkingFreeingAndClosingAScope() {
        long block = temp.allocate(104, 8);
        temp.reallocate(block, 8);
        assertThat(temp.stats().peakLiveBytes()).isEqualTo(104);

        temp.free(temp.allocate(200, 8));
        assertThat(temp.stats().peakLiveBytes()).isEqualTo(208);

        long scope = temp.openScope();
        temp.allocate(400, 8);
        temp.closeScope(scope);
        assertThat(temp.stats().peakLiveBytes()).isEqualTo(408);
    }

    @Test
    void theFootprintIsThePeakOfEachFrameOfLifePlusTheSpills() {
        two.allocate(104, 8);
        assertThat(two.stats().footprintBytes()).isEqualTo(208);

        two.allocate(4096, 8);
        assertThat(two.stats().footprintBytes()).isEqualTo(2 * 1024 + 4096);
    }

    @Test
    void theBookkeepingCountsTheRowsOfEveryFrameAndTheSpills() {
        long empty = two.stats().bookkeepingBytes();
        two.reserve(1000, 0);
        long reserved = two.stats().bookkeepingBytes();
        for (int i = 0; i < 500; i++) {
            two.allocate(2000, 8);
        }

        assertThat(empty).isPositive();
        assertThat(reserved - empty).isBetween(2 * 1000 * 32L, 2 * 1000 * 40L);
        assertThat(two.stats().bookkeepingBytes()).isGreaterThan(reserved + 400 * 32);
    }

    @Test
    void reservedRowsAreEnoughForThatManyBlocks() {
        temp.reserve(100, 0);
        temp.allocate(1, 1);
        long reserved = temp.stats().bookkeepingBytes();

        for (int i = 1; i < 100; i++) {
            temp.allocate(1, 1);
        }

        assertThat(temp.stats().bookkeepingBytes()).isEqualTo(reserved);
    }

    @Test
    void theWalkShowsWhatIsLeftOfEachShareAndOfTheSpillSpace() {
        two.allocate(24, 8);
        assertThat(two.walk())
                .extracting(Extent::kind, Extent::offset, Extent::bytes)
                .containsExactly(
                        tuple(Extent.Kind.BLOCK, 0L, 24L),
                        tuple(Extent.Kind.TAIL, 24L, 1000L),
                        tuple(Extent.Kind.TAIL, 1024L, 1024L));

        two.allocate(2000, 8);
        assertThat(two.walk().stream().mapToLong(Extent::bytes).sum())
                .isEqualTo(two.stats().reservedBytes());
    }

    @Test
    void aPinKeepsItsScopeOpen() {
        long scope = temp.openScope();
        long block = temp.allocate(8, 8);
        temp.pinAddress(block);

        assertThatIllegalStateException()
                .isThrownBy(() -> temp.closeScope(scope))
                .withMessageContaining("close the scope");

        temp.unpin(block);
        temp.closeScope(scope);
        assertThat(temp.isLive(block)).isFalse();
    }

    @Test
    void aRefusalSaysWhatIsLeftOfTheFrame() {
        temp.allocate(24, 8);

        assertThatExceptionOfType(HeapExhaustedException.class)
                .isThrownBy(() -> temp.allocate(2 << 20, 8))
                .withMessageContaining("1000 B left of 1.0 KiB");
    }

    @Test
    void theFiguresPrintWithTheSpillsIfThereAreAny() {
        temp.allocate(24, 8, memory.tag("scratch"));
        assertThat(temp.stats().toString()).contains("24 B live in 1 block").endsWith("waste 0.00");

        temp.allocate(2000, 8);
        assertThat(temp.stats().toString()).endsWith(", 1 spill");
        assertThat(temp.tagStats(memory.tag("scratch")).toString()).contains("1 block, 24 B live");
        assertThat(temp.counters().name()).isEqualTo("temp");
    }
}
