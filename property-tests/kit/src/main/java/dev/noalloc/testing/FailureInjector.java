package dev.noalloc.testing;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.AllocationHook;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Numbers the allocations of one run of a scenario, from 1, and refuses a range of them. */
final class FailureInjector implements AllocationHook {
    private final long first;
    private final long last;
    private final AtomicLong allocations = new AtomicLong();
    private volatile @Nullable HeapExhaustedException firstRefusal;

    private FailureInjector(long first, long last) {
        this.first = first;
        this.last = last;
    }

    static FailureInjector never() {
        return new FailureInjector(0, 0);
    }

    static FailureInjector at(long number, boolean andAllLater) {
        return new FailureInjector(number, andAllLater ? Long.MAX_VALUE : number);
    }

    @Override
    public void allocating(String heapName, long bytes) {
        long number = allocations.incrementAndGet();
        if (number >= first && number <= last) {
            String message = "allocation " + number + " (" + bytes + " bytes of heap \"" + heapName
                    + "\") was refused on purpose";
            HeapExhaustedException refusal = new HeapExhaustedException(message, false);
            if (number == first) {
                firstRefusal = refusal;
            }
            throw refusal;
        }
    }

    /** Runs a scenario under this injector, and swallows a refusal that escapes from it. */
    void run(MemoryManager memory, Runnable scenario) {
        ManagerAccess manager = Bridge.manager(memory);
        manager.setAllocationHook(this);
        try {
            scenario.run();
        } catch (RuntimeException e) {
            if (!hasRefused() || !isExhaustion(e)) {
                throw e;
            }
            checkCleanUp(e);
        } finally {
            manager.setAllocationHook(null);
        }
    }

    /** What a {@code close()} throws on the way out is suppressed in the refusal, and would be swallowed with it. */
    private static void checkCleanUp(Throwable escaped) {
        for (Throwable cause : causes(escaped)) {
            for (Throwable suppressed : cause.getSuppressed()) {
                if (!isExhaustion(suppressed)) {
                    throw new AssertionError("its clean-up threw " + suppressed, suppressed);
                }
            }
        }
    }

    private static boolean isExhaustion(Throwable thrown) {
        return causes(thrown).stream().anyMatch(HeapExhaustedException.class::isInstance);
    }

    /** An exception and its chain of causes, which may be a cycle. */
    private static Set<Throwable> causes(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Throwable cause = thrown;
        while (cause != null && seen.add(cause)) {
            cause = cause.getCause();
        }
        return seen;
    }

    long allocations() {
        return allocations.get();
    }

    boolean hasRefused() {
        return firstRefusal != null;
    }

    /** The refusal goes along as a suppressed exception, because its stack shows which allocation it was. */
    AssertionError failure(String stage, Throwable cause) {
        HeapExhaustedException refusal = firstRefusal;
        if (refusal == null) {
            return new AssertionError(stage + " failed with no allocation refused: " + cause, cause);
        }
        AssertionError failure =
                new AssertionError(stage + " failed after " + refusal.getMessage() + ": " + cause, cause);
        failure.addSuppressed(refusal);
        return failure;
    }
}
