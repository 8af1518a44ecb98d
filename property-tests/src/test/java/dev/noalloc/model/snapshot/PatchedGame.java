package dev.noalloc.model.snapshot;

import dev.noalloc.memory.Migration;
import dev.noalloc.model.snapshot.RandomStruct.Bounded;
import dev.noalloc.model.snapshot.RandomStruct.Choice;
import dev.noalloc.model.snapshot.RandomStruct.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A struct, a struct inside it and an enum, which random patches change. Each patch adds its rules to a migration, and makes
 * the same change to the maps that model the elements saved so far. Names are few, so they are often used again.
 */
final class PatchedGame {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f");
    private static final List<String> STRUCT_NAMES = List.of("Hero", "Gear", "Pawn");
    private static final List<String> CONSTANTS = List.of("A", "B", "C", "D", "E");

    // The types of fields, beside the numbers.
    private static final String ENUM = "enum";
    private static final String PART = "part";
    private static final String PARTS = "list";

    private final SplittableRandom random;
    private final Type outer = new Type("Hero");
    private final Type part = new Type("Gear");
    private final List<String> constants = new ArrayList<>(List.of("A", "B", "C"));
    private final List<String> log = new ArrayList<>();

    /** The parts that a patch has added to a saved element. They have only defaults, and no converter runs on them. */
    private final Set<Map<String, Object>> unsaved = Collections.newSetFromMap(new IdentityHashMap<>());

    private Migration migration = Migration.byName();
    private int version;

    PatchedGame(SplittableRandom random) {
        this.random = random;
        part.types.putAll(new TreeMap<>(Map.of("a", "short", "b", ENUM)));
        outer.types.putAll(new TreeMap<>(Map.of("a", "byte", "b", "int", "c", PART, "d", PARTS)));
        part.defaults.put("a", 0L);
        part.defaults.put("b", "A");
        migration = migration.withDefault("Gear", "b", "A");
    }

    int version() {
        return version;
    }

    Migration migration() {
        return migration;
    }

    RandomStruct layout() {
        return outer.layout();
    }

    /** A random element of today's layout. Later patches change it in place. */
    Object newElement() {
        return outer.newValue();
    }

    void patch() {
        version += random.nextInt(1, 3);
        migration = migration.since(version);
        log.add("since " + version);
        patchConstants();
        boolean swapsNames = random.nextInt(8) == 0;
        for (Type type : List.of(outer, part)) {
            type.touched.clear();
            if (swapsNames) {
                Type other = type.equals(outer) ? part : outer;
                migration = migration.renameStruct(type.name, other.name);
                type.touched.add("the name");
            }
        }
        if (swapsNames) {
            log.add("the structs swap names");
            String name = outer.name;
            outer.name = part.name;
            part.name = name;
        }
        part.patch();
        outer.patch();
    }

    private void patchConstants() {
        String from = any(constants);
        String to = any(CONSTANTS);
        if (random.nextInt(3) == 0 && constants.contains(to)) {
            log.add("swap " + from + " " + to);
            migration = migration.renameConstant("Kind", from, to).renameConstant("Kind", to, from);
            changeConstants(name -> name.equals(from) ? to : name.equals(to) ? from : name);
        } else if (random.nextBoolean()) {
            log.add(from + ">" + to);
            migration = migration.renameConstant("Kind", from, to);
            changeConstants(name -> name.equals(from) ? to : name);
            constants.remove(from);
        }
        if (!constants.contains(to)) {
            constants.add(to);
        }
        Collections.shuffle(constants, random);
    }

    private void changeConstants(UnaryOperator<Object> change) {
        Stream.of(outer, part)
                .flatMap(Type::maps)
                .forEach(fields -> fields.replaceAll((name, value) -> change.apply(value)));
    }

    private <T> T any(List<T> list) {
        return list.get(random.nextInt(list.size()));
    }

    @Override
    public String toString() {
        return log.toString();
    }

    private final class Type {
        final Map<String, String> types = new LinkedHashMap<>();
        final Map<String, Object> defaults = new HashMap<>();
        final List<Map<String, Object>> values = new ArrayList<>();

        /** A patch changes each field, and the name, only once. */
        final Set<String> touched = new HashSet<>();

        String name;

        Type(String name) {
            this.name = name;
        }

        Stream<Map<String, Object>> maps() {
            return Stream.concat(values.stream(), Stream.of(defaults));
        }

        RandomStruct layout() {
            return new RandomStruct(
                    name,
                    types.keySet().stream()
                            .sorted()
                            .map(field -> new Field(field, layoutOf(types.get(field))))
                            .toList());
        }

