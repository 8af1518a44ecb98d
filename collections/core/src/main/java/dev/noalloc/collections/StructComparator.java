package dev.noalloc.collections;

import org.jspecify.annotations.Nullable;

/**
 * An order of structs. It takes a context so that it need capture nothing.
 *
 * @param <C> the context's type
 * @param <V> the generated view
 */
@FunctionalInterface
public interface StructComparator<C extends @Nullable Object, V> {
    /** Negative, zero or positive as the first element sorts before, with or after the second. */
    int compare(C context, V values, int first, int second);
}
