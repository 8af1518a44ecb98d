package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Regions;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortPathTest {
    private final MemoryManager memory = newManager();
    private final MemoryManager twin = newManager();

    private static MemoryManager newManager() {
        return MemoryManager.builder().stackHeap("stack", 1 << 20).build();
    }

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
        twin.closeWithoutLeakCheck();
    }

    private static Heap heap(MemoryManager manager, String kind) {
        return switch (kind) {
            case "general" -> manager.persistent();
            case "frame" -> manager.temp();
            case "stack" -> manager.stackHeap("stack");
            default -> manager.stackHeap("stack").opposite();
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"general", "frame", "stack", "opposite"})
    void givesTheHandlesPlacesAndZerosOfTheFullPath(String kind) {
        Heap heap = heap(memory, kind);
        Allocator quick = heap.allocator();
        Allocator full = heap(twin, kind).allocator();
        SplittableRandom random = new SplittableRandom(1);
        List<Long> keys = new ArrayList<>();
        for (int step = 0; step < 3_000; step++) {
            if (keys.isEmpty() || random.nextInt(100) < 55) {
                int bytes = random.nextInt(1 << random.nextInt(11));
                long alignment = 1L << random.nextInt(6);
                boolean zeroed = random.nextBoolean();
                long block = zeroed ? heap.allocate(bytes, alignment) : heap.allocateUninitialized(bytes, alignment);
                long key = full.allocateAnywhere(bytes, alignment, zeroed) ^ full.prefix;
                int slot = quick.slotOf(block);

                assertThat(block ^ quick.prefix).isEqualTo(key);
                assertThat(quick.position(slot)).isEqualTo(full.position(slot));
                if (zeroed) {
                    byte[] contents = new byte[bytes];
                    heap.copyTo(block, 0, contents, 0, bytes);
                    assertThat(contents).isEqualTo(new byte[bytes]);
                }
                heap.fill(block, 0, bytes, (byte) -1);
                keys.add(key);
            } else {
                boolean newest = heap instanceof StackHeap || random.nextBoolean();
                long key = keys.remove(newest ? keys.size() - 1 : random.nextInt(keys.size()));
                heap.free(key ^ quick.prefix);
                full.free(key ^ full.prefix);
            }
        }
        heap.verify();
        assertThat(heap.stats().peakLiveBytes())
                .isEqualTo(heap(twin, kind).stats().peakLiveBytes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"general", "frame", "stack", "opposite"})
    void servesAWarmHeapThatHasPinsAndTagsElsewhere(String kind) {
        Heap heap = heap(memory, kind);
        Allocator allocator = heap.allocator();
        long pinned = heap.allocate(32, 8, memory.tag("tag"));
        heap.pinAddress(pinned);
        // This one keeps a slab open.
        heap.allocate(32, 8);
        heap.free(heap.allocate(32, 8));

        long block = allocator.allocateQuickly(32, 8, true);

        assertThat(heap.isLive(block)).isTrue();
        assertThat(allocator.remember(pinned)).isTrue();
        assertThat(allocator.freeQuickly(block)).isTrue();
        assertThat(allocator.freeQuickly(block)).isFalse();
        assertThat(allocator.freeQuickly(pinned)).isFalse();
        heap.unpin(pinned);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stack", "opposite"})
    void refusesTheLastBlockOfAStacksOtherEnd(String kind) {
        StackHeap end = (StackHeap) heap(memory, kind);
        long block = end.allocate(8, 8);
        end.putLong(block, 0, 7);

        assertThatIllegalArgumentException().isThrownBy(() -> end.opposite().putLong(block, 0, 8));
        assertThatIllegalArgumentException().isThrownBy(() -> end.opposite().getLong(block, 0));
        assertThat(end.getLong(block, 0)).isEqualTo(7);
    }

    @Test
    void coversNothingOfABlockThatLeavesItsRegionAndVerifyFindsIt() {
        Heap heap = memory.persistent();
        Allocator allocator = heap.allocator();
        long block = heap.allocate(32, 8);

        allocator.lastBlock.set(block, Regions.position(0, allocator.regions.bytes(0) - 8), 32);

        assertThat(allocator.lastBlock.covers(0, 1)).isFalse();
        assertThatIllegalStateException().isThrownBy(heap::verify).withMessageContaining("the last block has moved");
    }
}
