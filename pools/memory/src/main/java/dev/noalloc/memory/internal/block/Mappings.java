package dev.noalloc.memory.internal.block;

import dev.noalloc.memory.internal.Cleanup;
import dev.noalloc.memory.internal.DirectMemory;
import dev.noalloc.memory.internal.Limits;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a shared heap on the direct back end. There a thread that races with another can use a collection's old
 * address, or pair one address with another length. So that such a race stays inside the heap, each region is followed by
 * a budget's worth of address space, and stays mapped until nothing can reach the heap. The heap reuses it meanwhile.
 */
final class Mappings {
    private final long budgetBytes;
    private final List<Mapping> mappings = new ArrayList<>();

    /** Until the heap has had a collection, no thread knows an address, and memory can be freed at once. */
    boolean addressesKnown;

    /** Freed when the last segment over it, and the heap, which holds the latest one, have become unreachable. */
    private record Memory(long address, AtomicInteger segments) implements Runnable {
        @Override
        public void run() {
            if (segments.decrementAndGet() == 0) {
                DirectMemory.free(address);
            }
        }

        void freeNow() {
            segments.set(0);
            DirectMemory.free(address);
        }
    }

    private static final class Mapping {
        final Memory memory;
        final long bytes;
        MemorySegment.@Nullable Scope scope;

        Mapping(Memory memory, long bytes) {
            this.memory = memory;
            this.bytes = bytes;
        }

        boolean isUnused() {
            return scope == null || !scope.isAlive();
        }
    }

    Mappings(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    /** Zeroed memory at the largest alignment, as a segment that ends with the arena. */
    MemorySegment allocate(Arena arena, long bytes) {
        Mapping mapping = mappings.stream()
                .filter(each -> each.isUnused() && each.bytes >= bytes)
                .findFirst()
                .orElseGet(() -> map(bytes));
        long start = (mapping.memory.address + Limits.MAX_ALIGNMENT) & -Limits.MAX_ALIGNMENT;
        MemorySegment segment = DirectMemory.wrap(arena, start, bytes);
        // Counted first, because dropping the last scope would let the cleaner free the memory.
        mapping.memory.segments.incrementAndGet();
        mapping.scope = segment.scope();
        Cleanup.CLEANER.register(mapping.scope, mapping.memory);
        return segment.fill((byte) 0);
    }

    private Mapping map(long bytes) {
        // Rounding up lets regions of other sizes use it later, so a heap has few mappings however often it is trimmed.
        long room = Long.highestOneBit(2 * bytes - 1);
        for (long slack = budgetBytes; ; slack /= 2) {
            try {
                long address = DirectMemory.allocate(Limits.MAX_ALIGNMENT + room + slack);
                mappings.add(new Mapping(new Memory(address, new AtomicInteger()), room));
                return mappings.getLast();
            } catch (OutOfMemoryError refused) {
                // The budget may be more than the system could ever give, and then so is a collection of that size.
                if (slack <= bytes) {
                    throw refused;
                }
            }
        }
    }

    /** Follows the closing of an arena. */
    void freeUnused() {
        for (int i = mappings.size() - 1; i >= 0 && !addressesKnown; i--) {
            if (mappings.get(i).isUnused()) {
                mappings.remove(i).memory.freeNow();
            }
        }
    }
}
