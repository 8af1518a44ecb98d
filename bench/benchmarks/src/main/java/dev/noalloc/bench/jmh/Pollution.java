package dev.noalloc.bench.jmh;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntPriorityQueue;
import dev.noalloc.collections.NativeIntStructMap;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeLongArray;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.collections.NativeLongStructMap;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.collections.NativeTextLongMap;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/**
 * Uses every kind of container and every element type on every kind of heap, a shared one included. It grows them, uses
 * raw blocks, runs jobs and rolls back. The JIT compiler keeps one profile of types and branches for the code that they share, so
 * afterwards it knows as little as in a real program. The peers'
 * containers grow too, so that their growth paths are compiled into their callers as ours are.
 */
public final class Pollution {
    @Struct
    record Sample(int id, float weight) {}

    /** With the rounds and the heaps, enough calls for every method to be profiled. */
    private static final int ELEMENTS = 100;

    private static final int ROUNDS = 10;

    private static final List<String> WIDE = List.of("Int", "Long", "Float", "Double");

    /** In this order, these fill any container of primitives and read it. */
    private static final List<String> CALLS = List.of("add", "addLast", "put", "set", "get", "indexOf", "size");

    private Pollution() {}

    /** Leaves no memory behind. */
    public static void run() throws ReflectiveOperationException {
        try (MemoryManager memory = MemoryManager.builder()
                .stackHeap("stack", 1 << 20)
                .sharedHeap("shared", 1 << 20)
                .build()) {
            for (int round = 0; round < ROUNDS; round++) {
                for (Heap heap : memory.heaps()) {
                    for (String name : primitiveContainers()) {
                        usePrimitives(Class.forName("dev.noalloc.collections.Native" + name), heap);
                    }
                    useBlocks(heap);
                    useStructs(heap);
                    useBitsAndPriorities(heap);
                    useText(heap);
                    useNestedLists(memory, heap);
                    usePlainContainers();
                }
                useJobs(memory);
                useFromAnotherThread(memory.generalHeap("shared"));
                useRollback(memory);
                memory.endFrame();
            }
        }
    }

    private static void usePlainContainers() {
        repeat(new IntArrayList(1)::add);
        repeat(new LongArrayList(1)::add);
        repeat(new ObjectArrayList<Integer>(1)::add);
        repeat(new IntArrayFIFOQueue(1)::enqueue);
        repeat(new ArrayDeque<Integer>(1)::addLast);
        var counts = new Int2IntOpenHashMap(1);
        repeat(i -> counts.addTo(i, i));
        var byInt = new Int2ObjectOpenHashMap<String>(1);
        repeat(i -> byInt.put(i, ""));
        var byLong = new Long2ObjectOpenHashMap<String>(1);
        repeat(i -> byLong.put(i, ""));
        var linked = new Long2ObjectLinkedOpenHashMap<String>(1);
        repeat(i -> linked.put(i, ""));
    }

    private static List<String> primitiveContainers() {
        List<String> names =
                new ArrayList<>(List.of("ByteArray", "ByteList", "ShortArray", "ShortList", "IntSet", "LongSet"));
        for (String element : WIDE) {
            List.of("Array", "List", "Queue", "LinkedList").forEach(kind -> names.add(element + kind));
            List.of("Int", "Long").forEach(key -> names.add(key + element + "Map"));
        }
        names.addAll(List.of("IntIntMultiMap", "IntLongMultiMap", "LongIntMultiMap", "LongLongMultiMap"));
        return names;
    }

    /** By reflection, since the classes share no typed interface; it widens a {@code Byte} to any primitive. */
    private static void usePrimitives(Class<?> type, Heap heap) throws ReflectiveOperationException {
        int capacity = type.getSimpleName().endsWith("Array") ? ELEMENTS : 1;
        try (var container = (NativeCollection)
                type.getMethod("allocate", Heap.class, int.class).invoke(null, heap, capacity)) {
            Method[] methods = type.getMethods();
            for (String call : CALLS) {
                for (Method method : methods) {
                    if (method.getName().equals(call)
                            && Arrays.stream(method.getParameterTypes()).allMatch(Class::isPrimitive)) {
                        Object[] arguments = new Object[method.getParameterCount()];
                        for (byte i = 0; i < ELEMENTS; i++) {
                            Arrays.fill(arguments, i);
                            method.invoke(container, arguments);
                        }
                    }
                }
            }
        }
    }

