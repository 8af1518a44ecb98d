package dev.noalloc.testing;

import dev.noalloc.collections.StructType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Builds a struct's arbitrary from those of its fields. The record gives their types, and its stored form their bounds. */
final class FieldArbitraries {
    /** The end of a stored type: {@code [4]} for an array, and {@code [0..4]} for a list or a text. */
    private static final Pattern BOUNDS = Pattern.compile("\\[(0\\.\\.)?(\\d+)]$");

    private static final Map<Class<?>, Arbitrary<?>> PRIMITIVES = Map.of(
            boolean.class, Arbitraries.of(false, true),
            byte.class, Arbitraries.bytes(),
            char.class, Arbitraries.chars().range(Character.MIN_VALUE, Character.MAX_VALUE),
            short.class, Arbitraries.shorts(),
            int.class, Arbitraries.integers(),
            long.class, Arbitraries.longs(),
            float.class, Arbitraries.floats(),
            double.class, Arbitraries.doubles());

    /** Mostly ASCII, and characters of two, three and four bytes in UTF-8. */
    private static final Arbitrary<Integer> CODE_POINTS = Arbitraries.frequencyOf(
            Tuple.of(5, Arbitraries.integers().between(' ', '~').shrinkTowards('a')),
            Tuple.of(1, Arbitraries.integers().between(0x80, 0x7ff)),
            Tuple.of(1, Arbitraries.integers().between(0x800, Character.MIN_SURROGATE - 1)),
            Tuple.of(1, Arbitraries.integers().between(0x10000, Character.MAX_CODE_POINT)));

    private record Bounds(int min, int max) {}

    private final StructType<?> type;
    private final Map<String, Arbitrary<?>> chosen;
    private final List<String> paths = new ArrayList<>();

    FieldArbitraries(StructType<?> type, Map<String, Arbitrary<?>> chosen) {
        this.type = type;
        this.chosen = chosen;
    }

    <R> Arbitrary<R> ofStruct(Class<R> record) {
        Arbitrary<R> values = ofRecord(record, "");
        for (String path : chosen.keySet()) {
            for (String whole : chosen.keySet()) {
                if (path.startsWith(whole + ".")) {
                    throw new IllegalArgumentException(
                            "cannot set \"" + path + "\", because \"" + whole + "\" is set as a whole");
                }
            }
            if (!paths.contains(path)) {
                throw new IllegalArgumentException(
                        "struct " + type.name() + " has no field \"" + path + "\" to set; it has " + paths);
            }
        }
        return values;
    }

    private <R> Arbitrary<R> ofRecord(Class<R> record, String prefix) {
        List<Arbitrary<Object>> fields = new ArrayList<>();
        Constructor<R> constructor = canonicalConstructor(record);
        for (RecordComponent component : record.getRecordComponents()) {
            Parameter parameter = constructor.getParameters()[fields.size()];
            fields.add(
                    ofField(component, parameter, prefix + component.getName()).asGeneric());
        }
        return Combinators.combine(fields)
                .as(values -> construct(constructor, values))
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    private Arbitrary<?> ofField(RecordComponent component, Parameter parameter, String path) {
        paths.add(path);
        Arbitrary<?> usersOwn = chosen.get(path);
        if (usersOwn != null) {
            return usersOwn;
        }
        Class<?> javaType = component.getType();
        Constraints constraints = new Constraints(component, parameter, path);
        if (javaType == String.class) {
            int maxBytes = bounds(path).max();
            return constraints.isEmpty()
                    ? CODE_POINTS.list().ofMaxSize(maxBytes).map(codePoints -> text(codePoints, maxBytes))
                    : constraints.ofText(maxBytes).filter(text -> bytesOf(text) <= maxBytes);
        }
        if (javaType.isArray()) {
            Bounds bounds = bounds(path);
            Class<?> itemType = javaType.getComponentType();
            return constraints
                    .ofList(ofItem(itemType, constraints, path), bounds.min(), bounds.max())
                    .map(items -> array(itemType, items));
        }
        return ofItem(javaType, constraints, path);
    }

    private Arbitrary<?> ofItem(Class<?> javaType, Constraints constraints, String path) {
        if (javaType.isRecord()) {
            return ofRecord(javaType, path + ".");
        }
        if (!constraints.isEmpty()) {
            return constraints.ofItem(javaType);
        }
        if (javaType.isEnum()) {
            return Arbitraries.of(Arrays.asList(javaType.getEnumConstants()));
        }
        Arbitrary<?> primitive = PRIMITIVES.get(javaType);
        if (primitive == null) {
            throw mismatch(path);
        }
        return primitive;
    }

    private Bounds bounds(String path) {
        Matcher bounds = type.fields().stream()
                .filter(field -> field.name().equals(path))
                .map(field -> BOUNDS.matcher(field.type()))
                .filter(Matcher::find)
                .findFirst()
                .orElseThrow(() -> mismatch(path));
        int max = Integer.parseInt(bounds.group(2));
        return new Bounds(bounds.group(1) == null ? max : 0, max);
    }

    private IllegalArgumentException mismatch(String path) {
        return new IllegalArgumentException(
                "the record's field " + path + " is not in " + type + "; pass the TYPE of that record's view");
    }

    /** As many of the characters as fit. */
    private static String text(List<Integer> codePoints, int maxBytes) {
        StringBuilder text = new StringBuilder();
        int bytes = 0;
        for (int codePoint : codePoints) {
            int width = bytesOf(Character.toString(codePoint));
            if (bytes + width <= maxBytes) {
                bytes += width;
                text.appendCodePoint(codePoint);
            }
        }
        return text.toString();
    }

    private static int bytesOf(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    private static Object array(Class<?> itemType, List<?> items) {
        Object array = Array.newInstance(itemType, items.size());
        for (int i = 0; i < items.size(); i++) {
            Array.set(array, i, items.get(i));
        }
        return array;
    }

    private static <R> Constructor<R> canonicalConstructor(Class<R> record) {
        Class<?>[] types = Arrays.stream(record.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        try {
            return opened(record.getDeclaredConstructor(types));
        } catch (NoSuchMethodException e) {
            throw new LinkageError(record + " has no canonical constructor", e);
        }
    }

    /** Empty if the record's constructor refuses the values. */
    private static <R> Optional<R> construct(Constructor<R> constructor, List<Object> values) {
        try {
            return Optional.of(constructor.newInstance(values.toArray()));
        } catch (InvocationTargetException refused) {
            return Optional.empty();
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "cannot call " + constructor + " with " + describe(constructor, values)
                            + "; give each field an arbitrary of its type",
                    e);
        }
    }

    /** Such as {@code x = 1 (Integer), hp = 2 (Long)}. */
    private static String describe(Constructor<?> constructor, List<Object> values) {
        RecordComponent[] fields = constructor.getDeclaringClass().getRecordComponents();
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < fields.length; i++) {
            Object value = values.get(i);
            String type = value == null ? "" : " (" + value.getClass().getSimpleName() + ")";
            text.add(fields[i].getName() + " = " + value + type);
        }
        return text.toString();
    }

    static <T extends AccessibleObject> T opened(T member) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(
                    "cannot use " + member + "; open its package to the module dev.noalloc.testing");
        }
        return member;
    }
}
