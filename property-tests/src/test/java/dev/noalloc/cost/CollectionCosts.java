package dev.noalloc.cost;

import static dev.noalloc.cost.CostTable.use;
import static dev.noalloc.instrumented.Item.scrambled;
import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeByteList;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntPriorityQueue;
import dev.noalloc.collections.NativeIntQueue;
import dev.noalloc.collections.NativeIntSet;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeLongIntMap;
import dev.noalloc.collections.NativeLongIntMultiMap;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.NativeTextLongMap;
import dev.noalloc.instrumented.Cell;
import dev.noalloc.instrumented.CellView;
import dev.noalloc.instrumented.Fixture;
import dev.noalloc.instrumented.InstrumentingLoader.Suite;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The costs of the native collections. One element type stands for all that a template makes. */
final class CollectionCosts implements Suite {
    /** A collection of {@code size} elements, with room for a few more. */
    static final class Filled<C extends NativeCollection> implements Fixture {
        final MemoryManager memory;
        final C it;
        final int size;
        final int middle;

        Filled(int size, BiFunction<Heap, Integer, C> allocate, ObjIntConsumer<C> add) {
            this.size = size;
            middle = size / 2;
            memory = MemoryManager.builder().persistent(size * 400L + 4096).build();
            it = allocate.apply(memory.persistent(), size + CostTable.CALLS);
            IntStream.range(0, size).forEach(i -> add.accept(it, scrambled(i)));
        }

        @Override
        public void close() {
            memory.closeWithoutLeakCheck();
        }
    }

    private static <C extends NativeCollection> CostTable<Filled<C>> table(
            String name, BiFunction<Heap, Integer, C> allocate, ObjIntConsumer<C> add) {
        return new CostTable<>(name, n -> new Filled<>(n, allocate, add));
    }

    @Override
    public Stream<DynamicNode> get() {
        return Stream.of(
                        intList(),
                        byteList(),
                        structList(),
                        intQueue(),
                        structQueue(),
                        intLinkedList(),
                        structLinkedList(),
                        map(),
                        set(),
                        multiMap(),
                        textMap(),
                        pool(),
                        priorityQueue(),
                        bitSet(),
                        largeRoot(),
                        manyRoots())
                .map(CostTable::tests);
    }

    private static CostTable<?> largeRoot() {
        return table("a root", (heap, capacity) -> NativeIntList.root(heap, "it", capacity), NativeIntList::add)
                .constant("finding it", (f, i) -> NativeIntList.root(f.memory.persistent(), "it", 0))
                .constant("making another", (f, i) -> NativeIntList.root(f.memory.persistent(), "new " + i, 0));
    }

    private static CostTable<?> manyRoots() {
        return new CostTable<>("many roots", CostTable.CALLS, count -> {
                    Filled<NativeIntList> f = new Filled<>(count, NativeIntList::allocate, NativeIntList::add);
                    IntStream.range(0, count).forEach(i -> NativeIntList.root(f.memory.persistent(), "root " + i, 0));
                    return f;
                })
                .linear("finding one", f -> NativeIntList.root(f.memory.persistent(), "root 0", 0))
                .linear("making one", f -> NativeIntList.root(f.memory.persistent(), "new", 0))
                .linearithmic("snapshot and restore", f -> f.memory.restore(f.memory.snapshot()));
    }

    private static <C extends GrowableCollection> CostTable<Filled<C>> growable(CostTable<Filled<C>> table) {
        return table.constant("size, bind", (f, i) -> f.it.bind(f.it.size() > 0 ? f.it.handle() : 0))
                .linear("ensureCapacity, trim", f -> {
                    f.it.ensureCapacity(3 * f.size);
                    f.it.trim();
                });
    }

    private static <C extends NativeCollection> UnaryOperator<CostTable<Filled<C>>> view(
            Function<C, List<Integer>> asList) {
        Predicate<Integer> even = value -> value % 2 == 0;
        return table -> table.linear(
                        "the view's removeIf", f -> asList.apply(f.it).removeIf(even))
                .linear("the view's removeAll", f -> asList.apply(f.it).removeAll(keys(f.middle)))
                .linear("the view's retainAll", f -> asList.apply(f.it).retainAll(keys(f.middle)))
                .linear("the view's addAll", f -> asList.apply(f.it).addAll(1, keys(f.size)))
                .linear(
                        "a sublist's removeIf",
                        f -> asList.apply(f.it).subList(1, f.middle).removeIf(even))
                .linear(
                        "a sublist's clear",
                        f -> asList.apply(f.it).subList(1, f.middle).clear());
    }

