package dev.noalloc.collections;

import org.jspecify.annotations.Nullable;

/**
 * A test of structs. It takes a context so that it need capture nothing.
 *
 * @param <C> the context's type
 * @param <V> the generated view
 */
@FunctionalInterface
public interface StructFilter<C extends @Nullable Object, V> {
    /** Whether the element is one of those meant. */
    boolean test(C context, V values, int index);
}
