package dev.noalloc.memory.range;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.range.RangeAllocator.Move;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RangeAllocatorTest {
    private final RangeAllocator ranges = RangeAllocator.create(10_000);

    @AfterEach
    void verify() {
        ranges.verify();
    }

    private long[] allocate(long... sizes) {
        return Arrays.stream(sizes).map(size -> ranges.allocate(size, 1)).toArray();
    }

    @Test
    void freeingMergesWithBothNeighboursAtOnce() {
        long[] r = allocate(1000, 2000, 3000, 4000);
        assertThat(Arrays.stream(r).map(ranges::offsetOf)).containsExactly(0L, 1000L, 3000L, 6000L);
        assertThat(ranges.fragmentation() + ranges.largestFreeRangeBytes()).isZero();
        ranges.free(r[0]);
        ranges.free(r[2]);
        assertThat(ranges.freeRanges()).isEqualTo(2);
        assertThat(ranges.fragmentation()).isEqualTo(0.25);
        ranges.free(r[1]);

        assertThat(ranges.freeRanges()).isOne();
        assertThat(ranges.largestFreeRangeBytes()).isEqualTo(6000);
        assertThat(ranges.liveRanges()).isOne();
        assertThat(ranges).hasToString("RangeAllocator[1 live, 5.9 KiB of 9.8 KiB free]");
    }

    @Test
    void findsAnExactFitBehindASmallerRangeOfTheSameBin() {
        long[] r = allocate(1001, 1, 1000, 7998);
        ranges.free(r[0]);
        ranges.free(r[2]);

        assertThat(ranges.largestFreeRangeBytes()).isEqualTo(1001);
        assertThat(ranges.tryAllocate(1002, 1)).isZero();
        assertThat(ranges.offsetOf(ranges.allocate(1001, 1))).isZero();
    }

    @Test
    void prefersASmallHoleToALargeOne() {
        long[] r = allocate(5000, 1, 100, 1);
        ranges.free(r[2]);
        ranges.free(r[0]);

        assertThat(ranges.offsetOf(ranges.allocate(90, 1))).isEqualTo(5001);
    }

    @Test
    void wideAlignmentPaddingStaysFreeAndNarrowPaddingDoesNot() {
        allocate(1);
        assertThat(ranges.offsetOf(ranges.allocate(64, 64))).isEqualTo(64);
        assertThat(ranges.freeRanges()).isOne();
        allocate(64);
        assertThat(ranges.offsetOf(ranges.allocate(1, 256))).isEqualTo(256);
        assertThat(ranges.offsetOf(ranges.allocate(64, 1))).isEqualTo(192);
    }

    @Test
    void anEmptyRangeHasAPlaceOfItsOwn() {
        long[] r = allocate(0, 0);

        assertThat(ranges.sizeOf(r[0])).isZero();
        assertThat(ranges.offsetOf(r[1])).isOne();
        assertThat(ranges.tryResize(r[1], 5)).isTrue();
        assertThat(ranges.sizeOf(r[1])).isEqualTo(5);
        assertThat(ranges.tryResize(r[1], 0)).isTrue();
        assertThat(ranges.sizeOf(r[1])).isZero();
    }

    @Test
    void resizesOnlyIntoTheFreeRangeAbove() {
        long[] r = allocate(100, 100, 100);
        assertThat(ranges.tryResize(r[0], 101)).isFalse();
        ranges.free(r[1]);

        assertThat(ranges.tryResize(r[0], 201)).isFalse();
        assertThat(ranges.tryResize(r[0], 200)).isTrue();
        assertThat(ranges.freeBytes()).isEqualTo(9700);
        assertThatIllegalArgumentException().isThrownBy(() -> ranges.tryResize(r[0], -1));
    }

    @Test
    void managesTheLargestSpace() {
        RangeAllocator huge = RangeAllocator.create(RangeAllocator.MAX_BYTES);
        huge.allocate(1, 1);

        assertThat(huge.tryAllocate(Long.MAX_VALUE, RangeAllocator.MAX_BYTES)).isZero();
        assertThat(huge.tryAllocate(RangeAllocator.MAX_BYTES, RangeAllocator.MAX_BYTES))
                .isZero();
        assertThat(huge.offsetOf(huge.allocate(1L << 59, 1L << 59))).isEqualTo(1L << 59);
        assertThat(RangeAllocator.create(1).tryAllocate(1, 1)).isNotZero();
        assertThat(huge.capacityBytes()).isEqualTo(1L << 60);
        huge.verify();
    }

    @Test
    void refusesBadArguments() {
        List<Runnable> calls = List.of(
                () -> RangeAllocator.create(0),
                () -> RangeAllocator.create(RangeAllocator.MAX_BYTES + 1),
                () -> ranges.allocate(-1, 1),
                () -> ranges.allocate(1, 3),
                () -> ranges.reserve(-1),
                () -> ranges.compact(-1));

        calls.forEach(call -> assertThatIllegalArgumentException().isThrownBy(call::run));
    }

    @Test
    void exhaustionSaysWhetherItIsFullOrFragmented() {
        long[] r = allocate(100, 9800, 100);
        ranges.free(r[0]);
        ranges.free(r[2]);

        assertThatIllegalStateException()
                .isThrownBy(() -> ranges.allocate(200, 1))
                .withMessageContainingAll("fragmented", "200 B free, largest range 100 B", "compact");
        assertThatIllegalStateException()
                .isThrownBy(() -> ranges.allocate(201, 1))
                .withMessageContainingAll("full", "free some");
    }

    @Test
    void aHandleThatIsNotLiveIsRefused() {
        long freed = ranges.allocate(1, 1);
        ranges.free(freed);
        long live = ranges.allocate(1, 1);

        for (long bad : new long[] {0, freed, live + 1, live + 1000, live | Long.MIN_VALUE}) {
            assertThat(ranges.isLive(bad)).isFalse();
            assertThatIllegalStateException()
                    .isThrownBy(() -> ranges.free(bad))
                    .withMessageContainingAll(Long.toHexString(bad), "not live");
        }
    }

    @Test
    void compactionListsItsMovesInOrderWithinTheLimit() {
        long[] r = allocate(10, 100, 10, 100, 10, 100);
        ranges.free(r[0]);
        ranges.free(r[2]);
        ranges.free(r[4]);

        assertThat(ranges.compact(99)).isEmpty();
        assertThat(ranges.compact(200)).containsExactly(new Move(r[1], 10, 0, 100), new Move(r[3], 120, 100, 100));
        assertThat(ranges.compact(100, "", (context, range, from, to, bytes) -> {}))
                .isEqualTo(100);
        assertThat(ranges.compact(1000)).isEmpty();
        assertThat(ranges.freeRanges()).isOne();
    }

    @Test
    void aPinnedRangeIsNeitherMovedNorResizedNorFreed() {
        long[] r = allocate(10, 100);
        ranges.free(r[0]);
        for (int i = 0; i < 255; i++) {
            ranges.pin(r[1]);
        }

        assertThatIllegalStateException().isThrownBy(() -> ranges.pin(r[1]));
        assertThatIllegalStateException().isThrownBy(() -> ranges.free(r[1]));
        assertThatIllegalStateException().isThrownBy(() -> ranges.tryResize(r[1], 1));
        for (int i = 0; i < 255; i++) {
            assertThat(ranges.compact(1000)).isEmpty();
            ranges.unpin(r[1]);
        }
        assertThatIllegalStateException().isThrownBy(() -> ranges.unpin(r[1]));
        assertThat(ranges.compact(1000)).hasSize(1);
    }

    @Test
    void aMoverThatChangesTheAllocatorIsRefusedAndItsRangeStays() {
        long[] r = allocate(10, 100, 1);
        ranges.free(r[0]);
        ranges.pin(r[2]);
        List<Runnable> changes = List.of(
                () -> ranges.allocate(1, 1),
                () -> ranges.free(r[1]),
                () -> ranges.pin(r[1]),
                () -> ranges.unpin(r[2]),
                () -> ranges.compact(1));

        for (Runnable change : changes) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> ranges.compact(1000, change, (call, range, from, to, bytes) -> call.run()))
                    .withMessageContaining("mover");
            assertThat(ranges.offsetOf(r[1])).isEqualTo(10);
        }
    }

    @Test
    void compactionStartsAtTheBottomOnceTheRangeThatMovedLastIsFreed() {
        long[] r = allocate(10, 10, 10, 10, 10);
        ranges.free(r[2]);
        assertThat(ranges.compact(10)).containsExactly(new Move(r[3], 30, 20, 10));
        ranges.free(r[3]);
        allocate(10);
        ranges.free(r[0]);

        assertThat(ranges.compact(10)).containsExactly(new Move(r[1], 10, 0, 10));
    }

    @Test
    void reservedTablesHoldThatManyRangesWithAHoleBesideEach() throws ReflectiveOperationException {
        ranges.reserve(50);
        long reserved = tlsf().bookkeepingBytes() + handles().bookkeepingBytes();
        long bottom = ranges.allocate(1, 1);
        for (int i = 0; i < 49; i++) {
            ranges.allocate(1, 128);
        }
        assertThat(ranges.tryResize(bottom, 2)).isTrue();

        assertThat(ranges.freeRanges()).isEqualTo(50);
        assertThat(tlsf().bookkeepingBytes() + handles().bookkeepingBytes()).isEqualTo(reserved);
    }

    @Test
    void verifyFindsTablesThatDisagree() throws ReflectiveOperationException {
        allocate(10, 10);
        HandleTable handles = handles();
        long first = handles.payload(0);
        handles.setPayload(0, handles.payload(1));
        assertFault("a handle has lost its range (at 0)");
        handles.setPayload(0, first);

        handles.issue(handles.nextSlot(), first);
        assertFault("live handles and the live count differ");
        handles.revoke(2);

        int unowned = tlsf().firstFree();
        tlsf().take(unowned, 1, 1, 0);
        assertFault("used ranges and the live count differ");
        tlsf().free(unowned);
    }

    private void assertFault(String fault) {
        assertThatIllegalStateException().isThrownBy(ranges::verify).withMessageContaining(fault);
    }

    private Tlsf tlsf() throws ReflectiveOperationException {
        return (Tlsf) field("ranges");
    }

    private HandleTable handles() throws ReflectiveOperationException {
        return (HandleTable) field("handles");
    }

    private Object field(String name) throws ReflectiveOperationException {
        Field field = RangeAllocator.class.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(ranges);
    }

    @Test
    void churnAndCompactionNeverMakeRangesOverlap() {
        SplittableRandom random = new SplittableRandom(1);
        long[] owners = new long[10_000];
        List<Long> live = new ArrayList<>();
        for (int step = 0; step < 5000; step++) {
            long range = ranges.tryAllocate(1 + random.nextInt(100), 1L << random.nextInt(8));
            if (range != 0) {
                live.add(range);
                stamp(owners, range, 0, range);
            }
            if (range == 0 || random.nextInt(5) < 2) {
                long victim = live.remove(random.nextInt(live.size()));
                stamp(owners, victim, victim, 0);
                ranges.free(victim);
            }
            for (Move move : ranges.compact(step % 10 == 0 ? 150 : 0)) {
                Arrays.fill(owners, (int) move.sourceOffset(), (int) (move.sourceOffset() + move.bytes()), 0);
                Arrays.fill(
                        owners, (int) move.targetOffset(), (int) (move.targetOffset() + move.bytes()), move.range());
            }
            ranges.verify();
        }
    }

    private void stamp(long[] owners, long range, long expected, long owner) {
        int from = (int) ranges.offsetOf(range);
        int to = from + (int) ranges.sizeOf(range);
        assertThat(Arrays.copyOfRange(owners, from, to)).containsOnly(expected);
        Arrays.fill(owners, from, to, owner);
    }
}