    private static Set<Integer> keys(int count) {
        return IntStream.range(0, count).mapToObj(i -> scrambled(i)).collect(Collectors.toSet());
    }

    static CostTable<Filled<NativeIntList>> intLists() {
        return table("NativeIntList", NativeIntList::allocate, NativeIntList::add);
    }

    private static CostTable<?> intList() {
        return intLists()
                .with(CollectionCosts::growable)
                .with(view(NativeIntList::asList))
                .constant("get, set", (f, i) -> f.it.set(f.middle, f.it.get(f.middle + i)))
                .amortised("add", (f, i) -> f.it.add(i))
                .constant("addWithinCapacity", (f, i) -> f.it.addWithinCapacity(i))
                .constant("removeLast", (f, i) -> f.it.removeLast())
                .constant("removeAtSwapBack", (f, i) -> f.it.removeAtSwapBack(i))
                .constant("swap", (f, i) -> f.it.swap(i, f.middle))
                .constant("clear", (f, i) -> f.it.clear())
                .logarithmic("binarySearch", (f, i) -> f.it.binarySearch(scrambled(i)))
                .linear("insert", f -> f.it.insert(0, 1))
                .linear("removeAt", f -> f.it.removeAt(0))
                .linear("removeRange", f -> f.it.removeRange(0, f.middle))
                .linear("removeIf", f -> f.it.removeIf(value -> value % 2 == 0))
                .linear("indexOf", f -> f.it.indexOf(-1))
                .linear("sortByKey", f -> f.it.sortByKey(f, (context, value) -> value))
                .linear("sortByKey with outliers", f -> f.it.sortByKey(f, (context, value) -> withOutliers(value)))
                .linear("sortByDoubleKey", f -> f.it.sortByDoubleKey(f, (context, value) -> value / 3.0))
                .linearithmic("sort", f -> f.it.sort())
                .linearithmic("sort of equal values", f -> sort(f.it, i -> 7))
                .linearithmic("sort of descending values", f -> sort(f.it, i -> -i))
                .linearithmic("sort of an organ pipe", f -> sort(f.it, i -> Math.min(i, f.size - i)));
    }

    /** Nearly all of these keys agree in their highest bits. */
    private static long withOutliers(int value) {
        return value % 16 == 0 ? Long.MAX_VALUE : value;
    }

    private static void sort(NativeIntList list, IntUnaryOperator values) {
        IntStream.range(0, list.size()).forEach(i -> list.set(i, values.applyAsInt(i)));
        list.sort();
    }

    private static CostTable<?> byteList() {
        return table("NativeByteList", NativeByteList::allocate, (list, value) -> list.add((byte) value))
                .constant(
                        "getLong, setInt",
                        (f, i) -> f.it.setInt(i, (int) f.it.getLong(f.middle, BIG_ENDIAN), BIG_ENDIAN))
                .amortised("addLong", (f, i) -> f.it.addLong(i, BIG_ENDIAN));
    }

    private static CostTable<?> structList() {
        return table(
                        "NativeList",
                        (heap, capacity) -> NativeList.allocate(heap, CellView.TYPE, capacity),
                        (list, key) -> list.values().setKey(list.add(), key))
                .constant(
                        "a field",
                        (f, i) -> f.it.values().setKey(i, f.it.values().key(f.middle)))
                .amortised("add", (f, i) -> f.it.add())
                .constant("addWithinCapacity", (f, i) -> f.it.addWithinCapacity())
                .constant("removeLast", (f, i) -> f.it.removeLast())
                .logarithmic(
                        "binarySearch",
                        (f, i) -> f.it.binarySearch(i, (key, cells, at) -> Integer.compare(cells.key(at), key)))
                .linear("insert", f -> f.it.insert(0))
                .linear("removeIf", f -> f.it.removeIf(f, CollectionCosts::isEven))
                .linear("the view's removeIf", f -> f.it.asList(Cell.class).removeIf(cell -> cell.key() % 2 == 0))
                .linear("sortByKey", f -> f.it.sortByKey(f, (context, cells, index) -> cells.key(index)))
                .linearithmic(
                        "sort",
                        f -> f.it.sort(f, (context, cells, a, b) -> Integer.compare(cells.key(a), cells.key(b))));
    }

