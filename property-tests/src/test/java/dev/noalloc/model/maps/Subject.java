package dev.noalloc.model.maps;

import dev.noalloc.collections.HashCollection;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntSet;
import dev.noalloc.collections.NativeLongFloatMap;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;

/** A map or set of any type, seen as one from {@code int} to {@code int}. A set's values are all 0. */
record Subject(
        HashCollection collection,
        IntUnaryOperator indexOf,
        IntUnaryOperator keyAt,
        IntUnaryOperator valueAt,
        Attempt tryAdd,
        IntBinaryOperator addTo,
        IntPredicate remove,
        ToIntFunction<IntPredicate> removeIf) {

    interface Attempt {
        boolean attempt(int key, int value);
    }

    /** Takes 10 bytes, so its hash has a whole word and a tail. */
    @Struct
    record Label(short a, short b, short c, short d, short number) {}

    @Struct
    record Tally(byte unused, int count, short spare) {}

    static Subject intToInt(Heap heap) {
        NativeIntIntMap map = NativeIntIntMap.allocate(heap, 0);
        return new Subject(
                map,
                map::indexOf,
                map::keyAt,
                map::valueAt,
                map::tryAdd,
                map::addTo,
                map::remove,
                filter -> map.removeIf(filter, (test, key, value) -> test.test(key)));
    }

    static Subject longToFloat(Heap heap) {
        NativeLongFloatMap map = NativeLongFloatMap.allocate(heap, 0);
        return new Subject(
                map,
                key -> map.indexOf((long) key << 32),
                index -> (int) (map.keyAt(index) >> 32),
                index -> (int) map.valueAt(index),
                (key, value) -> map.tryAdd((long) key << 32, (float) value),
                (key, amount) -> (int) map.addTo((long) key << 32, (float) amount),
                key -> map.remove((long) key << 32),
                filter -> map.removeIf(filter, (test, key, value) -> test.test((int) (key >> 32))));
    }

    static Subject intSet(Heap heap) {
        NativeIntSet set = NativeIntSet.allocate(heap, 0);
        IntBinaryOperator addTo = (key, amount) -> {
            set.tryAdd(key);
            return 0;
        };
        return new Subject(
                set,
                set::indexOf,
                set::keyAt,
                index -> 0,
                (key, value) -> set.tryAdd(key),
                addTo,
                set::remove,
                set::removeIf);
    }

    static Subject structToStruct(Heap heap) {
        NativeMap<LabelView, TallyView> map = NativeMap.allocate(heap, LabelView.TYPE, TallyView.TYPE, 0);
        TallyView values = map.values();
        IntBinaryOperator add = (index, amount) -> {
            values.setCount(index, values.count(index) + amount);
            return values.count(index);
        };
        return new Subject(
                map,
                key -> map.indexOf(label(map, key), 0),
                map.keys()::number,
                values::count,
                (key, value) -> {
                    int index = map.tryAdd(label(map, key), 0);
                    return index >= 0 && add.applyAsInt(index, value) == value;
                },
                (key, amount) -> add.applyAsInt(map.getOrAdd(label(map, key), 0), amount),
                key -> map.remove(label(map, key), 0),
                filter -> map.removeIf(filter, (test, keys, tallies, index) -> test.test(keys.number(index))));
    }

    boolean hasValues() {
        return !(collection instanceof NativeIntSet);
    }

    private static LabelView label(NativeMap<LabelView, TallyView> map, int key) {
        LabelView label = map.scratchKey();
        label.setB(0, (short) (key & 1));
        label.setNumber(0, (short) key);
        return label;
    }
}
