package dev.noalloc.collections;

import org.jspecify.annotations.Nullable;

/**
 * The body of a loop over structs. It takes a context so that it need capture nothing.
 *
 * @param <C> the context's type
 * @param <V> the generated view
 */
@FunctionalInterface
public interface StructVisitor<C extends @Nullable Object, V> {
    /** Is called once for each element. */
    void visit(C context, V values, int index);
}
