package dev.noalloc.model.snapshot;

import dev.noalloc.collections.AbstractNativeLinkedList;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeDoubleQueue;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeLongSet;
import dev.noalloc.collections.NativeLongStructMap;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A container of any family as a bag of distinct numbers.
 *
 * @param removeSome removes the element that a position suggests, and returns it
 */
record Bag(NativeCollection view, IntConsumer add, IntUnaryOperator removeSome, Supplier<IntStream> numbers) {
    static final int MAX_SIZE = 40;

    /** The version 1 files have a root for each. */
    enum Family {
        ARRAY,
        STRUCT_ARRAY,
        LIST,
        STRUCT_LIST,
        QUEUE,
        STRUCT_QUEUE,
        LINKED,
        STRUCT_LINKED,
        SET,
        STRUCT_SET,
        MAP,
        STRUCT_VALUE_MAP,
        STRUCT_MAP;

        boolean isOrdered() {
            return compareTo(SET) < 0;
        }

        Bag allocate(Heap heap, int capacity) {
            return switch (this) {
                case ARRAY -> of(NativeFloatArray.allocate(heap, MAX_SIZE));
                case STRUCT_ARRAY -> of(NativeArray.allocate(heap, UnitView.TYPE, MAX_SIZE));
                case LIST -> of(NativeIntList.allocate(heap, capacity));
                case STRUCT_LIST -> of(NativeList.allocate(heap, UnitView.TYPE, capacity));
                case QUEUE -> of(NativeDoubleQueue.allocate(heap, capacity));
                case STRUCT_QUEUE -> of(NativeQueue.allocate(heap, UnitView.TYPE, capacity));
                case LINKED -> of(NativeIntLinkedList.allocate(heap, capacity));
                case STRUCT_LINKED -> of(NativeLinkedList.allocate(heap, UnitView.TYPE, capacity));
                case SET -> of(NativeLongSet.allocate(heap, capacity));
                case STRUCT_SET -> of(NativeSet.allocate(heap, UnitView.TYPE, capacity));
                case MAP -> of(NativeIntIntMap.allocate(heap, capacity));
                case STRUCT_VALUE_MAP -> of(NativeLongStructMap.allocate(heap, UnitView.TYPE, capacity));
                case STRUCT_MAP -> of(NativeMap.allocate(heap, UnitView.TYPE, UnitView.TYPE, capacity));
            };
        }

        /** The root that is named after the family. */
        Bag root(Heap heap, int capacity) {
            return switch (this) {
                case ARRAY -> of(NativeFloatArray.root(heap, name(), MAX_SIZE));
                case STRUCT_ARRAY -> of(NativeArray.root(heap, name(), UnitView.TYPE, MAX_SIZE));
                case LIST -> of(NativeIntList.root(heap, name(), capacity));
                case STRUCT_LIST -> of(NativeList.root(heap, name(), UnitView.TYPE, capacity));
                case QUEUE -> of(NativeDoubleQueue.root(heap, name(), capacity));
                case STRUCT_QUEUE -> of(NativeQueue.root(heap, name(), UnitView.TYPE, capacity));
                case LINKED -> of(NativeIntLinkedList.root(heap, name(), capacity));
                case STRUCT_LINKED -> of(NativeLinkedList.root(heap, name(), UnitView.TYPE, capacity));
                case SET -> of(NativeLongSet.root(heap, name(), capacity));
                case STRUCT_SET -> of(NativeSet.root(heap, name(), UnitView.TYPE, capacity));
                case MAP -> of(NativeIntIntMap.root(heap, name(), capacity));
                case STRUCT_VALUE_MAP -> of(NativeLongStructMap.root(heap, name(), UnitView.TYPE, capacity));
                case STRUCT_MAP -> of(NativeMap.root(heap, name(), UnitView.TYPE, UnitView.TYPE, capacity));
            };
        }

        Bag view(MemoryManager memory, long handle) {
            Bag bag = allocate(memory.temp(), 0);
            bag.view.bind(handle);
            return bag;
        }
    }

    int remove(int position) {
        return removeSome.applyAsInt(position);
    }

    List<Integer> contents() {
        return numbers.get().boxed().toList();
    }

