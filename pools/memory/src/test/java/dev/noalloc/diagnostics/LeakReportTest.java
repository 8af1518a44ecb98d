package dev.noalloc.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.noalloc.memory.LeakException;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.Test;

class LeakReportTest {
    /** Each later tag leaks more bytes. */
    private static String leak(int tags, int blocksEach) {
        MemoryManager memory = MemoryManager.create();
        for (int tag = 1; tag <= tags; tag++) {
            for (int block = 0; block < blocksEach; block++) {
                memory.persistent().allocate(tag, 1, memory.tag("t" + tag));
            }
        }
        return catchThrowableOfType(LeakException.class, memory::close).getMessage();
    }

    @Test
    void theTwentyLargestGroupsComeFirstAndTheRestAreCounted() {
        assertThat(leak(22, 1))
                .containsSubsequence("\"t22\"", "\"t21\"", "\"t3\"")
                .doesNotContain("\"t2\"")
                .endsWith(": 2 smaller groups");
        assertThat(leak(20, 1)).contains("\"t1\"").doesNotContain("smaller");
    }

    @Test
    void aGroupShowsThreeBlocksAndCountsTheRest() {
        assertThat(leak(1, 3)).hasLineCount(5).doesNotContain("more");
        assertThat(leak(1, 5)).hasLineCount(6).endsWith("and 2 more");
    }
}
