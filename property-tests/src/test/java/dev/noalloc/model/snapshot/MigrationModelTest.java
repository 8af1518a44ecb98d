package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeIntStructMap;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.collections.StructType;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.model.snapshot.RandomStruct.Bounded;
import dev.noalloc.model.snapshot.RandomStruct.Choice;
import dev.noalloc.model.snapshot.RandomStruct.Field;
import dev.noalloc.model.snapshot.RandomStruct.View;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Saves under a random layout and configuration, loads under changed ones, and compares with maps and lists. */
class MigrationModelTest {
    private static final String KEY = "key";

    private SplittableRandom random;
    private Migration migration;
    private int names;

    /** A type after a patch, and what the patch does to a value. */
    private record Patched(Object type, UnaryOperator<Object> convert) {}

    @Property(tries = 150)
    void everyContainerHoldsWhatTheModelDoes(@ForAll long seed) throws IOException {
        random = new SplittableRandom(seed);
        migration = Migration.byName();
        names = 0;
        List<Field> fields = new ArrayList<>(struct(2).fields());
        fields.add(new Field(KEY, "short"));
        RandomStruct before = new RandomStruct("Element", fields);
        List<Object> values = IntStream.range(0, random.nextInt(12))
                .mapToObj(index -> withKey(valueOf(before), index))
                .toList();

        MemoryManager saver = configure();
        long[] ids = fill(saver, before.define(), values);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Snapshot snapshot = saver.snapshot()) {
            snapshot.writeTo(file);
        }
        saver.closeWithoutLeakCheck();

