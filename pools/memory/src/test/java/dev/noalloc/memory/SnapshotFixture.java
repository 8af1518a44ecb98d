package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** A manager with each kind of heap, which is verified and closed after the test. */
abstract class SnapshotFixture {
    static final ValueSerializer<String> TEXT = new ValueSerializer<>() {
        @Override
        public void write(String value, DataOutput out) throws IOException {
            out.writeUTF(value);
        }

        @Override
        public String read(DataInput in) throws IOException {
            return in.readUTF();
        }
    };

    private final List<MemoryManager> managers = new ArrayList<>();

    final MemoryManager memory = newManager();
    final GeneralHeap world = memory.generalHeap("world");
    final StackHeap level = memory.stackHeap("level");

    static MemoryManager.Builder heaps() {
        return MemoryManager.builder()
                .generalHeap("world", 64L << 20)
                .stackHeap("level", 1 << 20)
                .generalHeap("cache", 1 << 20)
                .excludeFromSnapshots("cache")
                .sharedHeap("shared", 1 << 20);
    }

    MemoryManager newManager() {
        return build(heaps());
    }

    MemoryManager build(MemoryManager.Builder builder) {
        managers.add(builder.build());
        return managers.getLast();
    }

    @AfterEach
    void verifyAndClose() {
        for (MemoryManager manager : managers) {
            if (!manager.owner.isClosed()) {
                manager.verify();
            }
            try {
                manager.close();
            } catch (LeakException expected) {
                // The tests leave their blocks live.
            }
        }
    }

    /** Allocates, frees and compacts, and returns each handle and place. */
    static List<Object> churn(MemoryManager memory, long seed) {
        Random random = new Random(seed);
        GeneralHeap heap = memory.generalHeap("world");
        List<Long> live = new ArrayList<>();
        List<Object> history = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            long block = heap.allocate(8 + random.nextInt(1 << random.nextInt(12)), 1L << random.nextInt(8));
            heap.putLong(block, 0, random.nextLong());
            live.add(block);
            history.add(block);
            if (random.nextBoolean()) {
                heap.free(live.remove(random.nextInt(live.size())));
            }
            if (i % 50 == 0) {
                history.add(heap.compact(2000));
                history.add(memory.stackHeap("level").mark());
                history.add(memory.stackHeap("level").allocate(i, 8));
                history.add(memory.stackHeap("level").opposite().allocate(i, 16));
            }
        }
        history.add(heap.walk());
        history.add(memory.checksum());
        return history;
    }

    /** Asserts that the call throws, and that {@link #memory} is as it was. */
    AbstractThrowableAssert<?, ?> assertRefused(ThrowingCallable call) {
        List<Long> before = List.of(memory.checksum(), memory.frame());
        AbstractThrowableAssert<?, ?> thrown = assertThatThrownBy(call);
        assertThat(List.of(memory.checksum(), memory.frame())).isEqualTo(before);
        return thrown;
    }
}
