package dev.noalloc.bench.compare;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Group;

/**
 * One way of doing a row's work.
 *
 * @param benchmark JMH's full name for it
 * @param name its name in the table
 */
record Contender(String benchmark, String name, Role role) {
    /** In the order of the table. */
    enum Role {
        BASELINE,
        VARIANT,
        PEER,
        LIMIT;

        boolean isOurs() {
            return this == BASELINE || this == VARIANT;
        }
    }

    /** Reads the marks on the method, or on the methods of the JMH group, that JMH calls {@code benchmark}. */
    static Contender of(Class<?> row, String benchmark) {
        String simpleName = benchmark.substring(benchmark.lastIndexOf('.') + 1);
        List<Method> methods = Arrays.stream(row.getMethods())
                .filter(method -> method.isAnnotationPresent(Benchmark.class))
                .filter(method -> jmhName(method).equals(simpleName))
                .toList();
        for (Method method : methods) {
            Ours ours = method.getAnnotation(Ours.class);
            if (ours != null) {
                String name = ours.value().isEmpty() ? simpleName : ours.value();
                return new Contender(benchmark, name, ours.variant() ? Role.VARIANT : Role.BASELINE);
            }
            Peer peer = method.getAnnotation(Peer.class);
            if (peer != null) {
                return new Contender(benchmark, peer.value(), Role.PEER);
            }
            Limit limit = method.getAnnotation(Limit.class);
            if (limit != null) {
                return new Contender(benchmark, limit.value(), Role.LIMIT);
            }
        }
        return new Contender(benchmark, simpleName, Role.PEER);
    }

    private static String jmhName(Method method) {
        Group group = method.getAnnotation(Group.class);
        return group == null ? method.getName() : group.value();
    }
}
