package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.memory.Heap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A cursor that circles a linked list, cutting a node in one place and pasting it in another. */
@Row(group = "workloads", title = "edit: walk, cut and paste in a linked list of 10,000 ints, per edit")
@OperationsPerInvocation(Edit.EDITS)
public class Edit extends Kernel {
    static final int EDITS = 10_000;

    private static final int NODES = 10_000;

    /** For each edit, the steps to take before the cut and then before the paste. */
    private final int[] walks = Inputs.randomInts(1, 2 * EDITS, 4);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var list = NativeIntLinkedList.allocate(heap, NODES);
        IntStream.range(0, NODES).forEach(list::addLast);
        return () -> edit(list, walks);
    }

    private static long edit(NativeIntLinkedList list, int[] walks) {
        long hash = 0;
        long cursor = list.head();
        for (int i = 0; i < walks.length; i += 2) {
            cursor = walk(list, cursor, walks[i]);
            int cut = list.value(cursor);
            cursor = walk(list, list.remove(cursor), walks[i + 1]);
            list.addBefore(cursor, cut);
            hash = 31 * hash + cut;
        }
        return hash;
    }

    private static long walk(NativeIntLinkedList list, long cursor, int steps) {
        for (; ; cursor = list.next(cursor)) {
            if (cursor == NativeIntLinkedList.NONE) {
                cursor = list.head();
            }
            if (steps-- == 0) {
                return cursor;
            }
        }
    }

    @Override
    LongSupplier inPlainJava() {
        var list = new ArrayLinkedList(NODES);
        IntStream.range(0, NODES).forEach(value -> list.addBefore(ArrayLinkedList.NONE, value));
        return () -> edit(list, walks);
    }

    private static long edit(ArrayLinkedList list, int[] walks) {
        long hash = 0;
        int cursor = list.head();
        for (int i = 0; i < walks.length; i += 2) {
            cursor = walk(list, cursor, walks[i]);
            int cut = list.value(cursor);
            cursor = walk(list, list.remove(cursor), walks[i + 1]);
            list.addBefore(cursor, cut);
            hash = 31 * hash + cut;
        }
        return hash;
    }

    private static int walk(ArrayLinkedList list, int cursor, int steps) {
        for (; ; cursor = list.next(cursor)) {
            if (cursor == ArrayLinkedList.NONE) {
                cursor = list.head();
            }
            if (steps-- == 0) {
                return cursor;
            }
        }
    }
}