        private Object layoutOf(String type) {
            return switch (type) {
                case ENUM -> new Choice(List.copyOf(constants));
                case PART -> part.layout();
                case PARTS -> new Bounded(part.layout(), 2);
                default -> type;
            };
        }

        Map<String, Object> newValue() {
            Map<String, Object> value = new HashMap<>();
            types.forEach((field, type) -> value.put(field, valueOf(type)));
            values.add(value);
            return value;
        }

        private Object valueOf(String type) {
            return switch (type) {
                case ENUM -> any(constants);
                case PART -> part.newValue();
                case PARTS ->
                    Stream.generate(part::newValue).limit(random.nextInt(3)).toList();
                default -> random.nextLong(1, 100);
            };
        }

        void patch() {
            List<String> oldNumbers = numbers();
            IdentityHashMap<Map<String, Object>, Map<String, Object>> before = new IdentityHashMap<>();
            values.forEach(value -> before.put(value, Map.copyOf(value)));
            for (int changes = random.nextInt(5); changes > 0; changes--) {
                change(any(NAMES), any(NAMES));
            }
            if (random.nextBoolean() && !oldNumbers.isEmpty() && !numbers().isEmpty()) {
                convert(any(oldNumbers), any(numbers()), before);
            }
        }

        private List<String> numbers() {
            return types.keySet().stream()
                    .filter(field -> RandomStruct.NUMBERS.contains(types.get(field)))
                    .toList();
        }

        private void change(String field, String other) {
            if (touched.contains(field) || touched.contains(other)) {
                renameStruct(any(STRUCT_NAMES));
            } else if (!types.containsKey(field)) {
                add(field);
            } else if (field.equals(other) && numbers().contains(field)) {
                int narrowest = RandomStruct.NUMBERS.indexOf(types.get(field));
                types.put(field, any(RandomStruct.NUMBERS.subList(narrowest, RandomStruct.NUMBERS.size())));
            } else if (random.nextInt(3) == 0 && types.size() > 1) {
                drop(field);
            } else {
                renameOrSwap(field, other);
            }
        }

        private void renameStruct(String to) {
            if (!to.equals(outer.name) && !to.equals(part.name) && touched.add("the name")) {
                log.add(name + ">" + to);
                migration = migration.renameStruct(name, to);
                name = to;
            }
        }

        private void add(String field) {
            List<String> choices = new ArrayList<>(List.of("byte", "int", "float", ENUM));
            if (equals(outer)) {
                choices.addAll(List.of(PART, PARTS));
            }
            String type = any(choices);
            log.add(name + " adds " + type + " " + field);
            types.put(field, type);
            touched.add(field);
            if (type.equals(PART) || type.equals(PARTS)) {
                values.forEach(value -> value.put(field, type.equals(PART) ? unsavedPart() : List.of()));
                return;
            }
            Object given = type.equals(ENUM) || random.nextBoolean() ? valueOf(type) : 0L;
            migration = given.equals(0L) ? migration : migration.withDefault(name, field, given);
            maps().forEach(value -> value.put(field, given));
        }

        private Map<String, Object> unsavedPart() {
            Map<String, Object> value = new HashMap<>(part.defaults);
            part.values.add(value);
            unsaved.add(value);
            return value;
        }

        private void drop(String field) {
            log.add(name + " drops " + field);
            migration = migration.dropField(name, field);
            types.remove(field);
            maps().forEach(value -> value.remove(field));
        }

        private void renameOrSwap(String from, String to) {
            boolean swaps = types.containsKey(to);
            log.add(name + (swaps ? " swaps " : " renames ") + from + " " + to);
            migration = migration.renameField(name, from, to);
            if (swaps) {
                migration = migration.renameField(name, to, from);
                touched.add(from);
            }
            touched.add(to);
            swap(types, from, to);
            maps().forEach(value -> swap(value, from, to));
        }

        private void convert(String from, String to, IdentityHashMap<Map<String, Object>, Map<String, Object>> before) {
            log.add(name + " converts " + from + " " + to);
            migration = migration.convert(name, (saved, now) -> now.set(to, mix((long) saved.getDouble(from))));
            before.forEach((value, old) -> {
                if (!unsaved.contains(value)) {
                    value.put(to, mix((Long) old.get(from)));
                }
            });
        }
    }

    private static long mix(long number) {
        return (3 * number + 1) % 101;
    }

    /** Either key may be absent. */
    private static <V> void swap(Map<String, V> map, String a, String b) {
        V first = map.remove(a);
        V second = map.remove(b);
        if (first != null) {
            map.put(b, first);
        }
        if (second != null) {
            map.put(a, second);
        }
    }
}
