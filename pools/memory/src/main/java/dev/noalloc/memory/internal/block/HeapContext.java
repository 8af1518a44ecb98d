package dev.noalloc.memory.internal.block;

import dev.noalloc.memory.internal.AllocationHook;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the heaps of one manager share. */
public final class HeapContext {
    /** How many bytes follow each block: 0 outside diagnostic mode. */
    final int guardBytes;

    public final FrameClock clock = new FrameClock();
    public final TagRegistry tags = new TagRegistry();

    public volatile @Nullable AllocationHook allocationHook;

    /** Whether a state from elsewhere has been loaded. For messages. */
    public boolean hasLoaded;

    private final @Nullable ManagerAccess manager;
    private final @Nullable Allocator[] byNumber = new Allocator[Handles.MAX_HEAPS + 1];

    /** The heaps of a dry run have no manager. */
    public HeapContext(int guardBytes, @Nullable ManagerAccess manager) {
        this.guardBytes = guardBytes;
        this.manager = manager;
    }

    ManagerAccess manager() {
        return Objects.requireNonNull(manager);
    }

    /** A new heap whose number a restore has given to another takes a free one. */
    public void register(Allocator allocator) {
        int number = Handles.heap(allocator.prefix);
        if (byNumber[number] != null) {
            number = 1;
            while (byNumber[number] != null) {
                number++;
            }
            allocator.setNumber(number);
        }
        byNumber[number] = allocator;
    }

    /** The heap that has a number now. */
    public @Nullable Allocator withNumber(int number) {
        return byNumber[number];
    }

    /** Gives a heap another number. Whichever heap had that one gets this heap's. No handle of either may stay in use. */
    public void renumber(Allocator allocator, int number) {
        int old = Handles.heap(allocator.prefix);
        Allocator other = byNumber[number];
        byNumber[old] = other;
        byNumber[number] = allocator;
        if (other != null) {
            synchronized (other) {
                other.setNumber(old);
            }
        }
        allocator.setNumber(number);
    }

    /** The heap that a handle names, whether or not the handle is live. */
    @Nullable
    public Allocator find(long handle) {
        return byNumber[Handles.heap(handle)];
    }

    public Allocator require(long handle) {
        Allocator allocator = find(handle);
        if (allocator == null) {
            throw noHeapOf(handle);
        }
        return allocator;
    }

    public static IllegalArgumentException noHeapOf(long handle) {
        return new IllegalArgumentException(
                handle == 0
                        ? "the handle is null (0)"
                        : Handles.describe(handle) + " belongs to no heap of this manager");
    }
}
