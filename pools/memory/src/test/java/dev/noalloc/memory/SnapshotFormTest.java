package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.snapshot.Audit;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Which heaps a snapshot copies as tables, and what it says of itself. */
class SnapshotFormTest extends SnapshotFixture {
    private long[] allocate(int blocks, long bytes) {
        return LongStream.range(0, blocks).map(i -> world.allocate(bytes, 8)).toArray();
    }

    private boolean isSavedAsTables() {
        try (Snapshot snapshot = memory.snapshot();
                SnapshotImage image = snapshot.retain()) {
            return image.catalog().hasTables();
        }
    }

    @Test
    void aFewBlocksAreSavedAsWordsAndManyAsTables() {
        allocate(8, 4096);
        assertThat(isSavedAsTables()).isFalse();

        allocate(24, 4096);
        assertThat(isSavedAsTables()).isTrue();
    }

    @Test
    void aHeapWithLargeHolesIsSavedAsWords() {
        long[] blocks = allocate(100, 4096);
        for (int i = 0; i < 4; i++) {
            world.free(blocks[2 * i]);
        }
        assertThat(isSavedAsTables()).isTrue();

        for (int i = 4; i < 12; i++) {
            world.free(blocks[2 * i]);
        }
        assertThat(isSavedAsTables()).isFalse();
    }

    @Test
    void aHeapWhoseCopyWouldBeMostlyWasteIsSavedAsWords() {
        long[] blocks = allocate(2000, 16);
        assertThat(isSavedAsTables()).isTrue();

        for (int i = 0; i < blocks.length; i++) {
            if (i % 10 != 0) {
                world.free(blocks[i]);
            }
        }
        assertThat(isSavedAsTables()).isFalse();
    }

    @Test
    void theAuditsSumFollowsTheHandlesAndContentsOfEveryBlock() {
        long[] blocks = allocate(2, 16);
        long before = Audit.contentSum(world.allocator);
        assertThat(Audit.contentSum(world.allocator)).isEqualTo(before);

        world.putLong(blocks[1], 8, 1);
        assertThat(Audit.contentSum(world.allocator)).isNotEqualTo(before);
        world.free(blocks[1]);
        world.allocate(16, 8);
        assertThat(Audit.contentSum(world.allocator)).isNotEqualTo(before);
    }

    @Test
    void aSnapshotAndARingDescribeThemselves() {
        try (RollbackRing ring = RollbackRing.create(memory, 4)) {
            assertThat(ring).hasToString("RollbackRing[0 of 4]");
            for (int frame = 0; frame < 3; frame++) {
                ring.save();
                memory.endFrame();
            }
            assertThat(ring).hasToString("RollbackRing[3 of 4, frames 0 to 2]");

            Snapshot copy = ring.get(1).copy();
            assertThat(copy.toString()).startsWith("Snapshot[frame 1, ");
            copy.close();
            assertThat(copy).hasToString("Snapshot[closed]");
        }
    }
}
