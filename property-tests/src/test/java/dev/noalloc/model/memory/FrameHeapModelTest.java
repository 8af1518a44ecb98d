package dev.noalloc.model.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class FrameHeapModelTest {
    /** A birth is a frame times this, plus a step. */
    private static final long FRAME = 1_000_000;

    record Scope(long handle, long birth) {}

    static final class Model {
        final MemoryManager memory;
        final FrameHeap heap;
        final HeapModel blocks;
        final List<Scope> scopes = new ArrayList<>();
        long step;

        Model(int lifeFrames) {
            memory = MemoryManager.builder()
                    .frameHeap("scratch", 2001, lifeFrames)
                    .spillBudget(16 << 10)
                    .build();
            heap = memory.frameHeap("scratch");
            blocks = new HeapModel(heap);
        }

        long now() {
            return memory.frame() * FRAME + step++;
        }

        void allocate(SplittableRandom random) {
            long block = blocks.allocate(Steps.size(random, 12), Steps.alignment(random), now(), random);
            if (block != 0 && random.nextInt(4) == 0) {
                heap.setTag(block, memory.tag("scratch"));
            }
        }

        void change(SplittableRandom random) {
            if (blocks.live.isEmpty()) {
                return;
            }
            int index = random.nextBoolean() ? blocks.live.size() - 1 : random.nextInt(blocks.live.size());
            if (random.nextInt(3) == 0) {
                blocks.free(index);
            } else {
                blocks.reallocate(index, Steps.size(random, 12), random);
            }
        }

        void closeScope(SplittableRandom random) {
            if (scopes.isEmpty()) {
                return;
            }
            Scope scope = scopes.get(random.nextInt(scopes.size()));
            long frameEnd = (scope.birth / FRAME + 1) * FRAME;
            heap.closeScope(scope.handle);
            blocks.ended(block -> block.birth() > scope.birth && block.birth() < frameEnd);
            scopes.removeIf(other -> other.birth >= scope.birth && other.birth < frameEnd);
            blocks.assertRefused(() -> heap.closeScope(scope.handle));
        }

        void endFrame() {
            memory.endFrame();
            long oldest = (memory.frame() - heap.lifeFrames() + 1) * FRAME;
            blocks.ended(block -> block.birth() < oldest);
            scopes.removeIf(scope -> scope.birth < oldest);
            assertThat(heap.usedBytes()).isZero();
        }
    }

    @Property(seed = "3", tries = 30)
    void blocksLiveExactlyAsLongAsPromised(@ForAll("chains") ActionChain<Model> chain) {
        chain.withInvariant(model -> model.blocks.check()).run().memory.close();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return Arbitraries.of(1, 3, 4)
                .flatMap(life -> new Steps<>(() -> new Model(life), 200)
                        .with(20, "allocate", Model::allocate)
                        .with(15, "change", Model::change)
                        .with(
                                3,
                                "open",
                                (model, random) -> model.scopes.add(new Scope(model.heap.openScope(), model.now())))
                        .with(3, "close", Model::closeScope)
                        .with(3, "end frame", (model, random) -> model.endFrame())
                        .chain());
    }
}