    private static boolean isEven(Object context, CellView cells, int index) {
        return cells.key(index) % 2 == 0;
    }

    private static CostTable<?> intQueue() {
        return table("NativeIntQueue", NativeIntQueue::allocate, NativeIntQueue::addFirst)
                .with(CollectionCosts::growable)
                .with(view(NativeIntQueue::asList))
                .amortised("addFirst", (f, i) -> f.it.addFirst(i))
                .amortised("addLast", (f, i) -> f.it.addLast(i))
                .constant("removeFirst, removeLast", (f, i) -> use(f.it.removeFirst(), f.it.removeLast()))
                .constant("get, set", (f, i) -> f.it.set(f.middle, f.it.get(f.middle + i)))
                .constant("clear", (f, i) -> f.it.clear())
                .linear("removeIf", f -> f.it.removeIf(value -> value % 2 == 0));
    }

    private static CostTable<?> structQueue() {
        return table(
                        "NativeQueue",
                        (heap, capacity) -> NativeQueue.allocate(heap, CellView.TYPE, capacity),
                        (queue, key) -> queue.values().setKey(queue.addLast(), key))
                .amortised("addFirst", (f, i) -> f.it.addFirst())
                .constant("removeFirst", (f, i) -> f.it.removeFirst())
                .linear("removeIf", f -> f.it.removeIf(f, CollectionCosts::isEven));
    }

    private static CostTable<?> intLinkedList() {
        return table("NativeIntLinkedList", NativeIntLinkedList::allocate, NativeIntLinkedList::addFirst)
                .with(CollectionCosts::growable)
                .with(view(NativeIntLinkedList::asList))
                .constant("head, tail", (f, i) -> use(f.it.head(), f.it.tail(), f.it.first(), f.it.last()))
                .constant("next, previous", (f, i) -> f.it.previous(f.it.next(f.it.cursorAt(f.middle))))
                .constant("index, isValid", (f, i) -> use(f.it.index(f.it.tail()), f.it.isValid(f.it.tail())))
                .constant("value, setValue", (f, i) -> f.it.setValue(f.it.cursorAt(f.middle), f.it.value(f.it.tail())))
                .constant("get, set", (f, i) -> f.it.set(f.middle, f.it.get(f.middle + i)))
                .amortised("addFirst", (f, i) -> f.it.addFirst(i))
                .amortised("addLast", (f, i) -> f.it.addLast(i))
                .amortised("addBefore", (f, i) -> f.it.addBefore(f.it.cursorAt(f.middle), i))
                .amortised("addAfter", (f, i) -> f.it.addAfter(f.it.cursorAt(f.middle), i))
                .constant("addAllAfter of one", (f, i) -> f.it.addAllAfter(f.it.cursorAt(f.middle), new int[1]))
                .constant("copyTo of a few", (f, i) -> f.it.copyTo(f.it.cursorAt(f.middle), new int[4], 0, 4))
                .constant("remove", (f, i) -> f.it.remove(f.it.cursorAt(f.middle)))
                .constant("removeFirst, removeLast", (f, i) -> use(f.it.removeFirst(), f.it.removeLast()))
                .constant("swapNodes", (f, i) -> f.it.swapNodes(f.it.head(), f.it.cursorAt(f.middle + i)))
                .constant("clear", (f, i) -> f.it.clear())
                .linear("step, distance", f -> f.it.distance(f.it.head(), f.it.step(f.it.head(), f.middle)))
                .linear("addAllBefore of itself", f -> f.it.addAllBefore(f.it.tail(), f.it))
                .linear("copyReversedTo", f -> f.it.copyReversedTo(new int[f.size], 0))
                .linear("forEach", f -> f.it.forEach(value -> {}))
                .linear("removeIf", f -> f.it.removeIf(value -> value % 2 == 0))
                .linear("sortByAddress", f -> f.it.sortByAddress())
                .linear("the view's get", f -> use(f.it.asList().get(f.middle)));
    }