        Patched after = patch(before);
        StructType<View> type = ((RandomStruct) after.type).define();
        MemoryManager loader = configure();
        try (Snapshot snapshot = Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()))) {
            loader.restore(snapshot, migration);
        }
        loader.verify();
        check(loader, type, values.stream().map(after.convert).toList(), ids);
        loader.closeWithoutLeakCheck();
    }

    private MemoryManager configure() {
        MemoryManager.Builder builder = MemoryManager.builder().persistent(1 << 16);
        List<Runnable> heaps = new ArrayList<>(List.of(
                () -> builder.generalHeap("world", (1 << 20) * random.nextLong(1, 4)),
                () -> builder.stackHeap("level", (1 << 20) * random.nextLong(1, 3)),
                () -> builder.generalHeap("unused" + random.nextInt(2), 1 << 16),
                () -> builder.frameHeap("scratch", 1 << 10, 1)));
        Collections.shuffle(heaps, random);
        heaps.forEach(Runnable::run);
        if (random.nextInt(4) == 0) {
            builder.preallocate("world");
        }
        return (random.nextInt(4) == 0 ? builder.diagnostics() : builder).build();
    }

    // Containers

    private Heap anyHeap(MemoryManager memory) {
        StackHeap level = memory.stackHeap("level");
        return List.of(memory.generalHeap("world"), level, level.opposite()).get(random.nextInt(3));
    }

    /** Returns the pool's id and the linked list's cursor of each value. */
    private long[] fill(MemoryManager memory, StructType<View> type, List<Object> values) {
        int capacity = values.size() + (random.nextBoolean() ? 1 : 60);
        var array = NativeArray.allocate(anyHeap(memory), type, values.size());
        var list = NativeList.allocate(anyHeap(memory), type, capacity);
        var queue = NativeQueue.allocate(anyHeap(memory), type, capacity);
        var linked = NativeLinkedList.allocate(anyHeap(memory), type, capacity);
        var pool = NativePool.allocate(anyHeap(memory), type, capacity);
        var set = NativeSet.allocate(anyHeap(memory), type, capacity);
        var map = NativeIntStructMap.allocate(anyHeap(memory), type, capacity);
        long[] ids = new long[2 * values.size()];
        pool.release(pool.acquire());
        for (int i = 0; i < values.size(); i++) {
            array.values().write(i, values.get(i));
            list.values().write(list.add(), values.get(i));
            queue.addFirst();
            queue.values().write(0, values.get(values.size() - 1 - i));
            ids[2 * i] = pool.acquire();
            pool.values().write(i, values.get(i));
            ids[2 * i + 1] = linked.addFirst();
            linked.values().write(i, values.get(i));
            set.add(array.values(), i);
            map.values().write(map.add(-i), values.get(i));
        }
        // The handles are stored in a collection, as a game stores them in structs.
        NativeLongList handles = NativeLongList.allocate(memory.generalHeap("world"), 8);
        Stream.of(array, list, queue, linked, pool, set, map).forEach(each -> handles.add(each.handle()));
        memory.setRoot("handles", handles.handle());
        return ids;
    }

    private static void check(MemoryManager memory, StructType<View> type, List<Object> values, long[] ids) {
        long[] handles = NativeLongList.view(memory, memory.root("handles")).toArray();
        var array = NativeArray.view(memory, type, handles[0]);
        var list = NativeList.view(memory, type, handles[1]);
        var queue = NativeQueue.view(memory, type, handles[2]);
        var linked = NativeLinkedList.view(memory, type, handles[3]);
        var pool = NativePool.view(memory, type, handles[4]);
        var set = NativeSet.view(memory, type, handles[5]);
        var map = NativeIntStructMap.view(memory, type, handles[6]);
        Stream.of(array, list, queue, linked, pool, set, map).forEach(each -> {
            each.verify();
            assertThat(each.size()).isEqualTo(values.size());
        });
        for (int i = 0; i < values.size(); i++) {
            assertThat(List.of(
                            array.values().read(i),
                            list.values().read(i),
                            queue.values().read(i),
                            pool.values().read(pool.indexOf(ids[2 * i])),
                            linked.values().read(linked.index(ids[2 * i + 1])),
                            set.keys().read(set.indexOf(array.values(), i)),
                            map.values().read(map.indexOf(-i))))
                    .containsOnly(values.get(i));
        }
    }

    // Layouts and values

    private RandomStruct struct(int depth) {
        return new RandomStruct(
                "Part" + names++,
                Stream.generate(() -> new Field("field" + names++, type(depth, true)))
                        .limit(random.nextInt(1, 5))
                        .toList());
    }

    private Object type(int depth, boolean mayBeList) {
        return switch (random.nextInt(depth > 0 ? 0 : 1, mayBeList ? 5 : 4)) {
            case 0 -> struct(depth - 1);
            case 1 -> new Choice(List.of("A" + names++, "B" + names++, "C" + names++));
            case 4 -> new Bounded(type(depth, false), random.nextInt(1, 4));
            default -> RandomStruct.NUMBERS.get(random.nextInt(RandomStruct.NUMBERS.size()));
        };
    }

    private Object valueOf(Object type) {
        if (type instanceof RandomStruct struct) {
            return struct.fields().stream().collect(Collectors.toMap(Field::name, field -> valueOf(field.type())));
        }
        if (type instanceof Bounded list) {
            return Stream.generate(() -> valueOf(list.item()))
                    .limit(random.nextInt(list.capacity() + 1))
                    .toList();
        }
        return type instanceof Choice choice ? choice.constants().get(random.nextInt(3)) : random.nextLong(-128, 128);
    }

    private static Object withKey(Object value, long key) {
        Map<Object, Object> fields = new HashMap<>((Map<?, ?>) value);
        fields.put(KEY, key);
        return fields;
    }

    // Patches

    private Patched patch(Object type) {
        if (type instanceof RandomStruct struct) {
            return patchStruct(struct);
        }
        if (type instanceof Bounded list) {
            Patched item = patch(list.item());
            return new Patched(
                    new Bounded(item.type, list.capacity() + random.nextInt(2)),
                    items -> ((List<?>) items).stream().map(item.convert).toList());
        }
        if (type instanceof Choice choice) {
            String old = choice.constants().getFirst();
            String renamed = old + "x";
            migration = migration.renameConstant("Kind", old, renamed);
            List<String> constants = new ArrayList<>(choice.constants().subList(1, 3));
            constants.addAll(List.of(renamed, "NEW"));
            Collections.shuffle(constants, random);
            return new Patched(new Choice(constants), name -> name.equals(old) ? renamed : name);
        }
        int narrowest = RandomStruct.NUMBERS.indexOf((String) type);
        return new Patched(
                RandomStruct.NUMBERS.get(random.nextInt(narrowest, RandomStruct.NUMBERS.size())), number -> number);
    }

    private Patched patchStruct(RandomStruct struct) {
        String name = struct.name() + (random.nextInt(3) == 0 ? "Renamed" : "");
        migration = migration.renameStruct(struct.name(), name);
        List<Field> fields = new ArrayList<>();
        Map<String, Function<Map<?, ?>, Object>> getters = new HashMap<>();
        for (Field field : struct.fields()) {
            if (field.name().equals(KEY) || random.nextInt(5) != 0) {
                String fieldName = field.name() + (random.nextInt(4) == 0 ? "x" : "");
                migration = migration.renameField(random.nextBoolean() ? name : struct.name(), field.name(), fieldName);
                Patched patched = patch(field.type());
                fields.add(new Field(fieldName, patched.type));
                getters.put(fieldName, old -> patched.convert.apply(old.get(field.name())));
            } else {
                migration = migration.dropField(struct.name(), field.name());
            }
        }
        long given = random.nextInt(3);
        fields.add(new Field("added", "int"));
        getters.put("added", old -> given);
        migration = given == 0 ? migration : migration.withDefault(name, "added", given);
        Collections.shuffle(fields, random);
        return new Patched(
                new RandomStruct(name, fields),
                old -> getters.keySet().stream()
                        .collect(Collectors.toMap(
                                key -> key, key -> getters.get(key).apply((Map<?, ?>) old))));
    }
}
