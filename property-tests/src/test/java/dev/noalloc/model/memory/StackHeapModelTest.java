package dev.noalloc.model.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class StackHeapModelTest {
    private static final int CAPACITY = 9001;

    /** {@code depth} is the number of blocks below it. */
    record Mark(long handle, int depth, long usedBytes) {}

    static final class End {
        final StackHeap stack;
        final HeapModel blocks;
        final long bottom;
        final List<Mark> marks = new ArrayList<>();
        final List<Mark> staleMarks = new ArrayList<>();

        End(StackHeap stack) {
            this.stack = stack;
            blocks = new HeapModel(stack);
            bottom = stack.mark();
            mark();
        }

        int depth() {
            return blocks.live.size();
        }

        void allocate(SplittableRandom random) {
            int size = Steps.size(random, 12);
            long alignment = Steps.alignment(random);
            if (blocks.allocate(size, alignment, depth(), random) == 0) {
                assertThat(stack.freeBytes()).isLessThan(size + alignment);
            }
        }

        void free(SplittableRandom random) {
            if (depth() > 1) {
                long covered = blocks.live.get(random.nextInt(depth() - 1)).handle();
                blocks.assertRefused(() -> stack.free(covered));
            }
            if (depth() > 0) {
                blocks.free(depth() - 1);
                dropMarks();
            }
        }

        void reallocate(SplittableRandom random) {
            if (depth() == 0) {
                return;
            }
            int index = random.nextBoolean() ? depth() - 1 : random.nextInt(depth());
            int size = Steps.size(random, 12);
            HeapModel.Block block = blocks.live.get(index);
            if (size <= block.bytes().length || (index == depth() - 1 && marks.getLast().depth < depth())) {
                blocks.reallocate(index, size, random);
            } else {
                blocks.assertRefused(() -> stack.reallocate(block.handle(), size));
            }
        }

        void mark() {
            marks.add(new Mark(stack.mark(), depth(), stack.usedBytes()));
        }

        void rewind(SplittableRandom random) {
            Mark mark = marks.get(random.nextInt(marks.size()));
            stack.rewind(mark.handle);
            blocks.ended(block -> block.birth() >= mark.depth);
            dropMarks();
            assertThat(stack.usedBytes()).isEqualTo(mark.usedBytes);
            staleMarks.forEach(stale -> blocks.assertRefused(() -> stack.rewind(stale.handle)));
        }

        void dropMarks() {
            while (marks.getLast().depth > depth()) {
                staleMarks.add(marks.removeLast());
            }
        }
    }

    static final class Model {
        final MemoryManager memory = manager();
        final List<End> ends = List.of(
                new End(memory.stackHeap("level")),
                new End(memory.stackHeap("level").opposite()));

        static MemoryManager manager() {
            return MemoryManager.builder().stackHeap("level", CAPACITY).build();
        }

        void rollBack() {
            long before = memory.checksum();
            Snapshot snapshot = memory.snapshot();
            List<Long> future = play(memory);
            MemoryManager other = manager();
            for (MemoryManager target : List.of(memory, other)) {
                target.restore(snapshot);
                assertThat(target.checksum()).isEqualTo(before);
                assertThat(play(target)).isEqualTo(future);
            }
            other.closeWithoutLeakCheck();
            memory.restore(snapshot);
        }

        List<Long> play(MemoryManager target) {
            StackHeap stack = target.stackHeap("level");
            stack.rewind(ends.getFirst().bottom);
            return List.of(stack.tryAllocate(50, 8), stack.opposite().tryAllocate(50, 8), target.checksum());
        }

        void check() {
            ends.forEach(end -> end.blocks.check());
            StackHeap low = ends.getFirst().stack;
            assertThat(low.usedBytes() + low.freeBytes() + low.opposite().usedBytes())
                    .isEqualTo(CAPACITY);
        }
    }

    @Property(seed = "4", tries = 40)
    void bothEndsKeepStackOrder(@ForAll("chains") ActionChain<Model> chain) {
        Model model = chain.withInvariant(Model::check).run();

        model.ends.forEach(end -> end.stack.rewind(end.bottom));
        assertThat(model.ends.getFirst().stack.freeBytes()).isEqualTo(CAPACITY);
        model.memory.close();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return new Steps<>(Model::new, 200)
                .with(20, "allocate", atEitherEnd(End::allocate))
                .with(5, "free", atEitherEnd(End::free))
                .with(8, "reallocate", atEitherEnd(End::reallocate))
                .with(6, "mark", atEitherEnd((end, random) -> end.mark()))
                .with(2, "rewind", atEitherEnd(End::rewind))
                .with(1, "roll back", (model, random) -> model.rollBack())
                .chain();
    }

    private static BiConsumer<Model, SplittableRandom> atEitherEnd(BiConsumer<End, SplittableRandom> step) {
        return (model, random) -> step.accept(model.ends.get(random.nextInt(2)), random);
    }
}