    private static CostTable<?> structLinkedList() {
        return table(
                        "NativeLinkedList",
                        (heap, capacity) -> NativeLinkedList.allocate(heap, CellView.TYPE, capacity),
                        (list, key) -> list.values().setKey(list.index(list.addLast()), key))
                .amortised("addBefore", (f, i) -> f.it.addBefore(f.it.cursorAt(f.middle)))
                .constant("removeFirst", (f, i) -> f.it.removeFirst())
                .linear("removeIf", f -> f.it.removeIf(f, CollectionCosts::isEven));
    }

    private static CostTable<?> map() {
        return table("NativeLongIntMap", NativeLongIntMap::allocate, (map, key) -> map.add(key, 1))
                .with(CollectionCosts::growable)
                .linear("add, as many again", f -> IntStream.range(0, f.size).forEach(i -> f.it.add(-i - 1, i)))
                .linear(
                        "put of keys that differ in high bits",
                        f -> IntStream.range(0, f.size).forEach(i -> f.it.put((i + 1L) << 40, i)))
                .amortised("tryAdd, set", (f, i) -> f.it.set(scrambled(i), f.it.tryAdd(scrambled(i), 0) ? 0 : 1))
                .amortised("get, getOrDefault", (f, i) -> use(f.it.get(scrambled(i)), f.it.getOrDefault(-i, 0)))
                .amortised("getOrAdd, addTo", (f, i) -> f.it.addTo(scrambled(i), f.it.getOrAdd(scrambled(i), 0)))
                .amortised("indexOf", (f, i) -> f.it.indexOf(scrambled(i)))
                .amortised("remove", (f, i) -> f.it.remove(scrambled(i)))
                .amortised("removeAtSwapBack", (f, i) -> f.it.removeAtSwapBack(0))
                .constant("keyAt, valueAt", (f, i) -> f.it.setValueAt(i, (int) f.it.keyAt(i) + f.it.valueAt(f.middle)))
                .linear(
                        "putAll",
                        f -> NativeLongIntMap.allocate(f.memory.persistent(), 1).putAll(f.it))
                .linear("clear", f -> f.it.clear())
                .linear("setHashSeed", f -> f.it.setHashSeed(5))
                .linear("the view's removeIf", f -> f.it.asMap().keySet().removeIf(key -> key % 2 == 0));
    }

    private static CostTable<?> set() {
        return table("NativeIntSet", NativeIntSet::allocate, NativeIntSet::add)
                .linear("add, as many again", f -> IntStream.range(0, f.size).forEach(i -> f.it.add(-i - 1)))
                .amortised("contains", (f, i) -> use(f.it.contains(scrambled(i)), f.it.contains(-i)))
                .amortised("remove", (f, i) -> f.it.remove(scrambled(i)))
                .linear("the view's retainAll", f -> f.it.asSet().retainAll(keys(f.middle)));
    }

    /** Half of the pairs have key 0, so that a walk of one key's values would show. */
    private static CostTable<?> multiMap() {
        return table(
                        "NativeLongIntMultiMap",
                        NativeLongIntMultiMap::allocate,
                        (map, key) -> map.add(map.size() % 2 == 0 ? 0 : key, key))
                .with(CollectionCosts::growable)
                .linear(
                        "add, as many again",
                        f -> IntStream.range(0, f.size).forEach(i -> f.it.add(i % 2 == 0 ? 0 : i, i)))
                .amortised("count, first", (f, i) -> use(f.it.count(f.it.keyAt(i)), f.it.first(f.it.keyAt(i))))
                .constant("next, valueAt", (f, i) -> f.it.setValueAt(f.middle, f.it.valueAt(f.it.next(f.middle))))
                .amortised("removeAll of a key with one value", (f, i) -> f.it.removeAll(scrambled(i | 1)))
                .amortised("removeAndNext", (f, i) -> f.it.removeAndNext(f.it.size() / 2))
                .linear("removeAll of a key with many values", f -> f.it.removeAll(0))
                .linear("removeIf", f -> f.it.removeIf(f, (context, key, value) -> value % 3 == 0));
    }

