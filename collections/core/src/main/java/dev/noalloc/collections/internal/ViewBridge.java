package dev.noalloc.collections.internal;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What jobs may do with a {@link NativeCollection} beyond its public methods. It is the only internal class that may
 * name a public type of this module.
 */
public abstract class ViewBridge {
    private static @Nullable ViewBridge instance;

    /** Called once, before any view exists. */
    public static void install(ViewBridge views) {
        instance = views;
    }

    public static ViewBridge get() {
        return Objects.requireNonNull(instance);
    }

    public abstract ManagerAccess manager(NativeCollection view);

    /** The view's collection, or its type if it has none; for messages. */
    public abstract String name(NativeCollection view);

    /** The header of the view's collection, whoever asks. */
    public abstract Header header(NativeCollection view);

    /** A new, unbound view of the same class and type, which obeys the rules. */
    public abstract NativeCollection lend(NativeCollection view, ViewRules rules);

    /** Points a lent view at a lease, or at a collection that is its worker's own. */
    public abstract void point(NativeCollection view, Header header);

    public abstract void unbind(NativeCollection view);

    /** The size of each element that a job appends to a list or a multimap. */
    public abstract int elementBytes(NativeCollection target);

    /** Makes a list or a multimap whole, after appended elements were copied to the indexes from {@code from} on. */
    public abstract void afterAppend(NativeCollection target, Header header, int from);

    /** Takes the elements from index {@code from} on out of a list or a multimap again. */
    public abstract void undoAppend(NativeCollection target, Header header, int from);

    public abstract boolean isGrowable(Header header);

    /** The capacity that a list or a multimap grows to for {@code needed} elements. Throws if it may not grow so far. */
    public abstract int grownCapacity(NativeCollection target, Header header, long needed);

    /** The size of a collection's block at some capacity. */
    public abstract long blockBytes(NativeCollection view, Header header, int capacity);

    /** Lays a collection out for the larger capacity that its header and its block have been given. */
    public abstract void afterGrow(NativeCollection view, Header header, int oldCapacity);

    /** A {@code CollectionFullException}. */
    public abstract RuntimeException full(Header header, long needed, String why);
}
