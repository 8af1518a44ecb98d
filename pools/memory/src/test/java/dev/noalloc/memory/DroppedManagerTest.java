package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Cleanup;
import dev.noalloc.memory.internal.CollectionType;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each program has a JVM of its own, where a collection is quick and only its managers are logged. */
@Timeout(60)
class DroppedManagerTest {
    private record Dropped(MemorySegment.Scope memory, Object kept) {}

    private static Dropped drop(Function<MemoryManager, Object> keep) {
        MemoryManager memory = MemoryManager.builder().stackHeap("level", 4096).build();
        long block = memory.persistent().allocate(8, 8);
        MemorySegment segment = memory.persistent().pin(block);
        memory.persistent().unpin(block);
        return new Dropped(segment.scope(), keep.apply(memory));
    }

    private static void collectWhile(BooleanSupplier condition) throws InterruptedException {
        while (condition.getAsBoolean()) {
            System.gc();
            Thread.sleep(10);
        }
    }

    /** The one cleaner thread has then dealt with every manager that was unreachable before the call. */
    private static void collect() throws InterruptedException {
        // The second round shows that all of the first collection's references are in the cleaner's queue.
        for (int round = 0; round < 2; round++) {
            CompletableFuture<Thread> cleaner = new CompletableFuture<>();
            Cleanup.CLEANER.register(new Object(), () -> cleaner.complete(Thread.currentThread()));
            collectWhile(() -> !cleaner.isDone());
            // That queue gives the newest first, so older ones may be left until the thread waits for more.
            while (cleaner.join().getState() != Thread.State.TIMED_WAITING) {
                Thread.sleep(1);
            }
        }
    }

    static final class Reachable {
        private Reachable() {}

        @SuppressWarnings("ReachabilityFenceUsage") // an exception ends the program
        public static void main(String[] args) throws InterruptedException {
            MemoryManager.create().close();
            MemoryManager.create();
            Dropped heap = drop(MemoryManager::temp);
            Dropped header = drop(memory -> Bridge.heap(memory.temp()).create(new CollectionType("list", 0), 8, 8));
            Dropped snapshot = drop(MemoryManager::snapshot);
            collect();
            System.out.println("alive: " + heap.memory.isAlive() + " " + header.memory.isAlive() + " "
                    + snapshot.memory.isAlive());
            Reference.reachabilityFence(List.of(heap, header, snapshot));
        }
    }

    @Test
    void memoryIsFreedAndReportedOnlyOnceNothingCanReachIt() throws IOException, InterruptedException {
        assertThat(OtherJvm.run(Reachable.class))
                .contains("alive: true true false")
                .containsOnlyOnce("was never closed")
                .contains("built at " + DroppedManagerTest.class.getName() + ".drop(", "held 4.0 MiB");
    }

    static final class Pinned {
        private Pinned() {}

        public static void main(String[] args) throws InterruptedException {
            Dropped dropped = drop(memory -> {
                Heap end = memory.stackHeap("level").opposite();
                return end.pin(end.allocate(4, 4)).fill((byte) 1);
            });
            collect();
            System.out.println("read: " + ((MemorySegment) dropped.kept).get(ValueLayout.JAVA_BYTE, 0) + " "
                    + dropped.memory.isAlive());
        }
    }

    @Test
    void aHeapWithAPinKeepsItsMemory() throws IOException, InterruptedException {
        assertThat(OtherJvm.run(Pinned.class)).contains("read: 1 false", "\"level\" has a pinned block");
    }

    static final class Busy {
        private Busy() {}

        public static void main(String[] args) throws Exception {
            BusySegment busy = new BusySegment(MemoryManager.create().persistent());
            collect();
            System.out.println("during the write: " + busy.isAllocated());
            busy.finish();
            collectWhile(busy::isAllocated);
        }
    }

    @Test
    void memoryThatAChannelUsesIsFreedAfterwards() throws IOException, InterruptedException {
        assertThat(OtherJvm.run(Busy.class)).contains("during the write: true").containsOnlyOnce("was never closed");
    }
}