    /** Every key has the same length. */
    private static String text(int key) {
        return HexFormat.of().toHexDigits(key);
    }

    private static CostTable<?> textMap() {
        return table("NativeTextLongMap", NativeTextLongMap::allocate, (map, key) -> map.add(text(key), key))
                .with(CollectionCosts::growable)
                .linear("add, as many again", f -> IntStream.range(0, f.size).forEach(i -> f.it.add(text(-i - 1), i)))
                .amortised("indexOf", (f, i) -> use(f.it.indexOf(text(scrambled(i))), f.it.indexOf(text(-i))))
                .amortised("remove", (f, i) -> f.it.remove(text(scrambled(i))))
                .linear(
                        "replacing each key four times",
                        f -> IntStream.range(0, 4 * f.size).forEach(i -> {
                            f.it.remove(text(scrambled(i)));
                            f.it.add(text(scrambled(i + f.size)), i);
                        }))
                .constant(
                        "keyLength, valueAt", (f, i) -> f.it.setValueAt(i, f.it.keyLength(i) + f.it.valueAt(f.middle)))
                .linear("ensureTextCapacity", f -> f.it.ensureTextCapacity(2 * f.it.textCapacity()));
    }

    private static CostTable<?> pool() {
        return table(
                        "NativePool",
                        (heap, capacity) -> NativePool.allocate(heap, CellView.TYPE, capacity),
                        (pool, key) -> pool.values().setKey(pool.indexOf(pool.acquire()), key))
                .with(CollectionCosts::growable)
                .amortised("acquire", (f, i) -> f.it.acquire())
                .constant("release", (f, i) -> f.it.release(f.it.idAt(f.middle)))
                .constant("deferRelease", (f, i) -> use(f.it.deferRelease(f.it.idAt(i)), f.it.isDeferredAt(f.middle)))
                .constant("indexOf, idAt", (f, i) -> f.it.indexOf(f.it.idAt(f.middle)))
                .constant("releaseDeferred of none", (f, i) -> use(f.it.releaseDeferred(), f.it.freeCount()))
                .linear("releaseDeferred", f -> {
                    IntStream.range(0, f.middle).forEach(f.it::deferReleaseAt);
                    f.it.releaseDeferred();
                })
                .linear("removeIf", f -> f.it.removeIf(f, CollectionCosts::isEven))
                .linear("clear", f -> f.it.clear());
    }

    private static CostTable<?> priorityQueue() {
        return table("NativeIntPriorityQueue", NativeIntPriorityQueue::allocate, (queue, key) -> queue.add(key, key))
                .with(CollectionCosts::growable)
                .logarithmicOnAverage("add at the front", (f, i) -> f.it.add(i, -i))
                .logarithmic("removeFirst", (f, i) -> f.it.removeFirst())
                .constant("first", (f, i) -> use(f.it.first(), f.it.firstPriority()))
                .constant("itemAt, priorityAt", (f, i) -> use(f.it.itemAt(f.middle), f.it.priorityAt(f.middle)))
                .constant("clear", (f, i) -> f.it.clear())
                .linear("contains, remove", f -> use(f.it.contains(-1), f.it.remove(f.it.itemAt(f.middle))))
                .linear("removeIf", f -> f.it.removeIf(f, (context, item) -> item % 2 == 0));
    }

    private static CostTable<?> bitSet() {
        return table("NativeBitSet", (heap, words) -> NativeBitSet.allocate(heap, Long.SIZE * words), (bits, key) -> {})
                .constant("get, set, flip", (f, i) -> {
                    f.it.set(f.middle, f.it.get(i));
                    f.it.flip(f.middle);
                })
                .constant("a short range", (f, i) -> f.it.setRange(f.middle, f.it.countRange(i, 100) + 1))
                .linear("cardinality, nextSetBit", f -> use(f.it.cardinality(), f.it.nextSetBit(0)))
                .linear("or", f -> f.it.or(NativeBitSet.allocate(f.memory.persistent(), f.it.size())));
    }
}
