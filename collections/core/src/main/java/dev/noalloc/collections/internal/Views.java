package dev.noalloc.collections.internal;

import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What jobs may do with a {@code NativeCollection} beyond its public methods. The views are {@code Object} because
 * this package must not depend on the one that uses it.
 */
public abstract class Views {
    private static @Nullable Views instance;

    /** Called once, before any view exists. */
    public static void install(Views views) {
        instance = views;
    }

    public static Views get() {
        return Objects.requireNonNull(instance);
    }

    public abstract ManagerAccess manager(Object view);

    /** The view's collection, or its type if it has none; for messages. */
    public abstract String name(Object view);

    /** The header of the view's collection, whoever asks. */
    public abstract Header header(Object view);

    /** A new, unbound view of the same class and type, which obeys the lease. */
    public abstract Object lend(Object view, Lease lease);

    /** Points a lent view at a collection, limited to the indexes from {@code from} to just before {@code to}. */
    public abstract void point(Object view, Header header, Gate gate, int denied, int from, int to);

    public abstract void unbind(Object view);

    public abstract int elementBytes(Object list);

    /** A {@code CollectionFullException}. */
    public abstract RuntimeException full(Header header, long needed, String why);
}
