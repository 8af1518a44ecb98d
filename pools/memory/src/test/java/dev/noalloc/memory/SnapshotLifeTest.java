package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

/** When a snapshot's buffer is taken, kept and freed. */
class SnapshotLifeTest extends SnapshotFixture {
    private static MemorySegment bufferOf(Snapshot snapshot) {
        try (SnapshotImage image = snapshot.retain()) {
            return image.words();
        }
    }

    @Test
    void theBufferIsFreedWithTheLastCopyWhateverItWasUsedFor() throws IOException {
        churn(memory, 1);
        Snapshot snapshot = memory.snapshot();
        MemorySegment buffer = bufferOf(snapshot);
        Snapshot copy = snapshot.copy();
        snapshot.checksum();
        snapshot.writeTo(new ByteArrayOutputStream());
        assertThat(snapshot.firstDifference(copy)).isEmpty();
        newManager().restore(snapshot);

        snapshot.close();
        assertThat(buffer.scope().isAlive()).isTrue();
        copy.close();
        assertThat(buffer.scope().isAlive()).isFalse();
    }

    @Test
    void aReservedRingKeepsItsFramesAndThenItsBuffersWhileTheStateGrows() {
        MemorySegment buffer;
        try (RollbackRing ring = RollbackRing.create(memory, 1)) {
            world.allocate(8, 8);
            ring.save();
            ring.reserve(100_000);
            buffer = bufferOf(ring.get(0));
            assertThat(ring.get(0).checksum()).isEqualTo(memory.checksum());

            world.allocate(99_000, 8);
            ring.save();

            assertThat(bufferOf(ring.get(0))).isSameAs(buffer);
            assertThat(buffer.byteSize()).isBetween(100_000L, 120_000L);
        }
        assertThat(buffer.scope().isAlive()).isFalse();
    }

    @Test
    void aRingLeavesItsBufferToACopyAndTakesAnotherAsLarge() {
        try (RollbackRing ring = RollbackRing.create(memory, 1)) {
            ring.reserve(100_000);
            ring.save();
            Snapshot copy = ring.get(0).copy();
            MemorySegment first = bufferOf(copy);

            ring.save();
            copy.close();

            assertThat(first.scope().isAlive()).isFalse();
            assertThat(bufferOf(ring.get(0)).byteSize()).isEqualTo(first.byteSize());
        }
    }

    @Test
    void theSizeOfASnapshotCountsItsWordsContentsAndTables() throws IOException {
        for (int i = 0; i < 100; i++) {
            world.allocate(1024, 8);
        }
        level.allocate(50_000, 8);
        ByteArrayOutputStream file = new ByteArrayOutputStream();

        try (Snapshot snapshot = memory.snapshot()) {
            snapshot.writeTo(file);
            assertThat(snapshot.sizeBytes()).isBetween(152_400L, 175_000L);
        }
        try (Snapshot read = Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()))) {
            assertThat(read.sizeBytes()).isBetween(152_401L, (long) file.size());
        }
    }
}
