package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeFloatArray;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.Heap;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/**
 * A sparse matrix times a vector, in the body of a parallel-for. The scheduler has no workers, so that every contender
 * uses one thread.
 */
@Row(group = "workloads", title = "gather: in a job, multiply 10,000 sparse rows by a vector, per row")
@OperationsPerInvocation(Gather.ROWS)
public class Gather extends Kernel {
    static final int ROWS = 10_000;

    private static final int CELLS = 6 * ROWS;

    /** Row r has the cells from {@code rowStarts[r]} to just before {@code rowStarts[r + 1]}. */
    private final int[] rowStarts =
            Arrays.stream(Inputs.randomInts(1, ROWS + 1, CELLS)).sorted().toArray();

    private final int[] cellColumns = Inputs.randomInts(2, CELLS, ROWS);
    private final float[] cellWeights = Inputs.randomFloats(3, CELLS, 0, 1);
    private final float[] input = Inputs.randomFloats(4, ROWS, 0, 1);

    private @Nullable JobScheduler scheduler;

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var starts = Inputs.copyOf(heap, rowStarts);
        var columns = Inputs.copyOf(heap, cellColumns);
        var weights = Inputs.copyOf(heap, cellWeights);
        var vector = Inputs.copyOf(heap, input);
        var product = NativeFloatArray.allocate(heap, ROWS);
        JobScheduler jobs = JobScheduler.create(memory, 0);
        scheduler = jobs;
        Job job = jobs.define("gather")
                .reads(starts)
                .reads(columns)
                .reads(weights)
                .reads(vector)
                .writes(product)
                .parallelFor((ctx, from, to) -> multiply(
                        ctx.read(starts),
                        ctx.read(columns),
                        ctx.read(weights),
                        ctx.read(vector),
                        ctx.write(product),
                        from,
                        to));
        return () -> {
            jobs.complete(job.schedule(ROWS));
            return Float.floatToRawIntBits(product.get(0) + product.get(ROWS - 1));
        };
    }

    @Override
    void closeJobs() {
        if (scheduler != null) {
            scheduler.close();
        }
    }

    private static void multiply(
            NativeIntArray starts,
            NativeIntArray columns,
            NativeFloatArray weights,
            NativeFloatArray vector,
            NativeFloatArray product,
            int from,
            int to) {
        for (int row = from; row < to; row++) {
            float sum = 0;
            for (int cell = starts.get(row); cell < starts.get(row + 1); cell++) {
                sum += weights.get(cell) * vector.get(columns.get(cell));
            }
            product.set(row, sum);
        }
    }

    @Override
    LongSupplier inPlainJava() {
        float[] product = new float[ROWS];
        return () -> multiply(rowStarts, cellColumns, cellWeights, input, product);
    }

    private static long multiply(int[] starts, int[] columns, float[] weights, float[] vector, float[] product) {
        for (int row = 0; row < ROWS; row++) {
            float sum = 0;
            for (int cell = starts[row]; cell < starts[row + 1]; cell++) {
                sum += weights[cell] * vector[columns[cell]];
            }
            product[row] = sum;
        }
        return Float.floatToRawIntBits(product[0] + product[ROWS - 1]);
    }
}
