package dev.noalloc.bench.jmh;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class PollutionTest {
    /** Closing its manager throws if a block is left. */
    @Test
    void makesOnlyValidCallsAndLeavesNoMemoryBehind() {
        assertThatCode(Pollution::run).doesNotThrowAnyException();
    }
}
