package dev.noalloc.memory.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksumTest {
    private static final int START = 5;

    private final byte[] bytes = new byte[2200];
    private final MemorySegment segment = MemorySegment.ofArray(bytes);
    private final Checksum sum = new Checksum(true);

    ChecksumTest() {
        new Random(1).nextBytes(bytes);
    }

    private long sumOf(int version, int length) {
        sum.version = version;
        sum.start();
        sum.value(segment, START, length);
        return sum.finish();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyByteOfTheContentsCountsAndNoneBesideThem(int version) {
        for (int length : new int[] {0, 1, 3, 4, 7, 8, 9, 15, 16, 17, 33, 64, 255, 256, 330}) {
            long before = sumOf(version, length);
            for (int at = START - 1; at <= START + length; at++) {
                bytes[at]++;
                assertThat(sumOf(version, length) != before)
                        .as("byte %d of %d", at - START, length)
                        .isEqualTo(at >= START && at < START + length);
                bytes[at]--;
            }
        }
    }

    /** Recordings store checksums, so these values may never change. */
    @ParameterizedTest
    @CsvSource({"1, 7018316999279562421", "2, 7018316999279562421", "3, 189249108287813885"})
    void theSumsOfEachVersionStayAsRecordingsHaveThem(int version, long expected) {
        long all = 0;
        for (int length = 0; length < 2100; length += length < 330 ? 1 : 59) {
            all = 31 * all + sumOf(version, length);
        }

        assertThat(all).isEqualTo(expected);
    }
}
