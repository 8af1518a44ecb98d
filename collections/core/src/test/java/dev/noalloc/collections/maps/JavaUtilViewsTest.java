package dev.noalloc.collections.maps;

import com.google.common.collect.testing.MapTestSuiteBuilder;
import com.google.common.collect.testing.SampleElements;
import com.google.common.collect.testing.SetTestSuiteBuilder;
import com.google.common.collect.testing.TestMapGenerator;
import com.google.common.collect.testing.TestSetGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.MapFeature;
import dev.noalloc.collections.GuavaSuites;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntSet;
import dev.noalloc.collections.NativeLongDoubleMap;
import dev.noalloc.collections.NativeLongSet;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.collections.maps.Keys.Tile;
import dev.noalloc.collections.maps.Keys.Weight;
import dev.noalloc.memory.MemoryManager;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The {@code Map} and {@code Set} views keep the contracts of {@code java.util}, as Guava's suites read them. */
class JavaUtilViewsTest {
    private final MemoryManager memory = MemoryManager.create();

    @AfterEach
    void close() {
        memory.close();
    }

    @TestFactory
    List<DynamicNode> maps() {
        return List.of(
                map(
                        "int to int",
                        () -> NativeIntIntMap.allocate(memory.temp(), 0).asMap(),
                        i -> i - 1,
                        i -> i),
                map(
                        "long to double",
                        () -> NativeLongDoubleMap.allocate(memory.temp(), 0).asMap(),
                        i -> (long) i << 32,
                        i -> i / 2.0),
                map(
                        "struct to struct",
                        () -> NativeMap.allocate(memory.temp(), TileView.TYPE, WeightView.TYPE, 0)
                                .asMap(Tile.class, Weight.class),
                        JavaUtilViewsTest::tile,
                        Weight::new));
    }

    @TestFactory
    List<DynamicNode> sets() {
        return List.of(
                set("int", () -> NativeIntSet.allocate(memory.temp(), 0).asSet(), i -> i - 1),
                set("long", () -> NativeLongSet.allocate(memory.temp(), 0).asSet(), i -> (long) i << 32),
                set(
                        "struct",
                        () -> NativeSet.allocate(memory.temp(), TileView.TYPE, 0)
                                .asSet(Tile.class),
                        JavaUtilViewsTest::tile));
    }

    private static Tile tile(int i) {
        return new Tile(1, (short) 2, i);
    }

    private static <K, V> DynamicNode map(
            String name, Supplier<Map<K, V>> empty, IntFunction<K> key, IntFunction<V> value) {
        return GuavaSuites.toNode(MapTestSuiteBuilder.using(new Maps<>(empty, key, value))
                .named(name)
                .withFeatures(
                        CollectionSize.ANY,
                        MapFeature.GENERAL_PURPOSE,
                        MapFeature.ALLOWS_ANY_NULL_QUERIES,
                        MapFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION,
                        CollectionFeature.SUPPORTS_ITERATOR_REMOVE)
                .createTestSuite());
    }

    private static <K> DynamicNode set(String name, Supplier<Set<K>> empty, IntFunction<K> key) {
        return GuavaSuites.toNode(SetTestSuiteBuilder.using(new Sets<>(empty, key))
                .named(name)
                .withFeatures(
                        CollectionSize.ANY,
                        CollectionFeature.GENERAL_PURPOSE,
                        CollectionFeature.ALLOWS_NULL_QUERIES,
                        CollectionFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION)
                .createTestSuite());
    }

    private static <T> SampleElements<T> five(IntFunction<T> sample) {
        return new SampleElements<>(
                sample.apply(0), sample.apply(1), sample.apply(2), sample.apply(3), sample.apply(4));
    }

    @SuppressWarnings("unchecked") // the array is of the class of a T
    private static <T> T[] arrayOf(IntFunction<T> sample, int length) {
        return (T[]) Array.newInstance(sample.apply(0).getClass(), length);
    }

    @SuppressWarnings("unchecked") // the suite passes only the samples, and null
    private record Sets<K>(Supplier<Set<K>> empty, IntFunction<K> key) implements TestSetGenerator<K> {
        @Override
        public SampleElements<K> samples() {
            return five(key);
        }

        @Override
        public Set<K> create(Object... elements) {
            Set<K> set = empty.get();
            for (Object element : elements) {
                set.add((K) element);
            }
            return set;
        }

        @Override
        public K[] createArray(int length) {
            return arrayOf(key, length);
        }

        @Override
        public Iterable<K> order(List<K> inserted) {
            return inserted;
        }
    }

    @SuppressWarnings("unchecked") // the suite passes only entries of the samples, and of null
    private record Maps<K, V>(Supplier<Map<K, V>> empty, IntFunction<K> key, IntFunction<V> value)
            implements TestMapGenerator<K, V> {
        @Override
        public SampleElements<Map.Entry<K, V>> samples() {
            return five(i -> Map.entry(key.apply(i), value.apply(i)));
        }

        @Override
        public Map<K, V> create(Object... elements) {
            Map<K, V> map = empty.get();
            for (Object element : elements) {
                Map.Entry<K, V> entry = (Map.Entry<K, V>) element;
                map.put(entry.getKey(), entry.getValue());
            }
            return map;
        }

        @Override
        public Map.Entry<K, V>[] createArray(int length) {
            return (Map.Entry<K, V>[]) new Map.Entry<?, ?>[length];
        }

        @Override
        public K[] createKeyArray(int length) {
            return arrayOf(key, length);
        }

        @Override
        public V[] createValueArray(int length) {
            return arrayOf(value, length);
        }

        @Override
        public Iterable<Map.Entry<K, V>> order(List<Map.Entry<K, V>> inserted) {
            return inserted;
        }
    }
}
