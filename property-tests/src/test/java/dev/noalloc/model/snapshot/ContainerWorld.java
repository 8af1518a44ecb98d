package dev.noalloc.model.snapshot;

import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeIntIntMultiMap;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntLongMap;
import dev.noalloc.collections.NativeIntPriorityQueue;
import dev.noalloc.collections.NativeIntQueue;
import dev.noalloc.collections.NativeLongLongMultiMap;
import dev.noalloc.collections.NativeLongLongPriorityQueue;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.NativeTextLongMap;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each container twice: sparse, which is saved as spans, and more than half full, which is saved whole. They all hold the
 * same numbered items. The kept recordings hold the step's checksums, so it may never change.
 */
final class ContainerWorld implements AutoCloseable {
    static final int FRAMES = 9;
    static final int KEYFRAME_INTERVAL = 3;
    static final int SAVED_FRAME = 4;

    private static final int FIRST_ITEMS = 16;
    private static final int ADDED_PER_FRAME = 3;
    private static final int BITS = 4000;

    final MemoryManager memory;

    ContainerWorld(boolean diagnostic) {
        MemoryManager.Builder builder = MemoryManager.builder().persistent(1 << 20);
        memory = (diagnostic ? builder.diagnostics() : builder).build();
    }

    /** The items at the start of a frame. Each frame adds three, and removes the lowest even one. */
    static List<Integer> itemsAt(int frame) {
        return IntStream.range(0, FIRST_ITEMS + ADDED_PER_FRAME * frame)
                .filter(item -> item % 2 == 1 || item >= 2 * frame)
                .boxed()
                .toList();
    }

    static Unit unitOf(int item) {
        return new Unit(item, (short) (100 - item), -item);
    }

    /** Items share keys and priorities, so the order of their arrival counts. */
    static int groupOf(int item) {
        return item * 3 % 7;
    }

    /** Short keys lie in their rows, and long ones in the text area. */
    static String nameOf(int item) {
        return (item % 3 == 0 ? "é" : "a name too long for its row ") + item;
    }

    Containers containers(boolean sparse) {
        return new Containers(sparse);
    }

    /** Records from the first frame, and saves on the way. */
    void write(Path snapshot, Path recording) throws IOException {
        for (boolean sparse : List.of(true, false)) {
            allocate(sparse);
            IntStream.range(0, FIRST_ITEMS).forEach(containers(sparse)::add);
        }
        try (Recorder recorder = Recorder.create(memory, recording, KEYFRAME_INTERVAL)) {
            for (int frame = 0; frame < FRAMES; frame++) {
                if (frame == SAVED_FRAME) {
                    memory.saveTo(snapshot);
                }
                step();
                recorder.record(new byte[0]);
            }
        }
    }

    private void allocate(boolean sparse) {
        GeneralHeap heap = memory.persistent();
        int capacity = sparse ? 200 : FIRST_ITEMS;
        long[] handles = {
            NativePool.allocate(heap, UnitView.TYPE, capacity).handle(),
            NativeIntLongMap.allocate(heap, capacity).handle(),
            NativeBitSet.allocate(heap, BITS).handle(),
            NativeIntPriorityQueue.allocate(heap, capacity).handle(),
            NativeLongLongPriorityQueue.allocate(heap, capacity).handle(),
            NativeIntIntMultiMap.allocate(heap, capacity).handle(),
            NativeLongLongMultiMap.allocate(heap, capacity).handle(),
            NativeTextLongMap.allocate(heap, capacity).handle(),
            NativeIntList.allocate(heap, capacity).handle(),
            NativeIntQueue.allocate(heap, capacity).handle(),
            NativeIntLinkedList.allocate(heap, capacity).handle()
        };
        for (int i = 0; i < handles.length; i++) {
            memory.setRoot(rootName(sparse, i), handles[i]);
        }
    }

    private static String rootName(boolean sparse, int number) {
        return (sparse ? "s" : "f") + number;
    }

