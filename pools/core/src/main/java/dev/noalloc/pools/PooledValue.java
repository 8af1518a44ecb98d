package dev.noalloc.pools;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Carries an object of a class that cannot extend {@link Pooled}.
 *
 * <pre>{@code
 * var pool = ObjectPool.fixed(16, PooledValue.factory(StringBuilder::new, text -> text.setLength(0)));
 * }</pre>
 *
 * @param <V> the carried object's type
 */
public final class PooledValue<V> extends Pooled {
    private final V value;
    private final Consumer<? super V> onRelease;
    private final Consumer<? super V> onDispose;

    private PooledValue(V value, Consumer<? super V> onRelease, Consumer<? super V> onDispose) {
        this.value = Objects.requireNonNull(value, "the factory returned null");
        this.onRelease = onRelease;
        this.onDispose = onDispose;
    }

    /** Returns a factory for a pool of values that need no disposal. {@code reset} runs at each release. */
    public static <V> Supplier<PooledValue<V>> factory(Supplier<? extends V> create, Consumer<? super V> reset) {
        return factory(create, reset, value -> {});
    }

    /** Returns a factory for a pool. {@code reset} runs at each release, and {@code dispose} once, at the end. */
    public static <V> Supplier<PooledValue<V>> factory(
            Supplier<? extends V> create, Consumer<? super V> reset, Consumer<? super V> dispose) {
        Objects.requireNonNull(create, "create");
        Objects.requireNonNull(reset, "reset");
        Objects.requireNonNull(dispose, "dispose");
        return () -> new PooledValue<>(create.get(), reset, dispose);
    }

    /** Returns the carried object, which is the caller's until this carrier is released. O(1), no allocation. */
    public V value() {
        return value;
    }

    @Override
    protected void reset() {
        onRelease.accept(value);
    }

    @Override
    protected void dispose() {
        onDispose.accept(value);
    }

    @Override
    String kind() {
        return value.getClass().getName();
    }
}
