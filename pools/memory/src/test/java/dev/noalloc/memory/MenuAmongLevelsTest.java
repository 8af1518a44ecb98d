package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.noalloc.memory.report.MemoryReport;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The worked example of docs/fragmentation.md. */
class MenuAmongLevelsTest {
    private static final long BOSS_BYTES = 8 << 20;

    private final MemoryManager memory = MemoryManager.builder()
            .generalHeap("world", 64L << 20)
            .preallocate("world")
            .generalHeap("ui", 1L << 20)
            .build();
    private final GeneralHeap world = memory.generalHeap("world");
    private final List<Long> kept = new ArrayList<>();
    private final List<Long> entries = new ArrayList<>();

    private void playLevel(GeneralHeap menuHeap) {
        kept.add(world.allocate(30L << 20, 16, memory.tag("engine")));
        long[] chunks = new long[128];
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = world.allocate(256 << 10, 16, memory.tag("level"));
            entries.add(menuHeap.allocate(200, 8, memory.tag("menu")));
            menuHeap.putInt(entries.getLast(), 0, i);
            memory.endFrame();
        }
        for (long chunk : chunks) {
            world.free(chunk);
        }
    }

    @AfterEach
    void close() {
        memory.verify();
        kept.forEach(memory::free);
        entries.forEach(memory::free);
        memory.close();
    }

    @Test
    void aLargeRequestFailsWithHalfTheHeapFreeAndTheMenuIsNamedFirst() {
        playLevel(world);

        var refusal = catchThrowableOfType(HeapExhaustedException.class, () -> world.allocate(BOSS_BYTES, 16));

        assertThat(world.stats().freeBytes()).isGreaterThan(32L << 20);
        assertThat(refusal.isFragmented()).isTrue();
        assertThat(refusal.getMessage().lines().skip(1))
                .first()
                .isEqualTo(
                        "  tag \"menu\": without 128 blocks (25 KiB, 1 to 128 frames old), a range of 34 MiB would open");
        assertThat(MemoryReport.of("game", memory).toString())
                .contains("blame in heap \"world\":\n  tag \"menu\": without 128 blocks")
                .contains("give it a general or stack heap of its own");
        assertThatIllegalStateException()
                .isThrownBy(() -> world.check(FragmentationLimit.of(0.25)))
                .withMessageContaining("tag \"menu\"");
    }

    @Test
    void itSucceedsOnceTheMenuHasItsOwnHeap() {
        playLevel(memory.generalHeap("ui"));

        kept.add(world.allocate(BOSS_BYTES, 16));

        assertThat(world.blame().culprits()).isEmpty();
        world.check(FragmentationLimit.of(0));
    }

    @Test
    void itSucceedsAfterCompaction() {
        playLevel(world);

        while (world.compact(4 << 10) > 0) {
            memory.endFrame();
        }
        kept.add(world.allocate(BOSS_BYTES, 16));

        assertThat(world.blame().culprits()).isEmpty();
        for (int i = 0; i < entries.size(); i++) {
            assertThat(world.getInt(entries.get(i), 0)).isEqualTo(i);
        }
    }
}
