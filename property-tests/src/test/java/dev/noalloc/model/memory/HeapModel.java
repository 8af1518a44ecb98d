package dev.noalloc.model.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.StaleHandleException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** A heap beside a list of byte arrays, oldest first. Random contents make any overlap show. */
final class HeapModel {
    /** {@code birth} is for the test: a frame, a count of steps. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Block(long handle, long alignment, byte[] bytes, long birth) {}

    final Heap heap;
    final List<Block> live = new ArrayList<>();
    final List<Long> dead = new ArrayList<>();

    HeapModel(Heap heap) {
        this.heap = heap;
    }

    /** Returns the handle, or 0 if the heap had no room. */
    long allocate(int size, long alignment, long birth, SplittableRandom random) {
        long handle = random.nextBoolean() ? heap.tryAllocate(size, alignment) : allocateOrZero(size, alignment);
        if (handle != 0) {
            assertThat(dead.contains(handle)).as("reissued").isFalse();
            live.add(scribble(new Block(handle, alignment, new byte[size], birth), random));
        }
        return handle;
    }

    /** Unlike {@code tryAllocate}, this takes the heap's short path where it can. */
    private long allocateOrZero(int size, long alignment) {
        try {
            return heap.allocate(size, alignment);
        } catch (HeapExhaustedException refused) {
            return 0;
        }
    }

    void reallocate(int index, int size, SplittableRandom random) {
        Block block = live.get(index);
        try {
            heap.reallocate(block.handle, size);
        } catch (HeapExhaustedException refused) {
            // The next check shows that the block is as it was.
            return;
        }
        Block resized = new Block(block.handle, block.alignment, Arrays.copyOf(block.bytes, size), block.birth);
        live.set(index, scribble(resized, random));
    }

    private Block scribble(Block block, SplittableRandom random) {
        check(block);
        random.nextBytes(block.bytes);
        heap.copyFrom(block.handle, 0, block.bytes, 0, block.bytes.length);
        return block;
    }

    void free(int index) {
        long handle = live.remove(index).handle;
        heap.free(handle);
        dead.add(handle);
    }

    void assertRefused(Runnable call) {
        assertThatIllegalStateException().isThrownBy(call::run);
    }

    /** Notes blocks that the heap has ended by itself. */
    void ended(Predicate<Block> which) {
        live.stream().filter(which).forEach(block -> dead.add(block.handle));
        live.removeIf(which);
    }

    void check() {
        heap.verify();
        live.forEach(this::check);
        assertThat(heap.stats().liveBytes())
                .isEqualTo(live.stream().mapToLong(block -> block.bytes.length).sum());
        assertThat(dead.stream().filter(heap::isLive)).isEmpty();
        if (!dead.isEmpty()) {
            assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> heap.getByte(dead.getLast(), 0));
        }
    }

    private void check(Block block) {
        byte[] actual = new byte[(int) heap.sizeOf(block.handle)];
        heap.copyTo(block.handle, 0, actual, 0, actual.length);
        if (!Arrays.equals(actual, block.bytes) || heap.addressOf(block.handle) % block.alignment != 0) {
            throw new AssertionError("wrong contents or alignment: " + block);
        }
    }
}
