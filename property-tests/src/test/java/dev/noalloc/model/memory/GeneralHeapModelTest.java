package dev.noalloc.model.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class GeneralHeapModelTest {
    /** Small enough to run out. */
    private static final long BUDGET = 96 << 10;

    static final class Model {
        final MemoryManager memory = manager();
        final GeneralHeap heap = memory.generalHeap("world");
        final HeapModel blocks = new HeapModel(heap);
        final Map<Long, Long> pinnedAt = new HashMap<>();

        static MemoryManager manager() {
            return MemoryManager.builder().generalHeap("world", BUDGET).build();
        }

        void allocate(SplittableRandom random) {
            int size = Steps.size(random, 14);
            long alignment = Steps.alignment(random);
            for (int count = size < 300 ? 1 + random.nextInt(20) : 1; count > 0; count--) {
                if (blocks.allocate(size, alignment, 0, random) == 0) {
                    assertThat(heap.stats().largestFreeRangeBytes()).isLessThan(size + alignment + 8);
                }
            }
        }

        /** Makes a medium size class earn slabs. */
        void churn(SplittableRandom random) {
            int size = 129 + random.nextInt(150);
            for (long i = 0, block; i < 20_000 && (block = heap.tryAllocate(size, 8)) != 0; i++) {
                heap.free(block);
            }
        }

        void free(SplittableRandom random) {
            for (int count = random.nextInt(16); count > 0 && !blocks.live.isEmpty(); count--) {
                int index = random.nextInt(blocks.live.size());
                long handle = blocks.live.get(index).handle();
                if (pinnedAt.containsKey(handle)) {
                    blocks.assertRefused(() -> heap.free(handle));
                } else {
                    blocks.free(index);
                }
            }
        }

        void reallocate(SplittableRandom random) {
            int index = random.nextInt(Math.max(1, blocks.live.size()));
            if (!blocks.live.isEmpty()
                    && !pinnedAt.containsKey(blocks.live.get(index).handle())) {
                blocks.reallocate(index, Steps.size(random, 13), random);
            }
        }

        void pin(SplittableRandom random) {
            if (!blocks.live.isEmpty()) {
                pinnedAt.computeIfAbsent(
                        blocks.live.get(random.nextInt(blocks.live.size())).handle(), heap::pinAddress);
            }
        }

        void unpinAll() {
            pinnedAt.keySet().forEach(heap::unpin);
            pinnedAt.clear();
        }

        void compact(SplittableRandom random) {
            int maxBytes = Steps.size(random, 15);
            assertThat(heap.compact(maxBytes)).isBetween(0L, (long) maxBytes);
        }

        /** The same calls must give the same handles and state after a restore, here and in another manager. */
        void rollBack(SplittableRandom random) {
            unpinAll();
            long seed = random.nextLong();
            long before = memory.checksum();
            Snapshot snapshot = memory.snapshot();
            List<Long> future = play(memory, seed);
            MemoryManager other = manager();
            for (MemoryManager target : List.of(memory, other)) {
                target.restore(snapshot);
                assertThat(target.checksum()).isEqualTo(before);
                assertThat(play(target, seed)).isEqualTo(future);
            }
            other.closeWithoutLeakCheck();
            memory.restore(snapshot);
        }

        List<Long> play(MemoryManager target, long seed) {
            SplittableRandom random = new SplittableRandom(seed);
            GeneralHeap world = target.generalHeap("world");
            List<Long> seen = new ArrayList<>();
            for (HeapModel.Block block : blocks.live) {
                if (random.nextInt(4) == 0) {
                    world.free(block.handle());
                    seen.add(world.tryAllocate(Steps.size(random, 10), Steps.alignment(random)));
                    seen.add(world.compact(random.nextInt(500)));
                }
            }
            seen.add(target.checksum());
            return seen;
        }

        void check() {
            blocks.check();
            pinnedAt.forEach(
                    (block, address) -> assertThat(heap.addressOf(block)).isEqualTo(address));
        }
    }

    @Property(seed = "2", tries = 20)
    void keepsEveryBlockThroughChurnCompactionAndRollback(@ForAll("chains") ActionChain<Model> chain) {
        Model model = chain.withInvariant(Model::check).run();

        model.unpinAll();
        for (int calls = 0; model.heap.compact(BUDGET) > 0; calls++) {
            assertThat(calls).as("compaction converges").isLessThan(100);
        }
        model.check();
        long widelyAligned = model.blocks.live.stream()
                .filter(block -> block.alignment() > 64)
                .count();
        assertThat(model.heap.stats().holes()).isLessThanOrEqualTo(widelyAligned);
        model.blocks.live.forEach(block -> model.heap.free(block.handle()));
        assertThat(model.heap.stats().largestFreeRangeBytes()).isEqualTo(BUDGET);
        model.memory.close();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return new Steps<>(Model::new, 200)
                .with(30, "allocate", Model::allocate)
                .with(20, "free", Model::free)
                .with(15, "reallocate", Model::reallocate)
                .with(8, "compact", Model::compact)
                .with(4, "pin", Model::pin)
                .with(2, "churn", Model::churn)
                .with(2, "roll back", Model::rollBack)
                .with(1, "trim", (model, random) -> model.heap.trim())
                .chain();
    }
}
