package dev.noalloc.collections.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.AbstractNativeTextMap;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeByteArray;
import dev.noalloc.collections.NativeByteList;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.Struct;
import dev.noalloc.collections.StructType;
import dev.noalloc.collections.StructView;
import dev.noalloc.jobs.Specimens;
import dev.noalloc.memory.Heap;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A container of any generated class, seen as holding small numbers. The classes share no typed interface, so a call goes by
 * name, to the overload that its arguments fit.
 */
final class AnyContainer {
    @Struct
    record Box(int number) {}

    /** An element, a key or a value, in the form that the method takes it. */
    record Item(int number) {}

    /** A context and a visitor or filter, which is given the items of one entry. */
    record LoopBody(Predicate<List<Integer>> body) {}

    private static final Pattern NUMBER = Pattern.compile("(?<![.\\d])\\d+");

    final NativeCollection collection;

    private final Heap heap;
    private final Class<?> textForm;

    AnyContainer(Class<?> type, Heap heap, int capacity) {
        this(type, heap, capacity, CharSequence.class);
    }

    /** A text map is given its keys as a {@code textForm}. */
    AnyContainer(Class<?> type, Heap heap, int capacity, Class<?> textForm) {
        this.heap = heap;
        this.textForm = textForm;
        collection = (NativeCollection) invoke(type, null, "allocate", heap, capacity);
    }

    static List<Class<?>> typesMatching(String pattern) throws Exception {
        return Specimens.containers().stream()
                .filter(type -> type.getSimpleName().matches(pattern))
                .toList();
    }

    static Item item(int number) {
        return new Item(number);
    }

    boolean is(String pattern) {
        return collection.getClass().getSimpleName().matches(pattern);
    }

    Object call(String name, Object... arguments) {
        return invoke(collection.getClass(), collection, name, arguments);
    }

    int number(String name, Object... arguments) {
        return ((Number) call(name, arguments)).intValue();
    }

    /** The items in order, as {@code toString} shows them: a map's key and then its value. */
    List<Integer> items() {
        collection.verify();
        String text = collection.toString();
        return NUMBER.matcher(text.substring(text.indexOf('[')))
                .results()
                .map(found -> Integer.parseInt(found.group()))
                .toList();
    }

    /** A Java array of this container's primitive. */
    Object arrayOf(int... numbers) {
        Object array = Array.newInstance(call("toArray").getClass().componentType(), numbers.length);
        for (int i = 0; i < numbers.length; i++) {
            Array.setByte(array, i, (byte) numbers[i]);
        }
        return array;
    }

    private Object invoke(Class<?> type, Object target, String name, Object... arguments) {
        for (Method method : type.getMethods()) {
            List<Object> bound = method.getName().equals(name) ? bind(method, arguments) : null;
            try {
                if (bound != null) {
                    return method.invoke(target, bound.toArray());
                }
            } catch (InvocationTargetException e) {
                throw (RuntimeException) e.getCause();
            } catch (IllegalAccessException e) {
                throw new LinkageError(method.toString(), e);
            }
        }
        throw new AssertionError(type + " has no " + name + Arrays.toString(arguments));
    }

    /** Null if the arguments do not fit. */
    private List<Object> bind(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        Deque<Object> left = new ArrayDeque<>(List.of(arguments));
        List<Object> bound = new ArrayList<>();
        while (bound.size() < types.length) {
            Class<?> type = types[bound.size()];
            Object argument = type == StructType.class ? BoxView.TYPE : left.poll();
            List<?> more = switch (argument) {
                case null -> List.of();
                case Item item -> formOf(item.number(), type);
                case LoopBody loop ->
                    type == Object.class ? List.of("context", proxy(types[bound.size() + 1], loop)) : List.of();
                case Integer number -> type == int.class ? List.of(number) : List.of();
                case Long number -> type == long.class ? List.of(number) : List.of();
                default -> type.isInstance(argument) ? List.of(argument) : List.of();
            };
            if (more.isEmpty()) {
                return null;
            }
            bound.addAll(more);
        }
        return left.isEmpty() ? bound : null;
    }

    /** A struct or a text lies at index 1 of its source, so that an index which is dropped shows. */
    private List<?> formOf(int number, Class<?> type) {
        if (type.isPrimitive()) {
            return List.of((byte) number);
        } else if (type == StructView.class) {
            BoxView boxes = NativeArray.allocate(heap, BoxView.TYPE, 2).values();
            boxes.setNumber(1, number);
            return List.of(boxes, 1);
        } else if (type != textForm) {
            return List.of();
        } else if (type == CharSequence.class) {
            return List.of(Integer.toString(number));
        }
        byte[] bytes = ("x" + number + "x").getBytes(StandardCharsets.UTF_8);
        return List.of(bytesAs(type, bytes), 1, bytes.length - 2);
    }

    private Object bytesAs(Class<?> type, byte[] bytes) {
        if (type == NativeByteArray.class) {
            NativeByteArray array = NativeByteArray.allocate(heap, bytes.length);
            array.copyFrom(0, bytes, 0, bytes.length);
            return array;
        } else if (type == NativeByteList.class) {
            NativeByteList list = NativeByteList.allocate(heap, bytes.length);
            list.addAll(bytes);
            return list;
        } else if (type == ByteBuffer.class) {
            return ByteBuffer.wrap(bytes);
        }
        return type == MemorySegment.class ? MemorySegment.ofArray(bytes) : bytes;
    }

    private Object proxy(Class<?> type, LoopBody loop) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            assertThat(arguments[0]).isEqualTo("context");
            return loop.body().test(itemsOf(List.of(arguments).subList(1, arguments.length)));
        });
    }

    /** A view of structs is followed by its index, or by another view and the index of both. */
    private List<Integer> itemsOf(List<Object> arguments) {
        List<Integer> items = new ArrayList<>();
        List<BoxView> views = new ArrayList<>();
        for (Object argument : arguments) {
            if (argument instanceof BoxView view) {
                views.add(view);
            } else if (!views.isEmpty()) {
                views.forEach(view -> items.add(view.number((Integer) argument)));
                views.clear();
            } else if (items.isEmpty() && collection instanceof AbstractNativeTextMap map) {
                items.add(Integer.parseInt(map.keyAt((Integer) argument)));
            } else {
                items.add(((Number) argument).intValue());
            }
        }
        return items;
    }
}
