package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LargerBudgetTest {
    private static MemoryManager manager(long budgetBytes, boolean preallocated) {
        MemoryManager.Builder builder = MemoryManager.builder().persistent(budgetBytes);
        return (preallocated ? builder.preallocate("persistent") : builder).build();
    }

    /** The blocks' slots are not in the order of their places, and some have large alignments. */
    @Property(tries = 40)
    void aFullHeapLoadsIntoAnyLargerBudget(@ForAll long seed, @ForAll boolean preallocated) {
        SplittableRandom random = new SplittableRandom(seed);
        long budgetBytes = random.nextLong(1 << 12, 3 << 20);
        MemoryManager saver = manager(budgetBytes, preallocated);
        MemoryManager loader = manager(budgetBytes + (1L << random.nextInt(20)), true);
        List<Long> blocks = fill(saver.persistent(), random);

        try (Snapshot save = saver.snapshot()) {
            loader.restore(save);
        }

        loader.verify();
        assertThat(blocks).allMatch(block -> loader.persistent().getLong(block, 0) == block);
        saver.closeWithoutLeakCheck();
        loader.closeWithoutLeakCheck();
    }

    private static List<Long> fill(Heap heap, SplittableRandom random) {
        List<Long> blocks = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            Collections.shuffle(blocks, random);
            for (int freed = blocks.size() / 2; freed > 0; freed--) {
                heap.free(blocks.removeLast());
            }
            for (int bytes = 1 << 16; bytes >= 16; bytes /= 2) {
                for (long block;
                        (block = heap.tryAllocate(random.nextInt(bytes / 2, bytes), alignment(bytes, random))) != 0; ) {
                    heap.putLong(block, 0, block);
                    blocks.add(block);
                }
            }
        }
        return blocks;
    }

    private static long alignment(int bytes, SplittableRandom random) {
        return random.nextBoolean() ? 8 : bytes;
    }
}
