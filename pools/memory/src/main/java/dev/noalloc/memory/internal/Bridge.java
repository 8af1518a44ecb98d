package dev.noalloc.memory.internal;

import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Leads the other modules from a public object to what lies behind it, which so need not be public. Nothing inside this
 * module goes through it.
 */
public abstract class Bridge {
    private static @Nullable Bridge instance;

    /** Called once, as {@link MemoryManager} is initialised. */
    public static void install(Bridge bridge) {
        instance = bridge;
    }

    public static Bridge get() {
        return Objects.requireNonNull(instance);
    }

    public static HeapAccess heap(Heap heap) {
        return get().accessOf(Objects.requireNonNull(heap, "heap"));
    }

    public static ManagerAccess manager(MemoryManager memory) {
        return get().accessOf(Objects.requireNonNull(memory, "memory"));
    }

    protected abstract HeapAccess accessOf(Heap heap);

    protected abstract ManagerAccess accessOf(MemoryManager memory);

    /** The stack that a heap is one end of. */
    public abstract StackAccess stackOf(StackHeap heap);

    /** Undoes every pin on the blocks of a scope, and returns whether there was one. */
    public abstract boolean unpinScope(FrameHeap heap, long scope);

    /** The public form of a worker's heap. */
    public abstract FrameHeap heapOf(WorkerHeap worker);
}
