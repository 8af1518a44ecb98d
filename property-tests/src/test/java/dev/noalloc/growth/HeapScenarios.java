package dev.noalloc.growth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntSet;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.NativeLongIntMap;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.NativeTextLongMap;
import dev.noalloc.instrumented.CellView;
import dev.noalloc.instrumented.InstrumentingLoader.Suite;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobCounter;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.ManagedValues;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;

/** Grows the tables of each kind of heap, and of what is built on heaps. */
final class HeapScenarios implements Suite {
    /** Enough for each table to grow again after its first size. */
    private static final int BLOCKS = 80;

    private interface Scenario {
        void run(World world, Heap heap, Trial trial);
    }

    @Override
    public Stream<DynamicNode> get() {
        return Stream.of(
                onEachHeap(
                        "allocate",
                        (w, heap, trial) -> trial.repeat(BLOCKS, i -> heap.allocate(8L * i, 8L << (i % 5)))),
                onEachHeap(
                        "allocate with a tag",
                        (w, heap, trial) -> trial.repeat(BLOCKS, i -> heap.allocate(200, 8, w.tag))),
                onEachHeap("setTag, pin", HeapScenarios::tagAndPin),
                onEachHeap("reallocate", HeapScenarios::reallocate),
                onEachHeap("create collections", HeapScenarios::createCollections),
                onEachHeap("reserve", HeapScenarios::reserve),
                Trial.of("marks and scopes", World::new, HeapScenarios::marksAndScopes),
                Trial.of("grow collections", World::new, HeapScenarios::growCollections),
                Trial.of("sort", World::new, HeapScenarios::sort),
                compaction("compact", heap -> heap.compact(1 << 20)),
                compaction("compactStep", heap -> heap.compactStep(1 << 20, 1000)),
                compaction("compactToFit", heap -> heap.compactToFit(250_000, 8)),
                Trial.of("managed values and roots", World::new, HeapScenarios::valuesAndRoots),
                Trial.of("schedule", World::new, HeapScenarios::schedule));
    }

    /** The blocks of {@code temp} spill, and those of {@code tempJob} do not. */
    private static DynamicNode onEachHeap(String name, Scenario scenario) {
        Map<String, Function<MemoryManager, Heap>> heaps = new TreeMap<>(Map.of(
                "persistent", MemoryManager::persistent,
                "stack", memory -> memory.stackHeap("stack"),
                "temp", MemoryManager::temp,
                "tempJob", MemoryManager::tempJob));
        return DynamicContainer.dynamicContainer(
                name,
                heaps.entrySet().stream()
                        .map(heap -> Trial.of(
                                name + " in " + heap.getKey(),
                                World::new,
                                (world, trial) ->
                                        scenario.run(world, heap.getValue().apply(world.memory), trial))));
    }

    private static long[] blocks(Heap heap, int count) {
        return IntStream.range(0, count)
                .mapToLong(i -> heap.allocate(i % 2 == 0 ? 32 : 200, 8))
                .toArray();
    }

    private static void tagAndPin(World world, Heap heap, Trial trial) {
        long[] blocks = blocks(heap, BLOCKS);
        trial.repeat(BLOCKS, i -> heap.setTag(blocks[i], world.tag));
        trial.call(() -> heap.setTag(blocks[0], world.memory.tag("another")));
        trial.repeat(BLOCKS, i -> heap.pinAddress(blocks[i]));
        Arrays.stream(blocks).forEach(heap::unpin);
    }

    private static void reallocate(World world, Heap heap, Trial trial) {
        for (int i = 0; i < BLOCKS; i++) {
            long[] block = new long[1];
            trial.call(() -> block[0] = heap.allocate(8, 8));
            heap.putLong(block[0], 0, i);
            trial.call(() -> heap.reallocate(block[0], 1000));
            trial.call(() -> heap.reallocate(block[0], 100));
        }
    }

    private static void createCollections(World world, Heap heap, Trial trial) {
        NativeIntList list = NativeIntList.unbound(world.memory);
        world.watch(list::isLive);
        trial.repeat(BLOCKS, i -> list.create(heap, 16));
        trial.call(() -> NativeLongIntMap.allocate(heap, 16));
        trial.call(() -> NativeTextLongMap.allocate(heap, 16));
        trial.call(() -> NativePool.allocate(heap, CellView.TYPE, 16));
        trial.call(() -> NativeLinkedList.allocate(heap, CellView.TYPE, 16));
    }