    /** In an array, 0 is a free place, and the numbers are kept at the front. */
    private static Bag ofArray(NativeCollection array, IntUnaryOperator get, IntBinaryConsumer set) {
        Supplier<IntStream> numbers = () -> indexes(array).map(get).takeWhile(number -> number != 0);
        IntUnaryOperator removeLast = position -> {
            int last = (int) numbers.get().count() - 1;
            int number = get.applyAsInt(last);
            set.accept(last, 0);
            return number;
        };
        return new Bag(array, number -> set.accept((int) numbers.get().count(), number), removeLast, numbers);
    }

    private interface IntBinaryConsumer {
        void accept(int index, int number);
    }

    /** {@code remove} takes the index that {@code get} does. */
    private static Bag indexed(NativeCollection view, IntConsumer add, IntUnaryOperator get, IntConsumer remove) {
        IntUnaryOperator removeAt = index -> {
            int number = get.applyAsInt(index);
            remove.accept(index);
            return number;
        };
        return new Bag(view, add, removeAt, () -> indexes(view).map(get));
    }

    private static IntStream indexes(NativeCollection view) {
        return IntStream.range(0, view.size());
    }

    private static Bag of(NativeFloatArray array) {
        return ofArray(array, i -> (int) array.get(i), array::set);
    }

    private static Bag of(NativeArray<UnitView> array) {
        return ofArray(array, array.values()::id, array.values()::setId);
    }

    private static Bag of(NativeIntList list) {
        return indexed(list, list::add, list::get, list::removeAt);
    }

    private static Bag of(NativeList<UnitView> list) {
        return indexed(list, number -> list.values().setId(list.add(), number), list.values()::id, list::removeAt);
    }

    private static Bag of(NativeDoubleQueue queue) {
        return new Bag(
                queue,
                queue::addLast,
                position -> (int) queue.removeFirst(),
                () -> indexes(queue).map(i -> (int) queue.get(i)));
    }

    private static Bag of(NativeQueue<UnitView> queue) {
        UnitView units = queue.values();
        Bag bag = indexed(queue, number -> units.setId(queue.addLast(), number), units::id, i -> queue.removeFirst());
        return new Bag(queue, bag.add, position -> bag.remove(0), bag.numbers);
    }

    private static Bag of(NativeIntLinkedList list) {
        return linked(list, list::addLast, list::get);
    }

    private static Bag of(NativeLinkedList<UnitView> list) {
        return linked(list, number -> list.values().setId(list.index(list.addLast()), number), list.values()::id);
    }

    private static Bag linked(AbstractNativeLinkedList list, IntConsumer add, IntUnaryOperator get) {
        Bag bag = indexed(list, add, get, i -> list.remove(list.cursorAt(i)));
        return new Bag(
                list,
                add,
                bag.removeSome,
                () -> Stream.iterate(list.head(), cursor -> cursor != 0, list::next)
                        .mapToInt(list::index)
                        .map(get));
    }

    private static Bag of(NativeLongSet set) {
        return indexed(set, set::add, i -> (int) set.keyAt(set.indexOf(set.keyAt(i))), i -> set.remove(set.keyAt(i)));
    }

    private static Bag of(NativeSet<UnitView> set) {
        UnitView keys = set.keys();
        return indexed(
                set,
                number -> set.add(key(set.scratchKey(), number), 0),
                i -> keys.id(set.indexOf(keys, i)),
                i -> set.remove(keys, i));
    }

    private static Bag of(NativeIntIntMap map) {
        return indexed(
                map, number -> map.add(-number, number), i -> map.get(map.keyAt(i)), i -> map.remove(map.keyAt(i)));
    }

    private static Bag of(NativeLongStructMap<UnitView> map) {
        UnitView units = map.values();
        return indexed(
                map,
                number -> units.setId(map.add(-number), number),
                i -> units.id(map.indexOf(map.keyAt(i))),
                i -> map.remove(map.keyAt(i)));
    }

    private static Bag of(NativeMap<UnitView, UnitView> map) {
        UnitView keys = map.keys();
        UnitView units = map.values();
        return indexed(
                map,
                number -> units.setId(map.add(key(map.scratchKey(), -number), 0), number),
                i -> units.id(map.indexOf(keys, i)),
                i -> map.remove(keys, i));
    }

    private static UnitView key(UnitView scratch, int id) {
        scratch.setId(0, id);
        return scratch;
    }
}
