package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizesTest {
    @ParameterizedTest
    @CsvSource({"1023, 1023 B", "1024, 1.0 KiB", "1536, 1.5 KiB", "10240, 10 KiB", "3145728, 3.0 MiB"})
    void formatsInTheLargestUnitThatFits(long bytes, String text) {
        assertThat(Sizes.format(bytes)).isEqualTo(text);
    }

    @Test
    void aTableGrowsByAnEighthOrToWhatIsNeededUpToItsLimit() {
        assertThat(Sizes.grown(800, 801, 10_000)).isEqualTo(932);
        assertThat(Sizes.grown(800, 5000, 10_000)).isEqualTo(5000);
        assertThat(Sizes.grown(800, 801, 900)).isEqualTo(900);
    }
}
