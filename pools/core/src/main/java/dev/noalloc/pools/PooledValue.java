package dev.noalloc.pools;

import dev.noalloc.intrusive.Link;
import dev.noalloc.intrusive.MpscLink;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Carries an object of a class that cannot extend {@link Pooled}.
 *
 * <pre>{@code
 * var pool = ObjectPool.fixed(16, PooledValue.factory(StringBuilder::new, text -> text.setLength(0)));
 * }</pre>
 *
 * <p>With {@link #embedding} the object keeps its carrier, so code that has only the object can release it.
 *
 * <p>An object that is its own link is unlinked at each release. Links in its fields are for {@code reset} to unlink.
 *
 * @param <V> the carried object's type
 */
public final class PooledValue<V> extends Pooled {
    private final V value;
    private final Consumer<? super V> onRelease;
    private final Consumer<? super V> onDispose;

    private PooledValue(
            Function<? super PooledValue<V>, ? extends V> create,
            Consumer<? super V> onRelease,
            Consumer<? super V> onDispose) {
        this.onRelease = onRelease;
        this.onDispose = onDispose;
        // There is no value yet, so value() must refuse.
        setFree(this, true);
        value = Objects.requireNonNull(create.apply(this), "the factory returned null");
        setFree(this, false);
        if (value instanceof Link link) {
            hold(this, link);
        } else if (value instanceof MpscLink<?> link) {
            hold(this, link);
        }
    }

    /** Returns a factory for a pool of values that need no disposal. {@code reset} runs at each release. */
    public static <V> Supplier<PooledValue<V>> factory(Supplier<? extends V> create, Consumer<? super V> reset) {
        return factory(create, reset, value -> {});
    }

    /** Returns a factory for a pool. {@code reset} runs at each release, and {@code dispose} once, at the end. */
    public static <V> Supplier<PooledValue<V>> factory(
            Supplier<? extends V> create, Consumer<? super V> reset, Consumer<? super V> dispose) {
        Objects.requireNonNull(create, "create");
        return embedding(carrier -> create.get(), reset, dispose);
    }

    /** Like {@link #embedding(Function, Consumer, Consumer)}, for values that need no disposal. */
    public static <V> Supplier<PooledValue<V>> embedding(
            Function<? super PooledValue<V>, ? extends V> create, Consumer<? super V> reset) {
        return embedding(create, reset, value -> {});
    }

    /**
     * Like {@link #factory(Supplier, Consumer, Consumer)}, but {@code create} is given the carrier, for the new value to
     * keep in a field. It may not call {@link #value}.
     */
    public static <V> Supplier<PooledValue<V>> embedding(
            Function<? super PooledValue<V>, ? extends V> create,
            Consumer<? super V> reset,
            Consumer<? super V> dispose) {
        Objects.requireNonNull(create, "create");
        Objects.requireNonNull(reset, "reset");
        Objects.requireNonNull(dispose, "dispose");
        return () -> new PooledValue<>(create, reset, dispose);
    }

    /**
     * Returns the carried object, which is the caller's until this carrier is released. O(1), no allocation.
     *
     * @throws IllegalStateException if the carrier is not on loan
     */
    public V value() {
        if (isFree(this)) {
            throw notOnLoan();
        }
        return value;
    }

    private IllegalStateException notOnLoan() {
        return new IllegalStateException("this " + kind() + " is not on loan from its pool, and its next user would see"
                + " what is done to it; call value() only between the acquisition and the release");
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
        // The value is null while it is being made.
        return value == null ? super.kind() : value.getClass().getName();
    }
}
