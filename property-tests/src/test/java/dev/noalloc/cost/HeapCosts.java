package dev.noalloc.cost;

import static dev.noalloc.cost.CostTable.use;
import static dev.noalloc.instrumented.Probe.uncounted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.instrumented.Fixture;
import dev.noalloc.instrumented.InstrumentingLoader.Suite;
import dev.noalloc.memory.FragmentationLimit;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.ManagedValues;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.report.MemoryReport;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The costs of heaps, snapshots and managed values, by the number of blocks. */
final class HeapCosts implements Suite {
    private static final long BYTES_A_BLOCK = 400;
    private static final long SPARE_BYTES = 1 << 17;

    @Override
    public Stream<DynamicNode> get() {
        return Stream.of(general(), stack(), frame(), snapshots(), largeBudget(), pastPeak(), values())
                .map(CostTable::tests);
    }

    /** Half in slabs and half in ranges. */
    private static Blocks<GeneralHeap> mixed(int size) {
        return Blocks.general(
                size * BYTES_A_BLOCK + SPARE_BYTES, size, (heap, i) -> heap.allocate(i % 2 == 0 ? 32 : 200, 8));
    }

    private static <H extends Heap> CostTable<Blocks<H>> anyHeap(CostTable<Blocks<H>> table) {
        return table.constant("allocate", (f, i) -> f.heap.allocate(200, 8))
                .constant("allocate, aligned", (f, i) -> f.heap.allocateUninitialized(200, 256))
                .constant("allocate with a tag", (f, i) -> f.heap.allocate(200, 8, f.memory.tag("first")))
                .constant(
                        "a refused tryAllocate",
                        (f, i) -> assertThat(f.heap.tryAllocate(1L << 36, 8)).isZero())
                .constant("putLong", (f, i) -> f.heap.putLong(f.block(i), 8, f.heap.getLong(f.block(i), 0)))
                .constant("putLong in one block", (f, i) -> f.heap.putLong(f.block(0), 8, i))
                .constant("allocate and free", (f, i) -> f.heap.free(f.heap.allocate(200, 8)))
                .constant("fill", (f, i) -> f.heap.fill(f.block(i), 0, 32, (byte) 1))
                .constant("copyTo", (f, i) -> f.heap.copyTo(f.block(i), 0, f.heap, f.block(i + 1), 0, 32))
                .constant("isLive, sizeOf", (f, i) -> use(f.heap.isLive(f.block(i)), f.heap.sizeOf(f.block(i))))
                .constant("pin, unpin", (f, i) -> {
                    f.heap.pinAddress(f.block(i));
                    f.heap.unpin(f.block(i));
                })
                .constant("setTag, tagStats", (f, i) -> {
                    Tag tag = f.memory.tag("first");
                    f.heap.setTag(f.block(i), tag);
                    use(f.heap.tagOf(f.block(i)), f.heap.tagStats(tag));
                })
                .constant(
                        "a collection's life",
                        (f, i) -> NativeIntList.allocate(f.heap, 8).close())
                .constant(
                        "counters",
                        (f, i) -> use(
                                f.heap.counters().freeBytes(), f.heap.counters().waste()))
                .linear(
                        "stats, counted blocks",
                        f -> use(f.heap.stats(f.stats), f.heap.counters().liveBlocks()))
                .linearithmic("walk", f -> f.heap.walk());
    }

    private static CostTable<?> general() {
        FragmentationLimit lenient = FragmentationLimit.of(1);
        return new CostTable<>("GeneralHeap", HeapCosts::mixed)
                .with(HeapCosts::anyHeap)
                .amortised("allocate in a slab", (f, i) -> f.heap.allocate(32, 8))
                .constant("free", (f, i) -> f.heap.free(f.block(i)))
                .constant("reallocate", (f, i) -> f.heap.reallocate(f.block(i), 1000))
                .constant(
                        "stats",
                        (f, i) -> use(f.heap.stats(f.stats), f.heap.counters().liveBlocks()))
                .constant("check", (f, i) -> f.heap.check(lenient))
                .constant("endFrame with a watch", (f, i) -> {
                    f.heap.watch(lenient, (heap, waste) -> {});
                    f.memory.endFrame();
                })
                .linear("freeAll", f -> f.heap.freeAll())
                .linearithmic("MemoryReport.of", f -> MemoryReport.of("costs", f.memory));
    }

    private static CostTable<?> stack() {
        return new CostTable<>(
                        "StackHeap",
                        n -> new Blocks<>(
                                MemoryManager.builder().stackHeap("stack", n * 32L + SPARE_BYTES),
                                memory -> memory.stackHeap("stack"),
                                n,
                                (heap, i) -> heap.allocate(32, 8)))
                .with(HeapCosts::anyHeap)
                .constant("free", (f, i) -> f.heap.free(f.handles[f.handles.length - 1 - i]))
                .constant("mark, and rewind over one block", (f, i) -> {
                    long mark = f.heap.mark();
                    f.heap.allocate(32, 8, f.memory.tag("first"));
                    f.heap.rewind(mark);
                });
    }