    void step() {
        int frame = (int) memory.frame();
        containers(true).step(frame);
        containers(false).step(frame);
        memory.endFrame();
    }

    @Override
    public void close() {
        memory.closeWithoutLeakCheck();
    }

    /** New views of the sparse containers, or of the full ones. */
    final class Containers {
        final NativePool<UnitView> pool;
        final NativeIntLongMap ids;
        final NativeBitSet bits;
        final NativeIntPriorityQueue byDouble;
        final NativeLongLongPriorityQueue byLong;
        final NativeIntIntMultiMap intGroups;
        final NativeLongLongMultiMap longGroups;
        final NativeTextLongMap names;
        final NativeIntList list;
        final NativeIntQueue queue;
        final NativeIntLinkedList linked;

        private final boolean sparse;

        private Containers(boolean sparse) {
            this.sparse = sparse;
            pool = NativePool.view(memory, UnitView.TYPE, root(0));
            ids = NativeIntLongMap.view(memory, root(1));
            bits = NativeBitSet.view(memory, root(2));
            byDouble = NativeIntPriorityQueue.view(memory, root(3));
            byLong = NativeLongLongPriorityQueue.view(memory, root(4));
            intGroups = NativeIntIntMultiMap.view(memory, root(5));
            longGroups = NativeLongLongMultiMap.view(memory, root(6));
            names = NativeTextLongMap.view(memory, root(7));
            list = NativeIntList.view(memory, root(8));
            queue = NativeIntQueue.view(memory, root(9));
            linked = NativeIntLinkedList.view(memory, root(10));
        }

        private long root(int number) {
            return memory.root(rootName(sparse, number));
        }

        List<GrowableCollection> growable() {
            return List.of(pool, ids, byDouble, byLong, intGroups, longGroups, names, list, queue, linked);
        }

        int bitOf(int item) {
            return item * (sparse ? 3 : 90);
        }

        private void step(int frame) {
            for (int i = 0; i < ADDED_PER_FRAME; i++) {
                int item = FIRST_ITEMS + ADDED_PER_FRAME * frame + i;
                // The other frames let the containers grow by themselves.
                if (frame < FRAMES - 2) {
                    growable().forEach(each -> each.ensureCapacity(each.size() + 1));
                    names.ensureTextCapacity(names.textSize() + 40);
                }
                add(item);
            }
            remove(2 * frame);
            if (frame % 4 == 1) {
                growable().forEach(each -> each.ensureCapacity(each.capacity() + 5));
            }
            if (frame == FRAMES - 3 && !sparse) {
                growable().forEach(GrowableCollection::trim);
            }
        }

        private void add(int item) {
            long id = pool.acquire();
            pool.values().set(pool.indexOf(id), unitOf(item));
            ids.put(item, id);
            bits.set(bitOf(item));
            byDouble.add(item, groupOf(item) - 2.5);
            byLong.add(item, groupOf(item) - 3L);
            intGroups.add(groupOf(item), item);
            longGroups.add((long) groupOf(item) << 40, item);
            names.put(nameOf(item), item);
            list.add(item);
            queue.addLast(item);
            linked.addLast(item);
        }

        private void remove(int item) {
            if (item % 4 == 0) {
                pool.release(ids.get(item));
                names.remove(nameOf(item));
                byDouble.remove(item);
            } else {
                pool.deferRelease(ids.get(item));
                pool.releaseDeferred();
                names.asMap().values().remove((long) item);
                byDouble.removeIf(item, (gone, each) -> each == gone);
            }
            ids.remove(item);
            bits.clear(bitOf(item));
            byLong.remove(item);
            intGroups.remove(groupOf(item), item);
            longGroups.remove((long) groupOf(item) << 40, item);
            list.removeIf(each -> each == item);
            queue.removeIf(each -> each == item);
            linked.removeIf(each -> each == item);
        }
    }
}
