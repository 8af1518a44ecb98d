package dev.noalloc.memory.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Leads from the public types to their plumbing, which so needs no public method. The parameters are {@code Object}
 * because this package must not depend on the one that uses it.
 */
public abstract class Bridge {
    private static @Nullable Bridge instance;

    /** Called once, as the first manager is made and so before any heap exists. */
    public static void install(Bridge bridge) {
        instance = bridge;
    }

    /** The inside of a {@code Heap}. */
    public static HeapAccess heap(Object heap) {
        Objects.requireNonNull(heap, "heap");
        return Objects.requireNonNull(instance).openHeap(heap);
    }

    /** The inside of a {@code MemoryManager}. */
    public static ManagerAccess manager(Object memory) {
        Objects.requireNonNull(memory, "memory");
        return Objects.requireNonNull(instance).openManager(memory);
    }

    /** The inside of the stack that a {@code StackHeap} is an end of. */
    public static StackAccess stack(Object heap) {
        return Objects.requireNonNull(instance).openStack(heap);
    }

    /** Undoes every pin on the blocks of a {@code FrameHeap}'s scope, and returns whether there was one. */
    public static boolean unpinScope(Object heap, long scope) {
        return Objects.requireNonNull(instance).unpinInScope(heap, scope);
    }

    protected abstract boolean unpinInScope(Object heap, long scope);

    protected abstract StackAccess openStack(Object heap);

    protected abstract HeapAccess openHeap(Object heap);

    protected abstract ManagerAccess openManager(Object memory);
}
