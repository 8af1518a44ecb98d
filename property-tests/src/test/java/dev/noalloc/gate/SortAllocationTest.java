package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeDoubleArray;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeLongArray;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class SortAllocationTest {
    /** Enough for a radix sort. */
    private static final int SIZE = 70;

    @Struct
    record Ranked(long rank, float depth) {}

    private final MemoryManager memory = MemoryManager.create();
    private final int[] unsorted = new SplittableRandom(1).ints(SIZE).toArray();
    private final NativeIntArray ints = NativeIntArray.allocate(memory.temp(), SIZE);

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void radixSorts() {
        NativeDoubleArray doubles = NativeDoubleArray.allocate(memory.temp(), SIZE);
        double[] reals = new SplittableRandom(1).doubles(SIZE, -1, 1).toArray();
        assertNoAllocation(() -> {
            ints.copyFrom(0, unsorted, 0, SIZE);
            ints.sort();
            doubles.copyFrom(0, reals, 0, SIZE);
            doubles.sort();
        });
    }

    @Test
    void sortsByKey() {
        NativeArray<RankedView> structs = NativeArray.allocate(memory.temp(), RankedView.TYPE, SIZE);
        for (int i = 0; i < SIZE; i++) {
            structs.values().set(i, new Ranked(unsorted[i], i));
        }
        assertNoAllocation(() -> {
            structs.sortByKey(null, (none, all, i) -> all.rank(i));
            structs.sortByDoubleKey(null, (none, all, i) -> all.depth(i));
        });
    }

    @Test
    void aSortInsideAKeyFunction() {
        NativeLongArray outer = NativeLongArray.allocate(memory.temp(), 1);
        assertNoAllocation(() -> {
            ints.copyFrom(0, unsorted, 0, SIZE);
            outer.sortByKey(ints, (inner, value) -> {
                inner.sortByDoubleKey(null, (none, element) -> element);
                return inner.get(0);
            });
        });
    }

    @Test
    void aSortInAJob() {
        try (JobScheduler jobs = JobScheduler.create(memory, 1)) {
            Job sort = jobs.define("sort").writes(ints).single(ctx -> {
                ctx.write(ints).copyFrom(0, unsorted, 0, SIZE);
                ctx.write(ints).sortByKey(null, (none, value) -> value);
            });
            // Polling leaves every run to the worker, so the warm-up is sure to include its first.
            assertNoAllocation(() -> {
                long run = sort.schedule();
                while (!jobs.isDone(run)) {
                    LockSupport.parkNanos(1);
                }
                jobs.complete(run);
            });
        }
    }
}