    private static CostTable<?> frame() {
        return new CostTable<>(
                        "FrameHeap",
                        1000,
                        n -> new Blocks<>(
                                MemoryManager.builder().temp(n * 32L + SPARE_BYTES),
                                MemoryManager::temp,
                                n,
                                (heap, i) -> heap.allocateUninitialized(32, 8)))
                .with(HeapCosts::anyHeap)
                .constant("free", (f, i) -> f.heap.free(f.block(i)))
                .constant("a scope", (f, i) -> f.heap.closeScope(f.heap.openScope()))
                .constant("endFrame over plain blocks", (f, i) -> f.memory.endFrame())
                .constant("endFrame over plain blocks and one collection", (f, i) -> {
                    uncounted(() -> NativeIntList.allocate(f.heap, 8));
                    f.memory.endFrame();
                });
    }

    private static CostTable<Blocks<GeneralHeap>> snapshots() {
        return new CostTable<>("a manager", HeapCosts::mixed)
                .linear("snapshot", f -> f.memory.snapshot())
                .constant("Snapshot.copy", (f, i) -> {
                    Snapshot[] taken = new Snapshot[1];
                    uncounted(() -> taken[0] = f.memory.snapshot());
                    taken[0].copy().close();
                    uncounted(taken[0]::close);
                })
                .linear("checksum", f -> f.memory.checksum())
                .linear("restore", f -> f.memory.restore(f.memory.snapshot()))
                .linear(
                        "RollbackRing.save",
                        f -> RollbackRing.create(f.memory, 2).save());
    }

    /** The size is that of the budget, and the blocks stay the same. */
    private static CostTable<?> largeBudget() {
        return new CostTable<>(
                        "a manager, by its budget",
                        n -> Blocks.general(n * 1024L, 50, (heap, i) -> heap.allocate(200, 8)))
                .constant("checksum", (f, i) -> f.memory.checksum())
                .constant("snapshot, restore", (f, i) -> f.memory.restore(f.memory.snapshot()));
    }

    /** The size is that of a future that was rolled back. What is left is dense, and so is saved by copying its tables. */
    private static CostTable<?> pastPeak() {
        return new CostTable<>("a dense heap, by its peak", HeapCosts::rolledBack)
                .constant("snapshot, restore", (f, i) -> f.memory.restore(f.memory.snapshot()))
                .constant("Snapshot.checksum", (f, i) -> f.memory.snapshot().checksum());
    }

    private static Blocks<GeneralHeap> rolledBack(int peak) {
        Blocks<GeneralHeap> world = Blocks.general(peak * BYTES_A_BLOCK + SPARE_BYTES, 200, HeapCosts::listOrCell);
        try (Snapshot before = world.memory.snapshot()) {
            IntStream.range(0, peak).forEach(i -> listOrCell(world.heap, i));
            world.memory.snapshot().close();
            world.memory.restore(before);
            // A copy is one step, however long it is.
            try (Snapshot after = world.memory.snapshot()) {
                assertThat(after.sizeBytes()).isLessThan(before.sizeBytes() * 11 / 10);
                // The first sum takes tables as long as the heap's.
                after.checksum();
            }
        }
        return world;
    }

    private static long listOrCell(Heap heap, int index) {
        return index % 2 == 0 ? NativeIntList.allocate(heap, 4).handle() : heap.allocate(32, 8);
    }

    private record Values(MemoryManager memory, ManagedValues<String> it, List<Long> handles) implements Fixture {
        static Values of(int size) {
            MemoryManager memory = MemoryManager.create();
            ManagedValues<String> values = ManagedValues.create(memory, "names");
            return new Values(
                    memory,
                    values,
                    Stream.generate(() -> values.add("a")).limit(size).toList());
        }

        @Override
        public void close() {
            memory.closeWithoutLeakCheck();
        }
    }

    private static CostTable<?> values() {
        return new CostTable<>("ManagedValues", Values::of)
                .amortised("add", (f, i) -> IntStream.range(0, 7).forEach(repeat -> f.it.add("b")))
                .constant("get, set", (f, i) -> f.it.set(f.handles.get(i), f.it.get(f.handles.get(i + 1))))
                .constant("isLive, size", (f, i) -> use(f.it.isLive(f.handles.get(i)), f.it.size()))
                .constant("remove", (f, i) -> f.it.remove(f.handles.get(i)));
    }
}
