package dev.noalloc.memory.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Region;
import dev.noalloc.memory.range.internal.Tlsf;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeSpaceTest {
    private static final long MIB = 1 << 20;

    private final Regions regions = new Regions("test");

    @AfterEach
    void close() {
        assertThat(regions.closeAll()).isTrue();
    }

    private RangeSpace space(long budgetMiB) {
        return new RangeSpace(regions, budgetMiB * MIB);
    }

    private static int take(RangeSpace space, long bytes) {
        int range = space.allocate(bytes, 8, 0);
        assertThat(range).isNotEqualTo(Tlsf.NONE);
        return range;
    }

    @ParameterizedTest
    @CsvSource({
        // The first region is 4 MiB, unless that leaves less than another such.
        "8, 8, 4194304",
        "7, 8, 7340032",
        // It is cut to whole blocks if they are large for the budget, or if the rest would be.
        "64, 3145728, 3145728",
        "1024, 3145728, 3145728",
        "2048, 3145728, 4194304",
        "1024, 1000000, 4194304",
        "64, 1000000, 4000000",
        "64, 5242880, 5242880"
    })
    void theFirstRegionSuitsTheRequestAndTheBudget(long budgetMiB, long request, long regionBytes) {
        take(space(budgetMiB), request);

        assertThat(regions.bytes(0)).isEqualTo(regionBytes);
    }

    @Test
    void theLastRegionTakesWhatIsLeftOfTheBudget() {
        RangeSpace space = space(11);
        take(space, 4 * MIB);

        assertThat(space.hasRoom(7 * MIB, 8)).isTrue();
        assertThat(space.hasRoom(7 * MIB + 8, 8)).isFalse();
        take(space, 8);
        assertThat(regions.bytes(1)).isEqualTo(7 * MIB);

        space.reserveAll();
        assertThat(space.regionLimit()).isEqualTo(2);
    }

    @Test
    void emptyRegionsAreExchangedForOneThatFits() {
        RangeSpace space = space(16);
        take(space, 4 * MIB);
        int second = take(space, 4 * MIB);
        space.ranges.free(second);
        List<Long> overwritten = new ArrayList<>();
        regions.overwriteListener = (position, bytes) -> overwritten.addAll(List.of(position, bytes));

        assertThat(space.hasRoom(12 * MIB, 8)).isTrue();
        assertThat(space.hasRoom(12 * MIB + 8, 8)).isFalse();
        int large = take(space, 12 * MIB);

        assertThat(space.ranges.offset(large)).isEqualTo(Regions.position(1, 0));
        assertThat(regions.segment(Regions.position(1, 0)).byteSize()).isEqualTo(12 * MIB);
        assertThat(overwritten).containsExactly(Regions.position(1, 0), 4 * MIB);
        assertThat(space.verify()).isEqualTo(2);
    }

    @Test
    void theFootprintIsHowFarBlocksHaveReachedInRegionsThatAreStillThere() {
        RangeSpace space = space(16);
        int first = take(space, 1000);
        int second = take(space, 1000);
        assertThat(space.resize(second, 3000, 1000)).isTrue();
        assertThat(space.peakFootprintBytes()).isEqualTo(4000);

        space.ranges.free(first);
        space.ranges.free(second);
        assertThat(space.trim()).isEqualTo(4 * MIB);
        take(space, 4008);

        assertThat(space.peakFootprintBytes()).isEqualTo(4008);
    }

    @Test
    void compactionWouldLeaveTheTailOfTheLastRegionInUseOrAllTheOthers() {
        RangeSpace space = space(16);
        int[] ranges = IntStream.range(0, 8).map(i -> take(space, 2 * MIB)).toArray();
        space.ranges.free(ranges[0]);
        assertThat(space.largestAfterCompaction(0)).isEqualTo(2 * MIB);
        assertThat(space.largestAfterCompaction(MIB)).isEqualTo(3 * MIB);

        IntStream.of(2, 4, 6).forEach(i -> space.ranges.free(ranges[i]));
        assertThat(space.largestAfterCompaction(0)).isEqualTo(8 * MIB);
        assertThat(space.largestAfterCompaction(4 * MIB)).isEqualTo(12 * MIB);
    }

    @Test
    void theBookkeepingCountsTheTablesAndEachOpenRegion() {
        RangeSpace space = space(16);
        long closed = regions.bookkeepingBytes();
        assertThat(closed).isEqualTo(3 * (16 + 128 * 4) + (16 + 128 * 8) + (16 + 256 * 8));

        space.ranges.free(take(space, 8));
        assertThat(regions.bookkeepingBytes()).isEqualTo(closed + 512);
        assertThat(space.bookkeepingBytes() - space.ranges.bookkeepingBytes()).isBetween(127 * 12L, 127 * 12L + 40);

        space.trim();
        assertThat(regions.bookkeepingBytes()).isEqualTo(closed);
    }

    @Test
    void aRegionWhoseMemoryWasGivenBackCanTakeItAgain() {
        assertThat(regions.segment(0).byteSize()).isZero();
        assertThat(regions.at(0)).isSameAs(Region.NONE);
        regions.open(0, 64);
        MemorySegment old = regions.segment(0);
        assertThat(regions.tryRetakeMemory(0)).isTrue();
        assertThat(regions.segment(0)).isSameAs(old);

        regions.releaseMemory(0);
        assertThat(old.scope().isAlive()).isFalse();
        assertThat(regions.tryRetakeMemory(0)).isTrue();

        assertThat(regions.segment(0).toArray(Bytes.BYTE)).hasSize(64).containsOnly(0);
    }

    @Test
    void aCopySaysWhatItWillOverwrite() {
        regions.open(0, 64);
        List<Long> overwritten = new ArrayList<>();
        regions.overwriteListener = (position, bytes) -> overwritten.addAll(List.of(position, bytes));

        regions.copy(0, 32, 16);

        assertThat(overwritten).containsExactly(32L, 16L);
    }

    @Test
    void verifyFindsRegionsThatDifferFromTheRanges() {
        RangeSpace space = space(16);
        take(space, 8);

        regions.open(1, 64);
        assertThatIllegalStateException().isThrownBy(space::verify).withMessageContaining("and its span differ");

        space.adopt(0, space.span(0));
        regions.close(1);
        assertThatIllegalStateException().isThrownBy(space::verify).withMessageContaining("reserved bytes are wrong");

        regions.open(0, 64);
        assertThatIllegalStateException().isThrownBy(space::verify).withMessageContaining("do not cover");
    }
}