    private static void useStructs(Heap heap) {
        try (var array = NativeArray.allocate(heap, SampleView.TYPE, ELEMENTS)) {
            SampleView keys = array.values();
            repeat(i -> keys.setId(i, i));
            array.copyTo(0, MemorySegment.ofArray(new byte[ELEMENTS * SampleView.TYPE.stride()]), 0, ELEMENTS);
            try (var list = NativeList.allocate(heap, SampleView.TYPE, 1)) {
                repeat(i -> update(list.values(), list.add()));
            }
            try (var queue = NativeQueue.allocate(heap, SampleView.TYPE, 1)) {
                repeat(i -> update(queue.values(), queue.addFirst()));
            }
            try (var linked = NativeLinkedList.allocate(heap, SampleView.TYPE, 1)) {
                repeat(i -> update(linked.values(), linked.index(linked.addFirst())));
            }
            try (var pool = NativePool.allocate(heap, SampleView.TYPE, 1)) {
                repeat(i -> update(pool.values(), pool.indexOf(pool.acquire())));
                repeat(pool::deferReleaseAt);
                pool.releaseDeferred();
            }
            try (var set = NativeSet.allocate(heap, SampleView.TYPE, 1)) {
                repeat(i -> set.add(keys, i));
            }
            try (var map = NativeMap.allocate(heap, SampleView.TYPE, SampleView.TYPE, 1)) {
                repeat(i -> update(map.values(), map.add(keys, i)));
            }
            try (var map = NativeIntStructMap.allocate(heap, SampleView.TYPE, 1)) {
                repeat(i -> update(map.values(), map.add(i)));
            }
            try (var map = NativeLongStructMap.allocate(heap, SampleView.TYPE, 1)) {
                repeat(i -> update(map.values(), map.add(i)));
            }
        }
    }

    /** Small and large blocks, each reached just after it is made and again among the others. */
    private static void useBlocks(Heap heap) {
        long[] blocks = new long[ELEMENTS];
        repeat(i -> {
            long bytes = i % ROUNDS == 0 ? 5_000 : 16 + i;
            blocks[i] = i % 2 == 0 ? heap.allocate(bytes, 8) : heap.allocateUninitialized(bytes, 16);
            heap.putLong(blocks[i], 0, i);
        });
        for (int round = 0; round < ROUNDS; round++) {
            repeat(i -> {
                heap.putLong(blocks[i], 8, heap.getLong(blocks[i], 0));
                heap.putInt(blocks[i], 4, heap.getInt(blocks[i], 0));
                heap.putByte(blocks[i], 1, heap.getByte(blocks[i], 0));
            });
        }
        repeat(i -> heap.free(blocks[ELEMENTS - 1 - i]));
    }

    private static void useBitsAndPriorities(Heap heap) {
        try (var bits = NativeBitSet.allocate(heap, ELEMENTS);
                var queue = NativeIntPriorityQueue.allocate(heap, 1)) {
            repeat(i -> queue.add(i, i % ROUNDS));
            repeat(i -> bits.set(queue.removeFirst(), !bits.get(i)));
        }
    }

    @SuppressWarnings("UnnecessaryStringBuilder") // a builder is a form of key
    private static void useText(Heap heap) {
        try (var map = NativeTextLongMap.allocate(heap, 1)) {
            repeat(i -> map.put("key " + i, i));
            repeat(i -> map.addTo(new StringBuilder("a key with a café in it ").append(i), i));
            repeat(i -> map.getOrDefault(CharBuffer.wrap("key " + i), 0));
            repeat(i -> map.getOrDefault(new byte[Long.BYTES], 0, i % Long.BYTES, 0));
        }
    }

    private static void useJobs(MemoryManager memory) {
        try (JobScheduler jobs = JobScheduler.create(memory, 1)) {
            var samples = NativeArray.allocate(memory.temp(), SampleView.TYPE, ELEMENTS);
            var copies = NativeList.allocate(memory.temp(), SampleView.TYPE, ELEMENTS * ROUNDS);
            Job job = jobs.define("pollute").writes(samples).appends(copies).parallelFor((ctx, from, to) -> {
                for (int i = from; i < to; i++) {
                    update(ctx.write(samples).values(), i);
                    ctx.append(copies).add(ctx.write(samples).values(), i);
                }
            });
            for (int round = 0; round < ROUNDS; round++) {
                jobs.complete(job.schedule(ELEMENTS));
            }
        }
    }

    private static void useNestedLists(MemoryManager memory, Heap heap) {
        NativeIntList inner = NativeIntList.unbound(memory);
        try (var handles = NativeLongArray.allocate(heap, ELEMENTS)) {
            repeat(i -> {
                inner.create(heap, 1);
                inner.add(i);
                handles.set(i, inner.handle());
            });
            // From the last to the first, as a stack frees.
            repeat(i -> {
                inner.bind(handles.get(ELEMENTS - 1 - i));
                inner.set(0, inner.get(0) + 1);
                inner.close();
            });
        }
    }

    private static void useFromAnotherThread(Heap shared) {
        try (var counts = NativeIntList.allocate(shared, 1)) {
            CompletableFuture.runAsync(() -> repeat(counts::add), task -> new Thread(task).start())
                    .join();
            repeat(i -> counts.set(i, counts.get(i) + 1));
        }
    }

    /** The views are used again after a restore has undone their collections' growth and their closing. */
    private static void useRollback(MemoryManager memory) {
        var ids = NativeLongList.allocate(memory.persistent(), 1);
        var pool = NativePool.allocate(memory.persistent(), SampleView.TYPE, 1);
        try (Snapshot start = memory.snapshot()) {
            for (int round = 0; round < ROUNDS; round++) {
                memory.restore(start);
                repeat(i -> ids.add(pool.acquire()));
                repeat(i -> update(pool.values(), pool.indexOf(ids.get(i))));
                ids.close();
                pool.close();
            }
        }
    }

    private static void update(SampleView samples, int index) {
        samples.setWeight(index, samples.weight(index) + samples.id(index));
    }

    private static void repeat(IntConsumer step) {
        for (int i = 0; i < ELEMENTS; i++) {
            step.accept(i);
        }
    }
}
