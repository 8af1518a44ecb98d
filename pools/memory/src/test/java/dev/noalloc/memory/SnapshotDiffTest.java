package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SnapshotDiffTest extends SnapshotFixture {
    private Difference after(Runnable change) {
        Snapshot before = memory.snapshot();
        change.run();
        return before.firstDifference(memory.snapshot()).orElseThrow();
    }

    @Test
    void framesTagsAndManagersMakeNoDifference() {
        MemoryManager other = newManager();
        churn(memory, 1);
        churn(other, 1);
        other.endFrame();
        world.allocate(8, 8, memory.tag("ai"));
        other.generalHeap("world").allocate(8, 8);
        assertThat(memory.snapshot().firstDifference(other.snapshot())).isEmpty();
    }

    @Test
    void namesTheFirstBlockAndOffset() {
        world.allocate(500, 8);
        long second = world.allocate(20, 8);
        long third = world.allocate(500, 8);
        Difference difference = after(() -> {
            world.putByte(third, 0, (byte) 1);
            world.putShort(second, 13, (short) 0x12FF);
        });
        assertThat(difference)
                .isEqualTo(new Difference(
                        "world",
                        second,
                        13,
                        "block 0x%x (raw block) of heap \"world\" differs at offset 13: 0x00 against 0xff"
                                .formatted(second)));
        assertThat(after(() -> world.reallocate(third, 600)).toString()).endsWith("offset 500: its end against 0x00");
    }

    @Test
    void namesABlockThatOnlyOneHas() {
        long block = level.opposite().allocate(8, 8);
        Difference difference = after(() -> level.opposite().free(block));
        assertThat(difference.heapName()).isEqualTo(level.opposite().name());
        assertThat(difference.handle()).isEqualTo(block);
        assertThat(difference.description()).endsWith("is only in the first snapshot");
    }

    @Test
    void seesTheAllocatorValuesAndRoots() {
        ManagedValues<String> names = ManagedValues.create(memory, "names", TEXT);
        long name = names.add("Ada");
        assertThat(after(() -> world.free(world.allocate(8, 8))).toString()).contains("\"world\"", "free lists");
        assertThat(after(() -> names.set(name, "Adi")))
                .extracting(Difference::heapName, Difference::handle, Difference::offset)
                .containsExactly("managed values", name, 4L);
        assertThat(after(() -> memory.setRoot("hero", name)).toString()).startsWith("root \"hero\" differs");
    }

    @Test
    void refusesDifferentHeaps() {
        Snapshot other = build(MemoryManager.builder()).snapshot();
        assertRefused(() -> memory.snapshot().firstDifference(other)).hasMessageContaining("different configurations");
    }
}
