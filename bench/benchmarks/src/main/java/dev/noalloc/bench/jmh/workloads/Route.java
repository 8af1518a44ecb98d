package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Dijkstra's algorithm, with a binary heap in a list that grows and shrinks at every step. */
@Row(group = "workloads", title = "route: shortest paths to 10,000 towns with four roads each, per town")
@OperationsPerInvocation(Route.TOWNS)
public class Route extends Kernel {
    static final int TOWNS = 10_000;

    private static final int ROADS = 4;
    private static final byte UNREACHED = -1;

    private final int[] roadEnds = Inputs.randomInts(1, TOWNS * ROADS, TOWNS);
    private final int[] roadLengths = Inputs.randomInts(2, TOWNS * ROADS, 1000);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var ends = Inputs.copyOf(heap, roadEnds);
        var lengths = Inputs.copyOf(heap, roadLengths);
        var distances = NativeIntArray.allocate(heap, TOWNS);
        var open = NativeLongList.allocate(heap, TOWNS);
        return () -> route(ends, lengths, distances, open);
    }

    private static long route(
            NativeIntArray ends, NativeIntArray lengths, NativeIntArray distances, NativeLongList open) {
        distances.fill(UNREACHED);
        distances.set(0, 0);
        push(open, entry(0, 0));
        long total = 0;
        while (open.size() > 0) {
            long nearest = pop(open);
            int town = (int) nearest;
            int distance = distances.get(town);
            if (nearest == entry(distance, town)) {
                total += distance;
                for (int road = town * ROADS; road < (town + 1) * ROADS; road++) {
                    int end = ends.get(road);
                    int further = distance + lengths.get(road);
                    if (isShorter(further, distances.get(end))) {
                        distances.set(end, further);
                        push(open, entry(further, end));
                    }
                }
            }
        }
        return total;
    }

    private static void push(NativeLongList heap, long entry) {
        int at = heap.size();
        heap.add(entry);
        for (; at > 0 && heap.get((at - 1) / 2) > entry; at = (at - 1) / 2) {
            heap.set(at, heap.get((at - 1) / 2));
        }
        heap.set(at, entry);
    }

    private static long pop(NativeLongList heap) {
        long least = heap.get(0);
        long last = heap.removeLast();
        int at = 0;
        for (int child = 1; child < heap.size(); child = 2 * at + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1) < heap.get(child)) {
                child++;
            }
            if (heap.get(child) >= last) {
                break;
            }
            heap.set(at, heap.get(child));
            at = child;
        }
        if (heap.size() > 0) {
            heap.set(at, last);
        }
        return least;
    }

    @Override
    LongSupplier inPlainJava() {
        int[] distances = new int[TOWNS];
        var open = new LongArrayList(TOWNS);
        return () -> route(roadEnds, roadLengths, distances, open);
    }

    private static long route(int[] ends, int[] lengths, int[] distances, LongArrayList open) {
        Arrays.fill(distances, UNREACHED);
        distances[0] = 0;
        push(open, entry(0, 0));
        long total = 0;
        while (open.size() > 0) {
            long nearest = pop(open);
            int town = (int) nearest;
            int distance = distances[town];
            if (nearest == entry(distance, town)) {
                total += distance;
                for (int road = town * ROADS; road < (town + 1) * ROADS; road++) {
                    int end = ends[road];
                    int further = distance + lengths[road];
                    if (isShorter(further, distances[end])) {
                        distances[end] = further;
                        push(open, entry(further, end));
                    }
                }
            }
        }
        return total;
    }

    private static void push(LongArrayList heap, long entry) {
        int at = heap.size();
        heap.add(entry);
        for (; at > 0 && heap.getLong((at - 1) / 2) > entry; at = (at - 1) / 2) {
            heap.set(at, heap.getLong((at - 1) / 2));
        }
        heap.set(at, entry);
    }

    private static long pop(LongArrayList heap) {
        long least = heap.getLong(0);
        long last = heap.popLong();
        int at = 0;
        for (int child = 1; child < heap.size(); child = 2 * at + 1) {
            if (child + 1 < heap.size() && heap.getLong(child + 1) < heap.getLong(child)) {
                child++;
            }
            if (heap.getLong(child) >= last) {
                break;
            }
            heap.set(at, heap.getLong(child));
            at = child;
        }
        if (heap.size() > 0) {
            heap.set(at, last);
        }
        return least;
    }

    /** Entries sort by distance. One whose town has since been reached by a shorter way is skipped. */
    private static long entry(int distance, int town) {
        return (long) distance << 32 | town;
    }

    private static boolean isShorter(int distance, int known) {
        return known == UNREACHED || distance < known;
    }
}
