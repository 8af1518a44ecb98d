package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GapsTest {
    private static MemoryManager manager() {
        return MemoryManager.builder().stackHeap("level", 1 << 20).build();
    }

    /** With small blocks there are more gaps than a snapshot has room for. */
    @ParameterizedTest
    @ValueSource(ints = {300, 5000})
    void paddingThatASnapshotTookInReachesNeitherFileNorBlock(int maxBytes, @TempDir Path folder) throws IOException {
        MemoryManager memory = manager();
        MemoryManager other = manager();
        SplittableRandom random = new SplittableRandom(1);
        List<Long> blocks = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Heap heap = i % 2 == 0 ? memory.persistent() : memory.stackHeap("level");
            long block = heap.allocate(i % 7 == 0 ? 0 : random.nextInt(maxBytes), 1L << random.nextInt(7));
            heap.fill(block, 0, heap.sizeOf(block), (byte) i);
            blocks.add(block);
        }
        // A heap with a large hole is saved as words, not as tables.
        long hole = memory.persistent().allocate(1 << 20, 8);
        memory.persistent().allocate(1 << 20, 8);
        memory.persistent().free(hole);
        long checksum = memory.checksum();
        Snapshot spaced = memory.snapshot();
        spaced.writeTo(folder.resolve("spaced"));
        Snapshot packed = Snapshot.readFrom(folder.resolve("spaced"));
        packed.writeTo(folder.resolve("packed"));

        try (SnapshotImage image = spaced.retain()) {
            assertThat(image.gapCount()).isPositive();
        }
        assertThat(spaced.sizeBytes()).isEqualTo(packed.sizeBytes());
        assertThat(folder.resolve("packed")).hasBinaryContent(Files.readAllBytes(folder.resolve("spaced")));
        for (Snapshot snapshot : List.of(spaced, packed)) {
            for (MemoryManager target : List.of(memory, other)) {
                target.restore(snapshot);
                assertThat(target.checksum()).isEqualTo(checksum);
                for (long block : blocks) {
                    target.heapOf(block).fill(block, 0, target.heapOf(block).sizeOf(block), (byte) -1);
                }
            }
        }
        memory.closeWithoutLeakCheck();
        other.closeWithoutLeakCheck();
    }
}
