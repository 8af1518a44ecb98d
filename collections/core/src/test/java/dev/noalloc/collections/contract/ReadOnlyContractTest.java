package dev.noalloc.collections.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.StructView;
import dev.noalloc.jobs.Specimens;
import dev.noalloc.memory.Heap;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.BaseStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each method of a read-only form gives what the container's own gives. */
class ReadOnlyContractTest extends Fixture {
    static List<Class<?>> types() throws Exception {
        return Specimens.containers();
    }

    @ParameterizedTest
    @MethodSource("types")
    void everyMethodAgreesWithTheContainers(Class<?> type) throws Exception {
        NativeCollection filled = Specimens.filled(type, heap);
        if (filled instanceof NativeBitSet bits) {
            bits.setRange(1, 2);
        }
        for (NativeCollection container : List.of(filled, new AnyContainer(type, heap, 0).collection)) {
            Object readOnly = type.getMethod("readOnly").invoke(container);
            for (Method method : readOnly.getClass().getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())) {
                    Method own = type.getMethod(method.getName(), method.getParameterTypes());
                    for (int number : new int[] {0, 1, 2, 9}) {
                        assertThat(outcome(method, readOnly, number))
                                .as("%s with %d", method, number)
                                .isEqualTo(outcome(own, container, number));
                    }
                }
            }
        }
    }

    /** What a call returned or threw, what it left in its arguments, and how often it called back. */
    private String outcome(Method method, Object target, int number) {
        Heap scratch = memory.tempJob();
        long scope = memory.tempJob().openScope();
        List<Object> traces = new ArrayList<>();
        Object[] arguments = Specimens.arguments(method, scratch, number, traces::add);
        try {
            traces.add(Specimens.invoke(method, target, arguments));
        } catch (RuntimeException e) {
            traces.add(e.getClass());
        }
        Collections.addAll(traces, arguments);
        String text = traces.stream().map(ReadOnlyContractTest::show).toList().toString();
        memory.tempJob().closeScope(scope);
        return text;
    }

    private static String show(Object value) {
        return switch (value) {
            case null -> "null";
            case StructView view -> "a view";
            case BaseStream<?, ?> stream -> {
                List<Object> elements = new ArrayList<>();
                stream.iterator().forEachRemaining(elements::add);
                yield elements.toString();
            }
            case ByteBuffer buffer -> show(MemorySegment.ofBuffer(buffer.clear()));
            case MemorySegment segment ->
                segment.isNative() ? segment.toString() : Arrays.toString(segment.toArray(ValueLayout.JAVA_BYTE));
            default -> Proxy.isProxyClass(value.getClass()) ? "a callback" : Arrays.deepToString(new Object[] {value});
        };
    }
}