    private static void reserve(World world, Heap heap, Trial trial) {
        heap.allocate(8, 8, world.tag);
        trial.call(() -> heap.reserve(BLOCKS, BLOCKS));
        IntStream.range(0, BLOCKS).forEach(i -> NativeIntList.allocate(heap, 1));
    }

    private static void marksAndScopes(World world, Trial trial) {
        StackHeap high = world.memory.stackHeap("stack").opposite();
        for (int i = 0; i < BLOCKS; i++) {
            trial.call(high::mark);
            trial.call(() -> high.allocate(8, 8));
            trial.call(world.memory.temp()::openScope);
        }
        trial.call(world.memory::endFrame);
    }

    private static void growCollections(World world, Trial trial) {
        Heap heap = world.memory.generalHeap("shared");
        for (int i = 0; i < BLOCKS; i++) {
            NativeIntList list = NativeIntList.allocate(heap, 1);
            NativeIntSet set = NativeIntSet.allocate(heap, 1);
            if (i % 16 == 0) {
                world.watch(() -> list + " " + set);
            }
            trial.repeat(8, list::add);
            trial.repeat(8, set::add);
            trial.call(list::trim);
        }
    }

    private static void sort(World world, Trial trial) {
        NativeFloatArray floats = NativeFloatArray.allocate(world.memory.persistent(), BLOCKS);
        NativeIntList ints = NativeIntList.allocate(world.memory.persistent(), BLOCKS);
        for (int i = 0; i < BLOCKS; i++) {
            floats.set(i, -i);
            ints.add(i);
        }
        trial.call(floats::sort);
        trial.call(() -> ints.sortByKey(floats, (all, value) -> -value));
    }

    /** The first compaction makes its tables, and must do so before it moves anything. */
    private static DynamicNode compaction(String name, Consumer<GeneralHeap> compact) {
        return Trial.of(name, World::new, (world, trial) -> {
            GeneralHeap heap = world.memory.persistent();
            long[] blocks = blocks(heap, 2 * BLOCKS);
            trial.repeat(blocks.length, i -> {
                if (i % 8 < 6) {
                    heap.free(blocks[i]);
                }
            });
            trial.call(() -> compact.accept(heap));
            trial.repeat(2 * BLOCKS, i -> heap.allocate(i % 2 == 0 ? 32 : 200, 8));
            trial.call(heap::freeAll);
        });
    }

    private static void valuesAndRoots(World world, Trial trial) {
        ManagedValues<String> names = SnapshotScenarios.names(world.memory);
        long[] handles = new long[BLOCKS];
        world.watch(names::size);
        trial.repeat(BLOCKS, i -> handles[i] = names.add("name " + i));
        trial.repeat(20, i -> world.memory.setRoot("root " + i, handles[i]));
        trial.repeat(BLOCKS - 20, i -> names.remove(handles[20 + i]));
    }

    private static void schedule(World world, Trial trial) {
        try (JobScheduler jobs = JobScheduler.create(world.memory, 0)) {
            NativeIntArray sums = NativeIntArray.allocate(world.memory.persistent(), 64);
            NativeIntList hits = NativeIntList.allocate(world.memory.tempJob(), 4096);
            blocks(world.memory.persistent(), BLOCKS);
            NativeIntArray input = NativeIntArray.allocate(world.memory.persistent(), 64);
            JobCounter batches = jobs.newCounter();
            Job single = jobs.define("single")
                    .reads(input)
                    .writes(sums)
                    .single(context ->
                            context.write(sums).set(0, context.write(sums).get(0) + 1));
            Job parallel = jobs.define("parallel")
                    .reads(sums)
                    .appends(hits)
                    .adds(batches)
                    .batchSize(1)
                    .parallelFor((context, from, to) -> {
                        context.append(hits).add(from);
                        context.add(batches, 1);
                    });
            long[] last = new long[1];
            for (int i = 1; i <= 20; i++) {
                int count = 3 * i;
                trial.call(() -> last[0] = single.schedule());
                trial.call(() -> last[0] = parallel.scheduleAfter(last[0], count));
                trial.call(() -> jobs.combine(last[0], last[0]));
            }
            jobs.completeAll();
            assertThat(List.of(sums.get(0), hits.size())).containsExactly(20, 630);
        }
    }
}
