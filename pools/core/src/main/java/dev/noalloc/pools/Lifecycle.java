package dev.noalloc.pools;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How objects enter and leave a pool of either kind. */
final class Lifecycle {
    /** The most objects in a pool. It leaves a table room for the slots that get retired. */
    static final int MAX_CAPACITY = 1 << 28;

    static final int FIRST_GENERATION = 1;

    private Lifecycle() {}

    static void checkCapacity(int initial, int max) {
        if (max < 1 || max > MAX_CAPACITY) {
            throw new IllegalArgumentException("a pool holds from 1 to " + MAX_CAPACITY + " objects, not " + max);
        }
        if (initial < 0 || initial > max) {
            throw new IllegalArgumentException(
                    "a pool of at most " + max + " cannot have " + initial + " objects; ask for 0 to " + max);
        }
    }

    /** Gets a new object from the factory, and marks it as taken. */
    static <T extends Pooled> T adopt(Supplier<? extends T> factory) {
        T object = Objects.requireNonNull(factory.get(), "the pool's factory returned null");
        if (object.generation != Pooled.UNADOPTED) {
            throw new IllegalStateException("the factory returned a " + object.kind()
                    + " that a pool has taken before; it must make a new object each time");
        }
        object.enterPool();
        return object;
    }

    /** Disposes of every object even if some throw, then throws {@code failure}, or else the first that did. */
    static void disposeAll(List<? extends Pooled> objects, @Nullable Throwable failure) {
        Throwable first = failure;
        for (Pooled object : objects) {
            try {
                object.leaveContainers();
                object.dispose();
            } catch (RuntimeException | Error e) {
                first = keepFirst(first, e);
            }
        }
        if (first instanceof RuntimeException exception) {
            throw exception;
        }
        if (first instanceof Error error) {
            throw error;
        }
    }

    static IllegalStateException releasedAlready(Pooled object, String pool, String remedy) {
        return new IllegalStateException(
                "the object in slot " + object.slot + " of " + pool + " is released already; " + remedy);
    }

    static IllegalStateException foreign(Pooled object, String pool) {
        return new IllegalStateException("this " + object.kind() + " does not belong to " + pool
                + "; it is another pool's, was made with new, or was discarded");
    }

    @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
    private static Throwable keepFirst(@Nullable Throwable first, Throwable next) {
        if (first == null || first == next) {
            return next;
        }
        first.addSuppressed(next);
        return first;
    }
}
