package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A hash map that is cleared, filled and thinned. */
@Row(group = "workloads", title = "tally: count 100,000 words and drop every eighth, per word")
@OperationsPerInvocation(Tally.WORDS)
@Summarised
public class Tally extends Kernel {
    static final int WORDS = 100_000;
    private static final int CAPACITY = 20_000;
    private static final int DROP_EVERY = 8;

    private final int[] words = Inputs.skewedKeys(1, WORDS, 30_000);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var counts = NativeIntIntMap.allocate(heap, CAPACITY);
        return () -> tally(counts, words);
    }

    private static long tally(NativeIntIntMap counts, int[] words) {
        counts.clear();
        for (int word : words) {
            counts.addTo(word, 1);
        }
        for (int i = 0; i < words.length; i += DROP_EVERY) {
            counts.remove(words[i]);
        }
        return counts.size();
    }

    @Override
    LongSupplier inPlainJava() {
        var counts = new Int2IntOpenHashMap(CAPACITY);
        return () -> tally(counts, words);
    }

    private static long tally(Int2IntOpenHashMap counts, int[] words) {
        counts.clear();
        for (int word : words) {
            counts.addTo(word, 1);
        }
        for (int i = 0; i < words.length; i += DROP_EVERY) {
            counts.remove(words[i]);
        }
        return counts.size();
    }
}
