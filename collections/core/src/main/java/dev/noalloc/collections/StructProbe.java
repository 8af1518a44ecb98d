package dev.noalloc.collections;

import org.jspecify.annotations.Nullable;

/**
 * What a binary search of structs looks for. It takes a context so that it need capture nothing.
 *
 * @param <C> the context's type
 * @param <V> the generated view
 */
@FunctionalInterface
public interface StructProbe<C extends @Nullable Object, V> {
    /** Negative, zero or positive as the element sorts before, with or after the one wanted. */
    int compare(C context, V values, int index);
}
