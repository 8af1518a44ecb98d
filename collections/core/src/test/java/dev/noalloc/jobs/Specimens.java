package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.StructType;
import dev.noalloc.collections.StructView;
import dev.noalloc.memory.Heap;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds every container class, and makes instances and arguments for it, so that no new one escapes the table. */
public final class Specimens {
    /** Enough for a byte array to hold a {@code long} at index 1. */
    static final int SIZE = 10;

    private static final List<String> ADDERS = List.of("addLast", "tryAdd", "add", "acquire");

    private Specimens() {}

    public static List<Class<?>> containers() throws Exception {
        Path root = Path.of(NativeCollection.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<Class<?>> found = new ArrayList<>();
        try (Stream<Path> files = Files.list(root.resolve("dev/noalloc/collections"))) {
            for (String name :
                    files.map(file -> file.getFileName().toString()).sorted().toList()) {
                if (name.matches("Native\\w+\\.class")) {
                    found.add(Class.forName("dev.noalloc.collections." + name.replace(".class", "")));
                }
            }
        }
        found.removeIf(type -> Modifier.isAbstract(type.getModifiers()));
        return found;
    }

    static boolean isFixed(Class<?> type) {
        return type.getSimpleName().matches(".*Array|NativeBitSet");
    }

    /** With {@link #SIZE} elements and, unless it is an array, room for more. */
    public static NativeCollection filled(Class<?> type, Heap heap) {
        boolean array = isFixed(type);
        NativeCollection made =
                (NativeCollection) call(named(type, List.of("allocate")), null, heap, array ? SIZE : 4 * SIZE);
        Method adder = array ? null : named(type, ADDERS);
        for (int i = 0; adder != null && i < SIZE; i++) {
            call(adder, made, heap, i);
        }
        assertThat(made.size()).isEqualTo(SIZE);
        return made;
    }

    private static Method named(Class<?> type, List<String> names) {
        return Arrays.stream(type.getMethods())
                .filter(method -> names.contains(method.getName()))
                .min(Comparator.comparingInt((Method method) -> names.indexOf(method.getName()))
                        .thenComparingInt(Method::getParameterCount))
                .orElseThrow();
    }

    /** Every number among the arguments is {@code number}; other collections are made in the heap. */
    static Object call(Method method, Object target, Heap heap, int number) {
        return invoke(method, target, arguments(method, heap, number, name -> {}));
    }

    /** As for {@link #call}. A callback among them tells {@code calls} its method's name each time. */
    public static Object[] arguments(Method method, Heap heap, int number, Consumer<String> calls) {
        return Arrays.stream(method.getParameterTypes())
                .map(type -> argument(type, heap, number, calls))
                .toArray();
    }

    public static Object invoke(Method method, Object target, Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }

    @SuppressWarnings("UnnecessaryStringBuilder") // the parameter may be one
    private static Object argument(Class<?> type, Heap heap, int number, Consumer<String> calls) {
        if (type.isPrimitive()) {
            return primitive(type, number);
        } else if (type.isArray()) {
            return Array.newInstance(type.componentType(), SIZE);
        } else if (type == Heap.class) {
            return heap;
        } else if (type == StructType.class) {
            return MoteView.TYPE;
        } else if (type == StructView.class) {
            MoteView motes = NativeArray.allocate(heap, MoteView.TYPE, SIZE).values();
            motes.setId(number, number);
            return motes;
        } else if (NativeCollection.class.isAssignableFrom(type)) {
            return filled(type, heap);
        } else if (type == ByteOrder.class) {
            return ByteOrder.BIG_ENDIAN;
        } else if (type == ByteBuffer.class) {
            return ByteBuffer.allocate(16 * SIZE).order(ByteOrder.LITTLE_ENDIAN);
        } else if (type == MemorySegment.class) {
            return MemorySegment.ofArray(new byte[16 * SIZE]);
        } else if (type == CharSequence.class || type == StringBuilder.class) {
            return new StringBuilder().append(number);
        } else if (type.isInterface()) {
            return Proxy.newProxyInstance(
                    Specimens.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, ignored) -> {
                        calls.accept(method.getName());
                        return method.getReturnType() == void.class ? null : primitive(method.getReturnType(), 0);
                    });
        }
        return type == Class.class ? Mote.class : "a context";
    }

    /** Reflection widens a byte to any other number. */
    private static Object primitive(Class<?> type, int number) {
        if (type == boolean.class) {
            return number != 0;
        }
        return type == int.class ? (Object) number : (Object) (byte) number;
    }
}
